package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Generation;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.io.Serializable;
import java.util.Map;

/** All that a run does when no file is new: it remembers the settings that it was given. */
public record KeepSettings(
    SnapshotRef baseRef, Change change, Settings settings, boolean takesUpPending)
    implements Serializable {

  /** Commits if they differ from the stored ones, and gives the state after that. */
  public Snapshot commit() {
    Snapshot base = baseRef.open();
    Manifest manifest = base.manifest();
    Map<String, String> pending = takesUpPending ? Map.of() : manifest.pending();
    if (settings.rememberedValues().equals(manifest.settings())
        && settings.profile().equals(Settings.inForce(manifest).profile())
        && pending.equals(manifest.pending())) {
      return base;
    }
    Generation active = manifest.active();
    Generation next =
        new Generation(active.number(), settings.profileValues(), active.run(), active.counts());
    return base.workspace()
        .commit(
            base.begin()
                .manifest()
                .next(change)
                .withSettings(settings.rememberedValues())
                .withGeneration(next)
                .withPending(pending));
  }
}
