package dev.nearkin.server.api;

import dev.nearkin.pipelines.resolve.Match;
import dev.nearkin.pipelines.resolve.MatchFinder;
import dev.nearkin.pipelines.resolve.TextTooLargeException;
import dev.nearkin.server.access.Permission;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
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
            "/match", Permission.RESOLVE, this::match, "principals", "text", "offset", "limit"),
        Route.post("/match/all", Permission.VIEW, this::matchAll, "text", "offset", "limit"));
  }

  private Object match(Call call) {
    String domain = call.domain();
    List<String> principals = call.texts("principals");
    String text = call.text("text");
    return page(call, () -> finder().find(domain, principals, text)).toJson(MatchRoutes::describe);
  }

  /** For those who may read the whole domain anyway. */
  private Object matchAll(Call call) {
    Document query = Document.of(new DocumentId(call.domain(), "text", ""), call.text("text"));
    PageOfRows<Match> page = page(call, () -> finder().findIgnoringReaders(query));
    Captions captions = Captions.of(latest.state(), page.kept().stream().map(Match::id));
    return page.toJson(
        match -> {
          Map<String, Object> item = describe(match);
          item.put("caption", captions.caption(match.id()));
          return item;
        });
  }

  private static PageOfRows<Match> page(Call call, Supplier<List<Match>> search) {
    PageOfRows<Match> page = new PageOfRows<>(call);
    try {
      search.get().forEach(page);
    } catch (TextTooLargeException e) {
      throw new RefusedRequest(RefusedRequest.TOO_LARGE, String.valueOf(e.getMessage()), "text");
    }
    return page;
  }

  /** Opened at the first call, since it indexes every signature and many servers never need it. */
  private synchronized MatchFinder finder() {
    if (finder == null) {
      finder = MatchFinder.open(latest.workspace().root());
    }
    return finder;
  }

  private static Map<String, Object> describe(Match match) {
    Map<String, Object> item = Json.name(match.id());
    item.put("level", match.level().key());
    item.put("score", match.score());
    item.put("conflict", match.conflict());
    return item;
  }
}
