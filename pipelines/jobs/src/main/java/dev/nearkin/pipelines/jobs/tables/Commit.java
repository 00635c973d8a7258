package dev.nearkin.pipelines.jobs.tables;

import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Leftovers;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Step;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.PCollection;

/**
 * The last step of every job, which publishes the manifest once all files are written. It is part
 * of the pipeline, so that a detached job commits too, and a runner may repeat it. Counts reach it
 * as data, because Flink commits no metrics.
 */
public record Commit(SnapshotRef baseRef, Change change, Drafting drafting)
    implements Serializable {

  /** Says what the next manifest holds. It may refuse by throwing. */
  public interface Drafting extends Serializable {
    /**
     * @param draft the base state with this change's outcome, and none of the reported files yet
     */
    Draft finish(Snapshot base, Draft draft, StepReport report);

    /** The job's work after its commit, which must be safe to repeat. */
    default void afterCommit(Snapshot committed) {}
  }

  /**
   * Commits once these reports are complete, with them and the launcher's own, {@code first}. It
   * marks the change as begun now, before any worker writes a file.
   *
   * @return the number of the manifest, once it is published
   */
  public PCollection<Integer> after(StepReport first, List<PCollection<StepReport>> reports) {
    Leftovers.mark(baseRef.open());
    Commit commit = this;
    Shared<StepReport> written = StepReport.share("Reports", reports);
    PCollection<StepReport> known =
        reports.get(0).getPipeline().apply("Begin", Create.of(first).withCoder(StepReport.coder()));
    // Direct serializes a waiting step again and again, so the large one that commits does not
    // wait.
    PCollection<StepReport> all =
        Step.apply(
            "AwaitReports",
            known,
            StepReport.coder(),
            (own, out) -> out.accept(StepReport.sum(List.of(own, written.get(out)))),
            written.view());
    return Step.select("Commit", all, VarIntCoder.of(), commit::publish);
  }

  private int publish(StepReport report) {
    Workspace workspace = baseRef.workspace();
    Snapshot committed;
    if (workspace.hasChangedSince(baseRef.manifest())) {
      // In a repeat, the base state's files may have been erased.
      committed = workspace.outcomeOf(change, workspace.snapshot(baseRef.change()));
    } else {
      Snapshot base = baseRef.open();
      Draft draft = base.manifest().next(change.withOutcome(report.done(), report.warnings()));
      committed = workspace.commit(drafting.finish(base, draft, report));
    }
    drafting.afterCommit(committed);
    report.done().values().forEach((name, count) -> Metrics.counter("nearkin", name).inc(count));
    return committed.manifest().number();
  }
}
