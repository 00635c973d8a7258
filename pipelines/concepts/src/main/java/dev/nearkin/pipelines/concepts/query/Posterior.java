package dev.nearkin.pipelines.concepts.query;

import dev.nearkin.pipelines.concepts.model.Feature;
import dev.nearkin.pipelines.concepts.model.Features;
import dev.nearkin.pipelines.concepts.model.NaiveBayes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How likely a pair is to share a concept, and why. */
public record Posterior(ConceptScorer.Model model, Features features) {
  /**
   * One term of the log-odds.
   *
   * @param name {@code prior}, {@code labels} or a feature's
   * @param value the prior or the feature's value; null for the labels, or a feature that is absent
   */
  public record Contribution(String name, @Nullable Double value, double logOdds) {}

  public double probability() {
    return NaiveBayes.probability(logOdds());
  }

  public double logOdds() {
    return model.bayes().logOdds(features);
  }

  /** What the probability must reach for a concept edge. */
  public double threshold() {
    return model.rules().posterior();
  }

  /** They add up to {@link #logOdds}. */
  public List<Contribution> contributions() {
    NaiveBayes bayes = model.bayes();
    List<Contribution> terms = new ArrayList<>();
    terms.add(new Contribution("prior", bayes.prior(), NaiveBayes.logOddsOf(bayes.prior())));
    terms.add(new Contribution("labels", null, bayes.shift()));
    for (Feature feature : bayes.features()) {
      double value = features.get(feature);
      terms.add(
          new Contribution(
              feature.key(),
              Double.isNaN(value) ? null : value,
              bayes.contribution(feature, features)));
    }
    return terms;
  }
}
