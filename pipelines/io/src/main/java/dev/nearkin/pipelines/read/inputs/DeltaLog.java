package dev.nearkin.pipelines.read.inputs;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.fields.BadValue;
import dev.nearkin.pipelines.read.fields.FieldValues;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.read.rows.JsonDialect;
import dev.nearkin.pipelines.read.rows.ParquetTable;
import dev.nearkin.pipelines.read.rows.PartitionKeys;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.pipelines.read.rows.RowReader;
import dev.nearkin.pipelines.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the data files of a Delta table's latest version, from its newest whole checkpoint and the
 * commits after it, as the Delta transaction log protocol describes.
 */
final class DeltaLog {
  static final String FOLDER = "/_delta_log/";

  private static final Pattern COMMIT = Pattern.compile("00(\\d{18})\\.json");

  /** The version, and for a checkpoint in parts their number. */
  private static final Pattern CHECKPOINT =
      Pattern.compile(
          "00(\\d{18})\\.checkpoint(?:\\.\\d{10}\\.(\\d{10})|\\.[-\\p{XDigit}]{36})?\\.(?:parquet|json)");

  private static final String ADD = "add.path";
  private static final String DELETION_VECTOR = "add.deletionVector.storageType";
  private static final String REMOVE = "remove.path";
  private static final String SIDECAR = "sidecar.path";
  private static final String SCHEMA = "metaData.schemaString";
  private static final String READER_VERSION = "protocol.minReaderVersion";
  private static final String FEATURES = "protocol.readerFeatures";

  /** Those that are checked here, or that have no effect on which rows a file holds. */
  private static final Pattern KNOWN_FEATURES =
      Pattern.compile(
          "(deletionVectors|columnMapping|v2Checkpoint|vacuumProtocolCheck|timestampNtz"
              + "|typeWidening|variantType|variantShredding)(-preview)?");

  private static final String COPY_IT =
      "Write the table to plain Parquet files with a program that reads Delta, and name those.";
  private static final String RESTORE_IT =
      "Restore it, or take each file as one document with --read-as documents.";

  private final String table;
  private final Map<String, Storage.Entry> entries = new TreeMap<>();

  /** By path, whether a deletion vector hides some of the file's rows. */
  private final Map<String, Boolean> live = new HashMap<>();

  private @Nullable String unknownFeature;
  private boolean mapsColumns;

  /** The log that consists of these files. */
  DeltaLog(String table, List<Storage.Entry> files) {
    this.table = table;
    files.forEach(
        file -> entries.put(file.path().substring(table.length() + FOLDER.length()), file));
  }

  /**
   * The paths of the files, or nothing if the log has no version.
   *
   * @throws UsageException if the log is damaged, or the files alone do not give the table's rows
   */
  Optional<Set<String>> dataFiles() {
    TreeMap<String, List<String>> checkpoints = new TreeMap<>();
    TreeMap<Long, List<String>> whole = new TreeMap<>(Map.of(-1L, List.of()));
    long latest = -1;
    for (String name : entries.keySet()) {
      Matcher commit = COMMIT.matcher(name);
      Matcher checkpoint = CHECKPOINT.matcher(name);
      if (commit.matches()) {
        latest = Math.max(latest, Long.parseLong(commit.group(1)));
      } else if (checkpoint.matches()) {
        String count = checkpoint.group(2);
        List<String> parts =
            checkpoints.computeIfAbsent(
                count == null ? name : checkpoint.group(1) + count, unused -> new ArrayList<>());
        parts.add(name);
        latest = Math.max(latest, Long.parseLong(checkpoint.group(1)));
        if (count == null || parts.size() == Long.parseLong(count)) {
          whole.put(Long.parseLong(checkpoint.group(1)), parts);
        }
      }
    }
    whole.lastEntry().getValue().forEach(name -> apply(name, false));
    for (long version = whole.lastKey() + 1; version <= latest; version++) {
      apply("0".repeat(20 - Long.toString(version).length()) + version + ".json", true);
    }
    if (unknownFeature != null) {
      throw refusal("needs " + unknownFeature + ", which nearkin cannot read", COPY_IT);
    } else if (mapsColumns) {
      throw refusal("has column mapping, so its files have other column names", COPY_IT);
    } else if (live.keySet().stream().anyMatch(path -> !path.startsWith(table + "/"))) {
      throw refusal("has files outside its folder", COPY_IT);
    } else if (live.containsValue(true)) {
      throw refusal(
          "has deletion vectors, so its files hold deleted rows",
          "Apply them with REORG TABLE ... APPLY (PURGE). Or: " + COPY_IT);
    }
    return latest < 0 ? Optional.empty() : Optional.of(live.keySet());
  }

