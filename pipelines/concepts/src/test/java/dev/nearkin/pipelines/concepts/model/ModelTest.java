package dev.nearkin.pipelines.concepts.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.nullValue;

import dev.nearkin.pipelines.table.Confusion;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.Test;

/** The features, the posterior and the training, against cases worked out apart from them. */
public final class ModelTest {
  @Test
  public void thePosteriorIsBayesRuleOnTheGaussianDensities() {
    NaiveBayes bayes =
        NaiveBayes.fit(
            List.of(weighed(1, 0.9, 1, 0.7), weighed(Double.NaN, 1, 0.8, 0.9)),
            List.of(
                weighed(0, 0.2, 0.3, 0.1),
                weighed(0, 0.4, 0.3, 0.1),
                weighed(1, 0.2, 0.5, 0.1),
                weighed(1, 0.4, 0.5, 0.1)));
    double[] pair = {0.8, 0.66, 0.7, 0.45};
    double[] matchMeans = {1, 0.95, 0.9, 0.8};
    double[] otherMeans = {0.5, 0.3, 0.4, 0.1};
    // 0.1 squared, plus the mean of the classes' variances; for numbers, plus 0 and the others'
    // own.
    double[] matchVariances = {0.01, 0.01625, 0.02, 0.015};
    double[] otherVariances = {0.26, 0.01625, 0.02, 0.015};
    double match = 1.0 / 3;
    double other = 2.0 / 3;
    for (int f = 0; f < pair.length; f++) {
      match *= Math.sqrt(density(pair[f], matchMeans[f], matchVariances[f]));
      other *= Math.sqrt(density(pair[f], otherMeans[f], otherVariances[f]));
    }
    double posterior =
        NaiveBayes.probability(bayes.logOdds(weighed(pair[0], pair[1], pair[2], pair[3])));

    assertThat(posterior, closeTo(match / (match + other), 1e-9));
  }

  @Test
  public void theSameWordsWithAThirdOfTheNumbersAreNoMatchAndMoreNumbersNeverCountLess() {
    NaiveBayes bayes =
        NaiveBayes.fit(
            List.of(weighed(1, 1, 1, 1), weighed(0.9, 0.6, 1, 1)),
            List.of(weighed(0.1, 0.1, 0.5, 0.6), weighed(0.8, 0.3, 0.7, 0.7)));

    assertThat(NaiveBayes.probability(bayes.logOdds(weighed(1, 0.6, 1, 1))), greaterThan(0.95));
    assertThat(NaiveBayes.probability(bayes.logOdds(weighed(1.0 / 3, 0.6, 1, 1))), lessThan(0.5));
    for (int percent = 0; percent < 100; percent++) {
      assertThat(
          bayes.logOdds(weighed((percent + 1) / 100.0, 1, 1, 1)),
          greaterThanOrEqualTo(bayes.logOdds(weighed(percent / 100.0, 1, 1, 1))));
    }
  }

  @Test
  public void theModelOverrulesAFixedRuleOnlyAfterFiveUnrelatedLabels() {
    NaiveBayes doubtsAll =
        new NaiveBayes(
            0.5, -99, requireNonNull(Pairs.train(Pairs.bootstrap()).bayes()).distributions());
    MeasuredPair pair = Pairs.of(99, PairReason.SIMHASH, 0.8);

    assertThat(
        new PairDecider(Pairs.RULES, doubtsAll, List.of(1L, 2L, 3L, 4L)).decide(pair).match(),
        is(new ConceptMatch(ConceptMethod.SIMHASH, 0.8, 0.72)));
    assertThat(
        new PairDecider(Pairs.RULES, doubtsAll, List.of(1L, 2L, 3L, 4L, 5L)).decide(pair).match(),
        nullValue());
  }

  @Test
  public void aStoredModelOfTheFirstKindWeighsItsOwnFourFeatures() {
    NaiveBayes stored =
        new NaiveBayes(
            0.5, 1, Collections.nCopies(4, new NaiveBayes.Distribution(1, 0, 0.1, 0.25)));
    Features numbersOnly = new Features(0.9, 0.8, 0.7, 0.6, Double.NaN, Double.NaN, Double.NaN);

    assertThat(stored.canScore(numbersOnly), is(true));
    assertThat(stored.logOdds(numbersOnly), closeTo(1 + 2.5 * (0.4 + 0.3 + 0.2 + 0.1), 1e-9));
    assertThat(
        requireNonNull(Pairs.train(Pairs.bootstrap()).bayes()).canScore(numbersOnly), is(false));
  }

