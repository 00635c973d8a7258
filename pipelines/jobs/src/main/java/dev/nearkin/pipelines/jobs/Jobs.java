package dev.nearkin.pipelines.jobs;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.run.RunPlanner;
import dev.nearkin.pipelines.ledger.Holds;
import dev.nearkin.pipelines.ledger.LiveDocuments;
import dev.nearkin.pipelines.ledger.Restoration;
import dev.nearkin.pipelines.read.inputs.WorkSize;
import dev.nearkin.pipelines.settings.RunSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Leftovers;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.pipelines.workspace.Workspace;
import java.util.List;
import java.util.TreeSet;

/**
 * The jobs that change documents or their groups. Each checks its request before it writes
 * anything.
 *
 * @param user whom runs and activations are recorded for
 */
public record Jobs(Workspace workspace, Engine engine, String user) {
  private static final int USUAL_COMPRESSION = 3;

  /** The jobs of the user of this process. */
  public Jobs(Workspace workspace, Engine engine) {
    this(workspace, engine, System.getProperty("user.name", ""));
  }

  /** Reads what is new in the inputs, and starts no pipeline if nothing is. */
  public Outcome run(RunRequest request) {
    Snapshot latest = workspace.latestOrEmpty();
    Manifest manifest = latest.manifest();
    RunSettings decided =
        RunSettings.decide(manifest, request.requested(), request.newGeneration(), request.fresh());
    RunPlanner.checkRecall(decided.settings());
    if (request.reread()
        && request.inputs().isEmpty()
        && (request.fresh() || request.sync() || !manifest.hasRun())) {
      throw new UsageException(
          manifest.hasRun()
              ? "--fresh and --sync need inputs, also with --reread. Name the files or folders."
              : "There is no workspace to read again. Name it with -w, or name the files to read.");
    }
    if (!request.reads() && !decided.newGeneration()) {
      throw new UsageException("Name at least one input: a file, a folder or a glob.");
    }
    if (request.domain() != null && request.inputs().isEmpty()) {
      throw new UsageException("--domain needs inputs. Name the files or folders that it is for.");
    }
    Snapshot base = latest.prepareChange();
    if (request.fresh()) {
      base.checkLedger();
    } else {
      base.checkSizes();
    }
    if (!decided.newGeneration()) {
      return runs().read(base, request, decided.settings(), true);
    }
    if (!request.reads()) {
      return runs().newGeneration(base, decided.settings());
    }
    // The inputs reach the active generation too, so that the two can be compared.
    Settings active =
        Settings.of(manifest.active().profile(), decided.settings().rememberedValues());
    Outcome read = runs().read(base, request, active, false);
    Outcome built = runs().newGeneration(read.state(), decided.settings());
    return new Outcome(built.state(), true, read.counts(), read.warnings(), built.generation());
  }

  /** Deletes documents: all of them, or none if one is under hold. */
  public Outcome delete(List<Long> ordinals) {
    Snapshot base = open();
    Holds holds = Holds.of(base);
    List<DocumentRow> rows = List.copyOf(LiveDocuments.at(base, new TreeSet<>(ordinals)).values());
    for (DocumentRow row : rows) {
      if (holds.keep(row)) {
        String remedy =
            row.hold()
                ? "Release the hold first: it is in the record, so run that again without it."
                : "Release the hold first.";
        throw new UsageException(
            row.identity() + " is under hold, so nothing was deleted. " + remedy);
      }
    }
    return rows.isEmpty() ? unchanged(base) : runs().delete(base, rows);
  }

  /** Makes a generation the active one, after bringing it up to date if it lags. */
  public Outcome activate(int generation) {
    Snapshot base = open();
    Manifest manifest = base.manifest();
    if (manifest.generation(generation).run() < manifest.run()) {
      return runs().catchUp(base, generation);
    }
    if (generation == manifest.activeGeneration()) {
      return unchanged(base);
    }
    Leftovers.mark(base);
    Draft draft = manifest.next(Change.begin("activate", user)).withActive(generation);
    Snapshot next = workspace.commit(Restoration.after(base, draft));
    return new Outcome(next, true, Counts.NONE, List.of(), generation);
  }

  /** Merges each table's files, and erases what has been deleted or superseded. */
  public Compaction compact() {
    return compact(false);
  }

  /** The same, after giving up the changes whose manifests have gone, if so asked. */
  public Compaction compact(boolean discardLostChanges) {
    return CompactJob.run(workspace.latest(), engine, discardLostChanges);
  }

  /** About how much a workspace holds. */
  public static WorkSize stored(Manifest manifest) {
    long packed = manifest.filesOf(Table.TEXTS, 0).stream().mapToLong(TableFile::bytes).sum();
    return new WorkSize(
        USUAL_COMPRESSION * packed, manifest.active().counts().get(Counts.DOCUMENTS));
  }

  private Runs runs() {
    return new Runs(engine, user);
  }

  private Snapshot open() {
    Snapshot base = workspace.latest().prepareChange();
    base.checkSizes();
    return base;
  }

  private static Outcome unchanged(Snapshot state) {
    return new Outcome(state, false, Counts.NONE, List.of(), state.manifest().activeGeneration());
  }
}
