package dev.nearkin.server.api;

import dev.nearkin.pipelines.ledger.HoldChanges;
import dev.nearkin.pipelines.ledger.Holds;
import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.ledger.Scope;
import dev.nearkin.pipelines.query.DocumentName;
import dev.nearkin.pipelines.query.Scopes;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.HoldRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.server.access.Permission;
import dev.nearkin.transforms.model.DocumentId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Lists, adds and releases the legal holds of one domain. */
record HoldRoutes(LatestState latest, Changes changes) {

  List<Route> all() {
    return List.of(
        Route.get("/holds", Permission.VIEW, this::list, "offset", "limit"),
        Route.post("/holds", Permission.MANAGE, this::add, "id", "prefix", "reason", "dry_run"),
        Route.post(
            "/holds/release",
            Permission.MANAGE,
            this::release,
            "id",
            "version",
            "prefix",
            "reason"));
  }

  private Object list(Call call) {
    String domain = call.domain();
    PageOfRows<HoldRow> pager = new PageOfRows<>(call);
    Holds.of(latest.state()).all().stream()
        .filter(hold -> hold.domain().equals(domain))
        .forEachOrdered(pager);
    return pager.toJson(
        hold ->
            Json.object(
                "id", hold.id(),
                "version", hold.version(),
                "prefix", hold.prefix(),
                "reason", hold.reason(),
                "user", hold.user(),
                "created", hold.created().toString()));
  }

  private Object add(Call call) {
    return changes.make(
        () -> {
          Slice slice = latest.slice(call);
          List<String> warnings = new ArrayList<>();
          List<Scope> scopes = ArgumentFault.check("id", () -> scopes(slice, call, warnings::add));
          Predicate<DocumentId> covers = Scope.anyOf(scopes);
          long documents =
              slice
                  .scan(Table.DOCUMENTS, DocumentName.class)
                  .count(each -> !each.deleted() && covers.test(each.identity()));
          HoldChanges.Done done =
              new HoldChanges(slice.state(), call.user())
                  .add(call.flag("dry_run") ? List.of() : scopes, call.text("reason", ""));
          return Json.object(
              "added",
              done.holds().size(),
              "documents",
              documents,
              "warnings",
              warnings,
              "restored",
              Removals.lapsedBetween(slice.state(), done.state()));
        });
  }

  private static List<Scope> scopes(Slice slice, Call call, Consumer<String> warn) {
    return call.flag("prefix")
        ? List.of(Scopes.ofPrefix(slice, call.text("id"), warn))
        : Scopes.ofNames(slice, List.of(call.text("id")), warn);
  }

  private Object release(Call call) {
    String reason = call.optional("reason");
    Scope scope =
        new Scope(call.domain(), call.text("id"), call.optional("version"), call.flag("prefix"));
    return changes.make(
        () -> {
          HoldChanges.Done done =
              new HoldChanges(latest.state(), call.user()).release(List.of(scope), reason);
          return Json.object("released", done.holds().size());
        });
  }
}
