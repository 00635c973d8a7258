package dev.nearkin.pipelines.jobs.export;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.export.writers.FilteredCopy;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.fields.FieldNames;
import dev.nearkin.pipelines.read.fields.InputFormat;
import dev.nearkin.pipelines.read.rows.PartitionKeys;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.workspace.Workspace;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * One source and its place in an export.
 *
 * @param name its path in the export
 * @param volume for a load file, the folder of the files that it names
 * @param volumeName that folder's path in the export, with a slash at its end
 */
record Target(
    SourceFile file, ReadSettings settings, String name, String volume, String volumeName) {

  /** A load file goes with its whole volume, so that the paths in its rows stay right. */
  static Target of(SourceRow row, ReadSettings settings) {
    String path = row.path();
    SourceFile file = row.file();
    // By steps, since a name of format 1 lacks the values of the bytes that are not UTF-8.
    int start = path.length();
    for (int steps = file.name().equals(path) ? 1 : file.name().split("/", -1).length;
        steps > 0;
        steps--) {
      start = path.lastIndexOf('/', start - 1);
    }
    start++;
    String volume = FilteredCopy.volumeOf(file, settings).orElse("");
    InputFormat format = InputFormat.suggestedBy(path);
    if (format != InputFormat.DOCUMENT) {
      // Hive's partition folders hold values that the records lack, so they always go along.
      start = Math.min(start, PartitionKeys.tableFolder(path).length() + 1);
      start =
          Math.min(start, FieldNames.of(settings, format).partitionKeys(file, settings).start());
    }
    if (volume.isEmpty()) {
      return new Target(file, settings, path.substring(start), "", "");
    }
    boolean within = path.startsWith(volume + "/");
    String folder = within ? volume : path.substring(0, path.lastIndexOf('/'));
    start = Math.min(start, folder.lastIndexOf('/') + 1);
    return new Target(file, settings, path.substring(start), volume, folder.substring(start) + "/");
  }

  /** The first part of its path in the export. */
  String top() {
    return name.split("/", 2)[0];
  }

  /** The path of the file or folder that {@link #top} stands for. */
  String owner() {
    return file.path().substring(0, file.path().length() - name.length()) + top();
  }

  Target below(String folder) {
    return new Target(file, settings, folder + name, volume, folder + volumeName);
  }

  String nameOfLinked(String path) {
    return volumeName + path.substring(volume.length() + 1);
  }

  /** Nothing if the file is a document, or a container of them. */
  Optional<FilteredCopy> filteredCopy() {
    try {
      return FilteredCopy.of(file, settings);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  void forEachRecord(Consumer<SourceRecord> action) {
    FilteredCopy.read(file, settings, action, reject -> {});
  }

  void checkUnchanged(Workspace workspace) {
    Optional<Storage.Entry> now;
    try {
      now = Storage.of(file.path()).stat(file.path());
    } catch (IOException e) {
      throw unreadable(e);
    }
    if (now.isEmpty()) {
      throw new UsageException(
          "%s has gone since it was read, so nothing was exported. Put it back, or drop its documents with: %s --sync"
              .formatted(file.path(), runAgain(workspace)));
    }
    if (now.get().size() != file.size() || now.get().modifiedNanos() != file.modifiedNanos()) {
      throw new UsageException(
          "%s has changed since it was read, so nothing was exported. To read it again: %s"
              .formatted(file.path(), runAgain(workspace)));
    }
  }

  /** A run would take such a file for unchanged, since it has the size and time that it had. */
  UsageException differs(Workspace workspace) {
    return new UsageException(
        "The content of %s, or of a file that it names, has changed since it was read, so nothing was exported. To read it again, touch it and: %s"
            .formatted(file.path(), runAgain(workspace)));
  }

  private String runAgain(Workspace workspace) {
    return workspace.command("run", file.input());
  }

  private NearkinException unreadable(IOException cause) {
    return new NearkinException(
        "Cannot read %s (%s), so nothing was exported."
            .formatted(file.path(), Damage.describe(cause)),
        cause);
  }
}
