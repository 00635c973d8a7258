package dev.nearkin.pipelines.jobs.compact;

import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.ledger.Holds;
import dev.nearkin.pipelines.query.ConceptBuild;
import dev.nearkin.pipelines.query.PassageBuild;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.ThreadBuild;
import dev.nearkin.pipelines.table.ConceptPairRow;
import dev.nearkin.pipelines.table.CoverageRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.VectorRow;
import dev.nearkin.pipelines.workspace.Generation;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableWriter;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes one file for each table of a segment, with its current rows. Deletion records stay. */
record SegmentRewriter(SnapshotRef baseRef, Segments.Range range, Snapshot state) {

  private record Liveness(long ordinal, boolean deleted) {}

  private record Content(long ordinal, boolean deleted, long textHash) {}

  SegmentRewriter(SnapshotRef baseRef, Segments.Range range) {
    this(baseRef, range, baseRef.open());
  }

  void rewrite(Consumer<StepReport> out) {
    Holds holds = Holds.of(state);
    copy(
        Table.DOCUMENTS,
        0,
        row -> true,
        row -> holds.keep(row) ? row : row.withoutEarlierTexts(),
        out);
    for (Generation each : state.manifest().generations()) {
      int generation = each.number();
      copy(Table.RESULTS, generation, row -> !row.deleted(), row -> row, out);
      copy(Table.EDGES, generation, row -> !row.deleted(), row -> row, out);
      try (Rows<Liveness> results = state.scan(Table.RESULTS, generation, Liveness.class)) {
        copy(Table.SIGNATURES, generation, row -> isLive(results, row.ordinal()), row -> row, out);
      }
      ConceptBuild.stored(new Slice(state, generation, null))
          .ifPresent(build -> copyConcepts(build, out));
      PassageBuild.of(new Slice(state, generation, null))
          .ifPresent(build -> copyPassages(build, out));
    }
    ThreadBuild.of(Slice.of(state)).ifPresent(build -> copyThreads(build, out));
    if (!state.manifest().filesOf(Table.VECTORS, 0).isEmpty()) {
      try (Rows<Content> documents = state.scan(Table.DOCUMENTS, 0, Content.class)) {
        copy(Table.VECTORS, 0, row -> isOf(documents.find(row.ordinal()), row), row -> row, out);
      }
    }
  }

  /** A replaced document keeps its row, since the next build may leave it in its group. */
  private void copyConcepts(ConceptBuild build, Consumer<StepReport> out) {
    int generation = build.slice().generation();
    try (Rows<Liveness> documents = state.scan(Table.DOCUMENTS, 0, Liveness.class)) {
      copy(Table.CONCEPTS, generation, row -> isLive(documents, row.ordinal()), row -> row, out);
    }
    LongPredicate outdated = build.outdated();
    Predicate<ConceptPairRow> current =
        row -> !outdated.test(row.aOrdinal()) && !outdated.test(row.bOrdinal());
    copy(Table.CONCEPT_PAIRS, generation, current, row -> row, out);
  }

  private void copyPassages(PassageBuild build, Consumer<StepReport> out) {
    int generation = build.slice().generation();
    LongPredicate outdated = build.slice().changedAfter(build.row().run());
    Predicate<CoverageRow> current =
        row -> !outdated.test(row.ordinal()) && !outdated.test(row.containerOrdinal());
    copy(Table.COVERAGES, generation, current, row -> row, out);
    copy(Table.PASSAGES, generation, row -> !outdated.test(row.firstOrdinal()), row -> row, out);
  }

  /** Erases the sender and subject of an email that has gone, and the words that quote it. */
  private void copyThreads(ThreadBuild build, Consumer<StepReport> out) {
    try (ThreadBuild.Cursor emails = build.emails()) {
      copy(Table.THREADS, 0, emails::isLive, emails::current, out);
    }
  }

  private static boolean isOf(@Nullable Content document, VectorRow vector) {
    return document != null && !document.deleted() && document.textHash() == vector.textHash();
  }

  private static boolean isLive(Rows<Liveness> results, long ordinal) {
    Liveness result = results.find(ordinal);
    return result != null && !result.deleted();
  }

  private <R extends Record> void copy(
      Table<R> table,
      int generation,
      Predicate<R> kept,
      UnaryOperator<R> trimmed,
      Consumer<StepReport> out) {
    try (TableWriter<R> writer = baseRef.workspace().write(table, generation, baseRef.change())) {
      state
          .scan(table, generation, table.rowClass())
          .within(range.first(), range.last())
          .forEach(kept, row -> writer.write(trimmed.apply(row)));
      out.accept(StepReport.of(writer.finish()));
    }
  }
}
