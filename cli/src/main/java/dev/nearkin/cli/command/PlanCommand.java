package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.output.Printable;
import dev.nearkin.pipelines.jobs.dedup.Dedup;
import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.jobs.dedup.Plan;
import dev.nearkin.pipelines.jobs.dedup.PlanSummary;
import dev.nearkin.pipelines.table.PlanRow;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.standin.Reason;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that works out a dedup plan. */
abstract class PlanCommand extends PipelineCommand {
  @Option(
      names = "--level",
      paramLabel = Choices.LEVELS,
      description = "The loosest match that lets one document stand in for another. Default: near")
  Level level = Level.NEAR;

  @Mixin PlanOptions options;

  @Option(names = "--domain", paramLabel = "DOMAIN", description = "Only this domain.")
  @Nullable String domain;

  @Mixin TableOutput output;

  final int showPlan() {
    DedupRequest request = options.at(level, domain);
    output.prepare(this);
    options.warnOfStaleBuilds(this, level, domain);
    try (Plan plan = new Dedup(workspace(), engine()).scan(request);
        Rows<PlanRow> rows = plan.rows()) {
      // Without it, a document inside a longer one would look like a copy with a score of 1.
      output.write(
          this,
          request.contained() ? columns().add("method", PlanRow::method) : columns(),
          rows::forEach);
      PlanSummary summary = plan.summary();
      Consumer<String> say = output.isTable() ? this::print : this::note;
      say.accept("");
      say.accept(
          "The plan removes %s of %s in %s (%s). Nothing was changed."
              .formatted(
                  Figures.count(summary.removals()),
                  Figures.count(summary.documents(), "document"),
                  Figures.count(summary.groups(), "group"),
                  Figures.bytes(summary.bytes())));
      explainKept(summary, say);
      if (summary.removals() > 0) {
        String where = domain == null ? "" : " --domain " + Printable.argument(domain);
        say.accept(
            "To apply it: "
                + suggest(
                    "dedup apply --confirm --level "
                        + level.key()
                        + options.flags()
                        + where
                        + " --plan "
                        + summary.id()));
      }
    }
    return DONE;
  }

  private static Columns<PlanRow> columns() {
    return new Columns<PlanRow>()
        .add("domain", PlanRow::domain)
        .add("group", PlanRow::group)
        .add("id", PlanRow::id)
        .add("version", PlanRow::version)
        .add("action", row -> row.remove() ? "remove" : "keep")
        .add("reason", PlanRow::reason)
        .add("anchor", PlanRow::anchor)
        .add("anchor_version", PlanRow::anchorVersion)
        .add("score", Double.class, Plan::scoreOf)
        .add("weight", Double.class, PlanRow::weight)
        .add("quality", Double.class, PlanRow::quality)
        .add("signed", Boolean.class, PlanRow::signed)
        .add("conflict", Boolean.class, PlanRow::conflict)
        .add("lossless", Boolean.class, row -> row.remove() ? row.lost().isEmpty() : null)
        .add("lost", PlanRow::lost)
        .add("bytes", Long.class, PlanRow::bytes);
  }

  final void explainKept(PlanSummary summary, Consumer<String> say) {
    for (Reason reason : Reason.all()) {
      if (reason != Reason.DUPLICATE && summary.count(reason) > 0) {
        say.accept(
            "  %9s kept (%s): %s"
                .formatted(Figures.count(summary.count(reason)), reason.key(), reason.words()));
      }
    }
    if (summary.count(Reason.UNKNOWN_EXTRAS) > 0) {
      say.accept(
          "To compare all that those files hold, read them again: " + suggest("run --reread"));
    }
    warnOfLostWords(summary.lossy(), say);
    long held = summary.count(Reason.HELD);
    if (held > 0) {
      say.accept(
          "Protected by a hold: "
              + String.join(", ", summary.firstHeld())
              + (held > summary.firstHeld().size() ? " and more" : ""));
    }
  }

  static void warnOfLostWords(long removals, Consumer<String> say) {
    if (removals > 0) {
      say.accept(
          "Words that the anchor lacks are lost in %s. To keep those documents, add --lossless."
              .formatted(Figures.count(removals, "removal")));
    }
  }
}
