package dev.nearkin.pipelines.concepts.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Fits a model's weights and shift to people's labels, by logistic regression with a Gaussian prior
 * around the model that the bootstrap pairs gave. People label the hard pairs, which are not a fair
 * sample of either class, so labels move only the boundary between the classes and not their means.
 */
final class Calibration {
  /** How many observations a label counts as, once there are enough labels. */
  private static final double LABEL_WEIGHT = 2;

  /**
   * How many labels the mean of each bootstrap class counts as, and at most how many observations.
   */
  private static final double MEAN_WEIGHT = 10;

  /**
   * A label pulls on a weight in proportion to that feature's evidence, up to this. So a wrong
   * label on a pair far from the boundary cannot switch a feature off.
   */
  private static final double MOST_PULL = 12;

  // The deviations of the prior, once there are enough labels.
  private static final double WEIGHT_DEVIATION = 0.25;
  private static final double LEAST_SHIFT_DEVIATION = 2;

  /**
   * Of the log-odds between the two classes' means. The further apart the bootstrap's classes are,
   * the less they say about where the boundary lies.
   */
  private static final double SHIFT_DEVIATION_SHARE = 0.2;

  private static final int FEATURES = Feature.ALL.size();
  private static final int SHIFT = FEATURES;
  private static final int SIZE = FEATURES + 1;
  private static final int MOST_STEPS = 100;
  private static final double SMALLEST_STEP = 1e-9;

  private final NaiveBayes base;
  private final List<Observation> observations = new ArrayList<>();
  private final double[] start = new double[SIZE];
  private final double[] precision = new double[SIZE];

  /** Weights that are held at 0: of features that do not count, or that would turn negative. */
  private final boolean[] dropped = new boolean[SIZE];

  /**
   * @param evidence what each weight, and the shift, is multiplied with
   * @param outcome 1 for a match, and else 0
   */
  private record Observation(double[] evidence, double outcome, double count) {}

  private Calibration(NaiveBayes base, List<MeasuredPair> labelled) {
    this.base = base;
    // Among a few labels, one that is wrong or unusual has none to outvote it.
    double trust = Math.min(1, (double) labelled.size() / Trainer.ENOUGH_LABELS);
    List<NaiveBayes.Distribution> distributions = base.distributions();
    for (int f = 0; f < FEATURES; f++) {
      start[f] = distributions.get(f).weight();
      dropped[f] = start[f] == 0;
      precision[f] = 1 / (trust * WEIGHT_DEVIATION * WEIGHT_DEVIATION);
    }
    double[] ofMatch = evidence(f -> distributions.get(f).matchMean());
    double[] ofOther = evidence(f -> distributions.get(f).otherMean());
    double gap = logOdds(start, ofMatch) - logOdds(start, ofOther);
    double shiftDeviation = Math.max(LEAST_SHIFT_DEVIATION, SHIFT_DEVIATION_SHARE * gap * trust);
    precision[SHIFT] = 1 / (trust * shiftDeviation * shiftDeviation);
    double count = LABEL_WEIGHT * trust;
    for (MeasuredPair pair : labelled) {
      double[] evidence = evidence(f -> pair.features().get(Feature.ALL.get(f)));
      double pull = Arrays.stream(evidence).map(Math::abs).max().orElseThrow();
      observe(evidence, pair.isLabelledTogether(), count * Math.min(1, MOST_PULL / pull));
    }
    // These keep the boundary between the clear cases, even if all labels are of one class.
    observe(ofMatch, true, MEAN_WEIGHT * Math.min(1, count));
    observe(ofOther, false, MEAN_WEIGHT * Math.min(1, count));
  }

  private double[] evidence(IntToDoubleFunction values) {
    double[] evidence = new double[SIZE];
    for (int f = 0; f < FEATURES; f++) {
      evidence[f] = dropped[f] ? 0 : base.evidence(Feature.ALL.get(f), values.applyAsDouble(f));
    }
    evidence[SHIFT] = 1;
    return evidence;
  }

