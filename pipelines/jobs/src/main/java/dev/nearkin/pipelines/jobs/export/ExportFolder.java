package dev.nearkin.pipelines.jobs.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.storage.LocalPaths;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.workspace.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;

/**
 * The folder of an export, as one attempt sees it.
 *
 * <p>The launcher puts a claim for its attempt below {@code _temporary}, and workers write only
 * while they see it. That stops a worker that has another disk at this path, and a job whose folder
 * a later attempt has taken over. The job ends by writing {@code _SUCCESS}. Local files wait beside
 * the claim until then. An object store cannot rename, so there they go straight to their places.
 *
 * <p>If a file cannot be made, the job removes the others, and a detached job leaves the reason in
 * {@code _temporary/nearkin/UNFINISHED}.
 */
record ExportFolder(String root, String attempt) implements Serializable {
  static final String TEMPORARY = "_temporary";

  private static final String WORK = TEMPORARY + "/nearkin";
  private static final String NOTE = WORK + "/UNFINISHED";
  private static final String CLAIM = "/claim";
  private static final byte[] NOTE_TEXT =
      "This export is not whole. If its job is no longer running, repeat the command.\n"
          .getBytes(UTF_8);

  /** Finds the names that no export of the workspace gives to a file. */
  interface Foreign extends Serializable {
    List<String> among(List<String> names);
  }

  static ExportFolder named(String folder, Workspace workspace) {
    if (folder.isBlank()) {
      throw new UsageException("--to is empty. Name a new folder.");
    }
    ExportFolder named =
        new ExportFolder(Workspace.at(folder).root(), UUID.randomUUID().toString());
    named.checkOutside(workspace.root());
    return named;
  }

  void checkOutside(String other) {
    if ((root + "/").startsWith(other + "/")) {
      throw new UsageException(
          "%s is within %s, which is the workspace or an input. Name another folder with --to."
              .formatted(root, other));
    }
  }

  boolean isRemote() {
    return Storage.isRemote(root);
  }

  String path(String name) {
    return root + "/" + name;
  }

  /** This attempt's own folder. */
  String work() {
    return path(WORK + "/" + attempt);
  }

  /** Where local files wait until all are written. */
  String staged() {
    return work() + "/files";
  }

  /**
   * Takes the folder for this attempt, and deletes what an unfinished export left. A whole export
   * stays as it is, and no claim is made.
   */
  void claim(Foreign foreign) {
    try {
      if (!isRemote() && LocalFiles.hasLinks(root)) {
        throw notEmpty(); // A link to a folder could lead the export's files onto the sources.
      }
      List<String> found = names();
      List<String> files = found.stream().filter(ExportFolder::isContent).toList();
      boolean whole = found.contains(Exported.MARKER);
      if (!files.isEmpty()
          && (!(whole || found.contains(NOTE)) || !foreign.among(files).isEmpty())) {
        throw notEmpty();
      }
      if (whole) {
        removeWork();
        return;
      }
      if (found.contains(NOTE)) {
        withdraw(files);
      }
      create(path(NOTE), NOTE_TEXT);
      create(work() + CLAIM, NOTE_TEXT);
    } catch (IOException e) {
      throw new UsageException(
          "Cannot write to %s: %s. Mend the cause, or name another folder with --to."
              .formatted(root, Workspace.reason(e)),
          e);
    }
  }

  /** Whether this attempt may write. If not, the folder has a whole export to compare with. */
  boolean isClaimed() {
    if (exists(work() + CLAIM)) {
      return true;
    }
    if (exists(path(Exported.MARKER))) {
      return false;
    }
    throw new UsageException(
        "A worker cannot reach %s, or a later export has taken that folder over. Every worker must see it at that path: with --to, name a shared folder or a bucket."
            .formatted(root));
  }

  /** Refuses a whole export that has more files than were compared. */
  void checkNoMoreThan(long files) {
    try {
      if (!isClaimed() && names().stream().filter(ExportFolder::isContent).count() > files) {
        throw holdsAnother();
      }
    } catch (IOException e) {
      throw cannotReach(e);
    }
  }

  /**
   * Puts the files in their places and marks the export as whole. A runner may repeat it.
   *
   * @return false if the claim could not be removed afterwards
   */
  boolean finish() {
    try {
      if (isClaimed()) {
        if (!isRemote()) {
          LocalFiles.moveInto(LocalPaths.file(staged()), LocalPaths.file(root));
        }
        // A later attempt may have begun to delete them meanwhile.
        if (isClaimed()) {
          create(path(Exported.MARKER), new byte[0]);
        }
      }
      removeWork();
      return true;
    } catch (IOException e) {
      if (exists(path(Exported.MARKER))) {
        return false;
      }
      throw new NearkinException(
          "Cannot finish the export in %s: %s. Mend the cause, and export again."
              .formatted(root, Workspace.reason(e)),
          e);
    }
  }

  /** Removes what this attempt wrote, and leaves the reason. Its workers must have ended. */
  void abandon(String reason, Foreign foreign) {
    try {
      if (exists(work() + CLAIM) && !exists(path(Exported.MARKER))) {
        List<String> files = names().stream().filter(ExportFolder::isContent).toList();
        Set<String> others = Set.copyOf(foreign.among(files));
        withdraw(files.stream().filter(Predicate.not(others::contains)).toList());
        create(path(NOTE), (reason + "\n").getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new NearkinException(reason, e);
    }
  }

  /** Removes the note of an attempt that was abandoned, unless another has begun. */
  void tidy() {
    try {
      if (names().equals(List.of(NOTE))) {
        removeWork();
      }
    } catch (IOException e) {
      throw cannotReach(e);
    }
  }

  UsageException holdsAnother() {
    return new UsageException(
        root
            + " is not empty: it holds a whole export with other content. Name a new folder with --to.");
  }

  /** Ends every attempt, and then deletes these files. The note stays, to show whose they are. */
  private void withdraw(List<String> files) throws IOException {
    List<String> work = names().stream().filter(name -> name.startsWith(WORK + "/")).toList();
    delete(work.stream().filter(name -> name.endsWith(CLAIM)).toList());
    delete(work.stream().filter(name -> !name.equals(NOTE)).toList());
    delete(files);
  }

  private void removeWork() throws IOException {
    Storage storage = Storage.of(root);
    storage.delete(storage.list(path(WORK)).stream().map(Storage.Entry::path).toList());
    if (!isRemote()) {
      LocalFiles.deleteEmptyFolders(path(TEMPORARY));
    }
  }

  private static boolean isContent(String name) {
    return !name.equals(Exported.MARKER) && !name.startsWith(WORK + "/");
  }

  private List<String> names() throws IOException {
    return Storage.of(root).list(root).stream()
        .map(file -> file.path().substring(root.length() + 1))
        .toList();
  }

  private boolean exists(String path) {
    try {
      return Storage.of(root).stat(path).isPresent();
    } catch (IOException e) {
      throw cannotReach(e);
    }
  }

  private NearkinException cannotReach(IOException cause) {
    return new NearkinException(
        "Cannot reach %s: %s. Mend the cause, and export again."
            .formatted(root, Workspace.reason(cause)),
        cause);
  }

  private void create(String path, byte[] content) throws IOException {
    try (OutputStream out = Storage.of(root).create(path)) {
      out.write(content);
    }
  }

  private void delete(List<String> names) throws IOException {
    Storage.of(root).delete(names.stream().map(this::path).toList());
  }

  private UsageException notEmpty() {
    return new UsageException(root + " is not empty. Name a new folder with --to.");
  }
}
