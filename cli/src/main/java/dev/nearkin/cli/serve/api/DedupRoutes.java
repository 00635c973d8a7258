package dev.nearkin.cli.serve.api;

import static java.util.Objects.requireNonNull;

import dev.nearkin.cli.serve.access.Permission;
import dev.nearkin.pipelines.jobs.dedup.Dedup;
import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.jobs.dedup.Plan;
import dev.nearkin.pipelines.jobs.dedup.PlanSummary;
import dev.nearkin.pipelines.ledger.Restoration;
import dev.nearkin.pipelines.table.PlanRow;
import dev.nearkin.pipelines.table.RemovalRow;
import dev.nearkin.pipelines.table.RuleRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.standin.PlanPolicy;
import dev.nearkin.transforms.standin.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Plans removals in one domain, applies them and rolls them back. */
final class DedupRoutes implements AutoCloseable {
  private static final int MOST_PLANS = 8;
  private static final String[] PLAN_ARGUMENTS = {
    "level", "threshold", "allow_conflicts", "quality_margin"
  };

  private final Latest latest;
  private final Changes changes;

  /** By the id of the task that made each, the oldest first. */
  private final Map<String, Plan> plans = new LinkedHashMap<>();

  DedupRoutes(Latest latest, Changes changes) {
    this.latest = latest;
    this.changes = changes;
  }

  List<Route> all() {
    return List.of(
        Route.post("/plans", Permission.MANAGE, this::scan, PLAN_ARGUMENTS),
        Route.get("/plans/{id}", Permission.MANAGE, this::showPlan, "reason", "offset", "limit"),
        Route.post("/rules", Permission.MANAGE, this::apply, PLAN_ARGUMENTS),
        Route.get("/rules", Permission.VIEW, this::listRules),
        Route.get("/rules/{id}", Permission.VIEW, this::showRule, "offset", "limit"),
        Route.post("/rules/{id}/rollback", Permission.MANAGE, this::rollBack, "action"));
  }

  @Override
  public synchronized void close() {
    plans.values().forEach(Plan::close);
    plans.clear();
  }

  private Object scan(Call call) {
    DedupRequest request = request(call);
    return changes.startReading(
        "plan",
        call,
        task -> {
          Plan plan = new Dedup(latest.workspace(), task).scan(request);
          keep(task.id(), plan);
          return summary(plan.summary());
        });
  }

  private synchronized void keep(String id, Plan plan) {
    plans.put(id, plan);
    if (plans.size() > MOST_PLANS) {
      requireNonNull(plans.remove(plans.keySet().iterator().next())).close();
    }
  }

  private synchronized Object showPlan(Call call) {
    Task task = changes.find(call);
    Plan plan = plans.get(task.id());
    if (plan == null || !task.domain().equals(call.domain())) {
      throw new Refusal(Refusal.NOT_FOUND, "There is no such plan any more. Make a new one.");
    }
    List<String> reasons = Stream.of(Reason.values()).map(Reason::key).toList();
    String reason = call.has("reason") ? call.choice("reason", "", reasons) : null;
    Window<PlanRow> window = new Window<>(call);
    try (Rows<PlanRow> rows = plan.rows()) {
      for (PlanRow row : rows) {
        if (reason == null || reason.equals(row.reason())) {
          window.accept(row);
        }
      }
    }
    return window.toJson(
        row ->
            Json.object(
                "group", row.group(),
                "document", Json.name(row.id(), row.version()),
                "anchor", Json.name(row.anchor(), row.anchorVersion()),
                "remove", row.remove(),
                "reason", row.reason(),
                "why", Plan.reasonOf(row).words(),
                "score", row.score(),
                "weight", row.weight(),
                "quality", row.quality(),
                "signed", row.signed()));
  }

  private Object apply(Call call) {
    DedupRequest request = request(call);
    return changes.start(
        "dedup",
        call,
        task -> {
          Dedup.Applied applied =
              new Dedup(latest.workspace(), task).apply(request, null, call.user());
          RuleRow rule = applied.rule();
          Map<String, Object> result = Json.object("rule", rule == null ? null : rule.id());
          result.putAll(summary(applied.summary()));
          return result;
        });
  }

  /** A rule from the command line may span domains, and is shown with this domain's part. */
  private Object listRules(Call call) {
    Snapshot state = latest.state();
    Map<Long, long[]> counts = new HashMap<>();
    forEachAction(
        state,
        call,
        action -> {
          long[] count = counts.computeIfAbsent(action.rule(), unused -> new long[2]);
          count[0]++;
          count[1] += action.isActive() ? 1 : 0;
        });
    List<Object> items = new ArrayList<>();
    for (RuleRow rule : state.scan(Table.RULES).toList(each -> counts.containsKey(each.rule()))) {
      long[] count = requireNonNull(counts.get(rule.rule()));
      items.add(
          Json.object(
              "id", rule.id(),
              "name", rule.name(),
              "level", rule.level(),
              "actions", count[0],
              "active", count[1],
              "user", rule.user(),
              "created", rule.created().toString()));
    }
    return Json.object("items", items);
  }

  private Object showRule(Call call) {
    Window<RemovalRow> window = new Window<>(call);
    forEachNamed(latest.state(), call, window);
    return window.toJson(
        row ->
            Json.object(
                "action", row.action(),
                "state", row.state(),
                "document", Json.name(row.identity()),
                "stand_in", Json.name(row.standInIdentity()),
                "score", row.score(),
                "ended_by", row.endedBy(),
                "cause", row.cause()));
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
    String rule = call.text("id");
    String action = call.has("action") ? call.text("action") : null;
    return row ->
        row.domain().equals(call.domain())
            && RuleRow.idOf(row.rule()).equals(rule)
            && (action == null || action.equals(row.action()));
  }

  /** Another domain's rule is refused just like one that does not exist. */
  private static void forEachNamed(Snapshot state, Call call, Consumer<RemovalRow> action) {
    Predicate<RemovalRow> named = named(call);
    boolean[] any = {false};
    forEachAction(
        state,
        call,
        row -> {
          if (named.test(row)) {
            any[0] = true;
            action.accept(row);
          }
        });
    if (!any[0]) {
      throw new Refusal(Refusal.NOT_FOUND, "This domain has no such rule or action.");
    }
  }

  private static void forEachAction(Snapshot state, Call call, Consumer<RemovalRow> action) {
    try (Rows<RemovalRow> rows = state.scan(Table.REMOVALS)) {
      for (RemovalRow row : rows) {
        if (row.domain().equals(call.domain())) {
          action.accept(row);
        }
      }
    }
  }

  private static DedupRequest request(Call call) {
    return new DedupRequest(
        call.level(),
        call.has("threshold") ? Double.valueOf(call.share("threshold")) : null,
        call.flag("allow_conflicts"),
        call.has("quality_margin") ? call.share("quality_margin") : PlanPolicy.USUAL_QUALITY_MARGIN,
        call.domain());
  }

  private static Map<String, Object> summary(PlanSummary summary) {
    return Json.object(
        "groups", summary.groups(),
        "documents", summary.documents(),
        "removals", summary.removals(),
        "bytes", summary.bytes(),
        "reasons",
            Stream.of(Reason.values())
                .filter(reason -> summary.count(reason) > 0)
                .map(
                    reason ->
                        Json.object(
                            "reason",
                            reason.key(),
                            "why",
                            reason.words(),
                            "count",
                            summary.count(reason)))
                .toList());
  }
}
