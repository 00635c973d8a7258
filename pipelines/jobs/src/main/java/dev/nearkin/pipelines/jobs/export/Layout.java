package dev.nearkin.pipelines.jobs.export;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.run.SourcePlan;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which sources are current, and where they go in an export. It travels with the job, so it has two
 * bits for each source, and workers look up the rest.
 */
final class Layout implements Serializable {
  /** In place of a source's number, for a document that no current source has as it is now. */
  static final int NO_SOURCE = Integer.MAX_VALUE;

  private static final long serialVersionUID = 1L;

  /** A shard has about this much to copy, so that small files share the cost of starting one. */
  private static final long SHARD_BYTES = 8 << 20;

  /** What opening a file costs, in bytes copied. */
  private static final long FILE_BYTES = 64 << 10;

  private final BitSet current = new BitSet();
  private final BitSet firstInShard = new BitSet();

  /** Each run's number, by the number of the first current source that it read. */
  private final TreeMap<Integer, Integer> runs = new TreeMap<>();

  /** By {@link Target#owner}, the folders of the inputs whose names were taken. */
  private final HashMap<String, String> extraFolders = new HashMap<>();

  private record Delivered(long ordinal, boolean deleted, String domain, List<Integer> files) {}

  private Layout() {}

  /**
   * Refuses a domain without documents, a source that has changed, and an input that holds the
   * folder. Sources that the request leaves out need not exist, and still keep their names from
   * later ones.
   *
   * @param taken is given each source that the export takes documents from
   */
  static Layout of(
      Snapshot state, ExportRequest request, ExportFolder folder, Consumer<SourceRow> taken) {
    Layout layout = new Layout();
    Map<String, ReadSettings> settings = new HashMap<>();
    // Two inputs may have the same name. The first keeps it, and the next gets a folder of its own.
    Map<String, String> owners = new HashMap<>();
    for (String own :
        List.of(
            Exported.WITHOUT_SOURCE_FILE,
            Exported.MARKER,
            Exported.TABLES,
            ExportFolder.TEMPORARY)) {
      owners.put(own.toLowerCase(Locale.ROOT), "nearkin");
    }
    BitSet ofDomain = request.domain() == null ? null : sourcesInDomain(state, request);
    long inShard = SHARD_BYTES;
    try (Rows<SourceRow> sources = state.scan(Table.SOURCES)) {
      for (SourceRow row : sources) {
        if (!row.isCurrent()) {
          continue;
        }
        folder.checkOutside(row.input());
        Target target = place(row, settings);
        int number = target.file().number();
        String owner = target.owner();
        String top = target.top().toLowerCase(Locale.ROOT);
        if (!owners.computeIfAbsent(top, unused -> owner).equals(owner)) {
          layout.extraFolders.putIfAbsent(owner, "source-" + number + "/");
        }
        if (row.run() <= request.since() || (ofDomain != null && !ofDomain.get(number))) {
          continue;
        }
        target.checkUnchanged(state.workspace());
        layout.current.set(number);
        taken.accept(row);
        if (inShard >= SHARD_BYTES) {
          layout.firstInShard.set(number);
          inShard = 0;
        }
        // The files that a load file names may have any size.
        inShard += target.volume().isEmpty() ? FILE_BYTES + row.size() : SHARD_BYTES;
        if (layout.runs.isEmpty() || layout.runOf(number) != row.run()) {
          layout.runs.put(number, row.run());
        }
      }
    }
    return layout;
  }

  private static BitSet sourcesInDomain(Snapshot state, ExportRequest request) {
    BitSet sources = new BitSet();
    long documents =
        state
            .scan(Table.DOCUMENTS, 0, Delivered.class)
            .forEach(
                row -> !row.deleted && request.includesDomain(row.domain),
                row -> row.files.forEach(sources::set));
    if (documents == 0) {
      throw new UsageException(
          "The domain \"%s\" has no document, so nothing was exported.".formatted(request.domain()),
          "To see the domains: nearkin results");
    }
    return sources;
  }

  /** Whether the export takes documents from this source. */
  boolean has(SourceRow source) {
    return current.get((int) source.number());
  }

  /** The current sources of a live document, or else {@link #NO_SOURCE}. */
  List<Integer> sourcesOf(DocumentRow row) {
    List<Integer> found = row.files().stream().filter(current::get).toList();
    return found.isEmpty() ? List.of(NO_SOURCE) : found;
  }

  /** The run that read a current source. */
  int runOf(int source) {
    Map.Entry<Integer, Integer> run = runs.floorEntry(source);
    return run == null ? 0 : run.getValue();
  }

  /** Consecutive sources share a shard, so that it reads one range of the sources table. */
  void send(DocumentInSource entry, ShardWriter<DocumentInSource> out) {
    int source = entry.source();
    out.add(source == NO_SOURCE ? source : firstInShard.previousSetBit(source), source, entry);
  }

  /** Gives the entries that {@link #send} sent to a shard, by ascending source. */
  static void forEachSource(
      Shard<DocumentInSource> shard, BiConsumer<Integer, List<DocumentInSource>> action) {
    shard.forEachGroupInOrder((source, entries) -> action.accept((int) source, entries));
  }

  Targets targets(SnapshotRef baseRef) {
    return new Targets(baseRef);
  }

  /** Those of these names that no export of this state gives to a file. */
  List<String> foreign(Snapshot state, List<String> names) {
    TreeSet<String> rest = new TreeSet<>(names);
    rest.remove(Exported.WITHOUT_SOURCE_FILE);
    rest.removeIf(RemovalTables.FILE.asMatchPredicate());
    Map<String, ReadSettings> settings = new HashMap<>();
    state
        .scan(Table.SOURCES)
        .forEach(
            row -> !row.isCollection() && !rest.isEmpty(),
            row -> {
              Target target = target(row, settings);
              rest.remove(target.name());
              if (!target.volume().isEmpty()) {
                rest.subSet(target.volumeName(), target.volumeName() + Character.MAX_VALUE).clear();
              }
            });
    return List.copyOf(rest);
  }

  private Target target(SourceRow row, Map<String, ReadSettings> settings) {
    Target plain = place(row, settings);
    return plain.below(extraFolders.getOrDefault(plain.owner(), ""));
  }

  private static Target place(SourceRow row, Map<String, ReadSettings> settings) {
    return Target.of(row, settings.computeIfAbsent(row.readWith(), SourcePlan::settingsOf));
  }

  /** Looks up sources, by ascending numbers that may repeat. It reads nothing until it is asked. */
  final class Targets implements AutoCloseable {
    private final SnapshotRef baseRef;
    private final Map<String, ReadSettings> settings = new HashMap<>();
    private @Nullable Rows<SourceRow> rows;
    private @Nullable SourceRow last;

    private Targets(SnapshotRef baseRef) {
      this.baseRef = baseRef;
    }

    Target find(int source) {
      if (rows == null) {
        rows = baseRef.open().scan(Table.SOURCES);
      }
      if (last == null || last.number() != source) {
        last = requireNonNull(rows.find(source));
      }
      return target(last, settings);
    }

    @Override
    public void close() {
      if (rows != null) {
        rows.close();
      }
    }
  }
}
