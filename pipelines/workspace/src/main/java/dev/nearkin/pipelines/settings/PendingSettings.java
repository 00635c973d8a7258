package dev.nearkin.pipelines.settings;

import dev.nearkin.pipelines.settings.Setting.Scope;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Changes the settings that the next run takes up. A change that alters nothing is not made. */
public final class PendingSettings {
  private PendingSettings() {}

  /** Sets values by key, or a preset, on top of those that are pending already. */
  public static Snapshot set(Snapshot state, Map<String, String> requested, Change change) {
    Manifest manifest = state.manifest();
    Settings current = Settings.inForce(manifest);
    Settings next = current.with(manifest.pending()).with(SettingTable.expand(requested));
    Map<String, String> pending = next.select(each -> !next.get(each).equals(current.get(each)));
    return pending.equals(manifest.pending())
        ? state
        : state.workspace().commit(state.begin().manifest().next(change).withPending(pending));
  }

  /**
   * Sets a level's settings, or with null all of them, to their defaults. Field names and input
   * options stay, since they describe the sources.
   */
  public static Snapshot reset(Snapshot state, @Nullable Level level, Change change) {
    Map<String, String> defaults =
        Settings.defaults()
            .select(
                each -> each.scope() != Scope.INPUT && (level == null || each.level() == level));
    return set(state, defaults, change);
  }

  /** The passages that the next run will leave out of the shingles. */
  public static List<String> ignoredPassages(Manifest manifest) {
    return Settings.inForce(manifest).with(manifest.pending()).profile().ignoredPassages();
  }

  /** Adds to those passages and takes from them. These are texts, and never a file's name. */
  public static Snapshot ignorePassages(
      Snapshot state, List<String> more, List<String> fewer, Change change) {
    List<String> all = new ArrayList<>(ignoredPassages(state.manifest()));
    all.addAll(Profile.defaults().withIgnoredPassages(more).ignoredPassages());
    all.removeAll(Profile.defaults().withIgnoredPassages(fewer).ignoredPassages());
    return set(state, Map.of(SettingTable.IGNORE_PASSAGES, PassageFile.spell(all)), change);
  }

  /** Whether the pending settings make the next run build a new generation. */
  public static boolean alterProfile(Manifest manifest) {
    return RunSettings.decide(manifest, Map.of(), false, false).newGeneration();
  }
}
