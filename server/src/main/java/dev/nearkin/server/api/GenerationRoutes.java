package dev.nearkin.server.api;

import dev.nearkin.pipelines.query.Regrouping;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.RemovalRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.Level;
import java.util.List;

/** Shows what activating a generation would change. That concerns every domain. */
record GenerationRoutes(LatestState latest) {
  private static final int EXAMPLES = 10;

  List<Route> all() {
    return List.of(Route.getForEveryDomain("/generations/{generation}", this::compare));
  }

  /** The generation in a request's path. */
  static int named(Snapshot state, Call call) {
    int number = call.whole("generation", 1, 1, Integer.MAX_VALUE);
    if (state.manifest().generations().stream().noneMatch(each -> each.number() == number)) {
      throw new RefusedRequest(RefusedRequest.NOT_FOUND, "There is no generation " + number + ".");
    }
    return number;
  }

  private Object compare(Call call) {
    Snapshot state = latest.state();
    Slice active = Slice.of(state);
    Slice other = new Slice(state, named(state, call), null);
    Settings from = Settings.inForce(state.manifest());
    Settings to = Settings.of(state.manifest(), other.generation());
    return Json.object(
        "active", active.generation(),
        "lags", other.lags(),
        "removals", state.scan(Table.REMOVALS).count(RemovalRow::isActive),
        "settings",
            from.differencesFrom(to).stream()
                .map(key -> Json.object("key", key, "active", from.get(key), "value", to.get(key)))
                .toList(),
        "levels",
            Level.VERIFIED.stream()
                .map(level -> describe(Regrouping.between(active, other, level, EXAMPLES)))
                .toList());
  }

  private static Object describe(Regrouping level) {
    return Json.object(
        "level", level.level().key(),
        "documents", level.documents(),
        "merged", describe(level.merged()),
        "split", describe(level.split()),
        "pivots", describe(level.pivots()));
  }

  private static Object describe(Regrouping.Changes changes) {
    return Json.object(
        "groups", changes.groups(),
        "examples",
            changes.examples().stream()
                .map(
                    each ->
                        Json.object(
                            "domain",
                            each.a().domain(),
                            "a",
                            Json.name(each.a()),
                            "b",
                            Json.name(each.b())))
                .toList());
  }
}
