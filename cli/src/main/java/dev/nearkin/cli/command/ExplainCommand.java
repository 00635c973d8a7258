package dev.nearkin.cli.command;

import dev.nearkin.cli.output.DiffText;
import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.output.Listing;
import dev.nearkin.pipelines.concepts.query.ConceptScorer;
import dev.nearkin.pipelines.concepts.query.Posterior;
import dev.nearkin.pipelines.ledger.Label;
import dev.nearkin.pipelines.ledger.Labels;
import dev.nearkin.pipelines.query.DocumentName;
import dev.nearkin.pipelines.query.DocumentNames;
import dev.nearkin.pipelines.query.Explanation;
import dev.nearkin.pipelines.query.FactChange;
import dev.nearkin.pipelines.query.Member;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.transforms.internal.text.Fact;
import dev.nearkin.transforms.internal.text.Segment;
import dev.nearkin.transforms.internal.text.WordDiff;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Span;
import dev.nearkin.transforms.score.Comparison;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Compare any two documents: score, threshold, reason and a word diff.")
final class ExplainCommand extends WorkspaceCommand {
  private static final int MOST_FACTS = 10;
  private static final int MOST_SPANS = 4;

  @Parameters(index = "0", paramLabel = "A", description = "An id, its start, or ID@VERSION.")
  String nameA;

  @Parameters(index = "1", paramLabel = "B", description = "Another.")
  String nameB;

  @Option(names = "--full", description = "Show the whole texts, and every fact that differs.")
  boolean full;

  @Mixin FormatOption format;
  @Mixin SliceOptions options;

  @Override
  int execute() {
    Slice slice = options.of(workspace());
    List<DocumentName> named = DocumentNames.one(slice, List.of(nameA, nameB));
    Explanation explanation = Explanation.of(slice, named.get(0), named.get(1));
    Optional<Posterior> posterior =
        ConceptScorer.of(slice).score(explanation.a().document(), explanation.b().document());
    Optional<Label> label =
        Labels.of(slice.state()).between(explanation.a().row(), explanation.b().row());
    if (format.isTable()) {
      describe(explanation, grouping(slice, named, explanation.comparison()));
      label.ifPresent(given -> print("Label:      " + given.key() + ", which decides this pair."));
      posterior.ifPresent(found -> ConceptListings.reasons(found).forEach(this::print));
      printDifferences(explanation);
    } else {
      list(explanation, posterior, label);
    }
    return DONE;
  }

  private void describe(Explanation explanation, String grouping) {
    Comparison comparison = explanation.comparison();
    Level level = comparison.level();
    print("A:          " + origin(explanation.a().row()));
    print("B:          " + origin(explanation.b().row()));
    print("");
    print("Match:      " + (level == null ? "none" : level.key()));
    print("Reason:     " + comparison.reason());
    print("Score:      " + Figures.share(comparison.jaccard()));
    print("Threshold:  " + Figures.share(comparison.threshold()));
    if (explanation.aByB().tooShort()) {
      print("Coverage:   none, since a text is shorter than the run of tokens that it counts");
    } else {
      print("Coverage:   " + words(explanation.aByB(), "of A by B"));
      print("            " + words(explanation.bByA(), "of B by A"));
    }
    print("Groups:     " + grouping);
    explanation.extras().sentences("A", "B").forEach(each -> print("Extras:     " + each));
    if (comparison.conflict()) {
      print(
          level == null
              ? "Facts:      They differ."
              : "Conflict:   Their facts differ, so neither can stand in for the other.");
      List<FactChange> facts = explanation.facts().changes();
      int shown = full ? facts.size() : Math.min(MOST_FACTS, facts.size());
      facts.subList(0, shown).forEach(change -> print("              " + words(change)));
      if (shown < facts.size()) {
        print(
            "              and "
                + Figures.count(facts.size() - shown)
                + " more. To see them all, add --full.");
      }
      if (explanation.facts().moved() > 0) {
        print(
            "              and "
                + Figures.count(explanation.facts().moved(), "fact")
                + " in moved text");
      }
    }
  }

