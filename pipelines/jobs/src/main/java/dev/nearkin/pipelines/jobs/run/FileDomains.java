package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.DamagedException;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The domain of each file in a run. {@code --domain} is not remembered as a setting, or the next
 * tenant's files would join the last one's. It stays with the files and inputs that it was given
 * for.
 *
 * <p>A file keeps its domain, also in a fresh start. A new file takes that of the nearest folder or
 * pattern that was an input, if all its files had the same.
 */
final class FileDomains {
  private final Map<String, String> byPath = new HashMap<>();

  /** The longest input first. One that has had several domains has the empty one. */
  private final Map<Predicate<String>, String> byInput = new LinkedHashMap<>();

  private FileDomains(List<SourceRow> sources) {
    Map<String, String> byStamp = new HashMap<>();
    Map<String, String> ofInputs = new HashMap<>();
    for (SourceRow row : sources) {
      String domain =
          byStamp.computeIfAbsent(row.readWith(), stamp -> SourcePlan.settingsOf(stamp).domain());
      byPath.put(row.path(), domain);
      if (!row.input().equals(row.path())) {
        ofInputs.merge(row.input(), domain, (a, b) -> a.equals(b) ? a : "");
      }
    }
    ofInputs.keySet().stream()
        .sorted(Comparator.comparing(String::length).reversed().thenComparing(input -> input))
        .forEachOrdered(
            input ->
                byInput.put(Inputs.covering(List.of(input)), ofInputs.getOrDefault(input, "")));
  }

  /**
   * The files by the settings to read them with.
   *
   * @param given the run's domain, or null if it names none
   */
  static Map<ReadSettings, List<SourceFile>> assign(
      Snapshot base,
      List<SourceFile> files,
      ReadSettings settings,
      @Nullable String given,
      Consumer<String> note) {
    if (given != null || files.isEmpty() || !base.manifest().domainsNamed()) {
      return Map.of(given == null ? settings : settings.inDomain(given), files);
    }
    FileDomains earlier = new FileDomains(currentSources(base, note));
    return files.stream()
        .collect(
            Collectors.groupingBy(
                file -> settings.inDomain(earlier.of(file.path())),
                LinkedHashMap::new,
                Collectors.toList()));
  }

  private static List<SourceRow> currentSources(Snapshot base, Consumer<String> note) {
    try {
      return base.scan(Table.SOURCES).toList(SourceRow::isCurrent);
    } catch (DamagedException damage) {
      // Only a fresh start, which is the remedy, gets this far.
      note.accept("Warning: the stored sources are damaged, so their --domain is not known.");
      return List.of();
    }
  }

  private String of(String path) {
    String own = byPath.get(path);
    return own != null
        ? own
        : byInput.entrySet().stream()
            .filter(input -> input.getKey().test(path))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse("");
  }
}
