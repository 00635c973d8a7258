package dev.nearkin.pipelines.jobs.export;

import dev.nearkin.pipelines.jobs.dedup.Planning;
import dev.nearkin.pipelines.jobs.parts.Segments;
import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.read.SourceRecord;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.standin.Decision;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the worker that copies a source is told about one of its documents. */
record Note(Fate fate, long identity, long ordinal, long textHash, byte @Nullable [] sourceDigest) {
  /** Enough for any cluster, and few enough for a share of a million files on one machine. */
  private static final int MOST_SHARDS = 1024;

  private static final Fate[] FATES = Fate.values();

  /** A document that a plan removes has two notes, and the later fate in this list counts. */
  enum Fate {
    DELETED,
    KEPT,
    REMOVED
  }

  static void sendStored(
      Snapshot state,
      Segments.Range range,
      @Nullable String domain,
      Layout layout,
      ShardWriter out) {
    try (Rows<DocumentRow> rows = state.scan(Table.DOCUMENTS);
        Removals removals = Removals.scan(state)) {
      for (DocumentRow row : rows.within(range.first(), range.last())) {
        if (domain != null && !domain.equals(row.domain())) {
          continue;
        }
        if (!row.deleted()) {
          Fate fate = removals.find(row.ordinal()) == null ? Fate.KEPT : Fate.REMOVED;
          send(fate, row, layout.sourceOf(row), out);
        } else if (layout.containerOf(row) != Layout.NO_SOURCE) {
          send(Fate.DELETED, row, layout.containerOf(row), out);
        }
      }
    }
  }

  static void sendPlanned(Decision decision, Layout layout, ShardWriter out) {
    if (decision.removes()) {
      DocumentRow row = Planning.rowOf(decision);
      send(Fate.REMOVED, row, layout.sourceOf(row), out);
    }
  }

  static Note read(ByteReader in) {
    return new Note(
        FATES[in.readByte()], in.readLong(), in.readLong(), in.readLong(), in.readNullableBytes());
  }

  boolean describes(SourceRecord record) {
    return Arrays.equals(sourceDigest, record.sourceDigest())
        && textHash == DocumentRow.hashOf(record.text());
  }

  private static void send(Fate fate, DocumentRow row, int source, ShardWriter out) {
    out.to(source % MOST_SHARDS, source)
        .writeEnum(fate)
        .writeLong(row.identity().key())
        .writeLong(row.ordinal())
        .writeLong(row.textHash())
        .writeBytes(row.sourceDigest());
  }
}
