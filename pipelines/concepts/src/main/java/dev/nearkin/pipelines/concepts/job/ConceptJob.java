package dev.nearkin.pipelines.concepts.job;

import dev.nearkin.pipelines.concepts.embed.ModelFiles;
import dev.nearkin.pipelines.concepts.embed.OnnxEmbedder;
import dev.nearkin.pipelines.concepts.embed.Pooling;
import dev.nearkin.pipelines.concepts.group.BuildSequence;
import dev.nearkin.pipelines.concepts.model.ConceptMethod;
import dev.nearkin.pipelines.concepts.model.ConceptRules;
import dev.nearkin.pipelines.concepts.model.PairReason;
import dev.nearkin.pipelines.concepts.model.PairReasons;
import dev.nearkin.pipelines.concepts.model.Proposal;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.pipelines.jobs.Job;
import dev.nearkin.pipelines.jobs.Jobs;
import dev.nearkin.pipelines.jobs.Launcher;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.jobs.tables.Progress;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.ledger.Label;
import dev.nearkin.pipelines.ledger.Labels;
import dev.nearkin.pipelines.ledger.LedgerWriter;
import dev.nearkin.pipelines.query.ConceptBuild;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.read.inputs.WorkSize;
import dev.nearkin.pipelines.settings.ConceptSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.ConceptBuildRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.model.OnBridge;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Builds concept groups, unless they are current. */
public record ConceptJob(Workspace workspace, Engine engine) {
  /** Stands among a build's settings, so that a build with another kind is never current. */
  private static final String MODEL_KIND = "bayes_kind=2";

  // New labels are pointed out if they change this many groups, and this share of them.
  private static final int MANY_GROUPS = 5;
  private static final double LARGE_SHARE = 0.1;

  /**
   * The generations that the settings want built after a run, a delete or an activation: the active
   * one, and then a new one, so that it can be compared before it is activated.
   */
  public static List<Integer> dueAfter(Outcome change) {
    Manifest manifest = change.state().manifest();
    return new ConceptSettings(Settings.inForce(manifest)).followsRuns()
        ? Stream.of(manifest.activeGeneration(), change.generation()).distinct().toList()
        : List.of();
  }

  /** Builds for a generation that has every run, with the stored settings. */
  public Outcome update(int generation, String user) {
    return build(new Slice(workspace.latest(), generation, null), Map.of(), false, user);
  }

  /**
   * Builds for the active generation, and starts no pipeline if no run, label or setting has come
   * since its last build.
   *
   * @param requested settings by key, of which only the concept level's count
   * @param retrain whether to train, and decide every pair, anew in any case
   */
  public Outcome build(Map<String, String> requested, boolean retrain, String user) {
    return build(Slice.of(workspace.latest()), requested, retrain, user);
  }

  private Outcome build(Slice slice, Map<String, String> requested, boolean retrain, String user) {
    Snapshot base = slice.state();
    Manifest manifest = base.manifest();
    ConceptSettings settings = ConceptSettings.decide(manifest, slice.generation(), requested);
    if (!settings.all().isOn("concept.enabled")) {
      throw new UsageException(
          "The concept level is switched off. To build it, add --concept-level.");
    }
    ConceptPlan plan = plan(slice, settings, retrain, Change.begin("concepts", user));
    ConceptBuildRow earlier = plan.earlier();
    if (earlier != null
        && !retrain
        && earlier.run() == manifest.run()
        && earlier.settings().equals(plan.deciding())
        && plan.sequence().relabelled().isEmpty()) {
      return new Outcome(
          remember(base, settings, user), false, Counts.NONE, List.of(), slice.generation());
    }
    Snapshot prepared = base.prepareChange();
    if (prepared.manifest().number() != manifest.number()) {
      return build(new Slice(prepared, slice.generation(), null), requested, retrain, user);
    }
    base.checkSizes();
    if (plan.embedder() != null) {
      plan.embedder().check();
    }
    List<Proposal> labelled = Labels.of(base).inForce(base).stream().map(ConceptJob::pair).toList();
    Job job =
        new Job(
            // The name decides whether a cluster is sent the embedding libraries.
            plan.embedder() == null ? "concepts" : "embeddings",
            workSize(manifest),
            pipeline -> new ConceptPipeline(pipeline, plan).build(labelled),
            () -> new Progress.Phase("Building concept groups", -1));
    Snapshot next = new Launcher(engine).commit(base, plan.change(), job);
    Counts counts = next.manifest().change().counts();
    return new Outcome(next, true, counts, warnings(plan, counts), slice.generation());
  }