  private void observe(double[] evidence, boolean match, double count) {
    observations.add(new Observation(evidence, match ? 1 : 0, count));
  }

  static NaiveBayes of(NaiveBayes base, List<MeasuredPair> labelled) {
    return labelled.isEmpty() ? base : new Calibration(base, labelled).fit();
  }

  private NaiveBayes fit() {
    double[] best = descend();
    while (dropLowestIfNegative(best)) {
      best = descend();
    }
    List<NaiveBayes.Distribution> distributions = new ArrayList<>();
    for (int f = 0; f < FEATURES; f++) {
      NaiveBayes.Distribution distribution = base.distributions().get(f);
      distributions.add(
          new NaiveBayes.Distribution(
              distribution.matchMean(),
              distribution.otherMean(),
              distribution.variance(),
              best[f]));
    }
    return new NaiveBayes(base.prior(), best[SHIFT], List.copyOf(distributions));
  }

  private boolean dropLowestIfNegative(double[] point) {
    int lowest = 0;
    for (int f = 1; f < FEATURES; f++) {
      lowest = point[f] < point[lowest] ? f : lowest;
    }
    dropped[lowest] |= point[lowest] < 0;
    return point[lowest] < 0;
  }

  /** Newton's method, which halves a step until it gains. The loss is convex. */
  private double[] descend() {
    double[] point = new double[SIZE];
    Arrays.setAll(point, k -> dropped[k] ? 0 : start[k]);
    for (int steps = 0; steps < MOST_STEPS; steps++) {
      double[] direction = direction(point);
      double loss = loss(point);
      double length = 1;
      while (loss(moved(point, direction, length)) >= loss - SMALLEST_STEP) {
        length /= 2;
        if (length < SMALLEST_STEP) {
          return point;
        }
      }
      point = moved(point, direction, length);
    }
    return point;
  }

  private double loss(double[] point) {
    double loss = 0;
    for (int k = 0; k < SIZE; k++) {
      loss += precision[k] * (point[k] - start[k]) * (point[k] - start[k]) / 2;
    }
    for (Observation each : observations) {
      double against = (1 - 2 * each.outcome) * logOdds(point, each.evidence);
      loss +=
          each.count
              * (Math.max(against, 0) + StrictMath.log1p(StrictMath.exp(-Math.abs(against))));
    }
    return loss;
  }

  private double[] direction(double[] point) {
    // The Hessian, with the negated gradient as its last column.
    double[][] system = new double[SIZE][SIZE + 1];
    for (int k = 0; k < SIZE; k++) {
      system[k][k] = precision[k];
      system[k][SIZE] = dropped[k] ? 0 : precision[k] * (start[k] - point[k]);
    }
    for (Observation each : observations) {
      double p = NaiveBayes.probability(logOdds(point, each.evidence));
      for (int k = 0; k < SIZE; k++) {
        double x = dropped[k] ? 0 : each.count * each.evidence[k];
        system[k][SIZE] += x * (each.outcome - p);
        for (int l = 0; l < SIZE; l++) {
          system[k][l] += dropped[l] ? 0 : x * p * (1 - p) * each.evidence[l];
        }
      }
    }
    return solve(system);
  }

  /** Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix. */
  private static double[] solve(double[][] system) {
    for (int k = 0; k < SIZE; k++) {
      for (int row = 0; row < SIZE; row++) {
        double factor = row == k ? 0 : system[row][k] / system[k][k];
        for (int column = 0; column <= SIZE; column++) {
          system[row][column] -= factor * system[k][column];
        }
      }
    }
    return IntStream.range(0, SIZE).mapToDouble(k -> system[k][SIZE] / system[k][k]).toArray();
  }

  private double logOdds(double[] point, double[] evidence) {
    double sum = NaiveBayes.logOddsOf(base.prior());
    for (int k = 0; k < SIZE; k++) {
      sum += point[k] * evidence[k];
    }
    return sum;
  }

  private static double[] moved(double[] point, double[] direction, double length) {
    return IntStream.range(0, SIZE).mapToDouble(k -> point[k] + length * direction[k]).toArray();
  }
}
