package dev.nearkin.pipelines.query.verify;

import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Method;
import dev.nearkin.transforms.model.Profile;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Looks at each live edge alone. */
final class EdgeCheck {
  private EdgeCheck() {}

  static void run(LiveResults live, Consumer<String> fault) {
    Profile profile = live.slice().profile();
    live.forEachLiveEdge(
        edge -> {
          String flaw = flaw(live, profile, edge);
          if (flaw != null) {
            fault.accept("The edge from \"%s\" to \"%s\" %s.".formatted(edge.a(), edge.b(), flaw));
          }
        });
  }

  private static @Nullable String flaw(LiveResults live, Profile profile, LiveResults.Link edge) {
    int a = live.indexOf(edge.aOrdinal());
    int b = live.indexOf(edge.bOrdinal());
    if (a < 0 || b < 0) {
      return "has a dead end";
    }
    if (live.domain(a) != live.domain(b)) {
      return "crosses domains";
    }
    if (!(edge.score() >= edge.threshold())) {
      return "has the score " + edge.score() + ", below its threshold " + edge.threshold();
    }
    Level level = edge.method().equals(Method.EXACT.key()) ? Level.EXACT : Level.TEXT;
    if (edge.method().equals(Method.JACCARD.key())) {
      level = Level.NEAR;
      int threshold = profile.thresholdFor(Math.min(live.tokens(a), live.tokens(b)));
      if (Math.round(edge.threshold() * Profile.WHOLE) != threshold) {
        return "has the threshold " + edge.threshold() + ", which is not the profile's";
      }
    }
    // An edge is marked as a bridge only if it is one at the loosest of its levels.
    boolean joinedAtSomeLevel =
        live.copiesMayBeApart()
            && Level.VERIFIED.stream().anyMatch(each -> live.pivot(a, each) == live.pivot(b, each));
    return edge.bridge() || joinedAtSomeLevel || live.pivot(a, level) == live.pivot(b, level)
        ? null
        : "joins two " + level.key() + " groups and is no bridge";
  }
}