  private void printDifferences(Explanation explanation) {
    List<Segment> diff = diff(explanation);
    print("");
    if (diff.stream().anyMatch(segment -> segment.op() == Segment.Op.MOVED_IN)) {
      print(
          "Differences, as [-only in A-], {+only in B+}, [<moved from here<] and {>moved to here>}:");
    } else if (diff.stream().anyMatch(segment -> segment.op() != Segment.Op.SAME)) {
      print("Differences, as [-only in A-] and {+only in B+}:");
    } else {
      print("No word differs.");
      if (!full) {
        return;
      }
    }
    print("");
    out().println(text(diff));
  }

  private void list(Explanation explanation, Optional<Posterior> posterior, Optional<Label> label) {
    Comparison comparison = explanation.comparison();
    Level level = comparison.level();
    DocumentRow a = explanation.a().row();
    DocumentRow b = explanation.b().row();
    Listing listing =
        format.open(
            out(),
            "a",
            "a_version",
            "b",
            "b_version",
            "level",
            "score",
            "threshold",
            "shared",
            "total",
            "conflict",
            "reason",
            "facts",
            "diff",
            "label",
            "posterior",
            "contributions",
            "extras",
            "a_coverage",
            "a_spans",
            "b_coverage",
            "b_spans");
    listing.row(
        a.id(),
        a.version(),
        b.id(),
        b.version(),
        level == null ? null : level.key(),
        comparison.jaccard(),
        comparison.threshold(),
        comparison.shared(),
        comparison.total(),
        comparison.conflict(),
        comparison.reason(),
        explanation.facts().changes().stream().map(ExplainCommand::words).toList(),
        text(diff(explanation)),
        label.map(Label::key).orElse(null),
        posterior.map(Posterior::probability).orElse(null),
        posterior.stream()
            .flatMap(found -> found.contributions().stream())
            .map(term -> term.name() + "=" + term.logOdds())
            .toList(),
        explanation.extras().sentences("A", "B"),
        explanation.aByB().share(),
        PassagesCommand.words(explanation.aByB().spans()),
        explanation.bByA().share(),
        PassagesCommand.words(explanation.bByA().spans()));
    listing.finish();
  }

  private static List<Segment> diff(Explanation explanation) {
    return WordDiff.withMoves(explanation.a().document().text(), explanation.b().document().text());
  }

  private String text(List<Segment> diff) {
    return full ? DiffText.whole(diff) : DiffText.excerpts(diff);
  }

  /** Says why the groups may seem to disagree with the direct comparison. */
  private static String grouping(Slice slice, List<DocumentName> named, Comparison comparison) {
    long first = Math.min(named.get(0).ordinal(), named.get(1).ordinal());
    long last = Math.max(named.get(0).ordinal(), named.get(1).ordinal());
    try (Member.Cursor<?> members = Member.scan(slice, Level.NEAR)) {
      Member a = members.find(first);
      Member b = first == last ? a : members.find(last);
      if (a == null || b == null) {
        return "This generation does not have both yet.";
      }
      if (a.pivot() != b.pivot()) {
        return "They are in different near groups, " + a.group() + " and " + b.group() + ".";
      }
      return "Both are in the near group "
          + a.group()
          + (comparison.level() == null && first != last ? ", through other members." : ".");
    }
  }

  private static String origin(DocumentRow row) {
    return row.identity()
        + (row.domain().isEmpty() ? "" : " in the domain " + row.domain())
        + (row.source().equals(row.id()) ? "" : " (" + row.source() + ")")
        + (row.unreadable() == null ? "" : ", unreadable: " + row.unreadable());
  }

  private static String words(Explanation.Covered covered, String direction) {
    List<Span> spans = covered.spans();
    List<String> first =
        PassagesCommand.words(spans.subList(0, Math.min(MOST_SPANS, spans.size())));
    return Figures.share(covered.share())
        + " "
        + direction
        + (spans.stream().anyMatch(Span::altered) ? ", altered" : "")
        + (spans.isEmpty() ? "" : ": " + String.join(", ", first))
        + (spans.size() > MOST_SPANS ? " and more" : "");
  }

  private static String words(FactChange change) {
    return values(change.inA()) + " -> " + values(change.inB());
  }

  private static String values(List<Fact> facts) {
    return facts.isEmpty()
        ? "(nothing)"
        : facts.stream().map(Fact::value).collect(Collectors.joining(" "));
  }
}
