package dev.nearkin.pipelines.concepts.model;

import dev.nearkin.pipelines.table.Confusion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Trains one domain's model. It keeps people's labels and a bounded choice of the clear pairs,
 * which does not depend on the order in which they arrive.
 */
public final class Trainer {
  /** The fewest examples of each class that a model is trained on. */
  public static final int FEWEST_EXAMPLES = 5;

  /** With fewer labels than this, each counts for less, and they are too few to evaluate on. */
  public static final int ENOUGH_LABELS = 20;

  private static final int MOST_MATCHES = 500;
  private static final int OTHERS_FOR_A_MATCH = 2;
  private static final double CLEAR_MATCH = 0.9;

  /** Below it, the tokens that differ outnumber those that are shared. */
  private static final double CLEAR_OTHER = 0.5;

  private static final int FOLDS = 10;

  private static final Comparator<MeasuredPair> ARBITRARY =
      Comparator.comparingLong(MeasuredPair::texts)
          .thenComparingLong(MeasuredPair::ordinalB)
          .thenComparingLong(MeasuredPair::ordinalA);

  /** The non-matches that look most like matches say most about where the boundary is. */
  private static final Comparator<MeasuredPair> HARDEST_LAST =
      Comparator.<MeasuredPair>comparingDouble(pair -> pair.features().jaccard())
          .thenComparing(ARBITRARY);

  private final ConceptRules rules;
  private final PriorityQueue<MeasuredPair> matches = new PriorityQueue<>(ARBITRARY);
  private final PriorityQueue<MeasuredPair> others = new PriorityQueue<>(HARDEST_LAST);
  private final List<MeasuredPair> labelled = new ArrayList<>();

  /** The bootstrap pairs and the labelled ones, by class. */
  private record Classes(List<Features> matches, List<Features> others) {
    boolean areEnough() {
      return Math.min(matches.size(), others.size()) >= FEWEST_EXAMPLES;
    }
  }

  public Trainer(ConceptRules rules) {
    this.rules = rules;
  }

  /** Whether {@link #add} has any use for a pair. */
  public static boolean learnsFrom(MeasuredPair pair) {
    return pair.reasons().isLabelled() || isClearMatch(pair) || isClearOther(pair);
  }

  public void add(MeasuredPair pair) {
    if (pair.reasons().isLabelled()) {
      labelled.add(pair);
    } else if (isClearMatch(pair)) {
      keep(pair, matches, MOST_MATCHES);
    } else if (isClearOther(pair)) {
      keep(pair, others, OTHERS_FOR_A_MATCH * MOST_MATCHES);
    }
  }

  public DomainModel train(Idf idf) {
    long began = System.nanoTime();
    labelled.sort(ARBITRARY);
    List<MeasuredPair> labels =
        labelled.stream().filter(pair -> pair.features().hasWords()).toList();
    Classes classes = classes(labels);
    NaiveBayes bayes = fit(labels);
    int together = (int) labels.stream().filter(MeasuredPair::isLabelledTogether).count();
    int apart = labels.size() - together;
    return new DomainModel(
        idf,
        bayes,
        new DomainModel.Examples(
            classes.matches.size() - together, classes.others.size() - apart, together, apart),
        apart(labelled),
        bayes == null ? Confusion.NONE : consistency(bayes, classes),
        crossValidate(labels),
        (System.nanoTime() - began) / 1_000_000);
  }

  private @Nullable NaiveBayes fit(List<MeasuredPair> labels) {
    // Labelled pairs are not typical of their class, so they only make up for too few others.
    Classes bootstrap = classes(List.of());
    Classes classes = bootstrap.areEnough() ? bootstrap : classes(labels);
    return classes.areEnough() && rules.uses(ConceptMethod.BAYES)
        ? Calibration.of(NaiveBayes.fit(classes.matches, classes.others), labels)
        : null;
  }

  private Classes classes(List<MeasuredPair> labels) {
    int matchCount =
        Math.min(matches.size(), Math.max(FEWEST_EXAMPLES, others.size() / OTHERS_FOR_A_MATCH));
    int otherCount = OTHERS_FOR_A_MATCH * Math.max(FEWEST_EXAMPLES, matchCount);
    Classes classes =
        new Classes(last(matches, ARBITRARY, matchCount), last(others, HARDEST_LAST, otherCount));
    labels.forEach(
        pair ->
            (pair.isLabelledTogether() ? classes.matches : classes.others).add(pair.features()));
    return classes;
  }

  private Confusion consistency(NaiveBayes bayes, Classes classes) {
    Confusion answers = Confusion.NONE;
    for (boolean match : List.of(true, false)) {
      for (Features example : match ? classes.matches : classes.others) {
        double posterior = NaiveBayes.probability(bayes.logOdds(example));
        answers = answers.plus(match, posterior >= rules.posterior());
      }
    }
    return answers;
  }

  /** Copies of a pair share a fold, so that none is tested on a model trained on another. */
  private Confusion crossValidate(List<MeasuredPair> labels) {
    int[] folds = new int[labels.size()];
    for (int i = 1; i < folds.length; i++) {
      boolean sameTexts = labels.get(i).texts() == labels.get(i - 1).texts();
      folds[i] = sameTexts ? folds[i - 1] : (folds[i - 1] + 1) % FOLDS;
    }
    Confusion answers = Confusion.NONE;
    for (int fold = 0; fold < Math.min(FOLDS, folds.length); fold++) {
      List<MeasuredPair> seen = new ArrayList<>();
      List<MeasuredPair> unseen = new ArrayList<>();
      for (int i = 0; i < folds.length; i++) {
        (folds[i] == fold ? unseen : seen).add(labels.get(i));
      }
      PairDecider decider = new PairDecider(rules, fit(seen), apart(seen));
      for (MeasuredPair pair : unseen) {
        answers = answers.plus(pair.isLabelledTogether(), decider.wouldGroup(pair));
      }
    }
    return answers;
  }

  private static List<Long> apart(List<MeasuredPair> labels) {
    return labels.stream()
        .filter(pair -> !pair.isLabelledTogether())
        .map(MeasuredPair::texts)
        .toList();
  }

  private static boolean isClearMatch(MeasuredPair pair) {
    return pair.features().hasWords()
        && (pair.matchAtNear() || pair.features().jaccard() >= CLEAR_MATCH);
  }

  private static boolean isClearOther(MeasuredPair pair) {
    return pair.features().hasWords()
        && pair.features().jaccard() < CLEAR_OTHER
        && !pair.reasons().has(PairReason.EMBEDDING);
  }

  private static void keep(MeasuredPair pair, PriorityQueue<MeasuredPair> kept, int most) {
    kept.add(pair);
    if (kept.size() > most) {
      kept.remove();
    }
  }

  private static List<Features> last(
      Collection<MeasuredPair> pairs, Comparator<MeasuredPair> order, int count) {
    return pairs.stream()
        .sorted(order.reversed())
        .limit(count)
        .map(MeasuredPair::features)
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
