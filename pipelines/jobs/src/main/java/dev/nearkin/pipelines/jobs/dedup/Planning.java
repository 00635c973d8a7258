package dev.nearkin.pipelines.jobs.dedup;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.Jobs;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StoredTexts;
import dev.nearkin.pipelines.ledger.Labels;
import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.query.ConceptBuild;
import dev.nearkin.pipelines.query.PassageBuild;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.read.inputs.WorkSize;
import dev.nearkin.pipelines.settings.SettingTable;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.internal.shuffle.KeySet;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.standin.Decision;
import dev.nearkin.transforms.standin.PlanContained;
import dev.nearkin.transforms.standin.PlanPolicy;
import dev.nearkin.transforms.standin.PlanRemovals;
import dev.nearkin.transforms.standin.StandInRules;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.function.LongConsumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/** The part of a pipeline that plans, which scans, applications and exports share. */
public record Planning(Snapshot state, DedupRequest request) {
  /** Refuses a level at which nothing could match. */
  public Planning {
    if (!Slice.of(state).profile().hasLevel(request.level())) {
      throw new UsageException(
          "The %s level is switched off in this workspace. Name another level."
              .formatted(request.level().key()));
    }
    if (request.level() == Level.CONCEPT && ConceptBuild.of(Slice.of(state)).isEmpty()) {
      throw new UsageException(
          "There are no concept groups yet.", "To make them: nearkin concepts build");
    }
    if (request.contained()) {
      PassageBuild.require(Slice.of(state));
    }
  }

  /** A decision for each member of a group of two or more. */
  public PCollection<Decision> decide(Pipeline pipeline, boolean patches) {
    SnapshotRef baseRef = SnapshotRef.of(state, state.manifest().activeGeneration());
    PCollection<Segments.Range> ranges =
        Segments.of(state.manifest()).scan("PlanSegments", pipeline);
    Shared<LongSet> standIns =
        Removals.exist(state)
            ? KeySet.exact(
                "StandIns", Elements.of(ranges), (range, keys) -> standIns(baseRef, range, keys))
            : null;
    boolean families = ScanDedupDocuments.findsAttachments(state);
    ScanDedupDocuments scan = new ScanDedupDocuments(baseRef, request, families, standIns);
    PlanPolicy policy =
        new PlanPolicy(
            rules(),
            isLossless(),
            qualityMargin(),
            Labels.of(state).labelIndex(state),
            request.posteriors().open(baseRef),
            patches);
    PlanRemovals groups = PlanRemovals.with(policy, StoredTexts.of(baseRef));
    PlanRemovals plan = families ? groups : groups.knowingThereAreNoAttachments();
    if (!request.contained()) {
      return scan.of("ScanDocuments", ranges).apply(plan);
    }
    // Contained documents go first. The other way round, one would stay as its copies' stand-in.
    StoredContainers containers = new StoredContainers(baseRef);
    PCollection<Decision> inContainers =
        scan.byContainer(containers)
            .of("ScanContained", ranges)
            .apply(new PlanContained(policy, containers, StoredTexts.of(baseRef), families));
    PCollection<Decision> inGroups =
        scan.after(inContainers).of("ScanDocuments", ranges).apply(plan);
    return PCollectionList.of(notDecidedAgain(inContainers, inGroups))
        .and(inGroups)
        .apply("AllDecisions", Flatten.pCollections());
  }

  /** Being in a group is not enough: one whose copies are all removed is not planned there. */
  private static PCollection<Decision> notDecidedAgain(
      PCollection<Decision> earlier, PCollection<Decision> later) {
    Shared<LongSet> again =
        KeySet.exact(
            "DecidedAgain",
            Elements.of(later),
            (each, keys) -> keys.accept(each.member().document().ordinal()));
    return Step.apply(
        "NotDecidedAgain",
        earlier,
        Decision.coder(),
        (each, out) -> {
          if (!again.get(out).contains(each.member().document().ordinal())) {
            out.accept(each);
          }
        },
        again.view());
  }

  /** About how much is in groups. A text passes two shuffles, or four among attachments. */
  public WorkSize volume() {
    Manifest manifest = state.manifest();
    Counts counts = manifest.active().counts();
    long members =
        Level.VERIFIED.stream()
            .mapToLong(level -> counts.get(Counts.members(level)))
            .max()
            .orElse(0);
    WorkSize stored = Jobs.stored(manifest);
    if (request.level() == Level.CONCEPT || request.contained()) {
      return stored;
    }
    double share = Math.min(1, 2.0 * members / Math.max(1, stored.documents()));
    return new WorkSize((long) (share * stored.textBytes()), members);
  }

  boolean isLossless() {
    Boolean asked = request.lossless();
    return asked != null ? asked : Settings.inForce(state.manifest()).isOn(SettingTable.LOSSLESS);
  }

  double qualityMargin() {
    Double asked = request.qualityMargin();
    return asked != null
        ? asked
        : Double.parseDouble(Settings.inForce(state.manifest()).get(SettingTable.QUALITY_MARGIN));
  }

  StandInRules rules() {
    return request.rules(Slice.of(state).profile());
  }

  private static void standIns(SnapshotRef baseRef, Segments.Range range, LongConsumer keys) {
    try (Removals removals = Removals.scan(baseRef.open()).within(range.first(), range.last())) {
      for (Removals.Mark mark = removals.next(); mark != null; mark = removals.next()) {
        keys.accept(mark.standInOrdinal());
      }
    }
  }
}
