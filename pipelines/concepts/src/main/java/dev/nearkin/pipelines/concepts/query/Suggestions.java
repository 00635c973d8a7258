package dev.nearkin.pipelines.concepts.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nearkin.pipelines.concepts.model.ConceptRules;
import dev.nearkin.pipelines.concepts.model.NaiveBayes;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.ledger.Label;
import dev.nearkin.pipelines.ledger.Labels;
import dev.nearkin.pipelines.query.ConceptBuild;
import dev.nearkin.pipelines.query.Member;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.settings.ConceptSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.ConceptPairRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.transforms.model.Level;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Picks the pairs whose labels would teach a model most: those nearest to evenly spaced log-odds on
 * both sides of the threshold, where it is least sure. Where no pair is close, the pick fills the
 * widest gap between the earlier ones: the model may then be far from the true boundary.
 */
public final class Suggestions {
  /** In log-odds: twice the least deviation that the model expects of the shift by labels. */
  private static final double REACH = 4;

  /** In log-odds: how far a pair may be from the place that it is picked for. */
  private static final double CLOSE = 1;

  private static final double BIN_FINENESS = 20;

  // Without a model, Jaccard similarities from 0.2 to 1 stand for that range of log-odds.
  private static final double USUAL_BOUNDARY = 0.6;
  private static final double JACCARD_SCALE = 10;

  private final Slice slice;
  private final LongPredicate outdated;
  private final double threshold;
  private final Set<List<Long>> labelled = new HashSet<>();

  /** The labelled pairs that were already labelled unrelated at the last build. */
  private final Set<List<Long>> knownUnrelated = new HashSet<>();

  private record Scored(
      long bOrdinal,
      long aOrdinal,
      String domain,
      @Nullable String method,
      @Nullable Double logOdds,
      @Nullable Double jaccard,
      String a,
      String b) {
    List<Long> key() {
      return List.of(bOrdinal, aOrdinal);
    }
  }

  /**
   * @param margin by how much its log-odds exceed those of the threshold
   */
  private record Candidate(Scored pair, double margin) {
    /**
     * A stable random order. It hashes the ids, since ordinals depend on other domains' documents.
     */
    long randomKey() {
      return HashCommon.murmurHash3(
          HashCommon.murmurHash3((long) pair.b.hashCode()) + pair.a.hashCode());
    }
  }

  private Suggestions(ConceptBuild build) {
    slice = build.slice();
    outdated = build.outdated();
    double posterior =
        ConceptRules.of(new ConceptSettings(Settings.inForce(slice.state().manifest())))
            .posterior();
    threshold = NaiveBayes.logOddsOf(Math.min(posterior, 0.9999));
    for (Labels.InForce label : Labels.of(slice.state()).inForce(slice.state())) {
      List<Long> key = List.of(label.b().ordinal(), label.a().ordinal());
      labelled.add(key);
      if (label.label() == Label.UNRELATED && label.row().entry() <= build.row().lastLabel()) {
        knownUnrelated.add(key);
      }
    }
  }

  /** Up to {@code count} pairs without a label, the most doubtful first. */
  public static List<ConceptPairRow> of(Slice slice, int count) {
    ConceptBuild build =
        ConceptBuild.of(slice)
            .orElseThrow(
                () ->
                    new UsageException(
                        "There are no scored pairs to suggest yet.",
                        "First run: nearkin concepts build"));
    Suggestions suggestions = new Suggestions(build);
    return TopPairs.fetch(slice, suggestions.choose(suggestions.candidates(count), count));
  }

  /** A bounded, arbitrary choice from each narrow range of scores. */
  private List<Candidate> candidates(int count) {
    Map<Long, PriorityQueue<Candidate>> bins = new TreeMap<>();
    forEachOpen(
        pair -> {
          double margin = margin(pair);
          // The root makes the ranges narrowest near the threshold.
          double place = Math.copySign(Math.sqrt(Math.abs(margin)), margin);
          PriorityQueue<Candidate> bin =
              bins.computeIfAbsent(
                  Math.round(place * BIN_FINENESS),
                  unused -> new PriorityQueue<>(Comparator.comparingLong(Candidate::randomKey)));
          bin.add(new Candidate(pair, margin));
          if (bin.size() > count) {
            bin.remove();
          }
        });
    return bins.values().stream()
        .flatMap(Collection::stream)
        .sorted(Comparator.comparingLong(Candidate::randomKey))
        .toList();
  }

