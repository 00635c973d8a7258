package dev.nearkin.pipelines.jobs;

import dev.nearkin.pipelines.jobs.run.FileRun;
import dev.nearkin.pipelines.jobs.run.RunPipeline;
import dev.nearkin.pipelines.jobs.run.RunPlan;
import dev.nearkin.pipelines.jobs.run.RunPlan.Start;
import dev.nearkin.pipelines.jobs.run.RunPlanner;
import dev.nearkin.pipelines.jobs.run.SourcePlan;
import dev.nearkin.pipelines.jobs.run.StoredSources;
import dev.nearkin.pipelines.jobs.tables.Progress;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.read.ReadDocuments;
import dev.nearkin.pipelines.read.inputs.WorkSize;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.update.UpdateWorkspace;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Generation;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;

/** Plans each kind of run, and launches its pipeline. */
record Runs(Engine engine, String user) {
  private static final int PIECES_FOR_EACH_WORKER = 4;

  /** Plans before there is a pipeline, since the plan decides on the runner, or on none. */
  Outcome read(Snapshot base, RunRequest request, Settings settings, boolean takesUpPending) {
    RunPlanner.Flags flags =
        new RunPlanner.Flags(
            request.sync(),
            request.fresh(),
            request.replace(),
            request.reread(),
            takesUpPending,
            request.allowEmpty(),
            request.domain());
    RunPlanner planner = new RunPlanner(base, settings, flags, user, engine::note);
    SourcePlan sources = planner.findSources(request.inputs());
    if (planner.findsNothingNew(sources)) {
      Snapshot state = planner.keepSettings().commit();
      Counts counts = Counts.NONE.plus(Counts.UNCHANGED_FILES, sources.unchanged());
      return new Outcome(state, false, counts, List.of(), base.manifest().activeGeneration());
    }
    FileRun run = planner.planFiles(sources, PIECES_FOR_EACH_WORKER * engine.parallelism());
    List<String> inputs =
        request.inputs().isEmpty() ? StoredSources.inputs(base) : request.inputs();
    UpdateWorkspace.FromFiles update =
        UpdateWorkspace.at(base.workspace().root())
            .reading(ReadDocuments.from(inputs))
            .plannedAs(run);
    RunPlan plan = run.plan();
    WorkSize workSize = plan.mergesBridges() ? Jobs.stored(base.manifest()) : run.workSize();
    Outcome outcome =
        launch(base, plan, workSize, plan.progress(0), pipeline -> pipeline.apply(update));
    RunWarnings.note(request, outcome, engine::note);
    return outcome;
  }

  Outcome delete(Snapshot base, List<DocumentRow> rows) {
    int generation = base.manifest().activeGeneration();
    Settings settings = Settings.of(base.manifest(), generation);
    WorkSize workSize =
        new WorkSize(rows.stream().mapToLong(DocumentRow::textBytes).sum(), rows.size());
    RunPlan plan = withoutInput(base, "delete", Start.ACTIVE, generation, settings);
    return launch(base, plan, workSize, run -> run.delete(rows));
  }

  Outcome newGeneration(Snapshot base, Settings settings) {
    List<Generation> all = base.manifest().generations();
    int generation = all.get(all.size() - 1).number() + 1;
    RunPlan plan = withoutInput(base, "generation", Start.NEW_GENERATION, generation, settings);
    return launch(base, plan, Jobs.stored(base.manifest()), run -> run.catchUp(0));
  }

  Outcome catchUp(Snapshot base, int generation) {
    Manifest manifest = base.manifest();
    Settings settings = Settings.of(manifest, generation);
    RunPlan plan = withoutInput(base, "activate", Start.LAGGING, generation, settings);
    int lastRun = manifest.generation(generation).run();
    return launch(base, plan, Jobs.stored(manifest), run -> run.catchUp(lastRun));
  }

  private RunPlan withoutInput(
      Snapshot base, String kind, Start start, int generation, Settings settings) {
    Manifest manifest = base.manifest();
    boolean isNew = start == Start.NEW_GENERATION;
    return new RunPlan(
        SnapshotRef.of(base, generation),
        Change.begin(kind, user),
        manifest.run() + 1,
        start,
        settings,
        SourcePlan.nothing(),
        Segments.of(manifest),
        true,
        !isNew && RunPlanner.mergesBridges(manifest.generation(generation), settings),
        isNew,
        false);
  }

  private Outcome launch(
      Snapshot base, RunPlan plan, WorkSize workSize, Consumer<RunPipeline> build) {
    Progress progress =
        plan.progress(plan.start() == Start.NEW_GENERATION ? workSize.documents() : 0);
    return launch(
        base,
        plan,
        workSize,
        progress,
        pipeline -> build.accept(new RunPipeline(pipeline, plan, progress)));
  }

  private Outcome launch(
      Snapshot base, RunPlan plan, WorkSize workSize, Progress progress, Consumer<Pipeline> build) {
    Change change = plan.change();
    Job job = new Job(change.kind(), workSize, build, progress::current);
    Snapshot next = new Launcher(engine).commit(base, change, job);
    Change made = next.manifest().change();
    return new Outcome(next, true, made.counts(), made.warnings(), plan.baseRef().generation());
  }
}
