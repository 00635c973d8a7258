package dev.nearkin.pipelines.concepts.model;

import java.util.List;
import java.util.Locale;

/** What the model knows about a pair. Each runs from 0 to 1, and higher is more alike. */
public enum Feature {
  /** The Jaccard similarity of the sets of tokens. */
  JACCARD,
  /** The cosine of the TF-IDF vectors. */
  COSINE,
  /** The Jaccard similarity of the sets of neighbouring tokens, which sees their order. */
  PHRASES,
  /** The share of one text's numbers that the other has too, for the text with fewer. */
  NUMBERS,
  /** How rare the rarest word that both have is. */
  RARITY,
  /** The share of both texts' words that the other has, in full or abbreviated, by their IDF. */
  WORDS,
  /** The same share for the one text of which it is larger. */
  CONTAINMENT;

  /** In the order of the arrays that have a value for each. */
  public static final List<Feature> ALL = List.of(values());

  /**
   * Those that a model weighs. The bootstrap selects its examples by Jaccard similarity, so that
   * feature, and those that follow it closely, would look far more decisive than they are.
   */
  static final List<Feature> WEIGHED = List.of(NUMBERS, RARITY, WORDS, CONTAINMENT);

  /** All that a stored model of the first kind has. */
  static final List<Feature> OF_FIRST_KIND = List.of(JACCARD, COSINE, PHRASES, NUMBERS);

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
