package dev.nearkin.pipelines.concepts.model;

import dev.nearkin.transforms.internal.codec.ByteWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gaussian Naive Bayes with a weight on each feature (Zaidi and others, 2013). The weights keep
 * features that say much the same from being counted several times.
 *
 * <p>The classes share each feature's variance, since the bootstrap's matches are far more alike in
 * their words than matches in general. {@link Feature#NUMBERS} is the exception. A copy keeps its
 * numbers however it is reworded, while unrelated texts share any part of theirs, so its matches
 * get the least deviation. That tells copies from reports on one template.
 *
 * @param prior the share of matches among its examples
 * @param shift what people's labels add to the log-odds of every pair
 * @param distributions one for each {@link Feature}, or only for those of the first kind of model
 */
public record NaiveBayes(double prior, double shift, List<Distribution> distributions) {
  /** Keeps a feature from deciding alone when its examples happen to be very alike. */
  private static final double LEAST_DEVIATION = 0.1;

  private static final double FIRST_WEIGHT = 0.5;

  /**
   * How one feature is spread among matches and among other pairs.
   *
   * @param variance of both classes, or of the other pairs if the matches are narrow
   */
  public record Distribution(double matchMean, double otherMean, double variance, double weight) {
    private double withOneVariance(double value) {
      return (matchMean - otherMean) / variance * (value - (matchMean + otherMean) / 2);
    }

    private double withNarrowMatches(double value) {
      // Above the matches' mean their density falls again, and more alike must never count less.
      double capped = Math.min(value, matchMean);
      return logDensity(capped - matchMean, LEAST_DEVIATION * LEAST_DEVIATION)
          - logDensity(capped - otherMean, variance);
    }

    private static double logDensity(double distance, double variance) {
      return -(distance * distance / variance + StrictMath.log(variance)) / 2;
    }
  }

  private record Moments(double mean, double variance) {
    static Moments of(List<Features> examples, Feature feature) {
      double[] values =
          examples.stream()
              .mapToDouble(each -> each.get(feature))
              .filter(value -> !Double.isNaN(value))
              .toArray();
      double mean = Arrays.stream(values).average().orElse(Double.NaN);
      return new Moments(
          mean, Arrays.stream(values).map(x -> (x - mean) * (x - mean)).average().orElse(0));
    }
  }

  /** Fits both classes, with equal weights on the features that count. Neither may be empty. */
  public static NaiveBayes fit(List<Features> matches, List<Features> others) {
    List<Distribution> distributions = new ArrayList<>();
    for (Feature feature : Feature.ALL) {
      Moments match = Moments.of(matches, feature);
      Moments other = Moments.of(others, feature);
      double spread =
          feature == Feature.NUMBERS ? other.variance : (match.variance + other.variance) / 2;
      double variance = spread + LEAST_DEVIATION * LEAST_DEVIATION;
      boolean seen = !Double.isNaN(match.mean + other.mean);
      double weight = Feature.WEIGHED.contains(feature) ? FIRST_WEIGHT : 0;
      distributions.add(
          new Distribution(seen ? match.mean : 0, seen ? other.mean : 0, variance, weight));
    }
    double prior = (double) matches.size() / (matches.size() + others.size());
    return new NaiveBayes(prior, 0, List.copyOf(distributions));
  }

  public static double probability(double logOdds) {
    return 1 / (1 + StrictMath.exp(-logOdds));
  }

  public static double logOddsOf(double probability) {
    return StrictMath.log(probability / (1 - probability));
  }

  /** Whether the first release trained it. Such a model is used until the next build. */
  public boolean isOfFirstKind() {
    return distributions.size() == Feature.OF_FIRST_KIND.size();
  }

  /** The features that it weighs. */
  public List<Feature> features() {
    return isOfFirstKind() ? Feature.OF_FIRST_KIND : Feature.WEIGHED;
  }

  /** Whether a pair has enough to go by: numbers alone are not. */
  public boolean canScore(Features pair) {
    return isOfFirstKind() ? pair.isMeasured() : pair.hasWords();
  }

  /** What a feature adds to a pair's log-odds. */
  public double contribution(Feature feature, Features pair) {
    return distributions.get(feature.ordinal()).weight * evidence(feature, pair.get(feature));
  }

  /** The logarithm of the ratio of the two likelihoods, before the weight. */
  double evidence(Feature feature, double value) {
    Distribution distribution = distributions.get(feature.ordinal());
    if (Double.isNaN(value) || distribution.matchMean <= distribution.otherMean) {
      return 0;
    }
    return feature == Feature.NUMBERS && !isOfFirstKind()
        ? distribution.withNarrowMatches(value)
        : distribution.withOneVariance(value);
  }

  public double logOdds(Features pair) {
    double sum = logOddsOf(prior) + shift;
    for (Feature feature : features()) {
      sum += contribution(feature, pair);
    }
    return sum;
  }

  void write(ByteWriter out) {
    out.writeDouble(prior).writeDouble(shift);
    for (Distribution distribution : distributions) {
      out.writeDouble(distribution.matchMean).writeDouble(distribution.otherMean);
      out.writeDouble(distribution.variance).writeDouble(distribution.weight);
    }
  }
}
