package dev.nearkin.pipelines.update;

import dev.nearkin.pipelines.jobs.run.FileRun;
import dev.nearkin.pipelines.jobs.run.KeepSettings;
import dev.nearkin.pipelines.jobs.run.RunPipeline;
import dev.nearkin.pipelines.jobs.run.RunPlan;
import dev.nearkin.pipelines.jobs.run.RunPlanner;
import dev.nearkin.pipelines.jobs.run.SourcePlan;
import dev.nearkin.pipelines.read.ReadDocuments;
import dev.nearkin.pipelines.settings.RunSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Profile;
import java.util.HashMap;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Adds documents to a workspace and groups them with the stored ones, as {@code nearkin run} does.
 * The last step commits, so a pipeline that fails before it leaves the workspace as it was. No
 * result depends on the runner or its parallelism, and the same documents again change none.
 *
 * <pre>{@code
 * documents.apply(UpdateWorkspace.at("corpus/ws").withProfile(Profile.web()));
 * pipeline.apply(UpdateWorkspace.at("corpus/ws").reading(ReadDocuments.from(List.of("share/"))));
 * }</pre>
 *
 * <p>The collection must be bounded and in the global window. Its documents come after the stored
 * ones in encounter order, by their ordinals and then by identity. Of several with one identity the
 * first is stored, and those with other content go to the workspace's rejects. New content under a
 * stored identity replaces the old, and the stored {@code readers}, {@code signed} and {@code hold}
 * stay. Nothing is deleted.
 *
 * <p>The workspace's state is read when the transform is applied. If another change commits between
 * then and this one's commit, the pipeline fails. So apply it once for each workspace and pipeline.
 *
 * <p>The output has one element, after the commit: the number of the workspace's manifest. What the
 * run did is in counters of the namespace {@code nearkin}, such as {@code added}, {@code replaced},
 * {@code unchanged} and {@code rejected}.
 */
public final class UpdateWorkspace extends PTransform<PCollection<Document>, PCollection<Integer>> {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(UpdateWorkspace.class);

  private final Workspace workspace;
  private final @Nullable Profile profile;
  private final boolean replace;

  private UpdateWorkspace(Workspace workspace, @Nullable Profile profile, boolean replace) {
    this.workspace = workspace;
    this.profile = profile;
    this.replace = replace;
  }

  /**
   * Updates the workspace in this folder, or makes one there. It may be on any Beam file system,
   * and every worker must see it at this path.
   *
   * @throws IllegalArgumentException if the path is blank
   */
  public static UpdateWorkspace at(String folder) {
    if (folder.isBlank()) {
      throw new IllegalArgumentException("name the workspace's folder");
    }
    return new UpdateWorkspace(Workspace.at(folder), null, false);
  }

  /**
   * Sets the profile of a new workspace, which otherwise has the defaults. A workspace keeps its
   * profile, and refuses one that differs in more than the rule for bridges.
   */
  public UpdateWorkspace withProfile(Profile wanted) {
    return new UpdateWorkspace(workspace, wanted, replace);
  }

  /**
   * Whether to go on when most documents would replace unrelated ones, as with {@code --replace}.
   * By default that fails the pipeline, since it is what row numbers as ids do.
   */
  public UpdateWorkspace withReplace(boolean allowed) {
    return new UpdateWorkspace(workspace, profile, allowed);
  }

  /** The same update with files as its input, in place of a collection. */
  public FromFiles reading(ReadDocuments files) {
    return new FromFiles(this, files, null);
  }

  /**
   * Plans the run on the workspace's present state.
   *
   * @throws dev.nearkin.pipelines.fault.UsageException if the profile contradicts the stored one,
   *     with the settings that differ, or if the folder cannot be written
   */
  @Override
  public PCollection<Integer> expand(PCollection<Document> documents) {
    RunPlan plan = planner(Map.of()).planCollection();
    return new RunPipeline(documents.getPipeline(), plan, plan.progress(0)).take(documents);
  }

  /** Shows the workspace, and the options that were set. */
  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("workspace", workspace.root()).withLabel("Workspace"))
        .addIfNotDefault(DisplayData.item("replace", replace), false);
    if (profile != null) {
      Settings.valuesOf(profile).forEach((key, value) -> builder.add(DisplayData.item(key, value)));
    }
  }

  private RunPlanner planner(Map<String, String> ofReading) {
    Map<String, String> requested = new HashMap<>(ofReading);
    if (profile != null) {
      requested.putAll(Settings.valuesOf(profile));
    }
    Snapshot base = workspace.latestOrEmpty();
    Settings settings = RunSettings.inActiveGeneration(base.manifest(), requested);
    RunPlanner.checkRecall(settings);
    base.checkSizes();
    return new RunPlanner(
        base.prepareChange(),
        settings,
        new RunPlanner.Flags(false, false, replace, false, false, false, null),
        System.getProperty("user.name", ""),
        message -> LOG.info("{}", message));
  }

  /**
   * Updates a workspace from files. It is the pipeline of {@code nearkin run}: unchanged files are
   * not read again, an interrupted run resumes, and the records bring all their fields, so their
   * protections count as on the command line. The workspace remembers the fields that are named.
   */
  public static final class FromFiles extends PTransform<PBegin, PCollection<Integer>> {
    private static final long serialVersionUID = 1L;

    private final UpdateWorkspace update;
    private final ReadDocuments files;
    private final transient @Nullable FileRun planned;

    private FromFiles(UpdateWorkspace update, ReadDocuments files, @Nullable FileRun planned) {
      super("UpdateWorkspace");
      this.update = update;
      this.files = files;
      this.planned = planned;
    }

    /** Follows a plan that the caller has made, with the flags that only the command line has. */
    @Internal
    public FromFiles plannedAs(FileRun run) {
      return new FromFiles(update, files, run);
    }

    /**
     * Lists and checks the files, and plans the run on the workspace's present state.
     *
     * @throws dev.nearkin.pipelines.fault.UsageException for a missing input or field, a profile
     *     that contradicts the stored one, or a folder that cannot be written
     */
    @Override
    public PCollection<Integer> expand(PBegin begin) {
      Pipeline pipeline = begin.getPipeline();
      if (planned != null) {
        return read(pipeline, planned);
      }
      RunPlanner planner = update.planner(Settings.valuesOf(files.settings()));
      SourcePlan sources = planner.findSources(files.inputs());
      return planner.findsNothingNew(sources)
          ? keep(pipeline, planner.keepSettings())
          : read(pipeline, planner.planFiles(sources, Shuffle.shards(pipeline)));
    }

    /** Shows the workspace, the inputs, and the options that were set. */
    @Override
    public void populateDisplayData(DisplayData.Builder builder) {
      builder.delegate(update).include("files", files);
    }

    private PCollection<Integer> read(Pipeline pipeline, FileRun run) {
      return new RunPipeline(pipeline, run.plan(), run.plan().progress(0))
          .read(files, run.pieceBytes());
    }

    private static PCollection<Integer> keep(Pipeline pipeline, KeepSettings settings) {
      return Step.select(
          "KeepSettings",
          pipeline.apply("NothingNew", Create.of(0)),
          VarIntCoder.of(),
          unused -> settings.commit().manifest().number());
    }
  }
}