  private List<List<Long>> choose(List<Candidate> candidates, int count) {
    Map<Long, Long> groups = nearGroups(candidates);
    Function<List<Long>, Set<Long>> groupsOf =
        key -> new HashSet<>(key.stream().map(each -> groups.getOrDefault(each, each)).toList());
    // Another pair from the same two near groups would only repeat a question, unless it still
    // joins groups that a person has called unrelated.
    Set<Set<Long>> answered = labelled.stream().map(groupsOf).collect(Collectors.toSet());
    Set<Set<Long>> disputed = knownUnrelated.stream().map(groupsOf).collect(Collectors.toSet());
    labelled.stream()
        .filter(key -> !knownUnrelated.contains(key))
        .map(groupsOf)
        .forEach(disputed::remove);
    Map<Set<Long>, Candidate> open = new LinkedHashMap<>();
    for (Candidate each : candidates) {
      Set<Long> ends = groupsOf.apply(each.pair.key());
      if (!answered.contains(ends) || (each.pair.method != null && disputed.contains(ends))) {
        open.putIfAbsent(ends, each);
      }
    }
    open.keySet().removeIf(ends -> ends.size() < 2);
    int wanted = Math.min(count, open.size());
    Set<Long> asked = new HashSet<>();
    TreeSet<Double> margins = new TreeSet<>();
    List<List<Long>> chosen = new ArrayList<>();
    for (int i = 0; i < wanted; i++) {
      double target = (i % 2 == 0 ? REACH : -REACH) * (i / 2 * 2 + 1) / wanted;
      Map.Entry<Set<Long>, Candidate> pick =
          lowest(open, asked, margin -> Math.abs(margin - target));
      if (i > 0 && Math.abs(pick.getValue().margin - target) > CLOSE) {
        pick = lowest(open, asked, margin -> -distance(margin, margins));
      }
      asked.addAll(pick.getKey());
      margins.add(pick.getValue().margin);
      chosen.add(pick.getValue().pair.key());
      open.remove(pick.getKey());
    }
    return chosen;
  }

  /**
   * The pair whose margin costs least. A near group is asked about twice only if no other is left.
   */
  private static Map.Entry<Set<Long>, Candidate> lowest(
      Map<Set<Long>, Candidate> open, Set<Long> asked, DoubleUnaryOperator cost) {
    return Collections.min(
        open.entrySet(),
        Comparator.comparing(
                (Map.Entry<Set<Long>, Candidate> each) ->
                    !Collections.disjoint(asked, each.getKey()))
            .thenComparingDouble(each -> cost.applyAsDouble(each.getValue().margin)));
  }

  private static double distance(double margin, NavigableSet<Double> others) {
    return Math.min(
        margin - requireNonNullElse(others.floor(margin), Double.NEGATIVE_INFINITY),
        requireNonNullElse(others.ceiling(margin), Double.POSITIVE_INFINITY) - margin);
  }

  private Map<Long, Long> nearGroups(List<Candidate> candidates) {
    TreeSet<Long> ordinals = new TreeSet<>();
    candidates.forEach(each -> ordinals.addAll(each.pair.key()));
    labelled.forEach(ordinals::addAll);
    Map<Long, Long> groups = new HashMap<>();
    try (Member.Cursor<?> members = Member.scan(slice, Level.NEAR)) {
      for (long ordinal : ordinals) {
        Member member = members.find(ordinal);
        groups.put(ordinal, member == null ? ordinal : member.pivot());
      }
    }
    return groups;
  }

  private double margin(Scored pair) {
    return pair.logOdds == null
        ? JACCARD_SCALE * (requireNonNull(pair.jaccard) - USUAL_BOUNDARY)
        : pair.logOdds - threshold;
  }

  private void forEachOpen(Consumer<Scored> action) {
    try (Rows<Scored> pairs = slice.scan(Table.CONCEPT_PAIRS, Scored.class)) {
      for (Scored pair : pairs) {
        if (pair.jaccard != null
            && slice.includes(pair.domain)
            && !outdated.test(pair.aOrdinal)
            && !outdated.test(pair.bOrdinal)
            && !labelled.contains(pair.key())) {
          action.accept(pair);
        }
      }
    }
  }
}
