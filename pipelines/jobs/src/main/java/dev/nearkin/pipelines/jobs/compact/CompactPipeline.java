package dev.nearkin.pipelines.jobs.compact;

import dev.nearkin.pipelines.jobs.tables.Commit;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.ledger.Rules;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Generation;
import dev.nearkin.pipelines.workspace.Leftovers;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.shuffle.KeyOnly;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.shuffle.Step;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;

/** Rewrites the tables without superseded rows, and the texts without those that nothing needs. */
public final class CompactPipeline {
  private static final List<Table<?>> REWRITTEN =
      List.of(Table.DOCUMENTS, Table.TEXTS, Table.SIGNATURES, Table.RESULTS, Table.EDGES);

  /** Rewritten too, where a build has made them. */
  private static final List<Table<?>> OF_BUILDS =
      List.of(
          Table.CONCEPTS,
          Table.CONCEPT_PAIRS,
          Table.VECTORS,
          Table.COVERAGES,
          Table.PASSAGES,
          Table.THREADS);

  private CompactPipeline() {}

  public static void build(Pipeline pipeline, Snapshot base, Change change) {
    SnapshotRef baseRef = SnapshotRef.of(base, base.manifest().activeGeneration());
    PCollection<Segments.Range> ranges = Segments.of(base.manifest()).scan("Segments", pipeline);
    PCollection<StepReport> tables =
        Step.apply(
            "RewriteTables",
            ranges,
            StepReport.coder(),
            (range, out) -> new SegmentRewriter(baseRef, range).rewrite(out));
    // The one shuffle takes the key of each text that is still needed to the file that has it.
    PCollection<StepReport> texts =
        Shuffle.scatter(
                "NeededTexts",
                ranges,
                KeyOnly.CODEC,
                (range, out) -> new TextEraser(baseRef).sendNeeded(range, out))
            .gather(
                "RewriteTexts",
                StepReport.coder(),
                (shard, out) -> out.accept(StepReport.of(new TextEraser(baseRef).keepOnly(shard))));
    new Commit(baseRef, change, new Ending(baseRef))
        .after(StepReport.EMPTY, List.of(tables, texts));
  }

  private record Ending(SnapshotRef baseRef) implements Commit.Drafting {
    @Override
    public Draft finish(Snapshot base, Draft draft, StepReport report) {
      Stream.concat(REWRITTEN.stream(), OF_BUILDS.stream())
          .forEach(table -> draft.withoutFiles(file -> file.table().equals(table.name())));
      draft.withFiles(report.files());
      for (Generation generation : base.manifest().generations()) {
        new SnapshotRef(baseRef.workspace(), baseRef.manifest(), generation.number())
            .addEmptyTables(REWRITTEN, draft);
      }
      return Rules.eraseEndedDiffs(base, draft);
    }

    /** Erasing is part of the job, so that a detached one erases too. */
    @Override
    public void afterCommit(Snapshot committed) {
      Leftovers.all(committed);
    }
  }
}
