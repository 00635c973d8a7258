package dev.nearkin.pipelines.jobs.passages;

import dev.nearkin.pipelines.jobs.BuildJob;
import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StoredCorpus;
import dev.nearkin.pipelines.jobs.tables.TableSink;
import dev.nearkin.pipelines.jobs.tables.WriteRows;
import dev.nearkin.pipelines.query.PassageBuild;
import dev.nearkin.pipelines.query.Slice;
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
  private static final BuildJob<PassageBuildRow> JOB =
      new BuildJob<>("passages", List.of(Table.COVERAGES, Table.PASSAGES), Table.PASSAGE_BUILDS);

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
    return JOB.run(
        base,
        engine,
        user,
        (pipeline, sink) -> search(pipeline, settings, sink),
        new NewBuild(settings.deciding(), remembered, pending));
  }

  private static Shuffle<TableSink.Entry> search(
      Pipeline pipeline, PassageSettings settings, TableSink sink) {
    SnapshotRef baseRef = sink.baseRef();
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
    return Shuffle.scatter(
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
      List<String> deciding, Map<String, String> remembered, Map<String, String> pending)
      implements BuildJob.Ending<PassageBuildRow> {
    @Override
    public PassageBuildRow row(long run, Instant created, Counts counts) {
      return new PassageBuildRow(
          run, created, deciding, counts.get(CONTAINED), counts.get(ALTERED), counts.get(REPEATED));
    }

    @Override
    public Draft amend(Draft draft) {
      return draft.withSettings(remembered).withPending(pending);
    }
  }
}
