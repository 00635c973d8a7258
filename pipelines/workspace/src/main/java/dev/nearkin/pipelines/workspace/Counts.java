package dev.nearkin.pipelines.workspace;

import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Status;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Named totals. They travel through a pipeline as data, since Flink commits no metrics. */
public record Counts(Map<String, Long> values) implements Serializable {
  public static final Counts NONE = new Counts(Map.of());

  // A generation's totals, with those named by the methods below.
  public static final String DOCUMENTS = "documents";
  public static final String EDGES = "edges";
  public static final String BRIDGES = "bridges";
  public static final String CONFLICTS = "conflicts";

  // What one run did. Each record is added, replaced, updated, unchanged, repeated or rejected.
  public static final String FILES = "files";
  public static final String UNCHANGED_FILES = "unchanged_files";
  public static final String BYTES = "bytes";
  public static final String RECORDS = "records";
  public static final String ADDED = "added";
  public static final String REPLACED = "replaced";
  public static final String UPDATED = "updated";
  public static final String UNCHANGED = "unchanged";
  public static final String REPEATED = "repeated";
  public static final String REJECTED = "rejected";
  public static final String DELETED = "deleted";
  public static final String HELD = "held";
  public static final String SPARED = "spared";
  public static final String WARNINGS = "warnings";
  public static final String UNRELATED = "replaced_by_unrelated";
  public static final String CUT_OFF_FILES = "cut_off_files";

  /** Documents that had readers, and were delivered again without. */
  public static final String LOST_READERS = "lost_readers";

  /** Records that were read into the empty domain. */
  public static final String WITHOUT_DOMAIN = "without_domain";

  /** Files that took the stored text of an identical one from format 1. */
  public static final String OLD_READINGS = "old_readings";

  /** Documents from format 1 that were not read, and took the new reading of an identical file. */
  public static final String RENEWED = "renewed";

  /** Of a run, the bridges it found; of a generation, all found since its groups last merged. */
  public static final String NEW_BRIDGES = "new_bridges";

  /** Of a generation, the chunks that it has ever kept from being compared with their siblings. */
  public static final String CHUNKS_SIGNED = "chunks_signed";

  public Counts {
    TreeMap<String, Long> sorted = new TreeMap<>(values);
    sorted.values().removeIf(count -> count == 0);
    values = Collections.unmodifiableMap(sorted);
  }

  /** Documents with a status. */
  public static String status(Status status) {
    return "status_" + status.key();
  }

  /** Groups of two or more. */
  public static String groups(Level level) {
    return level.key() + "_groups";
  }

  /** Documents in groups of two or more. */
  public static String members(Level level) {
    return level.key() + "_members";
  }

  public long get(String name) {
    return values.getOrDefault(name, 0L);
  }

  public Counts plus(String name, long more) {
    return plus(new Counts(Map.of(name, more)));
  }

  public Counts plus(Counts more) {
    Map<String, Long> sum = new TreeMap<>(values);
    more.values.forEach((name, count) -> sum.merge(name, count, Long::sum));
    return new Counts(sum);
  }
}
