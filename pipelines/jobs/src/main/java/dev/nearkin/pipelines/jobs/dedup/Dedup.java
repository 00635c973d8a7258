package dev.nearkin.pipelines.jobs.dedup;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.pipelines.jobs.Job;
import dev.nearkin.pipelines.jobs.Launcher;
import dev.nearkin.pipelines.jobs.tables.Commit;
import dev.nearkin.pipelines.jobs.tables.Progress;
import dev.nearkin.pipelines.jobs.tables.Scratch;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.jobs.tables.TableSink;
import dev.nearkin.pipelines.ledger.LedgerWriter;
import dev.nearkin.pipelines.ledger.Rules;
import dev.nearkin.pipelines.table.RuleId;
import dev.nearkin.pipelines.table.RuleRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.standin.Decision;
import java.time.Instant;
import java.util.List;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Plans removals and applies them. {@link Rules} lists what was applied, and rolls it back. */
public record Dedup(Workspace workspace, Engine engine) {
  /**
   * What an application did. Each removal has one diff, one merge of provenance and one label.
   *
   * @param rule null if there was nothing to remove
   */
  public record Applied(Snapshot state, @Nullable RuleRow rule, PlanSummary summary) {}

  /** Works out a plan and changes nothing. */
  public Plan scan(DedupRequest request) {
    Snapshot state = workspace.latest();
    Planning planning = plan(state, request);
    Scratch scratch = Scratch.beside(workspace);
    try {
      Change change = Change.begin("plan");
      TableSink sink =
          new TableSink(scratch.emptyState(), Segments.of(state.manifest()), List.of(Table.PLANS));
      Commit commit =
          new Commit(
              scratch.emptyState(),
              change,
              (base, draft, report) -> draft.withFiles(report.files()));
      Snapshot rows =
          launch(scratch.emptyState().open(), planning, sink, RecordDecisions.NO_RULE, commit);
      return new Plan(scratch, rows, state.manifest().number());
    } catch (RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  /**
   * Plans against the latest state and applies that as one rule, all or nothing. It fails if
   * another change, such as a hold, is committed meanwhile.
   *
   * @param name null to name the rule after its level and number
   */
  public Applied apply(DedupRequest request, @Nullable String name, String user) {
    return apply(request, null, name, user);
  }

  /**
   * The same, bound to a plan that someone has seen.
   *
   * @param seen that plan's {@link PlanSummary#id}; if the new plan has another, nothing is applied
   */
  public Applied apply(
      DedupRequest request, @Nullable String seen, @Nullable String name, String user) {
    Snapshot state = workspace.latest().prepareChange();
    Planning planning = plan(state, request);
    long number = LedgerWriter.last(state, Table.RULES) + 1;
    String called = name == null ? request.level().key() + "-" + RuleId.of(number) : name;
    Rules.checkNewName(state, called);
    SnapshotRef baseRef = SnapshotRef.of(state, state.manifest().activeGeneration());
    Change change = Change.begin("dedup", user);
    TableSink sink =
        new TableSink(baseRef, Segments.of(state.manifest()), List.of(Table.REMOVALS, Table.DIFFS));
    NewRule rule =
        new NewRule(
            number,
            called,
            request,
            seen,
            planning.rules().threshold(),
            planning.isLossless(),
            planning.qualityMargin(),
            change);
    Snapshot next = launch(state, planning, sink, number, new Commit(baseRef, change, rule));
    Change made = next.manifest().change();
    PlanSummary summary = PlanSummary.of(made.counts(), made.warnings());
    return new Applied(
        next, summary.removals() == 0 ? null : rule.row(summary.removals()), summary);
  }

  private Planning plan(Snapshot state, DedupRequest request) {
    state.checkSizes();
    Planning planning = new Planning(state, request);
    double median = planning.rules().profile().threshold();
    if (request.level() == Level.NEAR
        && request.threshold() != null
        && request.threshold() < median) {
      engine.note(
          "A match must still reach this workspace's threshold of %s. To lower that: %s"
              .formatted(
                  median,
                  workspace.command(
                      "run", "--threshold", request.threshold().toString(), "--new-generation")));
    }
    return planning;
  }

  private Snapshot launch(
      Snapshot base, Planning planning, TableSink sink, long rule, Commit commit) {
    Job job =
        new Job(
            commit.change().kind(),
            planning.volume(),
            pipeline -> {
              PCollection<Decision> decisions =
                  planning.decide(pipeline, rule != RecordDecisions.NO_RULE);
              Shuffle<TableSink.Entry> rows =
                  Shuffle.scatter(
                      "Record", decisions, TableSink.CODEC, new RecordDecisions(sink, rule));
              commit.after(StepReport.EMPTY, List.of(sink.write("WriteTables", rows)));
            },
            () -> new Progress.Phase("Planning", -1));
    return new Launcher(engine).commit(base, commit.change(), job);
  }

  private record NewRule(
      long number,
      String name,
      DedupRequest request,
      @Nullable String seen,
      double threshold,
      boolean lossless,
      double qualityMargin,
      Change change)
      implements Commit.Drafting {

    @Override
    public Draft finish(Snapshot base, Draft draft, StepReport report) {
      PlanSummary plan = PlanSummary.of(report.done(), List.of());
      long actions = plan.removals();
      if (seen != null && !seen.equals(plan.id())) {
        throw new UsageException(
            "Nothing was removed, since the plan is no longer the one that was shown. Its removals now number %d. Make a new plan, and check it."
                .formatted(actions));
      }
      return actions == 0
          ? draft
          : Rules.record(base, draft.withFiles(report.files()), row(actions));
    }

    RuleRow row(long actions) {
      return new RuleRow(
          number,
          name,
          request.domain(),
          request.level().key(),
          threshold,
          request.allowConflicts(),
          qualityMargin,
          actions,
          change.user(),
          Instant.parse(change.time()),
          lossless);
    }
  }
}
