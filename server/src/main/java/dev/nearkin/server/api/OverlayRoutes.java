package dev.nearkin.server.api;

import dev.nearkin.pipelines.jobs.overlay.Overlay;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.server.access.Permission;
import java.util.List;
import java.util.Map;

/** Hands out a domain's overlay. */
record OverlayRoutes(LatestState latest, Changes changes) {

  List<Route> all() {
    return List.of(Route.post("/overlay", Permission.OVERLAY, this::download, "format", "changed"));
  }

  private Object download(Call call) {
    String name = "overlay." + call.choice("format", "dat", List.of("dat", "csv"));
    boolean changed = call.flag("changed");
    String domain = call.domain();
    Download download = Download.named(name);
    Overlay overlay =
        new Overlay(download.file().toString(), Overlay.LEVELS, changed, domain, null);
    try {
      Overlay.Written written =
          changes.make(() -> overlay.write(latest.state(), Change.begin("overlay", call.user())));
      return new Download(
          download.file(),
          Map.of(
              "Nearkin-Rows", Long.toString(written.rows()),
              "Nearkin-Unchanged", Long.toString(written.unchanged()),
              "Nearkin-Earlier-Versions", Long.toString(written.earlierVersions()),
              "Nearkin-Automatic",
                  Boolean.toString(Overlay.automatic(written.state()).isPresent())));
    } catch (RuntimeException failure) {
      download.close();
      throw failure;
    }
  }
}