  @Test
  public void featuresAreWhatCountingByHandGives() {
    Features features =
        ofFirstTwo(
            "The cat saw the dog on 12 May 2020",
            "the dog saw THE cat on 12 June 2021, at 9",
            "the end");
    // Both have "the" twice, and five words that are in two texts. They have 2 and 4 of their own.
    double shared = Math.pow(1 + Math.log(2), 2) + 5 * Math.pow(1 + Math.log(4.0 / 3), 2);
    double own = Math.pow(1 + Math.log(4.0 / 2), 2);
    assertThat(features.jaccard(), is(6.0 / 12));
    assertThat(
        features.cosine(),
        closeTo(shared / Math.sqrt((shared + 2 * own) * (shared + 4 * own)), 1e-6));
    // "the cat", "saw the", "the dog" and "on 12", of 8 and 10.
    assertThat(features.phrases(), is(4.0 / 14));
    assertThat(features.numbers(), is(1.0 / 2));
    // Of the words, "may" is in one text, and "june" and "at" in the other.
    double inBoth = Math.log(4.0 / 3) + 4 * Math.log(4.0 / 2);
    double inOne = Math.log(4);
    assertThat(features.words(), closeTo(2 * inBoth / (2 * inBoth + 3 * inOne), 1e-6));
    assertThat(features.containment(), closeTo(inBoth / (inBoth + inOne), 1e-6));
  }

  @Test
  public void rarityIsThatOfTheRarestSharedWordAndNotOfANumber() {
    assertThat(ofFirstTwo("red fox 7", "red fox 7", "red").rarity(), is(1.0));
    assertThat(
        ofFirstTwo("red fox 7", "red hen 7", "red", "red", "red").rarity(),
        closeTo(1 - Math.log(5.0 / 2) / 4, 1e-6));
    assertThat(ofFirstTwo("fox 7", "hen 7").rarity(), is(0.0));
  }

  @Test
  public void abbreviationsAndAccentsAreExcusedInAnyScript() {
    assertThat(ofFirstTwo("Dept of Économie", "department of economie").words(), is(1.0));
    assertThat(ofFirstTwo("ул Мира", "улица Мира").words(), is(1.0));
    // Another first letter, and a word that both have.
    for (String pair : List.of("legal/illegal", "j/j journal")) {
      String[] texts = pair.split("/", -1);
      assertThat(pair, ofFirstTwo(texts).words(), lessThan(1.0));
    }
    assertThat(ofFirstTwo("form", "from").words(), is(0.0));
  }

  @Test
  public void amongVeryManyUnsharedWordsOfOneLetterNoneIsExcused() {
    IntFunction<String> words =
        count -> IntStream.range(0, count).mapToObj(i -> "a" + i).collect(joining(" "));

    assertThat(ofFirstTwo("a", words.apply(1024)).words(), is(1.0));
    assertThat(ofFirstTwo("a", words.apply(1025)).words(), is(0.0));
  }

  @Test
  public void theBootstrapHasTwoNonMatchesForEachMatchInAnyOrderOfArrival() {
    List<MeasuredPair> pairs = Pairs.bootstrap();
    DomainModel model = Pairs.train(pairs);
    Collections.reverse(pairs);

    assertThat(model.examples(), is(new DomainModel.Examples(10, 20, 0, 0)));
    assertThat(requireNonNull(model.bayes()).prior(), is(1.0 / 3));
    assertThat(Pairs.train(pairs).bayes(), is(model.bayes()));
  }

  @Test
  public void withTooFewExamplesOnlyTheFixedRulesDecide() {
    DomainModel model = Pairs.train(Pairs.bootstrap().subList(6, 50));
    PairDecider decider = new PairDecider(Pairs.RULES, model.bayes(), model.apart());

    assertThat(model.bayes(), nullValue());
    assertThat(decider.decide(Pairs.of(99, PairReason.MINHASH, 0.99)).match(), nullValue());
    assertThat(decider.decide(Pairs.of(99, PairReason.RECENT, 0.849)).match(), nullValue());
    assertThat(decider.decide(Pairs.of(99, PairReason.SIMHASH, 0.719)).match(), nullValue());
    assertThat(
        decider.decide(Pairs.of(99, PairReason.RECENT, 17.0 / 20)).match(),
        is(new ConceptMatch(ConceptMethod.RECENT, 0.85, 0.85)));
    assertThat(
        decider.decide(Pairs.of(99, PairReason.SIMHASH, 18.0 / 25)).match(),
        is(new ConceptMatch(ConceptMethod.SIMHASH, 0.72, 0.72)));
  }

