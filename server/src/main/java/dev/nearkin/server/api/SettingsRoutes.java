package dev.nearkin.server.api;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.settings.PendingSettings;
import dev.nearkin.pipelines.settings.Setting;
import dev.nearkin.pipelines.settings.SettingTable;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.server.access.Permission;
import dev.nearkin.transforms.model.Level;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The settings of the text and near levels. None is a path, so no caller can name a file. */
record SettingsRoutes(LatestState latest, Changes changes) {
  private static final List<Level> LEVELS = List.of(Level.NEAR, Level.TEXT);

  List<Route> all() {
    return List.of(
        Route.get("/settings", Permission.VIEW, call -> describe(latest.state(), call)),
        Route.postForEveryDomain("/settings", this::set, "values"),
        Route.postForEveryDomain("/settings/reset", this::reset, "level"));
  }

  private Object set(Call call) {
    Map<String, String> values = call.textsByName("values");
    for (String key : values.keySet()) {
      Setting setting =
          offered()
              .filter(each -> each.key().equals(key))
              .findAny()
              .orElseThrow(
                  () ->
                      new UsageException(
                          "\"" + key + "\" is not a setting of the near or text level."));
      ArgumentFault.check(key, () -> setting.parse(values.getOrDefault(key, ""), key));
    }
    return changes.make(
        () ->
            describe(
                PendingSettings.set(latest.state(), values, Change.begin("settings", call.user())),
                call));
  }

  private Object reset(Call call) {
    if (!call.has("level")) {
      throw new UsageException("Name the \"level\" to reset: near or text.");
    }
    Level level = call.level(LEVELS);
    Change change = Change.begin("config reset", call.user());
    return changes.make(() -> describe(PendingSettings.reset(latest.state(), level, change), call));
  }

  private static Stream<Setting> offered() {
    return LEVELS.stream()
        .flatMap(level -> SettingTable.all().stream().filter(each -> each.level() == level));
  }

  private static Object describe(Snapshot state, Call call) {
    Manifest manifest = state.manifest();
    Settings inForce = Settings.inForce(manifest);
    return Json.object(
        "settings",
            offered()
                .map(
                    setting ->
                        Json.object(
                            "key", setting.key(),
                            "type", setting.type().label(),
                            "description", setting.description(),
                            "value", inForce.get(setting),
                            "pending", manifest.pending().get(setting.key()),
                            "default", setting.defaultValue()))
                .toList(),
        "new_generation", PendingSettings.alterProfile(manifest),
        // Their counts cover all domains, so a token of some domains sees none.
        "generations", call.token().domains() == null ? generations(manifest) : List.of());
  }

  private static List<?> generations(Manifest manifest) {
    return manifest.generations().stream()
        .map(
            generation ->
                Json.object(
                    "generation", generation.number(),
                    "active", generation.number() == manifest.activeGeneration(),
                    "run", generation.run(),
                    "threshold", Settings.of(manifest, generation.number()).profile().threshold(),
                    "near_groups", generation.counts().get(Counts.groups(Level.NEAR)),
                    "near_members", generation.counts().get(Counts.members(Level.NEAR))))
        .toList();
  }
}
