package dev.nearkin.pipelines.concepts.model;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.lessThan;

import dev.nearkin.transforms.internal.graph.DisjointSets;
import dev.nearkin.transforms.model.DocumentId;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Test;

/** The model on a made-up catalogue, with abbreviated copies and with look-alikes. */
public final class LookAlikesTest {
  private static final long SEED = Long.getLong("seed", 7_005);

  /** A label decides its own pair. Among so many, that alone costs two wrong ones under 0.05. */
  private static final int ITEMS = 480;

  private final Random random = new Random(SEED);
  private final List<String> texts = new ArrayList<>();

  /** For each text, the item that it describes. */
  private final List<Integer> items = new ArrayList<>();

  private final List<MeasuredPair> pairs = new ArrayList<>();

  @Before
  public void catalogue() {
    List<String> makers = Stream.generate(() -> words(5)).limit(6).toList();
    String standard = words(3);
    for (int item = 0; item < ITEMS; item++) {
      // A fifth of the items have a maker's standard name, and differ in their numbers alone.
      String name = item % 5 == 0 ? standard : words(5);
      String maker = makers.get(item % 5 == 0 ? 0 : random.nextInt(makers.size()));
      String numbers = " " + (1000 + item) + " " + random.nextInt(900) + " " + random.nextInt(90);
      add(item, name + " " + maker + numbers);
      if (item % 3 == 0) {
        add(item, maker + " " + name + numbers);
      }
      if (item % 5 == 1) {
        add(item, name + " " + maker.replaceAll("(\\w{3})\\w+", "$1.") + numbers);
      }
    }
    List<WeightedTerms> terms = Pairs.weigh(texts);
    for (int b = 0; b < texts.size(); b++) {
      for (int a = 0; a < b; a++) {
        Features features = Features.of(terms.get(a), terms.get(b));
        if (features.jaccard() >= 0.3 || (features.jaccard() >= 0.2 && b - a < 20)) {
          // Equal sets of tokens have equal SimHashes. The model alone decides the other pairs.
          PairReason reason = features.jaccard() == 1 ? PairReason.SIMHASH : PairReason.MINHASH;
          pairs.add(pair(a, b, reason, features));
        }
      }
    }
  }

  @Test
  public void abbreviatedCopiesAreGroupedAndLookAlikesAreNot() {
    assertThat("seed " + SEED, randIndex(pairs), greaterThan(0.99));
  }

  @Test
  public void noTwoLabelsCostMuchEvenIfTheyAreWrong() {
    double without = randIndex(pairs);
    pairs.sort(Comparator.comparingDouble(pair -> -pair.features().jaccard()));
    for (int round = 0; round < 120; round++) {
      List<MeasuredPair> labelled = new ArrayList<>(pairs);
      // The most alike pairs, those around the boundary, and any.
      int range = List.of(10, 250, pairs.size()).get(round % 3);
      for (int index : random.ints(0, range).distinct().limit(2).toArray()) {
        MeasuredPair pair = pairs.get(index);
        PairReason label =
            random.nextBoolean() ? PairReason.LABELLED_TOGETHER : PairReason.LABELLED_APART;
        labelled.set(
            index, pair((int) pair.ordinalA(), (int) pair.ordinalB(), label, pair.features()));
      }

      assertThat(
          "seed " + SEED + ", round " + round, without - randIndex(labelled), lessThan(0.05));
    }
  }

  /** The adjusted Rand index of the groups that a model trained on these pairs makes of them. */
  private double randIndex(List<MeasuredPair> measured) {
    DomainModel model = Pairs.train(measured);
    PairDecider decider = new PairDecider(Pairs.RULES, model.bayes(), model.apart());
    DisjointSets groups = new DisjointSets(texts.size());
    measured.stream()
        .filter(pair -> decider.decide(pair).match() != null)
        .forEach(pair -> groups.unite((int) pair.ordinalA(), (int) pair.ordinalB()));
    double truth = pairsWithEqual(items::get);
    double claimed = pairsWithEqual(groups::find);
    double both = pairsWithEqual(text -> List.of(items.get(text), groups.find(text)));
    double chance = truth * claimed / pairsWithEqual(text -> 0);
    return (both - chance) / ((truth + claimed) / 2 - chance);
  }

  private double pairsWithEqual(IntFunction<Object> key) {
    Map<Object, Integer> sizes = new HashMap<>();
    return IntStream.range(0, texts.size())
        .map(text -> sizes.merge(key.apply(text), 1, Integer::sum) - 1)
        .sum();
  }

  private static MeasuredPair pair(int a, int b, PairReason reason, Features features) {
    return new MeasuredPair(
        a,
        b,
        DocumentId.of("d" + a),
        DocumentId.of("d" + b),
        HashCommon.murmurHash3(1000L * a + b),
        false,
        false,
        PairReasons.of(reason),
        features);
  }

  private void add(int item, String text) {
    items.add(item);
    texts.add(text);
  }

  private String words(int count) {
    StringBuilder words = new StringBuilder();
    for (int word = 0; word < count; word++) {
      random.ints(7, 'a', 'z' + 1).forEach(words::appendCodePoint);
      words.append(' ');
    }
    return words.toString().strip();
  }
}
