package dev.nearkin.server.api;

import dev.nearkin.pipelines.concepts.job.ConceptJob;
import dev.nearkin.pipelines.concepts.query.Suggestions;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.ledger.Label;
import dev.nearkin.pipelines.ledger.LabelChanges;
import dev.nearkin.pipelines.ledger.Labels;
import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.query.ConceptBuild;
import dev.nearkin.pipelines.query.DocumentName;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.ConceptModelRow;
import dev.nearkin.pipelines.table.Confusion;
import dev.nearkin.pipelines.table.LabelRow;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.server.access.Permission;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The loop that teaches a model: suggest, label, retrain. */
record LabelRoutes(LatestState latest, Changes changes) {
  private static final int USUAL_LIMIT = 20;
  private static final int LARGEST_LIMIT = 200;

  List<Route> all() {
    return List.of(
        Route.get("/model", Permission.VIEW, this::model),
        Route.get("/suggestions", Permission.VIEW, this::suggest, "limit"),
        Route.post(
            "/labels", Permission.REVIEW, this::add, "a", "a_version", "b", "b_version", "label"),
        Route.post(
            "/labels/withdraw",
            Permission.REVIEW,
            this::withdraw,
            "a",
            "a_version",
            "b",
            "b_version",
            "which"),
        Route.postForEveryDomain("/concepts/build", this::build));
  }

  private Object model(Call call) {
    Slice slice = latest.slice(call);
    Optional<ConceptBuild> build = ConceptBuild.of(slice);
    Optional<ConceptModelRow> model = build.flatMap(each -> each.models().stream().findAny());
    Confusion heldOut = model.map(ConceptModelRow::onHeldOutLabels).orElse(Confusion.NONE);
    return Json.object(
        "built", build.isPresent(),
        "model", model.filter(row -> row.prior() != null).map(ConceptModelRow::model).orElse(null),
        "labels",
            Labels.of(slice.state()).inForce(slice.state()).stream()
                .filter(label -> slice.includes(label.a().domain()))
                .count(),
        "evaluated", heldOut.total(),
        "precision", defined(heldOut.precision()),
        "recall", defined(heldOut.recall()),
        "f1", defined(heldOut.f1()));
  }

  private Object suggest(Call call) {
    int limit = call.whole("limit", USUAL_LIMIT, 1, LARGEST_LIMIT);
    return Json.object(
        "items",
        Suggestions.of(latest.slice(call), limit).stream()
            .map(
                pair ->
                    Json.object(
                        "a", Json.name(pair.a(), pair.aVersion()),
                        "b", Json.name(pair.b(), pair.bVersion()),
                        "posterior", pair.posterior()))
            .toList());
  }

  private Object add(Call call) {
    Label label = Label.parse(call.text("label"));
    return changes.make(
        () -> {
          Slice slice = latest.slice(call);
          List<DocumentName> pair = call.pair(slice);
          LabelChanges.Decision decision =
              new LabelChanges.Decision(pair.get(0).ordinal(), pair.get(1).ordinal(), label);
          Snapshot after = new LabelChanges(slice.state(), call.user()).add(List.of(decision));
          return Json.object(
              "label", label.key(), "restored", Removals.lapsedBetween(slice.state(), after));
        });
  }

  private Object withdraw(Call call) {
    String which = call.choice("which", "latest", List.of("latest", "own", "all"));
    return changes.make(
        () -> {
          Slice slice = latest.slice(call);
          List<DocumentName> pair = call.pair(slice);
          LabelChanges.Withdrawn done =
              new LabelChanges(slice.state(), call.user())
                  .withdraw(
                      pair.get(0).ordinal(),
                      pair.get(1).ordinal(),
                      LabelChanges.Which.valueOf(which.toUpperCase(Locale.ROOT)));
          return Json.object(
              "withdrawn", !done.labels().isEmpty(),
              "holding", done.holding().map(LabelRoutes::describe).orElse(null),
              "restored", Removals.lapsedBetween(slice.state(), done.state()));
        });
  }

  static Object describe(LabelRow row) {
    return Json.object(
        "label", row.label(), "user", row.user(), "created", row.created().toString());
  }

  private Object build(Call call) {
    return changes.start(
        "concepts",
        call,
        task -> {
          Outcome outcome =
              new ConceptJob(latest.workspace(), task).build(Map.of(), false, call.user());
          outcome.warnings().forEach(task::note);
          return Json.object("changed", outcome.changed());
        });
  }

  private static @Nullable Double defined(double share) {
    return Double.isNaN(share) ? null : Double.valueOf(share);
  }
}
