package dev.nearkin.pipelines.read.inputs;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.fields.InputFormat;
import dev.nearkin.pipelines.read.rows.PartitionKeys;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.storage.Storage;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out the files in a Delta table's folder that are no longer, or never were, in the table.
 * They hold deleted rows, earlier versions of rows and failed writes.
 */
final class DeltaTables {
  /** The tables whose logs were among the inputs. */
  private final Set<String> listed = new HashSet<>();

  private final Map<String, Optional<Set<String>>> dataFiles = new HashMap<>();
  private final Set<String> paths;

  private DeltaTables(List<SourceFile> files, List<String> litter) {
    paths = files.stream().map(SourceFile::path).collect(Collectors.toSet());
    for (String path : litter) {
      if (path.contains(DeltaLog.FOLDER)) {
        listed.add(path.substring(0, path.indexOf(DeltaLog.FOLDER)));
      }
    }
  }

  /**
   * Also follows the log of a table of which only a partition or some files are named.
   *
   * @param litter what the listing left out, which includes the logs
   * @throws UsageException for a table that cannot be read from its files alone
   */
  static List<SourceFile> withoutRemovedFiles(List<SourceFile> files, List<String> litter) {
    DeltaTables tables = new DeltaTables(files, litter);
    List<SourceFile> kept = files.stream().filter(tables::keeps).toList();
    if (kept.isEmpty() && !files.isEmpty()) {
      throw new UsageException(
          files.get(0).name()
              + " was removed from its Delta table, and no other file is left to read.");
    }
    return kept;
  }

  private boolean keeps(SourceFile file) {
    if (InputFormat.suggestedBy(file.path()) != InputFormat.PARQUET
        && !(file.path().endsWith(".bin") && file.path().contains("/deletion_vector_"))) {
      return true;
    }
    String table = tableOf(file);
    return table == null
        || dataFiles
            .computeIfAbsent(table, unused -> read(table, file))
            .map(live -> live.contains(file.path()))
            .orElse(true);
  }

  /** The folder in which to look for a log, if any. */
  private @Nullable String tableOf(SourceFile file) {
    String path = file.path();
    for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      if (listed.contains(path.substring(0, end))) {
        return path.substring(0, end);
      }
    }
    String folder = PartitionKeys.tableFolder(path).replaceFirst("/_change_data$", "");
    return isWithinInput(folder, file) ? null : folder;
  }

  private static boolean isWithinInput(String folder, SourceFile file) {
    return (folder + "/").startsWith(file.input() + "/");
  }

  private Optional<Set<String>> read(String table, SourceFile file) {
    Storage storage = Storage.of(file.path());
    try {
      DeltaLog log = new DeltaLog(table, storage.listWithLinks(table + "/_delta_log"));
      Optional<Set<String>> live = log.dataFiles();
      for (String path : isWithinInput(table, file) ? live.orElse(Set.of()) : Set.<String>of()) {
        if (!paths.contains(path) && storage.stat(path).isEmpty()) {
          throw log.lacks(path);
        }
      }
      return live;
    } catch (IOException e) {
      if (listed.contains(table)) {
        throw new NearkinException("Could not list " + table + ": " + e.getMessage(), e);
      }
      // Whoever may read a file need not be allowed to list what lies beside it.
      return Optional.empty();
    }
  }
}
