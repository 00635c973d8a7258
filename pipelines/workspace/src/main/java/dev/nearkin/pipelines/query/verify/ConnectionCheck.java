package dev.nearkin.pipelines.query.verify;

import dev.nearkin.transforms.internal.graph.DisjointSets;
import dev.nearkin.transforms.model.Level;
import java.util.function.Consumer;

/** Derives the groups from the edges again. */
final class ConnectionCheck {
  private ConnectionCheck() {}

  static void run(LiveResults live, Consumer<String> fault) {
    for (Level level : Level.VERIFIED) {
      DisjointSets parts = new DisjointSets(live.size());
      live.forEachLiveEdge(
          edge -> {
            int a = live.indexOf(edge.aOrdinal());
            int b = live.indexOf(edge.bOrdinal());
            // Copies can be a bridge at near alone: if the text level is off, or beside chunks.
            if ((!edge.bridge() || level != Level.NEAR)
                && Math.min(a, b) >= 0
                && live.pivot(a, level) == live.pivot(b, level)) {
              parts.unite(a, b);
            }
          });
      for (int i = 0; i < live.size(); i++) {
        int pivot = live.indexOf(live.pivot(i, level));
        if (pivot >= 0 && parts.find(i) != parts.find(pivot)) {
          fault.accept(
              "No edges lead from %s to its %s pivot %s."
                  .formatted(live.name(i), level.key(), live.name(pivot)));
        }
      }
    }
  }
}
