package dev.nearkin.server.api;

import dev.nearkin.pipelines.resolve.Match;
import dev.nearkin.pipelines.resolve.MatchFinder;
import dev.nearkin.pipelines.resolve.TextTooLargeException;
import dev.nearkin.server.access.Permission;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the stored documents that a new text matches. */
final class MatchRoutes {
  private final LatestState latest;
  private @Nullable MatchFinder finder;

  MatchRoutes(LatestState latest) {
    this.latest = latest;
  }

  List<Route> all() {
    return List.of(
        Route.post(
            "/match", Permission.RESOLVE, this::match, "principals", "text", "offset", "limit"));
  }

  private Object match(Call call) {
    String domain = call.domain();
    List<String> principals = call.texts("principals");
    String text = call.text("text");
    PageOfRows<Match> page = new PageOfRows<>(call);
    try {
      finder().find(domain, principals, text).forEach(page);
    } catch (TextTooLargeException e) {
      throw new RefusedRequest(RefusedRequest.TOO_LARGE, String.valueOf(e.getMessage()));
    }
    return page.toJson(MatchRoutes::describe);
  }

  /** Opened at the first call, since it indexes every signature and many servers never need it. */
  private synchronized MatchFinder finder() {
    if (finder == null) {
      finder = MatchFinder.open(latest.workspace().root());
    }
    return finder;
  }

  private static Object describe(Match match) {
    Map<String, Object> item = Json.name(match.id());
    item.put("level", match.level().key());
    item.put("score", match.score());
    item.put("conflict", match.conflict());
    return item;
  }
}
