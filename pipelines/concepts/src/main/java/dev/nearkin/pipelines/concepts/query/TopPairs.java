package dev.nearkin.pipelines.concepts.query;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.query.ConceptBuild;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.ConceptPairRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The pairs that a concept build ranks highest. */
public final class TopPairs {
  private TopPairs() {}

  /** The pairs of highest log-odds, and after those, of highest score. Jaccard breaks ties. */
  public static List<ConceptPairRow> topPairs(ConceptBuild build, int count) {
    Comparator<Rank> worstFirst =
        Comparator.comparing(Rank::logOdds, Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparingDouble(
                rank -> rank.logOdds == null && rank.score != null ? rank.score : 0)
            .thenComparing(Rank::jaccard, Comparator.nullsFirst(Comparator.naturalOrder()))
            .thenComparingLong(rank -> -rank.bOrdinal)
            .thenComparingLong(rank -> -rank.aOrdinal);
    PriorityQueue<Rank> best = new PriorityQueue<>(worstFirst);
    Slice slice = build.slice();
    LongPredicate outdated = build.outdated();
    try (Rows<Rank> pairs = slice.scan(Table.CONCEPT_PAIRS, Rank.class)) {
      for (Rank pair : pairs) {
        if (slice.includes(pair.domain)
            && !outdated.test(pair.aOrdinal)
            && !outdated.test(pair.bOrdinal)) {
          best.add(pair);
          if (best.size() > count) {
            best.remove();
          }
        }
      }
    }
    return fetch(
        slice,
        best.stream()
            .sorted(worstFirst.reversed())
            .map(rank -> List.of(rank.bOrdinal, rank.aOrdinal))
            .toList());
  }

  /** The whole rows of a few pairs, each given as its later and its earlier ordinal. */
  static List<ConceptPairRow> fetch(Slice slice, List<List<Long>> keys) {
    Map<List<Long>, ConceptPairRow> found = new HashMap<>();
    try (Rows<ConceptPairRow> rows = slice.scan(Table.CONCEPT_PAIRS, ConceptPairRow.class)) {
      for (long later : new TreeSet<>(keys.stream().map(key -> key.get(0)).toList())) {
        for (ConceptPairRow row : rows.within(later, later)) {
          found.put(List.of(later, row.aOrdinal()), row);
        }
      }
    }
    return keys.stream().map(key -> requireNonNull(found.get(key))).toList();
  }

  private record Rank(
      long bOrdinal,
      long aOrdinal,
      String domain,
      @Nullable Double score,
      @Nullable Double logOdds,
      @Nullable Double jaccard) {}
}
