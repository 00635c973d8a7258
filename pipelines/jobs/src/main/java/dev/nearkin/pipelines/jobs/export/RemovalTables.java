package dev.nearkin.pipelines.jobs.export;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.jobs.dedup.DedupRow;
import dev.nearkin.pipelines.jobs.tables.CountsBuilder;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.parquet.PlainTable;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.RemovalRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.Either;
import dev.nearkin.transforms.internal.shuffle.KeyOnly;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.standin.Decision;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Writes two Parquet tables into an export: the removed documents with their stand-ins, and the
 * stand-ins with their counts. Each has one file for each segment of the stand-ins' ordinals.
 */
final class RemovalTables implements Serializable {
  /** The names of their files. */
  static final Pattern FILE =
      Pattern.compile(Exported.TABLES + "/(removed|stand_ins)/part-[0-9]+\\.parquet");

  private static final long serialVersionUID = 1L;
  private static final Codec<Removed> CODEC = Codec.ofRecord(Removed.class);

  private final SnapshotRef baseRef;
  private final ExportRequest request;
  private final Destination destination;

  /** The number of each part, by its first ordinal. */
  private final TreeMap<Long, Integer> parts = new TreeMap<>();

  record Removed(
      long ordinal,
      String domain,
      String id,
      String version,
      String source,
      String standIn,
      String standInVersion,
      String method,
      double score) {

    static Removed of(DocumentRow row, DocumentId standIn, String method, double score) {
      return new Removed(
          row.ordinal(),
          row.domain(),
          row.id(),
          row.version(),
          row.source(),
          standIn.id(),
          standIn.version(),
          method,
          score);
    }
  }

  RemovalTables(
      SnapshotRef baseRef, Segments segments, ExportRequest request, Destination destination) {
    this.baseRef = baseRef;
    this.request = request;
    this.destination = destination;
    segments.stored().forEach(range -> parts.put(range.first(), parts.size()));
  }

  /**
   * One shuffle, by the stand-in's ordinal: the removals of the ledger and of the plan, and a mark
   * for each part, so that an empty one is written too.
   */
  PCollection<StepReport> write(
      PCollection<Segments.Range> ranges, @Nullable PCollection<Decision> plan) {
    Shuffle<Removed> removed = Shuffle.scatter("LedgerRemovals", ranges, CODEC, this::sendStored);
    if (plan != null) {
      removed = removed.and(Shuffle.scatter("PlanRemovals", plan, CODEC, this::sendPlanned));
    }
    return removed
        .join(
            Shuffle.scatter(
                "RemovalParts",
                ranges,
                KeyOnly.CODEC,
                (range, out) -> send(range.first(), KeyOnly.KEY, out)))
        .gather(
            "WriteRemovals",
            StepReport.coder(),
            (shard, out) -> out.accept(Exported.orFailure(destination, () -> writePart(shard))));
  }

  private void sendStored(Segments.Range range, ShardWriter<Removed> out) {
    Snapshot state = baseRef.open();
    try (Rows<DocumentRow> documents = state.scan(Table.DOCUMENTS);
        Rows<RemovalRow> removals = state.scan(Table.REMOVALS)) {
      for (RemovalRow removal : removals.within(range.first(), range.last())) {
        if (!removal.state().equals(RemovalRow.ACTIVE)) {
          continue;
        }
        DocumentRow row = requireNonNull(documents.find(removal.ordinal()));
        if (request.includes(row)) {
          DocumentId standIn =
              new DocumentId(row.domain(), removal.standIn(), removal.standInVersion());
          send(
              removal.standInOrdinal(),
              Removed.of(row, standIn, removal.method(), removal.score()),
              out);
        }
      }
    }
  }

  private void sendPlanned(Decision decision, ShardWriter<Removed> out) {
    DocumentRow row = DedupRow.of(decision.member()).row();
    if (decision.removes() && request.includes(row)) {
      DocumentId standIn = decision.anchor().document().id();
      send(
          decision.anchor().document().ordinal(),
          Removed.of(row, standIn, decision.match().method(), decision.match().score()),
          out);
    }
  }

  private <V> void send(long standIn, V value, ShardWriter<V> out) {
    out.add(requireNonNull(parts.floorEntry(standIn)).getValue(), standIn, value);
  }

  private StepReport writePart(Shard<Either<Removed, KeyOnly>> shard) {
    List<List<Removed>> byStandIn = new ArrayList<>();
    Either.forEachKeyInOrder(
        shard,
        (standIn, removed, marks) -> {
          if (!removed.isEmpty()) {
            removed.sort(Comparator.comparingLong(Removed::ordinal));
            byStandIn.add(removed);
          }
        });
    String part = String.format(Locale.ROOT, "/part-%05d.parquet", shard.number());
    CountsBuilder counts = new CountsBuilder();
    destination.writeTable(
        Exported.TABLES + "/removed" + part, out -> writeRemoved(byStandIn, out), counts);
    destination.writeTable(
        Exported.TABLES + "/stand_ins" + part, out -> writeStandIns(byStandIn, out), counts);
    counts.add(Exported.TABLE_FILES, 2);
    return new StepReport(List.of(), counts.counts(), Counts.NONE, List.of());
  }

  private static void writeRemoved(List<List<Removed>> byStandIn, OutputStream out)
      throws IOException {
    List<String> texts =
        List.of("domain", "id", "version", "source", "stand_in", "stand_in_version", "method");
    try (PlainTable table = table(texts, "score", Double.class, out)) {
      for (List<Removed> group : byStandIn) {
        for (Removed row : group) {
          table.write(
              row.domain,
              row.id,
              row.version,
              row.source,
              row.standIn,
              row.standInVersion,
              row.method,
              row.score);
        }
      }
      table.finish();
    }
  }

  private static void writeStandIns(List<List<Removed>> byStandIn, OutputStream out)
      throws IOException {
    try (PlainTable table =
        table(List.of("domain", "id", "version"), "stands_for", Long.class, out)) {
      for (List<Removed> group : byStandIn) {
        Removed any = group.get(0);
        table.write(any.domain, any.standIn, any.standInVersion, group.size() + 1L);
      }
      table.finish();
    }
  }

  /** A table of text columns and one last number. */
  private static PlainTable table(
      List<String> texts, String number, Class<?> type, OutputStream out) throws IOException {
    List<String> names = new ArrayList<>(texts);
    List<Class<?>> types = new ArrayList<>();
    texts.forEach(name -> types.add(String.class));
    names.add(number);
    types.add(type);
    return new PlainTable(names, types, out);
  }
}
