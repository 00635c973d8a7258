package dev.nearkin.pipelines.jobs;

import dev.nearkin.pipelines.jobs.tables.Commit;
import dev.nearkin.pipelines.jobs.tables.Progress;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.jobs.tables.TableSink;
import dev.nearkin.pipelines.read.inputs.WorkSize;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableWriter;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;

/**
 * A job that derives some tables from all stored documents, and replaces the last such build. One
 * more table has a single row, which says what the build was made from.
 *
 * @param kind what is built, as in "passages"
 */
public record BuildJob<R extends Record>(String kind, List<Table<?>> tables, Table<R> buildTable)
    implements Serializable {
  /** Makes the rows of the tables. */
  public interface Steps {
    Shuffle<TableSink.Entry> apply(Pipeline pipeline, TableSink sink);
  }

  /** Makes the build's own row from what its steps counted. */
  public interface Ending<R> extends Serializable {
    R row(long run, Instant created, Counts counts);

    /** Whatever else the build changes in the manifest. */
    default Draft amend(Draft draft) {
      return draft;
    }
  }

  /** Builds for the active generation. */
  public Outcome run(Snapshot latest, Engine engine, String user, Steps steps, Ending<R> ending) {
    Snapshot base = latest.prepareChange();
    base.checkSizes();
    int generation = base.manifest().activeGeneration();
    SnapshotRef baseRef = SnapshotRef.of(base, generation);
    Change change = Change.begin(kind, user);
    Commit commit = new Commit(baseRef, change, new Replacing<>(this, baseRef, change, ending));
    TableSink sink = new TableSink(baseRef, Segments.of(base.manifest()), tables);
    WorkSize stored = Jobs.stored(latest.manifest());
    Job job =
        new Job(
            kind,
            new WorkSize(2 * stored.textBytes(), stored.documents()),
            pipeline ->
                commit.after(
                    StepReport.EMPTY,
                    List.of(sink.write("WriteTables", steps.apply(pipeline, sink)))),
            () -> new Progress.Phase("Finding " + kind, -1));
    Snapshot next = new Launcher(engine).commit(base, change, job);
    return new Outcome(next, true, next.manifest().change().counts(), List.of(), generation);
  }

  private record Replacing<R extends Record>(
      BuildJob<R> job, SnapshotRef baseRef, Change change, Ending<R> ending)
      implements Commit.Drafting {
    @Override
    public Draft finish(Snapshot base, Draft draft, StepReport report) {
      Manifest manifest = base.manifest();
      Stream.concat(job.tables.stream(), Stream.of(job.buildTable))
          .forEach(
              table -> draft.withoutFiles(manifest.filesOf(table, baseRef.generation())::contains));
      try (TableWriter<R> writer = baseRef.write(job.buildTable)) {
        writer.write(ending.row(manifest.run(), Instant.parse(change.time()), report.done()));
        draft.withFiles(report.files()).withFiles(List.of(writer.finish()));
      }
      baseRef.addEmptyTables(job.tables, draft);
      return ending.amend(draft);
    }
  }
}
