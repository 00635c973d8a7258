package dev.nearkin.pipelines.concepts.model;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides the pairs of one domain. */
public final class PairDecider {
  private final ConceptRules rules;
  private final @Nullable NaiveBayes bayes;
  private final LongOpenHashSet apart;

  /**
   * @param apart as in {@link DomainModel}
   */
  public PairDecider(ConceptRules rules, @Nullable NaiveBayes bayes, List<Long> apart) {
    this.rules = rules;
    this.bayes = bayes;
    this.apart = new LongOpenHashSet(apart);
  }

  public DecidedPair decide(MeasuredPair pair) {
    PairReasons reasons = pair.reasons();
    double logOdds = logOdds(pair.features());
    ConceptMatch match = null;
    if (reasons.has(PairReason.LABELLED_TOGETHER)) {
      match = new ConceptMatch(ConceptMethod.LABEL, 1, 1);
    } else if (!reasons.isLabelled() && !pair.near() && !apart.contains(pair.texts())) {
      match = reasons.known() == null ? byRule(pair, logOdds) : reasons.known();
    }
    return new DecidedPair(pair, logOdds, match);
  }

  /** Whether a pair would be grouped if it had no label. */
  boolean wouldGroup(MeasuredPair pair) {
    return pair.matchAtNear() || byRule(pair, logOdds(pair.features())) != null;
  }

  private double logOdds(Features features) {
    return bayes == null || !bayes.canScore(features) ? Double.NaN : bayes.logOdds(features);
  }

  private @Nullable ConceptMatch byRule(MeasuredPair pair, double logOdds) {
    PairReasons reasons = pair.reasons();
    double jaccard = pair.features().jaccard();
    // Once several pairs are labelled unrelated, the model may veto the fixed rules. Otherwise
    // labels
    // could not correct rules that are too loose for a collection. One or two must not undo them.
    boolean overruled = apart.size() >= Trainer.FEWEST_EXAMPLES && logOdds < 0;
    if (reasons.has(PairReason.SIMHASH) && jaccard >= rules.simHashJaccard() && !overruled) {
      return new ConceptMatch(ConceptMethod.SIMHASH, jaccard, rules.simHashJaccard());
    }
    if (reasons.has(PairReason.RECENT) && jaccard >= rules.recentJaccard() && !overruled) {
      return new ConceptMatch(ConceptMethod.RECENT, jaccard, rules.recentJaccard());
    }
    if (reasons.has(PairReason.EMBEDDING)) {
      return new ConceptMatch(
          ConceptMethod.EMBEDDING, reasons.embeddingCosine(), rules.embeddingCosine());
    }
    double posterior = NaiveBayes.probability(logOdds);
    return posterior >= rules.posterior()
        ? new ConceptMatch(ConceptMethod.BAYES, posterior, rules.posterior())
        : null;
  }
}
