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
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out the files in a Delta table's folder that are no longer, or never were, in the table.
 * They hold deleted rows, earlier versions of rows and failed writes.
 *
 * <p>They are left out even if the user names a partition or single files.
 */
public final class DeltaTables {
  /** The tables whose logs were among the inputs. */
  private final Set<String> listed = new HashSet<>();

  private final Map<String, Optional<Set<String>>> dataFiles = new HashMap<>();
  private final Map<String, List<Storage.Entry>> logs = new HashMap<>();
  private final Predicate<String> isPresent;

  /** For files that were listed earlier. It reads each log once, and looks for no data file. */
  public DeltaTables() {
    isPresent = path -> true;
  }

  private DeltaTables(List<SourceFile> files, List<String> litter) {
    isPresent = files.stream().map(SourceFile::path).collect(Collectors.toSet())::contains;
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
    return files.stream()
        .filter(file -> !isData(file) || !tables.isLeftOut(file, tables.tableOf(file)))
        .toList();
  }

  /** Whether a file lies anywhere below a table's folder, also by way of a link. */
  public boolean covers(SourceFile file) {
    return Stream.of(file.path(), InputListing.realPath(file.path()))
        .flatMap(DeltaTables::foldersAbove)
        .anyMatch(folder -> !log(folder, file).isEmpty());
  }

  /**
   * Whether a listing of the file's input would now leave it out.
   *
   * @throws UsageException for a table that cannot be read from its files alone
   */
  public boolean hasRemoved(SourceFile file) {
    if (!isData(file)) {
      return false;
    }
    String nearest = abovePartitions(file);
    return foldersAbove(file.path())
        .filter(folder -> folder.length() <= nearest.length())
        .filter(folder -> folder.equals(nearest) || isWithinInput(folder, file))
        .anyMatch(folder -> isLeftOut(file, folder));
  }

  private static Stream<String> foldersAbove(String path) {
    return Stream.iterate(
            path.lastIndexOf('/'),
            end -> end > 0 && path.charAt(end - 1) != '/',
            end -> path.lastIndexOf('/', end - 1))
        .map(end -> path.substring(0, end));
  }

  private static boolean isData(SourceFile file) {
    return InputFormat.suggestedBy(file.path()) == InputFormat.PARQUET
        || (file.path().endsWith(".bin") && file.path().contains("/deletion_vector_"));
  }

  private boolean isLeftOut(SourceFile file, @Nullable String table) {
    return table != null
        && dataFiles
            .computeIfAbsent(table, unused -> read(table, file))
            .map(live -> !live.contains(file.path()))
            .orElse(false);
  }

  /** The folder in which to look for a log, if any. */
  private @Nullable String tableOf(SourceFile file) {
    String folder = abovePartitions(file);
    return foldersAbove(file.path())
        .filter(listed::contains)
        .findFirst()
        .orElse(isWithinInput(folder, file) ? null : folder);
  }

  private static String abovePartitions(SourceFile file) {
    return PartitionKeys.tableFolder(file.path()).replaceFirst("/_change_data$", "");
  }

  private static boolean isWithinInput(String folder, SourceFile file) {
    return (folder + "/").startsWith(file.input() + "/");
  }

  private Optional<Set<String>> read(String table, SourceFile file) {
    DeltaLog log = new DeltaLog(table, log(table, file));
    Optional<Set<String>> live = log.dataFiles();
    for (String path : isWithinInput(table, file) ? live.orElse(Set.of()) : Set.<String>of()) {
      try {
        if (!isPresent.test(path) && Storage.of(path).stat(path).isEmpty()) {
          throw log.lacks(path);
        }
      } catch (IOException e) {
        throw unlisted(table, e);
      }
    }
    return live;
  }

  /** The files of a folder's log, which are none if it is no table. */
  private List<Storage.Entry> log(String folder, SourceFile file) {
    return logs.computeIfAbsent(
        folder,
        unused -> {
          try {
            return Storage.of(file.path()).listWithLinks(folder + "/_delta_log");
          } catch (IOException e) {
            if (listed.contains(folder) || isWithinInput(folder, file)) {
              throw unlisted(folder, e);
            }
            // Whoever may read a file need not be allowed to list what lies beside it.
            return List.of();
          }
        });
  }

  private static NearkinException unlisted(String folder, IOException cause) {
    return new NearkinException("Could not list " + folder + ": " + cause.getMessage(), cause);
  }
}
