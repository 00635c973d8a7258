package dev.nearkin.server.api;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.query.Member;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.StoredDocument;
import dev.nearkin.pipelines.query.ThreadBuild;
import dev.nearkin.pipelines.table.ThreadRow;
import dev.nearkin.server.access.Permission;
import dev.nearkin.transforms.model.Level;
import java.util.List;

/** Shows one document. */
record DocumentRoutes(LatestState latest) {
  List<Route> all() {
    return List.of(Route.get("/document", Permission.VIEW, this::show, "id", "version"));
  }

  private Object show(Call call) {
    Slice slice = latest.slice(call);
    long ordinal = call.document(slice, "id", "version").ordinal();
    StoredDocument stored =
        requireNonNull(StoredDocument.fetch(slice.state(), List.of(ordinal)).get(ordinal));
    try (Member.Cursor<?> members = Member.scan(slice, Level.NEAR);
        Removals removals = Removals.scan(slice.state())) {
      Member member = requireNonNull(members.find(ordinal));
      Removals.Mark mark = removals.find(ordinal);
      return Json.object(
          "document", CompareRoutes.describe(stored.row(), call),
          "near_group", member.group(),
          "near_members", member.size(),
          "stand_in", mark == null ? null : Json.name(mark.standIn(), mark.standInVersion()),
          "thread",
              ThreadBuild.of(slice)
                  .flatMap(build -> build.email(ordinal))
                  .map(ThreadRow::thread)
                  .orElse(null),
          "text", stored.document().text());
    }
  }
}
