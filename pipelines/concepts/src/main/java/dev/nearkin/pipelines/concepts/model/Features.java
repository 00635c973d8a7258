package dev.nearkin.pipelines.concepts.model;

import static java.lang.Double.NaN;

import dev.nearkin.transforms.internal.text.Terms;

/** The value of each {@link Feature} for one pair, or NaN where a text has nothing to measure. */
public record Features(
    double jaccard,
    double cosine,
    double phrases,
    double numbers,
    double rarity,
    double words,
    double containment) {
  private static final Features UNMEASURED = new Features(NaN, NaN, NaN, NaN, NaN, NaN, NaN);

  /** A word has no rarity left once it is in e to this power times as many texts as the pair. */
  private static final double RARITY_RANGE = 4;

  public static Features of(WeightedTerms a, WeightedTerms b) {
    int[] wordsA = a.terms().words();
    int[] wordsB = b.terms().words();
    if (wordsA.length == 0 || wordsB.length == 0) {
      return UNMEASURED;
    }
    boolean[] sharedA = new boolean[wordsA.length];
    boolean[] sharedB = new boolean[wordsB.length];
    int shared = 0;
    int sharedNumbers = 0;
    double product = 0;
    double highestIdf = Double.NEGATIVE_INFINITY;
    int i = 0;
    int j = 0;
    while (i < wordsA.length && j < wordsB.length) {
      int x = wordsA[i];
      int y = wordsB[j];
      if (x == y) {
        shared++;
        sharedA[i] = true;
        sharedB[j] = true;
        product += (double) a.weights()[i] * b.weights()[j];
        if (Terms.isNumber(x)) {
          sharedNumbers++;
        } else {
          highestIdf = Math.max(highestIdf, a.idfs()[i]);
        }
      }
      i += x <= y ? 1 : 0;
      j += y <= x ? 1 : 0;
    }
    a.spellings().excuse(sharedA, b.spellings(), sharedB);
    double ownA = a.idfWithout(sharedA);
    double ownB = b.idfWithout(sharedB);
    int fewerNumbers = Math.min(a.numbers(), b.numbers());
    boolean worded = a.idfSum() > 0 && b.idfSum() > 0;
    // The difference of the two IDFs is ln(document frequency / 2).
    double commonness = Math.max(0, a.idfOfAPair() - highestIdf);
    return new Features(
        (double) shared / (wordsA.length + wordsB.length - shared),
        Math.min(1, product / Math.sqrt(a.squaredLength() * b.squaredLength())),
        jaccardOf(a.terms().phrases(), b.terms().phrases()),
        fewerNumbers == 0 ? NaN : (double) sharedNumbers / fewerNumbers,
        worded ? 1 - Math.min(1, commonness / RARITY_RANGE) : NaN,
        worded ? 1 - (ownA + ownB) / (a.idfSum() + b.idfSum()) : NaN,
        worded ? 1 - Math.min(ownA / a.idfSum(), ownB / b.idfSum()) : NaN);
  }

  public double get(Feature feature) {
    return switch (feature) {
      case JACCARD -> jaccard;
      case COSINE -> cosine;
      case PHRASES -> phrases;
      case NUMBERS -> numbers;
      case RARITY -> rarity;
      case WORDS -> words;
      case CONTAINMENT -> containment;
    };
  }

  /** Whether both texts have a token. */
  public boolean isMeasured() {
    return !Double.isNaN(jaccard);
  }

  /** Whether both texts have a token that is no number. */
  boolean hasWords() {
    return !Double.isNaN(words);
  }

  private static double jaccardOf(int[] a, int[] b) {
    int shared = 0;
    int i = 0;
    int j = 0;
    while (i < a.length && j < b.length) {
      int x = a[i];
      int y = b[j];
      shared += x == y ? 1 : 0;
      i += x <= y ? 1 : 0;
      j += y <= x ? 1 : 0;
    }
    return (double) shared / (a.length + b.length - shared);
  }
}