  @Test
  public void aLabelDecidesItsOwnPairAndNeverScoresItself() {
    List<MeasuredPair> pairs = Pairs.bootstrap();
    NaiveBayes before = requireNonNull(Pairs.train(pairs).bayes());
    // So close below the threshold that its own label would lift it over.
    double threshold = NaiveBayes.logOddsOf(Pairs.RULES.posterior());
    double atZero = before.logOdds(Pairs.alike(0));
    double value = (threshold - 0.001 - atZero) / (before.logOdds(Pairs.alike(1)) - atZero);
    MeasuredPair surprise = Pairs.of(99, PairReason.LABELLED_TOGETHER, value);
    pairs.add(surprise);

    DomainModel model = Pairs.train(pairs);
    PairDecider decider = new PairDecider(Pairs.RULES, model.bayes(), model.apart());

    assertThat(requireNonNull(model.bayes()).logOdds(surprise.features()), greaterThan(threshold));
    assertThat(model.heldOut(), is(new Confusion(0, 0, 1, 0)));
    assertThat(decider.decide(surprise).match(), is(new ConceptMatch(ConceptMethod.LABEL, 1, 1)));
    assertThat(decider.decide(Pairs.of(98, PairReason.LABELLED_APART, 1)).match(), nullValue());
  }

  @Test
  public void labelsThatAreAllUnrelatedKeepTheBoundaryBelowTheClearMatches() {
    List<MeasuredPair> pairs = Pairs.bootstrap();
    for (int i = 0; i < 10; i++) {
      pairs.add(Pairs.of(100 + i, PairReason.LABELLED_APART, 0.78 + 0.01 * i));
    }

    NaiveBayes bayes = requireNonNull(Pairs.train(pairs).bayes());

    assertThat(bayes.logOdds(Pairs.alike(0.85)), lessThan(0.0));
    assertThat(bayes.logOdds(Pairs.alike(0.97)), greaterThan(0.0));
  }

  @Test
  public void twoSurprisingLabelsMoveAPairAtTheBoundaryByLessThanOneInLogOdds() {
    List<MeasuredPair> pairs = Pairs.bootstrap();
    NaiveBayes before = requireNonNull(Pairs.train(pairs).bayes());
    double atZero = before.logOdds(Pairs.alike(0));
    double boundary = atZero / (atZero - before.logOdds(Pairs.alike(1)));
    pairs.add(Pairs.of(100, PairReason.LABELLED_APART, boundary + 0.1));
    pairs.add(Pairs.of(101, PairReason.LABELLED_APART, boundary + 0.2));

    double moved = requireNonNull(Pairs.train(pairs).bayes()).logOdds(Pairs.alike(boundary));

    assertThat(moved, lessThan(0.0));
    assertThat(moved, greaterThan(-1.0));
  }

  @Test
  public void contradictoryLabelsNeverMakeAMoreAlikePairLessLikely() {
    long seed = Long.getLong("seed", 7_005);
    Random random = new Random(seed);
    for (int round = 0; round < 20; round++) {
      List<MeasuredPair> pairs = Pairs.bootstrap();
      for (int i = random.nextInt(30); i >= 0; i--) {
        PairReason label =
            random.nextBoolean() ? PairReason.LABELLED_TOGETHER : PairReason.LABELLED_APART;
        pairs.add(Pairs.of(100 + i, label, random.nextDouble()));
      }
      NaiveBayes bayes = requireNonNull(Pairs.train(pairs).bayes());
      assertThat(
          "seed " + seed,
          bayes.logOdds(Pairs.alike(0.9)) - bayes.logOdds(Pairs.alike(0.3)),
          greaterThanOrEqualTo(0.0));
    }
  }

  private static Features weighed(double numbers, double rarity, double words, double containment) {
    return new Features(0.5, 0.5, 0.5, numbers, rarity, words, containment);
  }

  private static Features ofFirstTwo(String... texts) {
    List<WeightedTerms> all = Pairs.weigh(List.of(texts));
    assertThat(Features.of(all.get(1), all.get(0)), is(Features.of(all.get(0), all.get(1))));
    return Features.of(all.get(0), all.get(1));
  }

  private static double density(double x, double mean, double variance) {
    return Math.exp(-(x - mean) * (x - mean) / (2 * variance)) / Math.sqrt(2 * Math.PI * variance);
  }
}
