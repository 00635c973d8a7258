package dev.nearkin.server.api;

import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A workspace's newest state, and the answers that were last worked out from it. Thread-safe. */
final class LatestState {
  private static final int MOST_REMEMBERED = 16;

  private final Workspace workspace;
  private final Map<List<?>, Memo> remembered = new LinkedHashMap<>(MOST_REMEMBERED, 1, true);
  private Snapshot state;

  /** Lets requests for the same answer wait for one of them to work it out. */
  private static final class Memo {
    private @Nullable Object answer;

    synchronized Object get(Supplier<?> work) {
      if (answer == null) {
        answer = work.get();
      }
      return answer;
    }
  }

  LatestState(Workspace workspace) {
    this.workspace = workspace;
    state = workspace.latest();
  }

  Workspace workspace() {
    return workspace;
  }

  synchronized Snapshot state() {
    if (workspace.hasChangedSince(state.manifest().number())) {
      state = workspace.latest();
      remembered.clear();
    }
    return state;
  }

  /** Read from the settings, since an error that depended on the documents would reveal some. */
  boolean hasDomains() {
    return Settings.namesDomains(state().manifest());
  }

  /** All that a call may see. */
  Slice slice(Call call) {
    return Slice.of(state(), call.domain());
  }

  /** The answer to a question about a slice. A question must always have answers of one type. */
  @SuppressWarnings("unchecked")
  <T> T remember(Slice slice, String question, Supplier<T> work) {
    List<?> key = Arrays.asList(slice.state().manifest().number(), slice.domain(), question);
    return (T) memo(key).get(work);
  }

  private synchronized Memo memo(List<?> key) {
    Memo memo = remembered.computeIfAbsent(key, unused -> new Memo());
    if (remembered.size() > MOST_REMEMBERED) {
      remembered.remove(remembered.keySet().iterator().next());
    }
    return memo;
  }
}
