package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.run.RunPlan.Start;
import dev.nearkin.pipelines.jobs.tables.Commit;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.ledger.Restoration;
import dev.nearkin.pipelines.read.split.StagedList;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Generation;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.pipelines.workspace.TableWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Refuses a run that would do harm, and otherwise says what its manifest holds. It has what the
 * commit needs of a {@link RunPlan}.
 *
 * <p>One harm is replacing many documents with unrelated texts. For a document that is not compared
 * at near, any other text is unrelated. Another text from the same bytes is not, but one from
 * another text field is.
 *
 * @param sweeps whether {@code --sync} covers any stored source
 * @param sources the rows of the sources table that the run changes
 */
record RunManifest(
    SnapshotRef baseRef,
    int run,
    Start start,
    Settings settings,
    boolean mayReplace,
    boolean mergesBridges,
    boolean takesUpPending,
    boolean readsFiles,
    boolean rereadsOtherwise,
    boolean sweeps,
    boolean namesDomains,
    int newSources,
    StagedList<SourceRow> sources)
    implements Commit.Drafting {
  /** Fewer unrelated replacements than this are taken for edits, not for row numbers as ids. */
  private static final int FEWEST_SUSPECT_REPLACEMENTS = 3;

  static RunManifest of(RunPlan plan, StagedList<SourceRow> sources) {
    return new RunManifest(
        plan.baseRef(),
        plan.number(),
        plan.start(),
        plan.settings(),
        plan.mayReplace(),
        plan.mergesBridges(),
        plan.takesUpPending(),
        plan.sources().collection() == null,
        plan.sources().rereadsOtherwise(),
        !plan.sources().swept().isEmpty(),
        plan.sources().bySettings().keySet().stream().anyMatch(read -> !read.domain().isEmpty()),
        plan.sources().newSources(),
        sources);
  }

  @Override
  public Draft finish(Snapshot base, Draft draft, StepReport report) {
    Manifest before = base.manifest();
    refuseHarm(before, report);
    if (start.isFresh()) {
      dropEarlierState(base, draft);
    }
    draft
        .withFiles(report.files())
        .withRun(run, before.nextSource() + newSources)
        .withGeneration(generation(before, report));
    if (start != Start.NEW_GENERATION) {
      draft.withActive(baseRef.generation());
    }
    if (!start.changesDocuments()) {
      keepOthersCurrent(before, draft);
    }
    draft.withSettings(settings.rememberedValues());
    if (namesDomains) {
      draft.withDomainsNamed(true);
    }
    if (takesUpPending) {
      draft.withPending(Map.of());
    }
    writeSources(report.done(), draft);
    baseRef.addEmptyTables(Table.OF_A_RUN, draft);
    if (start == Start.EMPTY) {
      LostHolds.refuse(base, new Snapshot(base.workspace(), draft.build()));
    }
    return Restoration.after(base, draft);
  }

  private void refuseHarm(Manifest before, StepReport report) {
    Counts done = report.done();
    if (start != Start.ACTIVE) {
      return;
    }
    if (sweeps && done.get(Counts.CUT_OFF_FILES) > 0) {
      throw new UsageException(
          "--sync would delete documents from a file that could not be read to its end, so nothing was changed.\n"
              + String.join("\n", report.warnings())
              + "\nMend the file, or run without --sync.");
    }
    long unrelated = done.get(Counts.UNRELATED);
    long incoming = done.get(Counts.RECORDS) + done.get(Counts.UNCHANGED_FILES);
    long stored = before.active().counts().get(Counts.DOCUMENTS);
    if (!mayReplace
        && unrelated >= FEWEST_SUSPECT_REPLACEMENTS
        && 2 * unrelated > Math.min(incoming, stored)) {
      String advice =
          readsFiles
              ? "Name a field that tells documents apart with --id-field, or add --replace if this is meant."
              : "Give the documents ids that tell them apart, or use withReplace(true) if this is meant.";
      String cause =
          rereadsOtherwise
              ? "It reads unchanged files with other fields or options.\nLeave those as they were, or add --replace if this is meant."
              : "Are the ids row numbers?\n" + advice;
      throw new UsageException(
          "This run would replace %d documents with unrelated ones of the same ids, so nothing was changed. %s"
              .formatted(unrelated, cause));
    }
  }

  private void dropEarlierState(Snapshot base, Draft draft) {
    // The held texts have been read by now. A damaged file that stayed would fail every run.
    Predicate<TableFile> mayHaveHeldTexts =
        file ->
            start == Start.HELD_DOCUMENTS
                && file.table().equals(Table.TEXTS.name())
                && base.findDamage(file).isEmpty();
    draft
        .withoutGenerations()
        .withoutFiles(file -> !file.isOfLedger() && !mayHaveHeldTexts.test(file));
    if (start == Start.EMPTY) {
      draft.withDomainsNamed(false);
    }
  }

  private Generation generation(Manifest before, StepReport report) {
    int number = baseRef.generation();
    Counts counts = start.hasGroups() ? before.generation(number).counts() : Counts.NONE;
    if (mergesBridges) {
      counts = counts.plus(Counts.NEW_BRIDGES, -counts.get(Counts.NEW_BRIDGES));
    }
    return new Generation(number, settings.profileValues(), run, counts.plus(report.totals()));
  }

  /** If a run changes no document, the generations that were up to date still are. */
  private void keepOthersCurrent(Manifest before, Draft draft) {
    for (Generation other : before.generations()) {
      if (other.run() == before.run() && other.number() != baseRef.generation()) {
        draft.withGeneration(new Generation(other.number(), other.profile(), run, other.counts()));
      }
    }
  }

  private void writeSources(Counts done, Draft draft) {
    // If a document that has gone was kept, a later sync has to look at its source again.
    boolean kept = done.get(Counts.HELD) > 0 || done.get(Counts.SPARED) > 0;
    if (!sources.isEmpty()) {
      try (TableWriter<SourceRow> writer = baseRef.write(Table.SOURCES)) {
        sources.forEach(
            row -> {
              boolean pending = kept && row.state().equals(SourceRow.SWEPT) && !row.isCollection();
              writer.write(pending ? row.withState(SourceRow.SUPERSEDED, run) : row);
            });
        draft.withFiles(List.of(writer.finish()));
      }
    }
  }
}
