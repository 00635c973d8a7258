package dev.nearkin.server.api;

import dev.nearkin.pipelines.concepts.job.ConceptJob;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.FollowUp;
import dev.nearkin.pipelines.jobs.Jobs;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.jobs.RunRequest;
import dev.nearkin.pipelines.jobs.overlay.Overlay;
import dev.nearkin.pipelines.jobs.passages.PassageJob;
import dev.nearkin.pipelines.jobs.threads.ThreadJob;
import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.query.Rejects;
import dev.nearkin.pipelines.settings.RunSettings;
import dev.nearkin.pipelines.table.RejectRow;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Runs again, and switches generations.
 *
 * @param openStorage opens the storage that a path is on
 */
record RunRoutes(LatestState latest, Changes changes, Consumer<String> openStorage) {

  List<Route> all() {
    return List.of(
        Route.postForEveryDomain("/runs", this::run),
        Route.getForEveryDomain("/rejects", this::rejects, "since", "offset", "limit"),
        Route.postForEveryDomain("/generations/{generation}/activate", this::activate));
  }

  private Object run(Call call) {
    return changes.start(
        "run",
        call,
        task -> {
          Snapshot base = latest.state();
          RunSettings decided = RunSettings.decide(base.manifest(), Map.of(), false, false);
          List<String> inputs =
              new RecordedInputs(base, decided.settings().read(), openStorage).usable(task::note);
          if (inputs.isEmpty() && !decided.newGeneration()) {
            throw new UsageException(
                "None of the recorded inputs can be read. Name others with: nearkin run INPUT");
          }
          Overlay.automatic(base.workspace(), decided.settings()).ifPresent(this::check);
          Outcome outcome =
              new Jobs(latest.workspace(), task, call.user()).run(RunRequest.of(inputs, Map.of()));
          return finish(base, outcome, call, task);
        });
  }

  /** A reject has no domain, so only a token for every domain sees any. */
  private Object rejects(Call call) {
    int since = call.whole("since", 0, 0, Integer.MAX_VALUE);
    PageOfRows<RejectRow> pager = new PageOfRows<>(call);
    Rejects.forEach(
        latest.state(),
        row -> {
          if (row.run() > since) {
            pager.accept(row);
          }
        });
    return pager.toJson(
        row ->
            Json.object(
                "run",
                row.run(),
                "file",
                row.file(),
                "line",
                row.line(),
                "id",
                row.id(),
                "reason",
                row.reason()));
  }

  private Object activate(Call call) {
    int number = GenerationRoutes.named(latest.state(), call);
    return changes.start(
        "activate",
        call,
        task ->
            finish(
                latest.state(),
                new Jobs(latest.workspace(), task, call.user()).activate(number),
                call,
                task));
  }

  private void check(Overlay overlay) {
    openStorage.accept(overlay.path());
    overlay.checkTarget();
  }

  /** The overlay shows the threads, so they are built before it. */
  private Outcome withThreads(Outcome change, Call call, Task task) {
    if (!ThreadJob.isDueAfter(change)) {
      return change;
    }
    FollowUp.attempt(
        () -> new ThreadJob(latest.workspace(), task).build(false, call.user()),
        "the threads are out of date",
        "",
        task::note);
    return change.in(latest.workspace().latest());
  }

  private Object finish(Snapshot base, Outcome change, Call call, Task task) {
    int restored = Removals.lapsedBetween(base, change.state());
    change.warnings().forEach(task::note);
    Outcome outcome = withThreads(change, call, task);
    boolean active = outcome.generation() == outcome.state().manifest().activeGeneration();
    Optional<Overlay> overlay = active ? Overlay.automatic(outcome.state()) : Optional.empty();
    if (overlay.isPresent()) {
      Runnable write =
          () -> {
            openStorage.accept(overlay.get().path());
            overlay.get().write(outcome.state(), Change.begin("overlay", call.user()));
            task.note("Wrote the overlay " + overlay.get().path() + ".");
          };
      FollowUp.attempt(write, "the overlay is out of date", "", task::note);
    }
    for (int generation : ConceptJob.dueAfter(outcome)) {
      FollowUp.attempt(
          () ->
              new ConceptJob(latest.workspace(), task)
                  .update(generation, call.user())
                  .warnings()
                  .forEach(task::note),
          "the concept groups are out of date",
          "",
          task::note);
    }
    if (PassageJob.isDueAfter(outcome)) {
      FollowUp.attempt(
          () -> new PassageJob(latest.workspace(), task).build(Map.of(), call.user()),
          "the passages are out of date",
          "",
          task::note);
    }
    Counts counts = outcome.counts();
    return Json.object(
        "changed",
        outcome.changed(),
        "generation",
        outcome.generation(),
        "active",
        active,
        "added",
        counts.get(Counts.ADDED),
        "replaced",
        counts.get(Counts.REPLACED),
        "updated",
        counts.get(Counts.UPDATED),
        "rejected",
        counts.get(Counts.REJECTED),
        "restored",
        restored,
        "previous_run",
        base.manifest().run());
  }
}