  UsageException lacks(String path) {
    return refusal("lacks " + path, RESTORE_IT);
  }

  /** A checkpoint's removals are only a record of files that it does not add. */
  private void apply(String name, boolean removes) {
    Storage.Entry file = entries.get(name);
    if (file == null) {
      throw lacks(table + FOLDER + name);
    }
    // A commit that changes a deletion vector removes and adds one path, in either order.
    Map<String, Boolean> added = new HashMap<>();
    RowReader.drain(
        () -> open(file),
        0,
        row -> {
          try {
            if (row.fault() != null) {
              throw new BadValue(row.fault());
            }
            take(row, added, removes);
          } catch (BadValue e) {
            throw refusal(
                "has a damaged log (%s:%d: %s)".formatted(name, row.line(), e.getMessage()),
                RESTORE_IT);
          }
          return true;
        });
    live.putAll(added);
  }

  private static RowReader open(Storage.Entry file) throws IOException {
    ColumnSelection actions =
        ColumnSelection.of(
            List.of(ADD, DELETION_VECTOR, REMOVE, SIDECAR, SCHEMA, READER_VERSION, FEATURES), "");
    return file.path().endsWith(".json")
        ? JsonDialect.of(file.path(), null).open(file.path(), actions, null)
        : new ParquetTable(file.path(), file.size(), actions, null).rows(0, Long.MAX_VALUE);
  }

  private void take(Row row, Map<String, Boolean> added, boolean removes) throws BadValue {
    if (!text(row, ADD).isEmpty()) {
      added.put(resolve(text(row, ADD)), !text(row, DELETION_VECTOR).isEmpty());
    }
    if (removes && !text(row, REMOVE).isEmpty()) {
      live.remove(resolve(text(row, REMOVE)));
    }
    String sidecar = text(row, SIDECAR);
    if (!sidecar.isEmpty()) {
      apply("_sidecars/" + sidecar.substring(sidecar.lastIndexOf('/') + 1), false);
    }
    if (!text(row, SCHEMA).isEmpty()) {
      mapsColumns = text(row, SCHEMA).contains("delta.columnMapping.physicalName");
    }
    String version = text(row, READER_VERSION);
    if (!version.isEmpty()) {
      unknownFeature = version.matches("[123]") ? null : "version " + FieldValues.quote(version);
      for (Object feature : value(row, FEATURES) instanceof List<?> list ? list : List.of()) {
        if (!KNOWN_FEATURES.matcher(FieldValues.single(feature)).matches()) {
          unknownFeature = "the feature " + FieldValues.quote(FieldValues.single(feature));
        }
      }
    }
  }

  /** The path for a URI, which may be relative to the table. */
  private String resolve(String uri) {
    String path =
        PartitionKeys.unescape(uri).replaceFirst("^file:/+", "/").replaceFirst("^s3[an]:", "s3:");
    return path.startsWith("/") || Storage.isRemote(path) ? path : table + "/" + path;
  }

  private static String text(Row row, String column) throws BadValue {
    return FieldValues.single(value(row, column));
  }

  private static @Nullable Object value(Row row, String column) {
    int index = row.names().indexOf(column);
    return index < 0 ? null : row.values().get(index);
  }

  private UsageException refusal(String problem, String remedy) {
    return new UsageException("The Delta table " + table + " " + problem + ".\n" + remedy);
  }
}
