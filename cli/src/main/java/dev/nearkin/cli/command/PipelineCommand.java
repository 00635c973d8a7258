package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.output.Printable;
import dev.nearkin.cli.runner.Runners;
import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.pipelines.jobs.FollowUp;
import dev.nearkin.pipelines.jobs.Jobs;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.jobs.overlay.Overlay;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Snapshot;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that may start a pipeline. */
abstract class PipelineCommand extends WorkspaceCommand {
  @Option(
      names = "--runner",
      paramLabel = "direct|flink|dataflow",
      description = {
        "The Beam runner. Default: the embedded one that suits the size of the work.",
        "Beam's own options pass through, written as --name=value."
      })
  @Nullable String runner;

  final Jobs jobs() {
    return new Jobs(workspace(), engine());
  }

  final Engine engine() {
    Runners.requireShared(folder, runner, beamArguments);
    return Runners.engine(runner, beamArguments, err());
  }

  final void printWarnings(Outcome outcome) {
    outcome.warnings().forEach(warning -> note("Warning: " + warning));
    if (outcome.changed()) {
      noteRestored(outcome.state());
    }
    long more = outcome.counts().get(Counts.WARNINGS) - outcome.warnings().size();
    if (more > 0) {
      note("There were " + Figures.count(more, "more warning") + ".");
    }
  }

  /** Writes the overlay that the settings ask for, unless the active results were left alone. */
  final void writeAutomaticOverlay(Outcome outcome) {
    if (outcome.generation() != outcome.state().manifest().activeGeneration()) {
      return;
    }
    Overlay.automatic(outcome.state())
        .ifPresent(
            overlay ->
                FollowUp.attempt(
                    () -> write(overlay, outcome.state()),
                    "the overlay is out of date",
                    "Once that is mended: "
                        + suggest("overlay --to " + Printable.argument(overlay.path())),
                    this::note));
  }

  private void write(Overlay overlay, Snapshot state) {
    openStorage(overlay.path());
    long rows = overlay.write(state).rows();
    print("Overlay: " + overlay.path() + " (" + Figures.count(rows, "row") + ")");
  }
}
