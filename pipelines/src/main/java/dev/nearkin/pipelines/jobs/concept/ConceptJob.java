package dev.nearkin.pipelines.jobs.concept;

import dev.nearkin.pipelines.embed.ModelFiles;
import dev.nearkin.pipelines.embed.OnnxEmbedder;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.pipelines.jobs.Job;
import dev.nearkin.pipelines.jobs.Launcher;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.jobs.parts.Basis;
import dev.nearkin.pipelines.jobs.parts.Progress;
import dev.nearkin.pipelines.ledger.Label;
import dev.nearkin.pipelines.ledger.Labels;
import dev.nearkin.pipelines.ledger.Origin;
import dev.nearkin.pipelines.query.ConceptBuild;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.read.Volume;
import dev.nearkin.pipelines.settings.ConceptSettings;
import dev.nearkin.pipelines.table.ConceptBuildRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.concept.group.Continuity;
import dev.nearkin.transforms.concept.model.ConceptMethod;
import dev.nearkin.transforms.concept.model.Ground;
import dev.nearkin.transforms.concept.model.Grounds;
import dev.nearkin.transforms.concept.model.Proposal;
import dev.nearkin.transforms.model.OnBridge;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Builds the concept groups of the active generation, unless they are current. */
public record ConceptJob(Workspace workspace, Engine engine) {
  private static final int USUAL_COMPRESSION = 3;

  private record Entry(long entry, String origin, String domain) {}

  /**
   * Starts no pipeline if no run, label or setting has come since the last build.
   *
   * @param requested settings by key, of which only the concept level's count
   * @param retrain whether to train, and decide every pair, anew in any case
   */
  public Outcome build(Map<String, String> requested, boolean retrain, String user) {
    Snapshot base = workspace.latest();
    Manifest manifest = base.manifest();
    ConceptSettings settings = ConceptSettings.decide(manifest, requested);
    if (!settings.all().isOn("concept.enabled")) {
      throw new UsageException(
          "The concept level is switched off. To build it, add --concept-level.");
    }
    ConceptPlan plan = plan(base, settings, retrain, Change.begin("concepts", user));
    ConceptBuildRow earlier = plan.earlier();
    if (earlier != null
        && !retrain
        && earlier.run() == manifest.run()
        && earlier.settings().equals(plan.deciding())
        && plan.continuity().relabelled().isEmpty()) {
      return new Outcome(
          remember(base, settings, user),
          false,
          Counts.NONE,
          List.of(),
          manifest.activeGeneration());
    }
    workspace.checkWritable();
    base.checkSizes();
    if (plan.embedder() != null) {
      plan.embedder().check();
    }
    List<Proposal> labelled = Labels.of(base).inForce(base).stream().map(ConceptJob::pair).toList();
    Job job =
        new Job(
            // A cluster is sent the embedding libraries only for a job of the second name.
            plan.embedder() == null ? "concepts" : "embeddings",
            volume(manifest),
            pipeline -> new ConceptPipeline(pipeline, plan).build(labelled),
            () -> new Progress.Phase("Building concept groups", -1));
    Snapshot next = new Launcher(engine).commit(base, plan.change(), job);
    return new Outcome(
        next, true, next.manifest().change().counts(), List.of(), manifest.activeGeneration());
  }

  private static ConceptPlan plan(
      Snapshot base, ConceptSettings settings, boolean retrain, Change change) {
    Manifest manifest = base.manifest();
    List<String> deciding = new ArrayList<>(settings.deciding());
    OnnxEmbedder embedder = null;
    if (settings.rules().uses(ConceptMethod.EMBEDDING)) {
      embedder =
          new OnnxEmbedder(ModelFiles.at(settings.embeddingModel()), settings.embeddingBatch());
      deciding.add("model=" + embedder.files().name());
    }
    ConceptBuildRow earlier =
        ConceptBuild.stored(Slice.of(base)).map(ConceptBuild::row).orElse(null);
    long lastLabel = earlier == null ? 0 : earlier.lastLabel();
    Set<String> relabelled = new HashSet<>();
    try (Rows<Entry> labels = base.scan(Table.LABELS, 0, Entry.class)) {
      for (Entry label : labels.within(lastLabel + 1, Long.MAX_VALUE)) {
        lastLabel = label.entry;
        if (label.origin.equals(Origin.PERSON.key())) {
          relabelled.add(label.domain);
        }
      }
    }
    boolean attaches =
        earlier != null
            && !retrain
            && earlier.settings().equals(deciding)
            && settings.all().profile().onBridge() == OnBridge.ATTACH;
    return new ConceptPlan(
        Basis.of(base, manifest.activeGeneration()),
        change,
        settings,
        deciding,
        new Continuity(manifest.run(), attaches, relabelled),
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
    Draft draft = manifest.next(Change.begin("settings", user));
    return base.workspace().commit(draft.withSettings(remembered).withPending(pending));
  }

  private static Proposal pair(Labels.InForce label) {
    Ground ground =
        label.label() == Label.UNRELATED ? Ground.LABELLED_APART : Ground.LABELLED_TOGETHER;
    return new Proposal(label.a().ordinal(), label.b().ordinal(), Grounds.of(ground));
  }

  /** A text's terms travel to a few places, and a document has more sketches than in a run. */
  private static Volume volume(Manifest manifest) {
    long packed = manifest.filesOf(Table.TEXTS, 0).stream().mapToLong(TableFile::bytes).sum();
    return new Volume(
        2 * USUAL_COMPRESSION * packed, 2 * manifest.active().counts().get(Counts.DOCUMENTS));
  }
}
