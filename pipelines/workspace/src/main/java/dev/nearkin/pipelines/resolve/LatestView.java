package dev.nearkin.pipelines.resolve;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A view of a workspace's latest state. While nothing has changed, getting it costs one check that
 * the next manifest does not exist.
 */
final class LatestView<V> {
  private final Workspace workspace;
  private final Loader<V> loader;
  private volatile Loaded<V> loaded;

  /** Makes the view of a state, and may reuse parts of an earlier one. */
  interface Loader<V> {
    V load(Snapshot state, @Nullable V earlier);
  }

  private record Loaded<V>(int change, V view) {}

  LatestView(Workspace workspace, Loader<V> loader) {
    this.workspace = workspace;
    this.loader = loader;
    loaded = load(workspace, loader, null);
  }

  /** Answers from one state: the latest when the question was asked, or a later one. */
  <T> T answer(Function<V, T> question) {
    while (true) {
      Loaded<V> known = loaded;
      Loaded<V> latest = isStale(known) ? refresh() : known;
      try {
        return question.apply(latest.view);
      } catch (NearkinException e) {
        // Compaction may have removed the files of this state.
        if (!isStale(latest)) {
          throw e;
        }
      }
    }
  }

  private boolean isStale(Loaded<V> known) {
    return workspace.hasChangedSince(known.change);
  }

  private synchronized Loaded<V> refresh() {
    if (isStale(loaded)) {
      loaded = load(workspace, loader, loaded.view);
    }
    return loaded;
  }

  private static <V> Loaded<V> load(Workspace workspace, Loader<V> loader, @Nullable V earlier) {
    while (true) {
      Snapshot state = workspace.latest();
      try {
        return new Loaded<>(state.manifest().number(), loader.load(state, earlier));
      } catch (NearkinException e) {
        if (!workspace.hasChangedSince(state.manifest().number())) {
          throw e;
        }
      }
    }
  }
}
