package dev.nearkin.cli.runner;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.storage.Stores;
import dev.nearkin.pipelines.storage.cloud.Cloud;
import java.io.PrintWriter;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.sdk.io.FileSystems;
import org.jspecify.annotations.Nullable;

/** What commands need of Beam. Nothing of Beam is loaded until a job or a remote path needs it. */
public final class Runners {
  private static final Set<String> OPENED_SCHEMES = ConcurrentHashMap.newKeySet();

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

  /** Lets this process reach the object store of a remote path. */
  public static void openStorage(String path, List<String> beamArguments) {
    Logs.silence();
    String scheme = Stores.scheme(path);
    if (scheme.equals("gs")) {
      Cloud.GCS.require();
    }
    FileSystems.setDefaultPipelineOptions(new BeamArguments(beamArguments).parse());
    OPENED_SCHEMES.add(scheme);
  }

  /** Refuses a path that the workers of this runner cannot see. A template starts none. */
  public static void requireShared(
      String path, @Nullable String runner, List<String> beamArguments) {
    if (runner != null
        && Runner.named(runner) == Runner.DATAFLOW
        && !Storage.isRemote(path)
        && !new BeamArguments(beamArguments).has("templateLocation")) {
      throw new UsageException(
          "Dataflow's workers cannot see "
              + path
              + ". Put the inputs, the workspace and an export on gs://.");
    }
  }

  /** Whether {@code flink run} has loaded nearkin from a job jar, into a JVM that is not ours. */
  public static boolean inFlinkClient() {
    return Runners.class.getClassLoader().getClass().getName().startsWith("org.apache.flink.");
  }

  static Set<String> openedSchemes() {
    return OPENED_SCHEMES;
  }
}
