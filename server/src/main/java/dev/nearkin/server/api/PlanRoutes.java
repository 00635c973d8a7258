package dev.nearkin.server.api;

import dev.nearkin.pipelines.concepts.job.StoredModels;
import dev.nearkin.pipelines.jobs.dedup.Dedup;
import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.jobs.dedup.Plan;
import dev.nearkin.pipelines.jobs.dedup.PlanSummary;
import dev.nearkin.pipelines.table.PlanRow;
import dev.nearkin.pipelines.table.RuleRow;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.server.access.Permission;
import dev.nearkin.transforms.standin.Reason;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plans removals in one domain, and applies them. */
final class PlanRoutes implements AutoCloseable {
  private static final int MOST_PLANS = 4;
  private static final String[] PLAN_ARGUMENTS = {
    "level", "threshold", "allow_conflicts", "quality_margin", "lossless"
  };

  private final LatestState latest;
  private final Changes changes;

  /** By the task that made each. */
  private final RecentByToken<Plan> plans = new RecentByToken<>(MOST_PLANS, Plan::close);

  PlanRoutes(LatestState latest, Changes changes) {
    this.latest = latest;
    this.changes = changes;
  }

  List<Route> all() {
    return List.of(
        Route.post("/plans", Permission.MANAGE, this::scan, PLAN_ARGUMENTS),
        Route.get("/plans/{task}", Permission.MANAGE, this::show, "reason", "offset", "limit"),
        Route.post("/rules", Permission.MANAGE, this::apply, PLAN_ARGUMENTS));
  }

  @Override
  public void close() {
    plans.close();
  }

  private Object scan(Call call) {
    DedupRequest request = request(call);
    Optional<String> notice = ConceptNotice.of(latest, latest.slice(call), call.level());
    return changes.startReading(
        "plan",
        call,
        task -> {
          Plan plan = new Dedup(latest.workspace(), task).scan(request);
          notice.ifPresent(task::note);
          plans.add(call.token(), task.id(), plan);
          return result(null, plan.summary());
        });
  }

  private Object show(Call call) {
    Plan plan =
        plans
            .find(call.token(), call.text("task"))
            .orElseThrow(
                () ->
                    new RefusedRequest(
                        RefusedRequest.NOT_FOUND, "This token has no such plan. Make a new one."));
    List<String> reasons = Reason.all().stream().map(Reason::key).toList();
    String reason = call.has("reason") ? call.choice("reason", "", reasons) : null;
    PageOfRows<PlanRow> pager = new PageOfRows<>(call);
    try (Rows<PlanRow> rows = plan.rows()) {
      for (PlanRow row : rows) {
        if (reason == null || reason.equals(row.reason())) {
          pager.accept(row);
        }
      }
    }
    return pager.toJson(
        row ->
            Json.object(
                "group",
                row.group(),
                "document",
                Json.name(row.id(), row.version()),
                "anchor",
                Json.name(row.anchor(), row.anchorVersion()),
                "remove",
                row.remove(),
                "reason",
                row.reason(),
                "explanation",
                Plan.reasonOf(row).words(),
                "score",
                row.score(),
                "weight",
                row.weight(),
                "quality",
                row.quality(),
                "signed",
                row.signed(),
                "lost",
                row.lost(),
                "bytes",
                row.bytes()));
  }

  private Object apply(Call call) {
    DedupRequest request = request(call);
    Optional<String> notice = ConceptNotice.of(latest, latest.slice(call), call.level());
    return changes.start(
        "dedup",
        call,
        task -> {
          Dedup.Applied applied =
              new Dedup(latest.workspace(), task).apply(request, null, call.user());
          notice.ifPresent(task::note);
          return result(applied.rule(), applied.summary());
        });
  }

  private static DedupRequest request(Call call) {
    return new DedupRequest(
        call.level(),
        call.has("threshold") ? Double.valueOf(call.share("threshold")) : null,
        call.flag("allow_conflicts"),
        call.has("lossless") ? call.flag("lossless") : null,
        call.has("quality_margin") ? Double.valueOf(call.share("quality_margin")) : null,
        call.domain(),
        StoredModels::new);
  }

  private static Object result(@Nullable RuleRow rule, PlanSummary summary) {
    List<ReasonCount> reasons =
        Reason.all().stream()
            .filter(reason -> summary.count(reason) > 0)
            .map(reason -> new ReasonCount(reason.key(), reason.words(), summary.count(reason)))
            .toList();
    return Json.object(
        "rule",
        rule == null ? null : rule.id(),
        "groups",
        summary.groups(),
        "documents",
        summary.documents(),
        "removals",
        summary.removals(),
        "bytes",
        summary.bytes(),
        "lossy_removals",
        summary.lossy(),
        "reasons",
        reasons);
  }

  record ReasonCount(String reason, String explanation, long documents) {}
}
