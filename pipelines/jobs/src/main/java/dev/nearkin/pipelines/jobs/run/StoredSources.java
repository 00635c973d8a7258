package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.storage.StorageException;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The files that a workspace was read from, as they are now: what {@code --reread} reads when it is
 * given no input.
 *
 * @param present by the settings to read them with, each list in the order of its last reading
 * @param missing the paths of those that have gone or cannot be reached
 */
public record StoredSources(Map<ReadSettings, List<SourceFile>> present, List<String> missing) {

  /** The inputs that led to them, each once. */
  public static List<String> inputs(Snapshot state) {
    return current(state).stream().map(SourceRow::input).distinct().toList();
  }

  /**
   * Looks for each file. It keeps the field names and options that it was read with, except for
   * those that this run changes.
   */
  public static StoredSources find(Snapshot state, ReadSettings ofThisRun) {
    ReadSettings inForce = Settings.inForce(state.manifest()).read();
    Map<String, ReadSettings> byStamp = new HashMap<>();
    StoredSources found = new StoredSources(new LinkedHashMap<>(), new ArrayList<>());
    for (SourceRow row : current(state)) {
      Storage.Entry now = stat(row.path());
      if (now == null) {
        found.missing.add(row.path());
        continue;
      }
      ReadSettings settings =
          byStamp.computeIfAbsent(
              row.readWith(), stamp -> changed(SourcePlan.settingsOf(stamp), inForce, ofThisRun));
      found
          .present
          .computeIfAbsent(settings, unused -> new ArrayList<>())
          .add(
              new SourceFile(
                  0,
                  row.path(),
                  row.name(),
                  row.input(),
                  row.named(),
                  now.size(),
                  now.modifiedNanos()));
    }
    return found;
  }

  /** What to tell the user about the missing ones. */
  public List<String> warnings() {
    if (missing.isEmpty()) {
      return List.of();
    }
    String which =
        missing.size() == 1
            ? "1 file has gone or cannot be reached: "
            : String.format(
                Locale.ROOT, "%,d files have gone or cannot be reached, such as ", missing.size());
    return List.of(
        "Warning: "
            + which
            + missing.get(0)
            + "\nThe documents stay as they were read, and their removals are not checked."
            + " If a folder has moved, name it: nearkin run --reread FOLDER");
  }

  private static List<SourceRow> current(Snapshot state) {
    return state.scan(Table.SOURCES).toList(SourceRow::isCurrent);
  }

  static Storage.@Nullable Entry stat(String path) {
    try {
      return Storage.of(path).stat(path).orElse(null);
    } catch (IOException e) {
      if (Storage.isRemote(path)) {
        throw new StorageException(path, e);
      }
      return null;
    }
  }

  private static ReadSettings changed(ReadSettings own, ReadSettings before, ReadSettings after) {
    return new ReadSettings(
        changed(own.fields(), before.fields(), after.fields()),
        changed(own.options(), before.options(), after.options()));
  }

  private static <K> Map<K, String> changed(
      Map<K, String> own, Map<K, String> before, Map<K, String> after) {
    Map<K, String> values = new TreeMap<>(own);
    values.keySet().removeIf(key -> before.containsKey(key) && !after.containsKey(key));
    after.forEach(
        (key, value) -> {
          if (!value.equals(before.get(key))) {
            values.put(key, value);
          }
        });
    return values;
  }
}
