package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.output.ListingFormat;
import dev.nearkin.pipelines.concepts.job.ConceptCounts;
import dev.nearkin.pipelines.concepts.job.ConceptJob;
import dev.nearkin.pipelines.concepts.model.ConceptMethod;
import dev.nearkin.pipelines.concepts.model.ConceptRules;
import dev.nearkin.pipelines.concepts.model.Trainer;
import dev.nearkin.pipelines.concepts.query.TopPairs;
import dev.nearkin.pipelines.jobs.FollowUp;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.query.ConceptBuild;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.settings.ConceptSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.ConceptBuildRow;
import dev.nearkin.pipelines.table.ConceptModelRow;
import dev.nearkin.pipelines.table.ConceptPairRow;
import dev.nearkin.pipelines.table.Confusion;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.transforms.model.DocumentId;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Runs a concept build, and tells a person what came of it. */
final class ConceptSummary {
  private static final int TOP_PAIRS = 20;
  private static final int MOST_DOMAINS = 10;

  private final PipelineCommand command;
  private final ConceptBuild build;
  private final List<ConceptModelRow> models;
  private final ConceptRules rules;

  private ConceptSummary(PipelineCommand command, Outcome outcome) {
    this.command = command;
    build = ConceptBuild.of(new Slice(outcome.state(), outcome.generation(), null)).orElseThrow();
    models = build.models();
    rules = ConceptRules.of(new ConceptSettings(Settings.inForce(outcome.state().manifest())));
  }

  /** Builds, unless the groups are current, and prints the counts. */
  static ConceptSummary ofBuild(
      PipelineCommand command, Map<String, String> requested, boolean retrain) {
    return of(command, job -> job.build(requested, retrain, WorkspaceCommand.user()));
  }

  /** Builds after a change of the documents or generations, if the settings ask for that. */
  static void follow(PipelineCommand command, Outcome change) {
    List<Integer> generations = ConceptJob.dueAfter(change);
    for (int generation : generations) {
      command.print("");
      if (generations.size() > 1) {
        command.print("Concepts of generation " + generation);
      }
      FollowUp.attempt(
          () -> of(command, job -> job.update(generation, WorkspaceCommand.user())).printModels(),
          "the concept groups are out of date",
          "Once that is mended: " + command.suggest("concepts build"),
          command::note);
    }
  }

  private static ConceptSummary of(PipelineCommand command, Function<ConceptJob, Outcome> work) {
    long start = System.nanoTime();
    Outcome outcome = work.apply(new ConceptJob(command.workspace(), command.engine()));
    ConceptSummary summary = new ConceptSummary(command, outcome);
    if (outcome.changed()) {
      summary.printWork(outcome.counts(), Duration.ofNanos(System.nanoTime() - start));
    } else {
      command.print(
          "The model and the concept groups are current: no document, label or setting has changed.");
      command.print("To train anyway: " + command.suggest("concepts build --retrain"));
    }
    summary.printGroups(outcome);
    outcome.warnings().forEach(warning -> command.note("Warning: " + warning));
    return summary;
  }

  void printModels() {
    if (models.isEmpty()) {
      command.print("");
      command.print("There are too few documents to train on, so only the fixed rules were used.");
    }
    for (ConceptModelRow model : models.stream().limit(MOST_DOMAINS).toList()) {
      command.print("");
      Double prior = model.prior();
      if (!rules.uses(ConceptMethod.BAYES)) {
        command.print("The model is switched off, so only the fixed rules were used.");
        return;
      } else if (prior == null) {
        command.print(
            "Too few examples%s to train on (%s of each class are needed), so only the fixed rules were used."
                .formatted(inDomain(model), Trainer.FEWEST_EXAMPLES));
      } else {
        command.print(
            "Model %s%s: trained after run %s, with IDF snapshot %s (%s). Prior: %s"
                .formatted(
                    model.model(),
                    inDomain(model),
                    model.run(),
                    model.idfSnapshot(),
                    Figures.count(model.idfDocuments(), "document"),
                    Figures.share(prior)));
      }
      command.print(
          "  bootstrap labels: " + classes(model.bootstrapMatches(), model.bootstrapOthers()));
      command.print(
          "  people's labels:  " + classes(model.labelledMatches(), model.labelledOthers()));
      int labels = model.labelledMatches() + model.labelledOthers();
      if (labels > 0 && labels < Trainer.ENOUGH_LABELS) {
        command.print(
            "  Fewer than %s labels move the model only a little, and are too few to evaluate it."
                .formatted(Trainer.ENOUGH_LABELS));
      }
    }
    if (models.size() > MOST_DOMAINS) {
      command.print("And " + Figures.count(models.size() - MOST_DOMAINS, "more domain") + ".");
    }
  }

