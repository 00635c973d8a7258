package dev.nearkin.pipelines.jobs.export;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What an export wrote. Kept and removed documents add up to the live ones.
 *
 * @param withoutSource of the kept, those that no source has as they are now
 * @param leftInContainers removed or deleted documents that were copied with the container that has
 *     them
 * @param containers the names of the first few such containers
 * @param rejects the records that never became documents, and are left out
 * @param litter the paths of the inputs' files that are never read, and are left out
 */
public record Exported(
    long kept,
    long removed,
    long files,
    long withoutSource,
    long leftInContainers,
    List<String> containers,
    long rejects,
    List<String> litter,
    FileCounts made,
    Planned planned) {

  /**
   * How the files were made.
   *
   * @param linked the hard links
   * @param notLinked the files that were copied although a link was asked for
   * @param withoutAttributes the copies that could not get their source's time and mode
   */
  public record FileCounts(long linked, long notLinked, long withoutAttributes) {}

  /**
   * What to know of the export's own plan.
   *
   * @param lossy the removals that lose words
   * @param unknownExtras the documents that stay since it is not known what else they hold
   */
  public record Planned(long lossy, long unknownExtras) {}

  /** The file of the kept documents that no source has as they are now. */
  public static final String WITHOUT_SOURCE_FILE = "without-source.jsonl";

  /** The empty file that marks an export as whole. Hadoop and Spark use the same name. */
  public static final String MARKER = "_SUCCESS";

  /** The folder of the tables of removals. */
  public static final String TABLES = "_nearkin";

  static final String TABLE_FILES = "table_files";
  static final String REFUSALS = "refusals";
  static final String COMPARED = "compared";
  static final String KEPT = "kept";
  static final String REMOVED = "removed";
  static final String WITHOUT_SOURCE = "without_source";
  static final String LEFT_IN_CONTAINERS = "stowaways";
  static final String LINKED = "linked";
  static final String NOT_LINKED = "not_linked";
  static final String WITHOUT_ATTRIBUTES = "without_attributes";
  static final String LOSSY = "lossy";
  static final String UNKNOWN_EXTRAS = "unknown_extras";

  /** Marks the warning of a failure, and sorts it before the name of any container. */
  private static final String FAILURE = "\0";

  /**
   * Does a worker's part. A failure is reported and not thrown, so that the folder is cleared only
   * after all workers end, and a cluster does not start the job again. One of remote storage is
   * thrown, so that the runner does try again.
   */
  static StepReport orFailure(Destination destination, Supplier<StepReport> part) {
    try {
      return part.get();
    } catch (NearkinException e) {
      boolean refusal = e instanceof UsageException;
      if (!refusal && destination.folder().isRemote()) {
        throw e;
      }
      Counts counts = Counts.NONE.plus(REFUSALS, refusal ? 1 : 0);
      return new StepReport(List.of(), counts, Counts.NONE, List.of(FAILURE + e.getMessage()));
    }
  }

  /** The message of the first failure that a worker reported. */
  static Optional<String> failureIn(List<String> warnings) {
    return warnings.stream()
        .findFirst()
        .filter(first -> first.startsWith(FAILURE))
        .map(first -> first.substring(FAILURE.length()));
  }

  static Exported of(Change done, long rejects, List<String> litter) {
    Counts counts = done.counts();
    return new Exported(
        counts.get(KEPT),
        counts.get(REMOVED),
        counts.get(Counts.FILES),
        counts.get(WITHOUT_SOURCE),
        counts.get(LEFT_IN_CONTAINERS),
        done.warnings(),
        rejects,
        litter,
        new FileCounts(counts.get(LINKED), counts.get(NOT_LINKED), counts.get(WITHOUT_ATTRIBUTES)),
        new Planned(counts.get(LOSSY), counts.get(UNKNOWN_EXTRAS)));
  }
}
