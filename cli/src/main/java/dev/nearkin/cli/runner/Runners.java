package dev.nearkin.cli.runner;

import dev.nearkin.pipelines.jobs.Engine;
import java.io.PrintWriter;
import java.util.List;
import org.apache.beam.sdk.io.FileSystems;
import org.jspecify.annotations.Nullable;

/** What commands need of Beam. Nothing of Beam is loaded until a job or a remote path needs it. */
public final class Runners {
  private Runners() {}

  /**
   * An engine for one command.
   *
   * @param runner null to pick an embedded one for each job
   * @param beamArguments Beam's own options, as {@code --name=value}
   */
  public static Engine engine(
      @Nullable String runner, List<String> beamArguments, PrintWriter err) {
    Logs.silence();
    BeamArguments arguments = new BeamArguments(beamArguments);
    Runner chosen = runner == null ? arguments.impliedRunner() : Runner.named(runner);
    if (!beamArguments.isEmpty()) {
      arguments.parse();
    }
    return new BeamEngine(chosen, arguments, err);
  }

  /** Whether Beam has an option of this name, given without its dashes. */
  public static boolean isBeamOption(String name) {
    Logs.silence();
    return BeamArguments.isKnown(name);
  }

  /** Lets this process reach object stores. */
  public static void openStorage(List<String> beamArguments) {
    Logs.silence();
    FileSystems.setDefaultPipelineOptions(new BeamArguments(beamArguments).parse());
  }
}
