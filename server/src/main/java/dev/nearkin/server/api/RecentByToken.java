package dev.nearkin.server.api;

import static java.util.Objects.requireNonNull;

import dev.nearkin.server.access.Token;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The last few things that each token has made. No token finds another's, or pushes one out.
 * Thread-safe.
 */
final class RecentByToken<T> implements AutoCloseable {
  private final Map<Token, Map<String, T>> byOwner = new HashMap<>();
  private final int most;
  private final Consumer<T> discard;

  RecentByToken(int most, Consumer<T> discard) {
    this.most = most;
    this.discard = discard;
  }

  synchronized void add(Token owner, String id, T thing) {
    Map<String, T> own = byOwner.computeIfAbsent(owner, unused -> new LinkedHashMap<>());
    own.put(id, thing);
    if (own.size() > most) {
      discard.accept(requireNonNull(own.remove(own.keySet().iterator().next())));
    }
  }

  synchronized Optional<T> find(Token owner, String id) {
    return Optional.ofNullable(byOwner.getOrDefault(owner, Map.of()).get(id));
  }

  /** The oldest first. */
  synchronized List<T> all(Token owner) {
    return List.copyOf(byOwner.getOrDefault(owner, Map.of()).values());
  }

  @Override
  public synchronized void close() {
    byOwner.values().forEach(own -> own.values().forEach(discard));
    byOwner.clear();
  }
}
