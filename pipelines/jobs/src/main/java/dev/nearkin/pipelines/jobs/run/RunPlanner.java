package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.run.RunPlan.Start;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.ledger.Holds;
import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.inputs.WorkSize;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.split.Batch;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.DamagedException;
import dev.nearkin.pipelines.workspace.Generation;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.sketch.BandPlan;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.OnBridge;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Plans a run that takes in documents, for the command line and for a user's pipeline alike. */
public final class RunPlanner {
  private static final long SMALLEST_PIECE = 1 << 20;
  private static final long LARGEST_PIECE = 16 << 20;

  private final Snapshot base;
  private final Settings settings;
  private final Flags flags;
  private final String user;
  private final Consumer<String> note;
  private final Start start;

  /**
   * The flags of {@code run} that decide what is read and kept.
   *
   * @param takesUpPending whether the run's settings include the pending ones
   */
  public record Flags(
      boolean sync,
      boolean fresh,
      boolean replace,
      boolean reread,
      boolean takesUpPending,
      boolean allowEmpty,
      @Nullable String domain) {}

  private record HoldColumns(
      long ordinal, boolean deleted, String domain, String id, String version, boolean hold) {
    boolean isHeld(Holds holds) {
      return hold || (!deleted && holds.cover(new DocumentId(domain, id, version)));
    }
  }

  /**
   * Plans on one state of a workspace.
   *
   * @param note takes the messages that are no errors
   */
  public RunPlanner(
      Snapshot base, Settings settings, Flags flags, String user, Consumer<String> note) {
    this.base = base;
    this.settings = settings;
    this.flags = flags;
    this.user = user;
    this.note = note;
    start = flags.fresh ? freshStart(base, note) : plainStart(base);
  }

  /** Refuses settings with which the signatures would miss too many matches. */
  public static void checkRecall(Settings settings) {
    try {
      BandPlan.of(settings.profile());
    } catch (IllegalArgumentException e) {
      throw new UsageException("These settings cannot work: " + e.getMessage() + ".", e);
    }
  }

  /** Whether groups that earlier runs kept apart are to merge now. */
  public static boolean mergesBridges(Generation generation, Settings settings) {
    return settings.profile().onBridge() == OnBridge.MERGE
        && generation.counts().get(Counts.NEW_BRIDGES) > 0;
  }

  /** Finds the files to read in these inputs, or with none among the stored sources. */
  public SourcePlan findSources(List<String> inputs) {
    ReadSettings read = settings.read();
    Snapshot known = continues() ? base : base.workspace().snapshot(0);
    Map<ReadSettings, List<SourceFile>> listed;
    if (inputs.isEmpty()) {
      StoredSources stored = StoredSources.find(base, read);
      stored.warnings().forEach(note);
      listed = stored.present();
    } else {
      List<SourceFile> files =
          flags.sync
              ? new GoneInputs(known, read, flags.allowEmpty).listOthers(inputs)
              : Inputs.list(inputs, base.workspace().root(), read);
      listed = FileDomains.assign(base, files, read, flags.domain, note);
    }
    if (!flags.sync) {
      Predicate<String> covered = inputs.isEmpty() ? path -> true : Inputs.covering(inputs);
      RemovedFromTables removed = new RemovedFromTables();
      known
          .scan(Table.SOURCES)
          .forEach(row -> row.isCurrent() && covered.test(row.path()), removed);
      removed.message(known.workspace()).ifPresent(message -> note.accept("Warning: " + message));
    }
    List<String> synced = flags.sync ? inputs : List.of();
    SourcePlan plan = SourcePlan.nothing();
    for (Map.Entry<ReadSettings, List<SourceFile>> each : listed.entrySet()) {
      SourcePlanner planner =
          new SourcePlanner(known, each.getKey(), synced, flags.replace, flags.reread);
      int firstNumber = base.manifest().nextSource() + plan.toRead().size();
      listed.entrySet().stream()
          .filter(other -> !other.getKey().equals(each.getKey()))
          .forEach(other -> planner.leaveToOthers(other.getValue()));
      plan = plan.and(planner.plan(each.getValue(), firstNumber));
      planner.notes().forEach(note);
    }
    return plan;
  }

  /** Whether these sources leave nothing to do but {@link #keepSettings}. */
  public boolean findsNothingNew(SourcePlan sources) {
    return sources.bySettings().isEmpty() || (sources.isEmpty() && !merges());
  }

  public KeepSettings keepSettings() {
    return new KeepSettings(
        SnapshotRef.of(base, base.manifest().activeGeneration()),
        Change.begin("settings", user),
        settings,
        flags.takesUpPending);
  }

  /** Checks the files, and plans to read them in about so many pieces. */
  public FileRun planFiles(SourcePlan sources, int pieces) {
    sources.bySettings().forEach((read, files) -> Inputs.check(files, read).forEach(note));
    WorkSize workSize = Inputs.estimate(sources.toRead(), settings.read());
    RunPlan plan =
        plan(
            sources,
            Segments.of(base.manifest(), sources.toRead(), workSize.documents()),
            continues() && ShareReadings.isNeeded(base));
    long share = (workSize.textBytes() + Batch.FILE_COST * sources.toRead().size()) / pieces;
    return new FileRun(plan, workSize, Math.max(SMALLEST_PIECE, Math.min(LARGEST_PIECE, share)));
  }

  /** Plans to take a collection. Its documents are records, which share no reading with a file. */
  public RunPlan planCollection() {
    CollectionSource source = CollectionSource.after(base);
    return plan(
        SourcePlan.of(source), Segments.of(base.manifest(), List.of(source.asFile()), 0), false);
  }

  private RunPlan plan(SourcePlan sources, Segments segments, boolean hasOldReadings) {
    Manifest manifest = base.manifest();
    return new RunPlan(
        SnapshotRef.of(base, continues() ? manifest.activeGeneration() : 1),
        Change.begin("run", user),
        continues() ? manifest.run() + 1 : 1,
        start,
        settings,
        sources,
        segments,
        flags.replace || sources.onlyRereads(),
        merges(),
        flags.takesUpPending,
        hasOldReadings);
  }

  private boolean continues() {
    return start == Start.ACTIVE;
  }

  private boolean merges() {
    return continues() && mergesBridges(base.manifest().active(), settings);
  }

  private static Start plainStart(Snapshot base) {
    return base.manifest().hasRun() ? Start.ACTIVE : Start.EMPTY;
  }

  private static Start freshStart(Snapshot base, Consumer<String> note) {
    Holds holds = Holds.of(base);
    try {
      List<HoldColumns> held =
          base.scan(Table.DOCUMENTS, 0, HoldColumns.class).toList(row -> row.isHeld(holds));
      return held.isEmpty() ? Start.EMPTY : Start.HELD_DOCUMENTS;
    } catch (DamagedException damage) {
      note.accept(
          "The stored documents are damaged, so only those in the inputs are kept. One that only its own hold field held is not kept either.");
      return Start.EMPTY;
    }
  }
}
