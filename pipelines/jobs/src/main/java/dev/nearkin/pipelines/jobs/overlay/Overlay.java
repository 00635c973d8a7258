package dev.nearkin.pipelines.jobs.overlay;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.SourcePaths;
import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.model.Level;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A load file that hands the active results to a review platform.
 *
 * @param path ends in {@code .dat} or {@code .csv}
 * @param levels some of {@link #LEVELS}
 * @param changedOnly whether to leave out the rows that are as the last overlay had them
 * @param domain null for every domain
 * @param idColumn the first column's name, or null for the name that it has in the inputs
 */
public record Overlay(
    String path,
    List<Level> levels,
    boolean changedOnly,
    @Nullable String domain,
    @Nullable String idColumn) {

  /** The levels that an overlay can have, in the order of its columns. */
  public static final List<Level> LEVELS = List.of(Level.NEAR, Level.TEXT);

  private static final int MOST_SOURCES = 10_000;

  /**
   * What was written.
   *
   * @param state the workspace, which now remembers this overlay
   * @param unchanged the rows that were left out as unchanged
   * @param earlierVersions the documents that were left out because their id has a later version
   */
  public record Written(Snapshot state, long rows, long unchanged, long earlierVersions) {}

  /** The overlay that the settings ask for at the end of a run, if any. */
  public static Optional<Overlay> automatic(Workspace workspace, Settings settings) {
    List<Level> levels =
        LEVELS.stream().filter(level -> settings.isOn(level.key() + ".auto_overlay")).toList();
    String named = settings.get("overlay_file");
    String path = named.isEmpty() ? workspace.resolve("overlay.dat") : named;
    return levels.isEmpty()
        ? Optional.empty()
        : Optional.of(new Overlay(path, levels, false, null, null));
  }

  public static Optional<Overlay> automatic(Snapshot state) {
    return automatic(state.workspace(), Settings.inForce(state.manifest()));
  }

  /** Refuses a path that cannot become an overlay, and writes nothing. */
  public void checkTarget() {
    LoadFileWriter.isConcordance(path);
    if (Storage.isRemote(path)) {
      return;
    }
    Path file = Path.of(path).toAbsolutePath();
    Path folder = file.getParent();
    while (folder != null && !Files.exists(folder)) {
      folder = folder.getParent();
    }
    if (Files.isDirectory(file)
        || folder == null
        || !Files.isDirectory(folder)
        || !Files.isWritable(folder)) {
      throw new UsageException("Cannot write the overlay " + path + ". Name another file.");
    }
  }

  public Written write(Snapshot state) {
    return write(state, Change.begin("overlay"));
  }

  /**
   * Writes the file, and then records its rows in the workspace. If that fails, no row counts as
   * sent.
   */
  public Written write(Snapshot state, Change change) {
    checkTarget();
    if (SourcePaths.include(state, path)) {
      throw new UsageException(
          path + " is one of the workspace's inputs. Give the overlay another name.");
    }
    String name = idColumn == null ? idColumnOfInputs(state) : idColumn;
    return new OverlayWriter(this, Slice.of(state, domain)).write(name, change);
  }

  /** The name that the user gave, or else the one that the readers find in the first inputs. */
  private String idColumnOfInputs(Snapshot state) {
    LongPredicate own = sourcesOfDomain(state);
    ReadSettings read = Settings.inForce(state.manifest()).read();
    List<SourceFile> files = new ArrayList<>();
    try (Rows<SourceRow> sources = state.scan(Table.SOURCES)) {
      for (SourceRow row : sources) {
        // Remote storage is open only if the workspace is there too.
        boolean reachable =
            !Storage.isRemote(row.path()) || Storage.isRemote(state.workspace().root());
        if (row.isCurrent() && own.test(row.number()) && reachable && files.size() < MOST_SOURCES) {
          files.add(row.file());
        }
      }
    }
    return Inputs.idColumn(files, read).orElse(read.fields().getOrDefault(Field.ID, "id"));
  }

  /** The files of this overlay's domain, since another's may have another name for the id. */
  private LongPredicate sourcesOfDomain(Snapshot state) {
    if (domain == null) {
      return number -> true;
    }
    LongSet numbers = new LongOpenHashSet();
    try (Rows<DocumentFiles> documents = state.scan(Table.DOCUMENTS, 0, DocumentFiles.class)) {
      for (DocumentFiles document : documents) {
        if (document.domain.equals(domain)) {
          document.files.forEach(number -> numbers.add(number.longValue()));
        }
      }
    }
    return numbers::contains;
  }

  private record DocumentFiles(long ordinal, String domain, List<Integer> files) {}
}
