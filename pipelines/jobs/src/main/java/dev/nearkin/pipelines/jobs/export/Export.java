package dev.nearkin.pipelines.jobs.export;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.Detached;
import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.pipelines.jobs.Job;
import dev.nearkin.pipelines.jobs.Jobs;
import dev.nearkin.pipelines.jobs.Launcher;
import dev.nearkin.pipelines.jobs.dedup.DedupRow;
import dev.nearkin.pipelines.jobs.dedup.Planning;
import dev.nearkin.pipelines.jobs.run.RemovedFromTables;
import dev.nearkin.pipelines.jobs.tables.Commit;
import dev.nearkin.pipelines.jobs.tables.CountsBuilder;
import dev.nearkin.pipelines.jobs.tables.Progress;
import dev.nearkin.pipelines.jobs.tables.Scratch;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.query.Rejects;
import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.inputs.WorkSize;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.standin.Decision;
import dev.nearkin.transforms.standin.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.values.PCollection;

/** Writes the kept documents to a folder. It changes neither the workspace nor a source. */
public record Export(Workspace workspace, Engine engine) {
  private record Revision(
      long ordinal, int run, boolean deleted, String domain, long textKey, int textRun) {
    boolean isAfter(int since) {
      return deleted ? run > since : textRun > since && textKey != ordinal;
    }
  }

  /**
   * The job marks the folder as whole when it ends. If a file cannot be made, nothing stays in the
   * folder. After any other failure the job may still be running, so what it wrote stays unmarked,
   * and the next export deletes that.
   *
   * @param to a folder without files, or one with an unfinished export or with this very export
   */
  public Exported to(String to, ExportRequest request) {
    Snapshot state = workspace.latest();
    state.checkSizes();
    checkSince(state, request);
    warnOfRevisions(state, request);
    if (request.without() != null && ListedDocuments.read(request.without(), state).isEmpty()) {
      engine.note("Warning: " + request.without() + " lists no live document.");
    }
    Planning planning = request.dedup() == null ? null : new Planning(state, request.dedup());
    ExportFolder folder = ExportFolder.named(to, workspace);
    Destination destination = new Destination(folder, request.link());
    Set<String> inputs = new TreeSet<>();
    RemovedFromTables stale = new RemovedFromTables();
    Layout layout =
        Layout.of(state, request, folder, stale.andThen(row -> inputs.add(row.input())));
    Optional<String> removed = stale.message(workspace);
    if (removed.isPresent()) {
      throw new UsageException("Nothing was exported. " + removed.get());
    }
    List<String> litter = Inputs.litter(List.copyOf(inputs), workspace.root());
    SnapshotRef baseRef = SnapshotRef.of(state, state.manifest().activeGeneration());
    ExportFolder.Foreign foreign = names -> layout.foreign(baseRef.open(), names);
    WorkSize workSize =
        planning == null
            ? new WorkSize(0, Jobs.stored(state.manifest()).documents() / 10)
            : planning.volume();
    Change change = Change.begin("export");
    Change done;
    Scratch scratch = Scratch.beside(workspace);
    try {
      Job job =
          new Job(
              change.kind(),
              workSize,
              pipeline -> {
                PCollection<Decision> plan =
                    planning == null ? null : planning.decide(pipeline, false);
                Segments segments = Segments.of(state.manifest());
                PCollection<Segments.Range> ranges = segments.scan("Segments", pipeline);
                List<PCollection<StepReport>> reports = new ArrayList<>();
                reports.add(
                    new ChooseSources(baseRef, layout, request)
                        .of(ranges, plan)
                        .gather(
                            "WriteFiles",
                            StepReport.coder(),
                            new WriteFiles(baseRef, layout, destination)));
                if (plan != null) {
                  reports.add(count(plan, request));
                }
                if (request.listRemoved()) {
                  reports.add(
                      new RemovalTables(baseRef, segments, request, destination)
                          .write(ranges, plan));
                }
                finish(reports, scratch.emptyState(), change, folder, foreign);
                folder.claim(foreign); // Last, so that a job that cannot be built leaves nothing.
              },
              () -> new Progress.Phase("Exporting", -1));
      done =
          new Launcher(engine).commit(scratch.emptyState().open(), change, job).manifest().change();
    } catch (Detached running) {
      throw new Detached(
          "The job was submitted. The export is whole once %s exists."
              .formatted(folder.path(Exported.MARKER)));
    } catch (RuntimeException e) {
      if (!(e instanceof UsageException)) {
        engine.note(
            "The export is whole only once %s exists. The same command can be run again."
                .formatted(folder.path(Exported.MARKER)));
      }
      throw e;
    } finally {
      scratch.close();
    }
    conclude(done, folder, foreign);
    return Exported.of(done, Rejects.countSince(state, request.since()), litter);
  }

