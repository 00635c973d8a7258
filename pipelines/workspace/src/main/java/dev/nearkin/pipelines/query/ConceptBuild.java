package dev.nearkin.pipelines.query;

import dev.nearkin.pipelines.ledger.LabelOrigin;
import dev.nearkin.pipelines.settings.ConceptSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.ConceptBuildRow;
import dev.nearkin.pipelines.table.ConceptModelRow;
import dev.nearkin.pipelines.table.ConceptPairRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** A generation's last concept build, and what has changed since. */
public record ConceptBuild(Slice slice, ConceptBuildRow row) {
  private record TextRun(long ordinal, boolean deleted, String domain, int textRun) {}

  private record Entry(long entry, String origin, String domain) {}

  /** Nothing before the first build, or while the level is switched off. */
  public static Optional<ConceptBuild> of(Slice slice) {
    return ConceptSettings.isEnabled(slice.state().manifest()) ? stored(slice) : Optional.empty();
  }

  /** The build whether or not the level is switched on. */
  public static Optional<ConceptBuild> stored(Slice slice) {
    return slice.scan(Table.CONCEPT_BUILDS, ConceptBuildRow.class).toList(row -> true).stream()
        .findAny()
        .map(row -> new ConceptBuild(slice, row));
  }

  /** How many of a slice's live documents are in no build with the content that they have now. */
  public static long backlog(Slice slice) {
    int built = of(slice).map(build -> build.row.run()).orElse(0);
    return slice
        .scan(Table.DOCUMENTS, TextRun.class)
        .count(each -> !each.deleted && each.textRun > built && slice.includes(each.domain));
  }

  /** One model for each of the slice's domains that has two documents to compare, by domain. */
  public List<ConceptModelRow> models() {
    return slice
        .scan(Table.CONCEPT_MODELS, ConceptModelRow.class)
        .toList(model -> slice.includes(model.domain()))
        .stream()
        .sorted(Comparator.comparing(ConceptModelRow::domain))
        .toList();
  }

  /** Whether no run has followed it. */
  public boolean hasEveryRun() {
    return row.run() == slice.state().manifest().run();
  }

  /** The domains in which a person has added or withdrawn a label since. */
  public Set<String> relabelled() {
    Set<String> domains = new HashSet<>();
    try (Rows<Entry> labels = slice.state().scan(Table.LABELS, 0, Entry.class)) {
      for (Entry label : labels.within(row.lastLabel() + 1, Long.MAX_VALUE)) {
        if (label.origin.equals(LabelOrigin.PERSON.key()) && slice.includes(label.domain)) {
          domains.add(label.domain);
        }
      }
    }
    return domains;
  }

  /** Whether no label or deciding setting has changed since. */
  public boolean hasLabelsAndSettings() {
    Settings inForce = Settings.of(slice.state().manifest(), slice.generation());
    return relabelled().isEmpty()
        && row.settings().containsAll(new ConceptSettings(inForce).deciding());
  }

  /** Accepts the ordinals of the documents that were deleted, replaced or added after it. */
  public LongPredicate outdated() {
    return slice.changedAfter(row.run());
  }

  /** The pairs that it compared, in the slice's domains and of documents that have not changed. */
  public void forEachPair(Consumer<ConceptPairRow> action) {
    LongPredicate outdated = outdated();
    try (Rows<ConceptPairRow> pairs = slice.scan(Table.CONCEPT_PAIRS, ConceptPairRow.class)) {
      for (ConceptPairRow pair : pairs) {
        if (slice.includes(pair.domain())
            && !outdated.test(pair.aOrdinal())
            && !outdated.test(pair.bOrdinal())) {
          action.accept(pair);
        }
      }
    }
  }
}
