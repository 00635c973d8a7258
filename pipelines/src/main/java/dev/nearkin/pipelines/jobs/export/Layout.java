package dev.nearkin.pipelines.jobs.export;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.run.SourcePlan;
import dev.nearkin.pipelines.read.Excerpt;
import dev.nearkin.pipelines.read.ReadSettings;
import dev.nearkin.pipelines.read.SourceFile;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.SourceRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Where each current source goes in an export, and which of them a document is taken from. */
final class Layout implements Serializable {
  /** In place of a source's number, for a document that no current source has. */
  static final int NO_SOURCE = Integer.MAX_VALUE;

  private static final long serialVersionUID = 1L;

  private final HashMap<Integer, Target> byNumber = new HashMap<>();
  private final HashMap<String, Target> byName = new HashMap<>();

  /**
   * One source and its place.
   *
   * @param name its path in the export
   * @param volume for a load file, the folder of the files that it names
   * @param volumeName that folder's path in the export, with a slash at its end
   */
  record Target(
      SourceFile file,
      int run,
      ReadSettings settings,
      String name,
      String volume,
      String volumeName)
      implements Serializable {

    String nameOfLinked(String path) {
      return volumeName + path.substring(volume.length() + 1);
    }

    private UsageException changed() {
      return new UsageException(
          "%s has changed since it was read, so nothing was exported. To read it again: nearkin run %s"
              .formatted(file.path(), file.input()));
    }

    /** A run would take such a file for unchanged, since it has the size and time that it had. */
    UsageException differs() {
      return new UsageException(
          "The content of %s, or of a file that it names, has changed since it was read, so nothing was exported. To read it again, touch it and: nearkin run %s"
              .formatted(file.path(), file.input()));
    }

    NearkinException unreadable(IOException cause) {
      return new NearkinException(
          "Cannot read %s (%s), so nothing was exported."
              .formatted(file.path(), Damage.describe(cause)),
          cause);
    }

    void checkUnchanged() {
      Optional<Storage.Entry> now;
      try {
        now = Storage.of(file.path()).stat(file.path());
      } catch (IOException e) {
        throw unreadable(e);
      }
      if (now.isEmpty()) {
        throw new UsageException(
            "%s has gone since it was read, so nothing was exported. Put it back, or drop its documents with: nearkin run %s --sync"
                .formatted(file.path(), file.input()));
      }
      if (now.get().size() != file.size() || now.get().modifiedNanos() != file.modifiedNanos()) {
        throw changed();
      }
    }
  }

  private Layout() {}

  /** Refuses a source that has changed. */
  static Layout of(List<SourceRow> sources) {
    Layout layout = new Layout();
    Map<String, ReadSettings> settings = new HashMap<>();
    // Two inputs may have the same name. The first keeps it, and the next gets a folder of its own.
    Map<String, String> owners = new HashMap<>(Map.of(Exported.WITHOUT_SOURCE_FILE, "nearkin"));
    Map<String, String> spares = new HashMap<>();
    for (SourceRow row : sources) {
      SourceFile file =
          new SourceFile(
              (int) row.number(),
              row.path(),
              row.name(),
              row.input(),
              row.named(),
              row.size(),
              row.modifiedNanos());
      Target plain =
          place(file, row.run(), settings.computeIfAbsent(row.readWith(), SourcePlan::settingsOf));
      plain.checkUnchanged();
      String base = file.path().substring(0, file.path().length() - plain.name().length());
      String top = plain.name().split("/", 2)[0].toLowerCase(Locale.ROOT);
      String owner = base + plain.name().split("/", 2)[0];
      String spare =
          owners.computeIfAbsent(top, unused -> owner).equals(owner)
              ? ""
              : spares.computeIfAbsent(owner, unused -> "source-" + file.number() + "/");
      Target target =
          new Target(
              file,
              plain.run(),
              plain.settings(),
              spare + plain.name(),
              plain.volume(),
              spare + plain.volumeName());
      layout.byNumber.put(file.number(), target);
      layout.byName.put(file.name(), target);
    }
    return layout;
  }

  Target target(int number) {
    return requireNonNull(byNumber.get(number));
  }

  /** Of a live document's current sources, the one that gave it its present fields. */
  int sourceOf(DocumentRow row) {
    Target chosen = null;
    for (int number : row.files()) {
      Target each = byNumber.get(number);
      chosen = each != null && (chosen == null || each.run() > chosen.run()) ? each : chosen;
    }
    return chosen == null ? NO_SOURCE : chosen.file().number();
  }

  /** The file of documents that still holds a deleted one, or {@link #NO_SOURCE}. */
  int containerOf(DocumentRow deleted) {
    Target target = byName.get(deleted.source());
    return target == null || target.run() >= deleted.run() ? NO_SOURCE : target.file().number();
  }

  /** A load file goes with its whole volume, so that the paths in its rows stay right. */
  private static Target place(SourceFile file, int run, ReadSettings settings) {
    String path = file.path();
    int start =
        path.endsWith("/" + file.name())
            ? path.length() - file.name().length()
            : path.lastIndexOf('/') + 1;
    String volume = Excerpt.volumeOf(file, settings).orElse("");
    if (volume.isEmpty()) {
      return new Target(file, run, settings, path.substring(start), "", "");
    }
    boolean within = path.startsWith(volume + "/");
    String folder = within ? volume : path.substring(0, path.lastIndexOf('/'));
    start = Math.min(start, folder.lastIndexOf('/') + 1);
    return new Target(
        file, run, settings, path.substring(start), volume, folder.substring(start) + "/");
  }
}
