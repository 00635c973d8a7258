package dev.nearkin.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.workspace.Workspace;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A workspace's tokens. Each is a file named by the SHA-256 of its secret, and a second file
 * revokes it. No file is ever rewritten, so no writer can undo another's revocation.
 */
public record TokenStore(Workspace workspace) {
  private static final String FOLDER = "tokens";
  private static final String GRANTED = ".json";
  private static final String REVOKED = ".revoked";
  private static final int SECRET_BYTES = 32;
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final SecureRandom RANDOM = new SecureRandom();

  /** When a token was revoked, and by whom. */
  public record Revocation(String time, String user) {}

  /** A stored token, with its revocation if it has one. */
  public record Entry(String hash, Token token, @Nullable Revocation revocation) {
    public boolean isActive() {
      return revocation == null;
    }
  }

  /** A secret is too long to guess, so a fast hash protects it as well as a slow one would. */
  public static String newSecret() {
    byte[] bytes = new byte[SECRET_BYTES];
    RANDOM.nextBytes(bytes);
    return "nk_" + HexFormat.of().formatHex(bytes);
  }

  /** Stores a token, and returns its secret, which cannot be had again. */
  public String add(Token token) {
    if (!token.name().matches("[\\p{L}\\p{N}][\\p{L}\\p{N}\\p{M} @._-]{0,63}")) {
      throw new UsageException(
          "\"%s\" cannot name a token. Use up to 64 letters, digits, spaces and @ . _ -"
              .formatted(token.name()));
    }
    if (!active(token.name()).isEmpty()) {
      throw new UsageException(
          "There is a token named \"%s\" already. Revoke it first, or choose another name."
              .formatted(token.name()));
    }
    String secret = newSecret();
    write(hash(secret) + GRANTED, token);
    return secret;
  }

  /** Returns false if the token had been revoked already. */
  public boolean revoke(String name, String user) {
    if (list().stream().noneMatch(entry -> entry.token().name().equals(name))) {
      throw new UsageException(
          "There is no token \"" + name + "\".", "To see them: nearkin tokens list");
    }
    List<Entry> active = active(name);
    String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    active.forEach(entry -> write(entry.hash() + REVOKED, new Revocation(now, user)));
    return !active.isEmpty();
  }

  /** The oldest first. */
  public List<Entry> list() {
    List<Entry> entries = new ArrayList<>();
    try {
      for (String name : workspace.storage().children(workspace.resolve(FOLDER))) {
        if (name.matches("[0-9a-f]{64}\\.json")) {
          load(name.substring(0, name.indexOf('.'))).ifPresent(entries::add);
        }
      }
    } catch (IOException e) {
      throw new NearkinException("Cannot list the tokens in " + workspace.resolve(FOLDER) + ".", e);
    }
    entries.sort(
        Comparator.comparing((Entry entry) -> entry.token().created())
            .thenComparing(entry -> entry.token().name()));
    return entries;
  }

  /** The token with this secret. It is read anew each time, so a revocation holds at once. */
  public Optional<Token> find(String secret) {
    return load(hash(secret)).filter(Entry::isActive).map(Entry::token);
  }

  private List<Entry> active(String name) {
    return list().stream()
        .filter(entry -> entry.isActive() && entry.token().name().equals(name))
        .toList();
  }

  private Optional<Entry> load(String hash) {
    return read(hash + GRANTED, Token.class)
        .map(token -> new Entry(hash, token, read(hash + REVOKED, Revocation.class).orElse(null)));
  }

  private <T> Optional<T> read(String name, Class<T> type) {
    String path = workspace.resolve(FOLDER + "/" + name);
    try {
      return Optional.of(
          JSON.readerFor(type)
              // Else a token that lacked its domains would have them all.
              .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
              .readValue(workspace.storage().read(path)));
    } catch (FileNotFoundException | NoSuchFileException missing) {
      return Optional.empty();
    } catch (IOException e) {
      throw new NearkinException(
          "Cannot read " + path + ". Remove the files of that token, and add a new one.", e);
    }
  }

  private void write(String name, Record content) {
    String path = workspace.resolve(FOLDER + "/" + name);
    try {
      byte[] bytes = JSON.writeValueAsBytes(content);
      try {
        workspace.storage().publish(path, bytes);
      } catch (IOException mayBeFull) {
        workspace.latestOrEmpty().prepareChange();
        workspace.storage().publish(path, bytes);
      }
    } catch (IOException e) {
      throw Workspace.cannotWrite(path, e);
    }
  }

  private static String hash(String secret) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