  void printTopPairs() {
    List<ConceptPairRow> pairs = TopPairs.topPairs(build, TOP_PAIRS);
    if (pairs.isEmpty()) {
      return;
    }
    command.print("");
    command.print("The top pairs that near did not group:");
    new Columns<ConceptPairRow>()
        .add("domain", ConceptPairRow::domain)
        .add("a", pair -> new DocumentId("", pair.a(), pair.aVersion()).toString())
        .add("b", pair -> new DocumentId("", pair.b(), pair.bVersion()).toString())
        .add("posterior", ConceptPairRow::posterior)
        .add("log_odds", ConceptPairRow::logOdds)
        .add("jaccard", ConceptPairRow::jaccard)
        .add("cosine", ConceptPairRow::cosine)
        .add("method", ConceptPairRow::method)
        .print(ListingFormat.TABLE, command.out(), pairs::forEach);
  }

  void printEvaluation() {
    for (ConceptModelRow model : models) {
      Confusion training = model.onTrainingData();
      command.print("");
      command.print("Evaluation" + inDomain(model));
      command.print(
          training.total() == 0
              ? "  There is no model to hold against its training data."
              : "  Consistency on the training data: %s of %s. It says nothing about other pairs."
                  .formatted(
                      share(training.agreement()), Figures.count(training.total(), "example")));
      command.print("  " + onLabels(model.onHeldOutLabels()));
    }
  }

  private static String onLabels(Confusion heldOut) {
    if (heldOut.total() < Trainer.ENOUGH_LABELS) {
      return "Too few labels by people to measure precision and recall on: %s of the %s needed."
          .formatted(heldOut.total(), Trainer.ENOUGH_LABELS);
    }
    String on = "On " + Figures.count(heldOut.total(), "label") + " by people, cross-validated: ";
    int matches = heldOut.truePositives() + heldOut.falseNegatives();
    if (matches == 0 || matches == heldOut.total()) {
      return on
          + "agreement %s. Precision and recall need labels on %s pairs too."
              .formatted(share(heldOut.agreement()), matches == 0 ? "matching" : "unrelated");
    }
    return on
        + "precision %s, recall %s, F1 %s"
            .formatted(share(heldOut.precision()), share(heldOut.recall()), share(heldOut.f1()));
  }

  private void printWork(Counts counts, Duration time) {
    ConceptBuildRow row = build.row();
    command.print(
        "Compared %s among %s in %s (training: %s ms)"
            .formatted(
                Figures.count(row.pairs(), "pair"),
                Figures.count(row.documents(), "document"),
                Figures.duration(time),
                Figures.count(counts.get(ConceptCounts.TRAINING_MILLIS))));
    if (rules.uses(ConceptMethod.EMBEDDING)) {
      command.print(
          "Computed %s in %s of the workers' time"
              .formatted(
                  Figures.count(counts.get(ConceptCounts.EMBEDDED), "new embedding"),
                  Figures.duration(Duration.ofMillis(counts.get(ConceptCounts.EMBEDDING_MILLIS)))));
    }
    long crowded = counts.get(ConceptCounts.CROWDED);
    if (crowded > 0) {
      command.print(
          "For %s a method found more near groups than are compared, and the most alike were taken."
              .formatted(Figures.count(crowded, "document")));
    }
  }

  private void printGroups(Outcome outcome) {
    ConceptBuildRow row = build.row();
    Counts counts = outcome.counts();
    command.print(
        "Concept groups of 2+: %s, with %s of %s (%s created, %s updated, %s deleted)"
            .formatted(
                Figures.count(row.groups()),
                Figures.count(row.members()),
                Figures.count(row.documents(), "document"),
                Figures.count(counts.get(ConceptCounts.CREATED)),
                Figures.count(counts.get(ConceptCounts.UPDATED)),
                Figures.count(counts.get(ConceptCounts.DELETED))));
    if (row.bridges() > 0) {
      command.print(
          "Earlier groups were kept apart at %s. To merge them: %s"
              .formatted(
                  Figures.count(row.bridges(), "bridge"),
                  command.suggest("concepts build --retrain")));
    }
  }

  private static String classes(int matches, int others) {
    return Figures.count(matches) + " matching, " + Figures.count(others) + " not matching";
  }

  private static String inDomain(ConceptModelRow model) {
    return model.domain().isEmpty() ? "" : " in the domain \"" + model.domain() + "\"";
  }

  private static String share(double value) {
    return Double.isNaN(value) ? "undefined" : Figures.share(value);
  }
}
