package dev.nearkin.pipelines.settings;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.settings.Setting.Scope;
import dev.nearkin.pipelines.workspace.Manifest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The settings of one run. They take up the pending ones, so the run's manifest has none.
 *
 * @param newGeneration whether to build beside the active generation; false for a first or a fresh
 *     run
 */
public record RunSettings(Settings settings, boolean newGeneration) {

  /**
   * Combines what is stored, what is pending and what is requested; the last wins.
   *
   * @param requested the settings file overlaid by the flags, by key
   * @throws UsageException for a wrong key or value, or a request that contradicts the profile
   */
  public static RunSettings decide(
      Manifest stored, Map<String, String> requested, boolean newGenerationFlag, boolean fresh) {
    Map<String, String> asked = SettingTable.expand(requested);
    Settings current = Settings.inForce(stored);
    Settings pending = current.with(stored.pending());
    if (fresh) {
      Map<String, String> input = pending.select(setting -> setting.scope() == Scope.INPUT);
      return new RunSettings(Settings.of(asked, input), false);
    }
    Settings next = pending.with(asked);
    if (!stored.hasRun()) {
      return new RunSettings(next, false);
    }
    if (!newGenerationFlag) {
      refuseContradictions(
          current,
          pending,
          next,
          "Leave the setting out, add --new-generation to build beside the present results, or"
              + " add --fresh to start again.");
    }
    return new RunSettings(
        next, newGenerationFlag || !next.matchValues().equals(current.matchValues()));
  }

  /**
   * The settings of a run in a user's pipeline. It cannot start a second job for a new generation,
   * so it leaves the pending settings to the command line.
   *
   * @throws UsageException for a wrong value, or a request that contradicts the profile
   */
  public static Settings inActiveGeneration(Manifest stored, Map<String, String> requested) {
    Settings current = Settings.inForce(stored);
    Settings next = current.with(SettingTable.expand(requested));
    if (stored.hasRun()) {
      refuseContradictions(
          current,
          current,
          next,
          "Leave the profile out, or change the workspace's with: nearkin run --new-generation");
    }
    return next;
  }

  private static void refuseContradictions(
      Settings current, Settings pending, Settings next, String advice) {
    List<String> contradictions = new ArrayList<>();
    next.matchValues()
        .forEach(
            (key, value) -> {
              if (!value.equals(current.get(key)) && !value.equals(pending.get(key))) {
                contradictions.add(
                    key.equals(SettingTable.IGNORE_PASSAGES)
                        ? key + " has other passages"
                        : key + " is " + current.get(key) + ", not " + value);
              }
            });
    if (!contradictions.isEmpty()) {
      throw new UsageException(
          "This run contradicts the workspace's profile, in which "
              + String.join("; ", contradictions)
              + ".\n"
              + advice);
    }
  }
}
