package dev.nearkin.pipelines.settings;

import dev.nearkin.pipelines.workspace.Manifest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The settings of a passage build. They are remembered, and are no part of a profile. */
public record PassageSettings(Settings all) {
  private static final String SECTION = "passage.";
  private static final String AUTO_BUILD = SECTION + "auto_build";

  public static boolean includes(Setting setting) {
    return setting.key().startsWith(SECTION);
  }

  /** The stored settings, with the passage settings that are pending or requested on top. */
  public static PassageSettings decide(
      Manifest stored, int generation, Map<String, String> requested) {
    Map<String, String> changes = new HashMap<>(stored.pending());
    changes.putAll(SettingTable.expand(requested));
    changes.keySet().removeIf(key -> !key.startsWith(SECTION));
    return new PassageSettings(Settings.of(stored, generation).with(changes));
  }

  /** The pending settings that a build does not take up. */
  public static Map<String, String> stillPending(Manifest stored) {
    Map<String, String> pending = new HashMap<>(stored.pending());
    pending.keySet().removeIf(key -> key.startsWith(SECTION));
    return pending;
  }

  /** Whether each run is followed by a build. */
  public boolean followsRuns() {
    return all.isOn(AUTO_BUILD);
  }

  /** The settings that can change what a build finds, as {@code key=value}. */
  public List<String> deciding() {
    return all.select(each -> includes(each) && !each.key().equals(AUTO_BUILD)).entrySet().stream()
        .map(entry -> entry.getKey() + "=" + entry.getValue())
        .toList();
  }

  public int run() {
    return Integer.parseInt(all.get(SECTION + "run"));
  }

  public double coverage() {
    return Double.parseDouble(all.get(SECTION + "coverage"));
  }

  public int fewestTokens() {
    return Integer.parseInt(all.get(SECTION + "min_tokens"));
  }

  public int fewestGroups() {
    return Integer.parseInt(all.get(SECTION + "min_groups"));
  }
}