  /** An earlier export may have left out the copies of a document that has changed since. */
  private void warnOfRevisions(Snapshot state, ExportRequest request) {
    if (request.since() == 0) {
      return;
    }
    try (Rows<Revision> documents = state.scan(Table.DOCUMENTS, 0, Revision.class)) {
      if (documents.count(row -> request.includesDomain(row.domain) && row.isAfter(request.since()))
          > 0) {
        engine.note(
            "Warning: documents were replaced or deleted after run %s. An earlier export may still have them, and lack their copies. To be sure of both, export without --since."
                .formatted(request.since()));
      }
    }
  }

  private static void checkSince(Snapshot state, ExportRequest request) {
    int last = state.manifest().run();
    if (request.since() < 0 || request.since() > last) {
      throw new UsageException(
          "There is no run %s. Give --since a number from 0 to %s."
              .formatted(request.since(), last));
    }
  }

  /**
   * Commits the counts, and then marks the folder. After a failure the files go first, since the
   * commit may need their space.
   */
  private static void finish(
      List<PCollection<StepReport>> reports,
      SnapshotRef scratch,
      Change change,
      ExportFolder folder,
      ExportFolder.Foreign foreign) {
    Commit commit =
        new Commit(
            scratch,
            change,
            (base, draft, report) -> {
              Exported.failureIn(report.warnings())
                  .ifPresent(reason -> folder.abandon(reason, foreign));
              return draft;
            });
    Shared<StepReport> outcome = StepReport.share("Outcome", reports);
    Step.apply(
        "Finish",
        commit.after(StepReport.EMPTY, reports),
        VoidCoder.of(),
        (number, out) -> {
          if (Exported.failureIn(outcome.get(out).warnings()).isEmpty()) {
            folder.finish();
          }
        },
        outcome.view());
  }

  /** Throws a worker's failure, and repeats the job's last step, which may have failed unseen. */
  private void conclude(Change done, ExportFolder folder, ExportFolder.Foreign foreign) {
    Counts counts = done.counts();
    Optional<String> failure = Exported.failureIn(done.warnings());
    if (failure.isPresent()) {
      folder.abandon(failure.get(), foreign);
      folder.tidy();
      throw counts.get(Exported.REFUSALS) > 0
          ? new UsageException(failure.get())
          : new NearkinException(failure.get());
    }
    if (counts.get(Exported.COMPARED) > 0 || counts.get(Counts.FILES) == 0) {
      folder.checkNoMoreThan(counts.get(Counts.FILES) + counts.get(Exported.TABLE_FILES));
    }
    if (!folder.finish()) {
      engine.note(
          "Warning: the export is whole, but %s could not be removed. It is safe to delete."
              .formatted(folder.path(ExportFolder.TEMPORARY)));
    }
  }

  /** The shuffle holds the name of a count for each decision that adds to one. */
  private static PCollection<StepReport> count(PCollection<Decision> plan, ExportRequest request) {
    return Shuffle.scatter(
            "ToCount",
            plan,
            Codec.STRING,
            (decision, out) -> {
              DocumentRow document = DedupRow.of(decision.member()).row();
              if (!request.includes(document)) {
                return;
              }
              if (!decision.lost().isEmpty()) {
                out.add(document.ordinal(), Exported.LOSSY);
              } else if (decision.match().reason() == Reason.UNKNOWN_EXTRAS) {
                out.add(document.ordinal(), Exported.UNKNOWN_EXTRAS);
              }
            })
        .gather(
            "CountPlan",
            StepReport.coder(),
            (shard, out) -> {
              CountsBuilder counts = new CountsBuilder();
              shard.forEach((ordinal, count) -> counts.add(count, 1));
              out.accept(new StepReport(List.of(), counts.counts(), Counts.NONE, List.of()));
            });
  }
}
