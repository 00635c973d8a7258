package dev.nearkin.server.api;

import dev.nearkin.pipelines.jobs.passages.PassageJob;
import dev.nearkin.pipelines.query.Explanation;
import dev.nearkin.pipelines.query.PassageBuild;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.settings.PendingSettings;
import dev.nearkin.pipelines.table.CoverageRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.server.access.Permission;
import dev.nearkin.transforms.model.DocumentId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Contained documents, repeated passages, and the passages that runs ignore. */
record PassageRoutes(LatestState latest, Changes changes) {
  private static final int MOST_REPEATED = 1_000;

  private record TextAge(long ordinal, boolean deleted, String domain, int run, int textRun) {}

  List<Route> all() {
    return List.of(
        Route.get("/passages/contained", Permission.VIEW, this::contained, "q", "offset", "limit"),
        Route.get(
            "/passages/copied", Permission.VIEW, this::copied, "a", "a_version", "b", "b_version"),
        Route.get("/passages/repeated", Permission.VIEW, this::repeated, "q", "offset", "limit"),
        Route.getForEveryDomain("/passages/ignored", call -> ignored(latest.state())),
        Route.postForEveryDomain("/passages/ignored", this::ignore, "add", "remove"),
        Route.postForEveryDomain("/passages/build", this::build));
  }

  /** Says when the build is missing or out of date. A run in another domain does not count. */
  static Optional<String> notice(Slice slice) {
    PassageBuild build = PassageBuild.of(slice).orElse(null);
    if (build == null) {
      return Optional.of("The passages have not been searched for yet.");
    }
    long built = build.row().run();
    boolean current =
        build.hasSettings()
            && slice
                    .scan(Table.DOCUMENTS, TextAge.class)
                    .count(
                        each ->
                            slice.includes(each.domain)
                                && (each.deleted ? each.run : each.textRun) > built)
                == 0;
    return current
        ? Optional.empty()
        : Optional.of("Documents or settings have changed since the passages were searched for.");
  }

  private Object contained(Call call) {
    Slice slice = latest.slice(call);
    PageOfRows<CoverageRow> pager = new PageOfRows<>(call);
    Consumer<CoverageRow> keep =
        row -> {
          if (call.finds(row.id(), row.container())) {
            pager.accept(row);
          }
        };
    PassageBuild.of(slice).ifPresent(build -> build.forEachContained(keep));
    Function<CoverageRow, DocumentId> inner =
        row -> new DocumentId(row.domain(), row.id(), row.version());
    Captions captions = Captions.of(slice.state(), pager.kept().stream().map(inner));
    return withNotice(
        slice,
        pager.toJson(
            row ->
                Json.object(
                    "document", Json.name(inner.apply(row)),
                    "caption", captions.caption(inner.apply(row)),
                    "container", Json.name(row.container(), row.containerVersion()),
                    "tokens", row.tokens(),
                    "coverage", row.coverage(),
                    "altered", row.altered())));
  }

  private Object repeated(Call call) {
    Slice slice = latest.slice(call);
    List<PassageBuild.Quoted> common = latest.remember(slice, "repeated", () -> mostCommon(slice));
    PageOfRows<PassageBuild.Quoted> pager = new PageOfRows<>(call);
    common.stream()
        .limit(MOST_REPEATED)
        .filter(each -> call.finds(oneLine(each)))
        .forEachOrdered(pager);
    Map<String, Object> page =
        pager.toJson(
            each ->
                Json.object(
                    "text", oneLine(each),
                    "documents", each.row().documents(),
                    "groups", each.row().groups(),
                    "tokens", each.row().tokens(),
                    "first", Json.name(each.first())));
    page.put("truncated", common.size() > MOST_REPEATED);
    return withNotice(slice, page);
  }

  private static List<PassageBuild.Quoted> mostCommon(Slice slice) {
    List<PassageBuild.Quoted> common = new ArrayList<>();
    PassageBuild.of(slice)
        .ifPresent(build -> build.forEachRepeated(MOST_REPEATED + 1, common::add));
    return common;
  }

  /** As a profile spells an ignored passage. */
  private static String oneLine(PassageBuild.Quoted passage) {
    return passage.text().replaceAll("(?U)\\s+", " ").strip();
  }

  private static Object withNotice(Slice slice, Map<String, Object> page) {
    page.put("built", PassageBuild.of(slice).isPresent());
    page.put("notice", notice(slice).orElse(null));
    return page;
  }

  private Object copied(Call call) {
    Explanation pair = CompareRoutes.explain(latest.slice(call), call);
    CopiedText inner = new CopiedText(pair.a().document().text());
    CopiedText container = new CopiedText(pair.b().document().text());
    CopiedText.mark(inner, container, pair.aByB().spans());
    return Json.object(
        "a", CompareRoutes.describe(pair.a().row(), call),
        "b", CompareRoutes.describe(pair.b().row(), call),
        "coverage", pair.aByB().share(),
        "a_parts", inner.parts(),
        "b_parts", container.parts());
  }

  private Object ignore(Call call) {
    List<String> more = call.has("add") ? call.texts("add") : List.of();
    List<String> fewer = call.has("remove") ? call.texts("remove") : List.of();
    return changes.make(
        () ->
            ignored(
                PendingSettings.ignorePassages(
                    latest.state(), more, fewer, Change.begin("settings", call.user()))));
  }

  private static Object ignored(Snapshot state) {
    return Json.object(
        "in_force", Slice.of(state).profile().ignoredPassages(),
        "next", PendingSettings.ignoredPassages(state.manifest()));
  }

  private Object build(Call call) {
    return changes.start(
        "passages",
        call,
        task ->
            Json.object(
                "changed",
                new PassageJob(latest.workspace(), task).build(Map.of(), call.user()).changed()));
  }
}
