package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.run.RunPlan.Start;
import dev.nearkin.pipelines.jobs.tables.Commit;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.ledger.Restoration;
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

/** Refuses a run that would do harm, and otherwise says what its manifest holds. */
record RunManifest(RunPlan plan) implements Commit.Drafting {
  /** Fewer unrelated replacements than this are taken for edits, not for row numbers as ids. */
  private static final int FEWEST_SUSPECT_REPLACEMENTS = 3;

  @Override
  public Draft finish(Snapshot base, Draft draft, StepReport report) {
    Manifest before = base.manifest();
    refuseHarm(before, report);
    Start start = plan.start();
    if (start.isFresh()) {
      dropEarlierState(base, draft);
    }
    draft
        .withFiles(report.files())
        .withRun(plan.number(), before.nextSource() + plan.sources().newSources())
        .withGeneration(generation(before, report));
    if (start != Start.NEW_GENERATION) {
      draft.withActive(plan.baseRef().generation());
    }
    if (!start.changesDocuments()) {
      keepOthersCurrent(before, draft);
    }
    draft.withSettings(plan.settings().rememberedValues());
    if (plan.sources().bySettings().keySet().stream().anyMatch(read -> !read.domain().isEmpty())) {
      draft.withDomainsNamed(true);
    }
    if (plan.takesUpPending()) {
      draft.withPending(Map.of());
    }
    writeSources(report.done(), draft);
    plan.baseRef().addEmptyTables(Table.OF_A_RUN, draft);
    return Restoration.after(base, draft);
  }

  private void refuseHarm(Manifest before, StepReport report) {
    Counts done = report.done();
    if (plan.start() != Start.ACTIVE) {
      return;
    }
    if (!plan.sources().swept().isEmpty() && done.get(Counts.CUT_OFF_FILES) > 0) {
      throw new UsageException(
          "--sync would delete documents from a file that could not be read to its end, so nothing was changed.\n"
              + String.join("\n", report.warnings())
              + "\nMend the file, or run without --sync.");
    }
    long unrelated = done.get(Counts.UNRELATED);
    long incoming = done.get(Counts.RECORDS) + done.get(Counts.UNCHANGED_FILES);
    long stored = before.active().counts().get(Counts.DOCUMENTS);
    if (!plan.mayReplace()
        && unrelated >= FEWEST_SUSPECT_REPLACEMENTS
        && 2 * unrelated > Math.min(incoming, stored)) {
      String advice =
          plan.sources().collection() == null
              ? "Name a field that tells documents apart with --id-field, or add --replace if this is meant."
              : "Give the documents ids that tell them apart, or use withReplace(true) if this is meant.";
      throw new UsageException(
          "This run would replace %d documents with unrelated ones of the same ids, so nothing was changed. Are the ids row numbers?\n%s"
              .formatted(unrelated, advice));
    }
  }

  private void dropEarlierState(Snapshot base, Draft draft) {
    // The held texts have been read by now. A damaged file that stayed would fail every run.
    Predicate<TableFile> mayHaveHeldTexts =
        file ->
            plan.start() == Start.HELD_DOCUMENTS
                && file.table().equals(Table.TEXTS.name())
                && base.findDamage(file).isEmpty();
    draft
        .withoutGenerations()
        .withoutFiles(file -> !file.isOfLedger() && !mayHaveHeldTexts.test(file));
    if (plan.start() == Start.EMPTY) {
      draft.withDomainsNamed(false);
    }
  }

  private Generation generation(Manifest before, StepReport report) {
    int number = plan.baseRef().generation();
    Counts counts = plan.start().hasGroups() ? before.generation(number).counts() : Counts.NONE;
    if (plan.mergesBridges()) {
      counts = counts.plus(Counts.NEW_BRIDGES, -counts.get(Counts.NEW_BRIDGES));
    }
    return new Generation(
        number, plan.settings().profileValues(), plan.number(), counts.plus(report.totals()));
  }

  /** If a run changes no document, the generations that were up to date still are. */
  private void keepOthersCurrent(Manifest before, Draft draft) {
    for (Generation other : before.generations()) {
      if (other.run() == before.run() && other.number() != plan.baseRef().generation()) {
        draft.withGeneration(
            new Generation(other.number(), other.profile(), plan.number(), other.counts()));
      }
    }
  }

  private void writeSources(Counts done, Draft draft) {
    boolean allSwept = done.get(Counts.HELD) == 0 && done.get(Counts.SPARED) == 0;
    List<SourceRow> rows = plan.sources().rows(plan.number(), allSwept);
    if (!rows.isEmpty()) {
      try (TableWriter<SourceRow> writer = plan.baseRef().write(Table.SOURCES)) {
        rows.forEach(writer::write);
        draft.withFiles(List.of(writer.finish()));
      }
    }
  }
}
