package dev.nearkin.cli.command;

import static java.util.Objects.requireNonNull;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.cli.output.Figures;
import dev.nearkin.pipelines.concepts.query.ConceptGroups;
import dev.nearkin.pipelines.concepts.query.Posterior;
import dev.nearkin.pipelines.query.Group;
import dev.nearkin.pipelines.query.GroupSummary;
import dev.nearkin.pipelines.query.Slice;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What {@code groups} and {@code explain} show at the concept level. */
final class ConceptListings {
  private static final int LINKS_IN_A_HEADING = 5;

  private ConceptListings() {}

  /** Adds the columns that describe these groups. */
  static void describe(Slice slice, List<GroupSummary> groups, Columns<GroupSummary> columns) {
    Map<String, ConceptGroups.Description> described = ConceptGroups.describe(slice, groups);
    columns
        .add("label", group -> requireNonNull(described.get(group.id())).label())
        .add("confidence", group -> requireNonNull(described.get(group.id())).confidence())
        .add("method", group -> requireNonNull(described.get(group.id())).method());
  }

  static void links(List<ConceptGroups.Link> links, FormatOption format, PrintWriter out) {
    new Columns<ConceptGroups.Link>()
        .add("domain", link -> link.pair().domain())
        .add("group", ConceptGroups.Link::group)
        .add("a", link -> link.pair().a())
        .add("a_version", link -> link.pair().aVersion())
        .add("b", link -> link.pair().b())
        .add("b_version", link -> link.pair().bVersion())
        .add("posterior", link -> link.pair().posterior())
        .add("jaccard", link -> link.pair().jaccard())
        .add("bridge", link -> link.pair().bridge())
        .print(format.format, out, links::forEach);
  }

  static List<String> heading(Slice slice, Group group) {
    GroupSummary summary = group.summary();
    ConceptGroups.Description description =
        requireNonNull(ConceptGroups.describe(slice, List.of(summary)).get(summary.id()));
    List<ConceptGroups.Link> links = ConceptGroups.links(slice, group);
    String closest =
        links.stream()
            .limit(LINKS_IN_A_HEADING)
            .map(ConceptGroups.Link::group)
            .collect(Collectors.joining(", "));
    String more = links.size() > LINKS_IN_A_HEADING ? " and more: add --links" : "";
    return List.of(
        "Label:           " + description.label(),
        "Representative:  " + summary.pivot(),
        "Confidence:      " + Figures.share(description.confidence()),
        "Method:          " + description.method(),
        "Links:           " + (links.isEmpty() ? "none" : closest + more));
  }

  static List<String> reasons(Posterior posterior) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Posterior:  %s by model %s, which needs %s for a concept match. Added to its log-odds:"
            .formatted(
                Figures.share(posterior.probability()),
                posterior.model().number(),
                Figures.share(posterior.threshold())));
    for (Posterior.Contribution term : posterior.contributions()) {
      Double value = term.value();
      lines.add(
          String.format(
              Locale.ROOT,
              "              %-11s %6s %+8.2f",
              term.name(),
              value == null ? "" : Figures.share(value),
              term.logOdds() + 0.0));
    }
    return lines;
  }
}
