package dev.nearkin.pipelines.workspace;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.storage.StorageException;
import dev.nearkin.pipelines.table.Table;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A folder of numbered manifests and the files that they list. A change writes new files and then
 * publishes the next manifest, so a change that fails leaves the last state whole.
 *
 * <p>A manifest is published on a local disk by a hard link, or by a move under a lock where there
 * are no links. On GCS and S3 it is a conditional write, and elsewhere a check and then a write.
 *
 * @param root absolute or with a scheme, and without a slash at its end
 */
public record Workspace(String root) implements Serializable {
  /** The folder of the manifests. */
  public static final String MANIFESTS = "manifests";

  static final String START_ANOTHER = "Failing that, start another workspace, with -w.";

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
    return snapshot(newestNumber());
  }

  private int newestNumber() {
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
    return newest;
  }

  /** The newest state of a workspace that has had a run. */
  public Snapshot latest() {
    Snapshot latest = latestOrEmpty();
    if (!latest.manifest().hasRun()) {
      if (hasTables()) {
        LostChanges.refuse(latest, Inventory.of(this));
      }
      throw new UsageException(
          "There are no results in %s. Name another workspace with -w, or make them with: %s"
              .formatted(root, command("run", "INPUT")));
    }
    return latest;
  }

  /** Spares a folder that is no workspace, and may be huge, from being listed whole. */
  private boolean hasTables() {
    try {
      List<String> names = storage().children(root);
      return Stream.concat(Table.OF_A_RUN.stream(), Table.LEDGER.stream())
          .anyMatch(table -> names.contains(table.name()));
    } catch (IOException e) {
      throw new StorageException(root, e);
    }
  }

  public Snapshot snapshot(int number) {
    try {
      return new Snapshot(this, read(number));
    } catch (IOException e) {
      throw new NearkinException(
          "%s is damaged: %s. Restore it from a backup. %s"
              .formatted(manifestPath(number), reason(e), remedyWithout(number)),
          e);
    }
  }

  private Manifest read(int number) throws IOException {
    String path = manifestPath(number);
    return number == 0 ? Manifest.EMPTY : ManifestJson.read(storage().read(path), path);
  }

  /** There is no going back past a compaction, which has removed the earlier state's files. */
  private String remedyWithout(int manifest) {
    if (newestNumber() > manifest) {
      return "Failing that, remove it: a later one has the present state.";
    }
    try {
      return Inventory.of(this).canReturnTo(read(manifest - 1))
          ? "Or, to go back to the state before it, remove it and then: " + LostChanges.remedy(this)
          : START_ANOTHER;
    } catch (IOException alsoDamaged) {
      return START_ANOTHER;
    }
  }

  /** A command on this workspace, as the user can type it. */
  public String command(String... arguments) {
    return Stream.concat(Stream.of(arguments), Stream.of("-w", root))
        .map(Workspace::argument)
        .collect(Collectors.joining(" ", "nearkin ", ""));
  }

  /** A text as one argument of a shell's command. */
  public static String argument(String text) {
    return text.matches("[\\p{L}\\p{N}_./:@+,=-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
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

  /**
   * Publishes the manifest of a change that has {@linkplain Snapshot#begin begun}, and removes what
   * other attempts at it left. Doing so again is harmless, and a number that is taken is refused.
   */
  public Snapshot commit(Draft draft) {
    Manifest manifest = draft.build();
    return outcomeOf(manifest.change(), publish(manifest));
  }

  /**
   * Cleans up after the commit that took a change's number, and refuses the change unless that
   * commit is its own.
   */
  public Snapshot outcomeOf(Change change, Snapshot winner) {
    try {
      Leftovers.ofChange(winner);
    } catch (NearkinException leftForCompaction) {
      // Files that no manifest lists do no harm, and must not make a commit look failed.
    }
    if (!winner.isMadeBy(change)) {
      throw anotherWriter();
    }
    return winner;
  }

  private Snapshot publish(Manifest manifest) {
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
    return snapshot(manifest.number());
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
   * not damage, and is returned as it is. Lost manifests come first: a compaction among them has
   * removed the file, and they block every other remedy.
   */
  NearkinException damaged(TableFile file, String reason, Exception cause) {
    return cause instanceof NearkinException explained
        ? explained
        : new DamagedException(
            LostChanges.find(latestOrEmpty()).orElseGet(() -> damage(file, reason)), cause);
  }

  String damage(TableFile file, String reason) {
    String otherwise =
        file.isOfLedger()
            ? "It has decisions that no run can make again. " + START_ANOTHER
            : "Failing that, start again from the sources, which must have every document under hold: "
                + command("run", "INPUT...", "--fresh");
    return "%s is damaged: %s. Restore it from a backup. %s"
        .formatted(resolve(file.path()), reason, otherwise);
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

  String manifestPath(int number) {
    String digits = Integer.toString(number);
    return resolve(MANIFESTS + "/" + "0".repeat(NAME_DIGITS - digits.length()) + digits + ".json");
  }
}
