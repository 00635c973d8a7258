package dev.nearkin.cli.serve.api;

import dev.nearkin.cli.serve.access.Permission;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.Jobs;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.jobs.RunRequest;
import dev.nearkin.pipelines.jobs.concept.ConceptJob;
import dev.nearkin.pipelines.read.Inputs;
import dev.nearkin.pipelines.read.ReadSettings;
import dev.nearkin.pipelines.settings.ConceptSettings;
import dev.nearkin.pipelines.settings.PendingSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.write.Overlay;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs again, switches generations, and hands out the overlay. */
record RunRoutes(Latest latest, Changes changes) {

  List<Route> all() {
    return List.of(
        Route.postForEveryDomain("/runs", this::run),
        Route.postForEveryDomain("/generations/{number}/activate", this::activate),
        Route.post("/overlay", Permission.OVERLAY, this::overlay, "format", "changed"));
  }

  private Object run(Call call) {
    return changes.start(
        "run",
        call,
        task -> {
          Snapshot base = latest.state();
          List<String> inputs = recordedInputs(base, task);
          if (inputs.isEmpty() && !PendingSettings.alterProfile(base.manifest())) {
            throw new UsageException(
                "None of the recorded inputs can be read. Name others with: nearkin run INPUT");
          }
          Outcome outcome =
              new Jobs(latest.workspace(), task, call.user()).run(RunRequest.of(inputs, Map.of()));
          Object result = finish(outcome, call, task);
          if (new ConceptSettings(Settings.inForce(outcome.state().manifest())).followsRuns()) {
            new ConceptJob(latest.workspace(), task).build(Map.of(), false, call.user());
          }
          return result;
        });
  }

  private Object activate(Call call) {
    int number = call.whole("number", 1, 1, Integer.MAX_VALUE);
    latest.state().manifest().generation(number);
    return changes.start(
        "activate",
        call,
        task ->
            finish(new Jobs(latest.workspace(), task, call.user()).activate(number), call, task));
  }

  /** The inputs of earlier runs that are still there, and were read as the latest one was. */
  private static List<String> recordedInputs(Snapshot state, Task task) {
    Map<String, String> readWith = new LinkedHashMap<>();
    String newest = "";
    try (Rows<SourceRow> sources = state.scan(Table.SOURCES)) {
      for (SourceRow source : sources) {
        if (source.isCurrent()) {
          newest = source.readWith();
          readWith.put(source.input(), newest);
        }
      }
    }
    List<String> inputs = new ArrayList<>();
    for (Map.Entry<String, String> input : readWith.entrySet()) {
      if (!input.getValue().equals(newest)) {
        task.note("Left out " + input.getKey() + ", which was read with other fields or options.");
        continue;
      }
      try {
        Inputs.list(List.of(input.getKey()), state.workspace().root(), ReadSettings.defaults());
        inputs.add(input.getKey());
      } catch (UsageException gone) {
        task.note("Left out " + input.getKey() + ", which cannot be read any more.");
      }
    }
    return inputs;
  }

  private static Object finish(Outcome outcome, Call call, Task task) {
    outcome.warnings().forEach(task::note);
    boolean active = outcome.generation() == outcome.state().manifest().activeGeneration();
    Optional<Overlay> overlay = active ? Overlay.automatic(outcome.state()) : Optional.empty();
    if (overlay.isPresent()) {
      overlay.get().write(outcome.state(), Change.begin("overlay", call.user()));
      task.note("Wrote the overlay " + overlay.get().path() + ".");
    }
    return Json.object(
        "changed", outcome.changed(),
        "generation", outcome.generation(),
        "active", active,
        "counts", outcome.counts().values());
  }

  private Object overlay(Call call) {
    String name = "overlay." + call.choice("format", "dat", List.of("dat", "csv"));
    boolean changed = call.flag("changed");
    Download download = Download.named(name);
    Overlay overlay =
        new Overlay(download.file().toString(), Overlay.LEVELS, changed, call.domain(), null);
    try {
      changes.make(() -> overlay.write(latest.state(), Change.begin("overlay", call.user())));
      return download;
    } catch (RuntimeException failure) {
      download.close();
      throw failure;
    }
  }
}
