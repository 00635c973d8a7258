package dev.nearkin.pipelines.concepts.model;

import dev.nearkin.transforms.internal.text.Terms;

/**
 * A text that is ready to be compared with many others.
 *
 * @param weights each word's TF-IDF, for the cosine
 * @param numbers how many of its distinct words are numbers
 * @param idfs each word's IDF, and 0 for a number
 * @param idfOfAPair the IDF of a word that just two texts have
 */
public record WeightedTerms(
    Terms terms,
    float[] weights,
    double squaredLength,
    int numbers,
    float[] idfs,
    double idfSum,
    float idfOfAPair,
    Spellings spellings) {
  /** The IDF of all its words but those that are marked. */
  double idfWithout(boolean[] marked) {
    double sum = 0;
    for (int i = 0; i < idfs.length; i++) {
      sum += marked[i] ? 0 : idfs[i];
    }
    return sum;
  }
}
