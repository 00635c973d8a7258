package dev.nearkin.server.api;

import dev.nearkin.pipelines.concepts.job.StoredModels;
import dev.nearkin.pipelines.jobs.dedup.Dedup;
import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.jobs.dedup.Plan;
import dev.nearkin.pipelines.jobs.dedup.PlanSummary;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.PlanRow;
import dev.nearkin.pipelines.table.RuleRow;
import dev.nearkin.server.access.Permission;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.standin.Reason;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans removals in one domain, and applies them. */
final class PlanRoutes implements AutoCloseable {
  private static final int MOST_PLANS = 4;
  private static final String[] PLAN_ARGUMENTS = {
    "level", "threshold", "allow_conflicts", "quality_margin", "lossless", "contained"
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
        Route.get(
            "/plans/{task}",
            Permission.MANAGE,
            this::show,
            "reason",
            "lossy",
            "q",
            "offset",
            "limit"),
        Route.get("/plans/{task}/csv", Permission.MANAGE, this::download, "reason", "lossy", "q"),
        Route.post(
            "/rules",
            Permission.MANAGE,
            this::apply,
            Stream.concat(Stream.of(PLAN_ARGUMENTS), Stream.of("plan")).toArray(String[]::new)));
  }

  @Override
  public void close() {
    plans.close();
  }

  private Object scan(Call call) {
    DedupRequest request = request(call);
    List<String> notices = notices(call);
    return changes.startReading(
        "plan",
        call,
        task -> {
          Plan plan = new Dedup(latest.workspace(), task).scan(request);
          notices.forEach(task::note);
          plans.add(call.token(), task.id(), plan);
          return result(null, plan.summary());
        });
  }

  private Object show(Call call) {
    PageOfRows<PlanRow> pager = new PageOfRows<>(call);
    forEachWanted(call, pager);
    Captions captions =
        Captions.of(latest.state(), pager.kept().stream().map(PlanRoutes::identity));
    return pager.toJson(
        row ->
            Json.object(
                "group", row.group(),
                "document", Json.name(row.id(), row.version()),
                "caption", captions.caption(identity(row)),
                "anchor", Json.name(row.anchor(), row.anchorVersion()),
                "remove", row.remove(),
                "reason", row.reason(),
                "explanation", Plan.reasonOf(row).words(),
                "method", row.method(),
                "score", Plan.scoreOf(row),
                "weight", row.weight(),
                "quality", row.quality(),
                "signed", row.signed(),
                "lost", row.lost(),
                "bytes", row.bytes()));
  }

  private Object download(Call call) {
    return Download.csv(
        "plan.csv",
        out -> {
          out.accept(
              List.of(
                  "group",
                  "id",
                  "version",
                  "action",
                  "reason",
                  "anchor",
                  "anchor_version",
                  "method",
                  "score",
                  "lost",
                  "bytes"));
          forEachWanted(
              call,
              row ->
                  out.accept(
                      Arrays.asList(
                          row.group(),
                          row.id(),
                          row.version(),
                          row.remove() ? "remove" : "keep",
                          row.reason(),
                          row.anchor(),
                          row.anchorVersion(),
                          row.method(),
                          Plan.scoreOf(row),
                          row.lost(),
                          row.bytes())));
        });
  }

  private void forEachWanted(Call call, Consumer<PlanRow> action) {
    Plan plan =
        plans
            .find(call.token(), call.text("task"))
            .orElseThrow(
                () ->
                    new RefusedRequest(
                        RefusedRequest.NOT_FOUND, "This token has no such plan. Make a new one."));
    List<String> reasons = Reason.all().stream().map(Reason::key).toList();
    String reason = call.has("reason") ? call.choice("reason", "", reasons) : null;
    boolean lossy = call.flag("lossy");
    plan.rows()
        .forEach(
            row ->
                (reason == null || reason.equals(row.reason()))
                    && !(lossy && row.lost().isEmpty())
                    && call.finds(row.id(), row.anchor()),
            action);
  }

  private static DocumentId identity(PlanRow row) {
    return new DocumentId(row.domain(), row.id(), row.version());
  }

  private Object apply(Call call) {
    DedupRequest request = request(call);
    List<String> notices = notices(call);
    return changes.start(
        "dedup",
        call,
        task -> {
          Dedup.Applied applied =
              new Dedup(latest.workspace(), task)
                  .apply(request, call.optional("plan"), null, call.user());
          notices.forEach(task::note);
          return result(applied.rule(), applied.summary());
        });
  }

  private List<String> notices(Call call) {
    Slice slice = latest.slice(call);
    Optional<String> passages =
        call.flag("contained") ? PassageRoutes.notice(slice) : Optional.empty();
    return Stream.concat(ConceptNotice.of(latest, slice, call.level()).stream(), passages.stream())
        .toList();
  }

  private static DedupRequest request(Call call) {
    String domain = call.domain();
    // The other arguments are checked as they are read.
    return ArgumentFault.check(
        "threshold",
        () ->
            new DedupRequest(
                call.level(),
                call.has("threshold") ? Double.valueOf(call.share("threshold")) : null,
                call.flag("allow_conflicts"),
                call.has("lossless") ? call.flag("lossless") : null,
                call.has("quality_margin") ? Double.valueOf(call.share("quality_margin")) : null,
                domain,
                StoredModels::new,
                call.flag("contained")));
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
        "plan",
        summary.id(),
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
