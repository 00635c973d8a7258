package dev.nearkin.pipelines.concepts.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.settings.ConceptSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.transforms.internal.text.TermReader;
import dev.nearkin.transforms.internal.text.Terms;
import dev.nearkin.transforms.model.DocumentId;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Pairs with chosen features, for testing the model without texts. */
final class Pairs {
  static final ConceptRules RULES = ConceptRules.of(new ConceptSettings(Settings.defaults()));

  private Pairs() {}

  /** Every feature but the numbers has the same value. */
  static Features alike(double value) {
    return new Features(value, value, value, Double.NaN, value, value, value);
  }

  static MeasuredPair of(int number, PairReason reason, double value) {
    return new MeasuredPair(
        2L * number,
        2L * number + 1,
        DocumentId.of("a" + number),
        DocumentId.of("b" + number),
        HashCommon.murmurHash3((long) number),
        false,
        false,
        PairReasons.of(reason),
        alike(value));
  }

  /** The texts, weighed by the IDF of them all. */
  static List<WeightedTerms> weigh(List<String> texts) {
    TermReader reader = new TermReader(RULES.text());
    List<Terms> terms =
        texts.stream().map(text -> reader.read(text.getBytes(UTF_8)).terms()).toList();
    Int2IntOpenHashMap frequencies = new Int2IntOpenHashMap();
    terms.forEach(each -> Arrays.stream(each.words()).forEach(word -> frequencies.addTo(word, 1)));
    return terms.stream().map(Idf.of("", texts.size(), frequencies)::weigh).toList();
  }

  /** Ten clear matches and forty clear non-matches. */
  static List<MeasuredPair> bootstrap() {
    List<MeasuredPair> pairs = new ArrayList<>();
    for (int i = 0; i < 50; i++) {
      pairs.add(of(i, PairReason.MINHASH, i < 10 ? 0.9 + i / 100.0 : i / 100.0 - 0.05));
    }
    return pairs;
  }

  static DomainModel train(List<MeasuredPair> pairs) {
    Trainer trainer = new Trainer(RULES);
    pairs.forEach(trainer::add);
    return trainer.train(Idf.empty(""));
  }
}
