package dev.nearkin.server.api;

import dev.nearkin.pipelines.ledger.Restoration;
import dev.nearkin.pipelines.table.RemovalRow;
import dev.nearkin.pipelines.table.RuleId;
import dev.nearkin.pipelines.table.RuleRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.server.access.Permission;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Shows and rolls back what dedup has applied. A rule from the command line may span domains, and
 * each domain has only its own part of it.
 */
record RuleRoutes(LatestState latest, Changes changes) {

  List<Route> all() {
    return List.of(
        Route.get("/rules", Permission.VIEW, this::list, "q", "offset", "limit"),
        Route.get("/rules/{rule}", Permission.VIEW, this::show, "q", "offset", "limit"),
        Route.get("/rules/{rule}/csv", Permission.VIEW, this::download, "q"),
        Route.post("/rules/{rule}/rollback", Permission.MANAGE, this::rollBack, "action"));
  }

  /** The newest first. */
  private Object list(Call call) {
    Snapshot state = latest.state();
    String domain = call.domain();
    Map<Long, Long> actions = new HashMap<>();
    Map<Long, Long> active = new HashMap<>();
    Set<Long> found = new HashSet<>();
    state
        .scan(Table.REMOVALS)
        .forEach(
            row -> row.domain().equals(domain),
            row -> {
              actions.merge(row.rule(), 1L, Long::sum);
              active.merge(row.rule(), row.isActive() ? 1L : 0L, Long::sum);
              if (isFound(row, call)) {
                found.add(row.rule());
              }
            });
    PageOfRows<RuleRow> pager = new PageOfRows<>(call);
    state.scan(Table.RULES).toList(rule -> actions.containsKey(rule.rule())).stream()
        .filter(rule -> found.contains(rule.rule()) || call.finds(rule.name()))
        .sorted(Comparator.comparingLong(RuleRow::rule).reversed())
        .forEachOrdered(pager);
    return pager.toJson(
        rule ->
            Json.object(
                "rule", rule.id(),
                "name", rule.name(),
                "level", rule.level(),
                "actions", actions.get(rule.rule()),
                "active", active.get(rule.rule()),
                "user", rule.user(),
                "created", rule.created().toString()));
  }

  private Object show(Call call) {
    PageOfRows<RemovalRow> pager = new PageOfRows<>(call);
    Snapshot state = latest.state();
    forEachFound(state, call, pager);
    Captions captions = Captions.of(state, pager.kept().stream().map(RemovalRow::identity));
    return pager.toJson(
        row ->
            Json.object(
                "action",
                row.action(),
                "state",
                row.state(),
                "document",
                Json.name(row.identity()),
                "caption",
                captions.caption(row.identity()),
                "stand_in",
                Json.name(row.standInIdentity()),
                "method",
                row.method(),
                "score",
                row.score(),
                "ended_by",
                row.endedBy(),
                "cause",
                row.cause()));
  }

  private Object download(Call call) {
    return Download.csv(
        "rule.csv",
        out -> {
          out.accept(
              List.of(
                  "action",
                  "state",
                  "id",
                  "version",
                  "stand_in",
                  "stand_in_version",
                  "method",
                  "score",
                  "cause"));
          forEachFound(
              latest.state(),
              call,
              row ->
                  out.accept(
                      Arrays.asList(
                          row.action(),
                          row.state(),
                          row.id(),
                          row.version(),
                          row.standIn(),
                          row.standInVersion(),
                          row.method(),
                          row.score(),
                          row.cause())));
        });
  }

  private static void forEachFound(Snapshot state, Call call, Consumer<RemovalRow> action) {
    forEachNamed(
        state,
        call,
        row -> {
          if (isFound(row, call)) {
            action.accept(row);
          }
        });
  }

  private static boolean isFound(RemovalRow row, Call call) {
    return call.finds(row.id(), row.standIn());
  }

  private Object rollBack(Call call) {
    return changes.make(
        () -> {
          Snapshot state = latest.state();
          long[] active = {0};
          forEachNamed(state, call, row -> active[0] += row.isActive() ? 1 : 0);
          Restoration.rollBack(state, call.user(), named(call));
          return Json.object("undone", active[0]);
        });
  }

  private static Predicate<RemovalRow> named(Call call) {
    String domain = call.domain();
    String rule = call.text("rule");
    String action = call.optional("action");
    return row ->
        row.domain().equals(domain)
            && RuleId.of(row.rule()).equals(rule)
            && (action == null || action.equals(row.action()));
  }

  /** Another domain's rule is refused just like one that does not exist. */
  private static void forEachNamed(Snapshot state, Call call, Consumer<RemovalRow> action) {
    if (state.scan(Table.REMOVALS).forEach(named(call), action) == 0) {
      throw new RefusedRequest(RefusedRequest.NOT_FOUND, "This domain has no such rule or action.");
    }
  }
}
