package dev.nearkin.pipelines.jobs.passages;

import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.pipelines.jobs.Job;
import dev.nearkin.pipelines.jobs.Jobs;
import dev.nearkin.pipelines.jobs.Launcher;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.jobs.tables.Commit;
import dev.nearkin.pipelines.jobs.tables.Progress;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.jobs.tables.TableSink;
import dev.nearkin.pipelines.jobs.tables.WriteRows;
import dev.nearkin.pipelines.query.PassageBuild;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.read.inputs.WorkSize;
import dev.nearkin.pipelines.settings.PassageSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.CoverageRows;
import dev.nearkin.pipelines.table.PassageBuildRow;
import dev.nearkin.pipelines.table.PassageRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableWriter;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.model.Coverage;
import dev.nearkin.transforms.model.Passage;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.passage.Corpus;
import dev.nearkin.transforms.passage.FindContained;
import dev.nearkin.transforms.passage.FindRepeatedPassages;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;

/** Finds the contained documents and the repeated passages, unless the last build is current. */
public record PassageJob(Workspace workspace, Engine engine) {
  private static final List<Table<?>> REPLACED =
      List.of(Table.COVERAGES, Table.PASSAGES, Table.PASSAGE_BUILDS);

  private static final String CONTAINED = "contained";
  private static final String ALTERED = "altered";
  private static final String REPEATED = "repeated_passages";

  /** Whether the settings want a build after this run, delete or activation. */
  public static boolean isDueAfter(Outcome change) {
    return new PassageSettings(Settings.inForce(change.state().manifest())).followsRuns();
  }

  /**
   * Builds for the active generation.
   *
   * @param requested settings by key, of which only those of passages count
   * @return an unchanged outcome if no run or deciding setting has come since the last build
   */
  public Outcome build(Map<String, String> requested, String user) {
    Snapshot base = workspace.latest();
    Manifest manifest = base.manifest();
    int generation = manifest.activeGeneration();
    PassageSettings settings = PassageSettings.decide(manifest, generation, requested);
    boolean current =
        PassageBuild.of(Slice.of(base))
            .filter(last -> last.hasEveryRun() && last.row().settings().equals(settings.deciding()))
            .isPresent();
    Map<String, String> remembered = settings.all().rememberedValues();
    Map<String, String> pending = PassageSettings.stillPending(manifest);
    if (current) {
      if (!remembered.equals(manifest.settings()) || !pending.equals(manifest.pending())) {
        Draft draft = base.begin().manifest().next(Change.begin("settings", user));
        base = workspace.commit(draft.withSettings(remembered).withPending(pending));
      }
      return new Outcome(base, false, Counts.NONE, List.of(), generation);
    }
    base = base.prepareChange();
    base.checkSizes();
    SnapshotRef baseRef = SnapshotRef.of(base, generation);
    Change change = Change.begin("passages", user);
    Commit commit =
        new Commit(
            baseRef,
            change,
            new NewBuild(baseRef, change, settings.deciding(), remembered, pending));
    WorkSize stored = Jobs.stored(manifest);
    Job job =
        new Job(
            change.kind(),
            new WorkSize(2 * stored.textBytes(), stored.documents()),
            pipeline -> search(pipeline, settings, commit),
            () -> new Progress.Phase("Finding passages", -1));
    Snapshot next = new Launcher(engine).commit(base, change, job);
    return new Outcome(next, true, next.manifest().change().counts(), List.of(), generation);
  }

  private static void search(Pipeline pipeline, PassageSettings settings, Commit commit) {
    SnapshotRef baseRef = commit.baseRef();
    Profile profile = settings.all().profile();
    Corpus corpus =
        new StoredCorpus(
            pipeline, new StoredCorpus.Selection(baseRef, null, profile.nearLimits().maxBytes()));
    PCollection<Coverage> contained =
        FindContained.with(profile)
            .withRun(settings.run())
            .withCoverage(settings.coverage())
            .in(corpus)
            .setCoder(CodecCoder.ofRecord(Coverage.class));
    PCollection<Passage> repeated =
        FindRepeatedPassages.with(profile)
            .withTokens(settings.fewestTokens())
            .withGroups(settings.fewestGroups())
            .in(corpus, false)
            .setCoder(CodecCoder.ofRecord(Passage.class));
    TableSink sink =
        new TableSink(
            baseRef,
            Segments.of(baseRef.open().manifest()),
            List.of(Table.COVERAGES, Table.PASSAGES));
    Shuffle<TableSink.Entry> rows =
        Shuffle.scatter(
                "ContainedRows",
                contained,
                TableSink.CODEC,
                new WriteRows<>(
                    sink,
                    (each, counts, out) -> {
                      sink.add(Table.COVERAGES, each.ordinal(), CoverageRows.of(each), out);
                      counts.add(CONTAINED, 1);
                      counts.add(ALTERED, each.altered() ? 1 : 0);
                    }))
            .and(
                Shuffle.scatter(
                    "RepeatedRows",
                    repeated,
                    TableSink.CODEC,
                    new WriteRows<>(
                        sink,
                        (each, counts, out) -> {
                          sink.add(Table.PASSAGES, each.firstOrdinal(), row(each), out);
                          counts.add(REPEATED, 1);
                        })));
    commit.after(StepReport.EMPTY, List.of(sink.write("WriteTables", rows)));
  }

  private static PassageRow row(Passage passage) {
    return new PassageRow(
        passage.firstOrdinal(),
        HexFormat.fromHexDigitsToLong(passage.id()),
        passage.first().domain(),
        passage.documents(),
        passage.groups(),
        passage.tokens(),
        passage.start(),
        passage.end());
  }

  private record NewBuild(
      SnapshotRef baseRef,
      Change change,
      List<String> deciding,
      Map<String, String> remembered,
      Map<String, String> pending)
      implements Commit.Drafting {

    @Override
    public Draft finish(Snapshot base, Draft draft, StepReport report) {
      for (Table<?> table : REPLACED) {
        draft.withoutFiles(base.manifest().filesOf(table, baseRef.generation())::contains);
      }
      try (TableWriter<PassageBuildRow> writer = baseRef.write(Table.PASSAGE_BUILDS)) {
        writer.write(
            new PassageBuildRow(
                base.manifest().run(),
                Instant.parse(change.time()),
                deciding,
                report.done().get(CONTAINED),
                report.done().get(ALTERED),
                report.done().get(REPEATED)));
        draft.withFiles(report.files()).withFiles(List.of(writer.finish()));
      }
      baseRef.addEmptyTables(REPLACED, draft);
      return draft.withSettings(remembered).withPending(pending);
    }
  }
}
