package dev.nearkin.pipelines.workspace;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.Table;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/**
 * A folder of numbered manifests and the files that they list. A change writes new files and then
 * publishes the next manifest, so a change that fails leaves the last state whole.
 *
 * @param root absolute or with a scheme, and without a slash at its end
 */
public record Workspace(String root) implements Serializable {
  /** The folder of the manifests. */
  public static final String MANIFESTS = "manifests";

  private static final int NAME_DIGITS = 10;

  public static Workspace at(String folder) {
    if (!Storage.isRemote(folder)) {
      return new Workspace(Path.of(folder).toAbsolutePath().normalize().toString());
    }
    return new Workspace(folder.endsWith("/") ? folder.substring(0, folder.length() - 1) : folder);
  }

  public Storage storage() {
    return Storage.of(root);
  }

  /** The full path of a file in the workspace. */
  public String resolve(String path) {
    return root + "/" + path;
  }

  /** The newest state, which is empty if nothing has been committed. */
  public Snapshot latestOrEmpty() {
    int newest = 0;
    try {
      for (Storage.Entry entry : storage().list(resolve(MANIFESTS))) {
        String path = entry.path();
        String name = path.substring(Math.max(0, path.length() - NAME_DIGITS - 5));
        if (name.matches("[0-9]{10}\\.json")) {
          newest = Math.max(newest, Integer.parseInt(name.substring(0, NAME_DIGITS)));
        }
      }
    } catch (IOException e) {
      throw new NearkinException("Cannot read the workspace " + root + ": " + reason(e), e);
    }
    return snapshot(newest);
  }

  /** The newest state of a workspace that has had a run. */
  public Snapshot latest() {
    Snapshot latest = latestOrEmpty();
    if (!latest.manifest().hasRun()) {
      throw new UsageException(
          "There are no results in %s. Name another workspace with -w, or make them with: nearkin run INPUT -w %s"
              .formatted(root, root));
    }
    return latest;
  }

  public Snapshot snapshot(int number) {
    if (number == 0) {
      return new Snapshot(this, Manifest.EMPTY);
    }
    String path = manifestPath(number);
    try {
      return new Snapshot(this, ManifestJson.read(storage().read(path), path));
    } catch (IOException e) {
      throw new NearkinException(
          "%s is damaged: %s. Restore it from a backup, or remove it to go back to the state before it."
              .formatted(path, reason(e)),
          e);
    }
  }

  /** Whether a change has been committed after the one with this number. */
  public boolean hasChangedSince(int number) {
    try {
      return storage().stat(manifestPath(number + 1)).isPresent();
    } catch (IOException e) {
      throw new NearkinException("Cannot read the workspace " + root + ": " + reason(e), e);
    }
  }

  /** Opens a new file of a table for the manifest with the number {@code change}. */
  public <R extends Record> TableWriter<R> write(Table<R> table, int generation, int change) {
    return new TableWriter<>(this, table, table.generational() ? generation : 0, change);
  }

  /** Publishes a manifest. Doing so again is harmless, and a number that is taken is refused. */
  public Snapshot commit(Draft draft) {
    Manifest manifest = draft.build();
    String path = manifestPath(manifest.number());
    try {
      if (storage().publish(path, ManifestJson.write(manifest))) {
        return new Snapshot(this, manifest);
      }
    } catch (IOException e) {
      if (!hasChangedSince(manifest.number() - 1)) {
        throw cannotWrite(path, e);
      }
    }
    Snapshot winner = snapshot(manifest.number());
    if (!winner.manifest().change().token().equals(manifest.change().token())) {
      throw anotherWriter();
    }
    return winner;
  }

  /** The failure of a change when another writer has committed first. */
  public NearkinException anotherWriter() {
    return new AnotherWriterException(root);
  }

  /** Refuses a folder that cannot be written, and leaves nothing behind. */
  public void checkWritable() {
    String probe = ".nearkin-" + UUID.randomUUID();
    try {
      if (Storage.isRemote(root)) {
        storage().create(resolve(probe)).close();
        storage().delete(List.of(resolve(probe)));
        return;
      }
      Path existing = Path.of(root);
      while (!Files.exists(existing) && existing.getParent() != null) {
        existing = existing.getParent();
      }
      if (!Files.isDirectory(existing)) {
        throw new IOException(existing + " is not a folder");
      }
      Files.delete(Files.createFile(existing.resolve(probe)));
    } catch (IOException e) {
      throw new UsageException(
          "Cannot write to the workspace %s (%s). Name another folder with -w."
              .formatted(root, reason(e)),
          e);
    }
  }

  /** The failure to write one of the workspace's files. */
  public static NearkinException cannotWrite(String path, Exception cause) {
    return new NearkinException(
        "Cannot write %s: %s. The workspace is as it was. Free some space or mend the cause, and run the command again."
            .formatted(path, reason(cause)),
        cause);
  }

  /**
   * The failure to read a table's file. A {@link NearkinException} is about storage or credentials,
   * not damage, and is returned as it is.
   */
  static NearkinException damaged(String path, String reason, Exception cause) {
    return cause instanceof NearkinException explained
        ? explained
        : new DamagedException(damage(path, reason), cause);
  }

  static String damage(String path, String reason) {
    return "%s is damaged: %s. Restore it from a backup, or start again from the sources with: nearkin run --fresh"
        .formatted(path, reason);
  }

  public static String reason(Exception failure) {
    if (failure instanceof FileSystemException refusal) {
      if (refusal.getReason() != null) {
        return refusal.getReason();
      }
      return failure instanceof NoSuchFileException ? "no such file" : "permission denied";
    }
    String message = failure.getMessage();
    return message == null ? "it cannot be read" : message.lines().findFirst().orElse("");
  }

  private String manifestPath(int number) {
    String digits = Integer.toString(number);
    return resolve(MANIFESTS + "/" + "0".repeat(NAME_DIGITS - digits.length()) + digits + ".json");
  }
}