  /** Says why groups changed, where a person might not expect it. */
  private static List<String> warnings(ConceptPlan plan, Counts counts) {
    ConceptBuildRow earlier = plan.earlier();
    if (earlier == null) {
      return List.of();
    }
    if (!earlier.settings().contains(MODEL_KIND)) {
      return List.of(
          "This build trained a new kind of model, where it had the examples, and decided every pair anew: concept groups may have merged or split.");
    }
    long created = counts.get(ConceptCounts.CREATED);
    long changed = created + counts.get(ConceptCounts.UPDATED) + counts.get(ConceptCounts.DELETED);
    long all = earlier.groups() + created;
    if (plan.sequence().relabelled().isEmpty()
        || changed < Math.max(MANY_GROUPS, LARGE_SHARE * all)) {
      return List.of();
    }
    boolean onlyLabels =
        earlier.run() == plan.sequence().run() && earlier.settings().equals(plan.deciding());
    return List.of(
        String.format(
            Locale.ROOT,
            "The labels%s since the last build changed %,d of %,d concept groups. If that is a surprise, look for a wrong label and withdraw it.",
            onlyLabels ? "" : ", runs and settings",
            changed,
            all));
  }

  private static ConceptPlan plan(
      Slice slice, ConceptSettings settings, boolean retrain, Change change) {
    Manifest manifest = slice.state().manifest();
    List<String> deciding = new ArrayList<>(settings.deciding());
    deciding.add(MODEL_KIND);
    OnnxEmbedder embedder = null;
    if (ConceptRules.of(settings).uses(ConceptMethod.EMBEDDING)) {
      embedder =
          new OnnxEmbedder(
              ModelFiles.at(settings.embeddingModel(), Pooling.ofKey(settings.embeddingPooling())),
              settings.embeddingBatch());
      deciding.add("model=" + embedder.files().name());
    }
    Optional<ConceptBuild> before = ConceptBuild.stored(slice);
    ConceptBuildRow earlier = before.map(ConceptBuild::row).orElse(null);
    Set<String> relabelled = before.map(ConceptBuild::relabelled).orElse(Set.of());
    long lastLabel = LedgerWriter.last(slice.state(), Table.LABELS);
    boolean keepsGroups =
        earlier != null
            && !retrain
            && earlier.settings().equals(deciding)
            && settings.all().profile().onBridge() == OnBridge.ATTACH;
    return new ConceptPlan(
        SnapshotRef.of(slice.state(), slice.generation()),
        change,
        settings,
        deciding,
        new BuildSequence(manifest.run(), keepsGroups, relabelled),
        earlier,
        lastLabel,
        retrain,
        embedder);
  }

  private static Snapshot remember(Snapshot base, ConceptSettings settings, String user) {
    Manifest manifest = base.manifest();
    Map<String, String> remembered = settings.all().rememberedValues();
    Map<String, String> pending = ConceptSettings.stillPending(manifest);
    if (remembered.equals(manifest.settings()) && pending.equals(manifest.pending())) {
      return base;
    }
    Draft draft = base.begin().manifest().next(Change.begin("settings", user));
    return base.workspace().commit(draft.withSettings(remembered).withPending(pending));
  }

  private static Proposal pair(Labels.InForce label) {
    PairReason reason =
        label.label() == Label.UNRELATED ? PairReason.LABELLED_APART : PairReason.LABELLED_TOGETHER;
    return new Proposal(label.a().ordinal(), label.b().ordinal(), PairReasons.of(reason));
  }

  /** Twice the size of a run: terms are sent to several shards, and there are more sketches. */
  private static WorkSize workSize(Manifest manifest) {
    WorkSize stored = Jobs.stored(manifest);
    return new WorkSize(2 * stored.textBytes(), 2 * stored.documents());
  }
}
