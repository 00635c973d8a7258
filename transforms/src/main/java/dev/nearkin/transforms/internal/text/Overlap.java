package dev.nearkin.transforms.internal.text;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;

/**
 * How two sets of shingles overlap.
 *
 * @param total the size of their union
 */
public record Overlap(int shared, int total) {

  /** The second set must have no repeats. */
  public static Overlap of(LongOpenHashSet a, long[] b) {
    int shared = 0;
    for (long shingle : b) {
      shared += a.contains(shingle) ? 1 : 0;
    }
    return new Overlap(shared, a.size() + b.length - shared);
  }

  /** A set that is quick to compare with many others. */
  public static LongOpenHashSet index(long[] shingles) {
    return new LongOpenHashSet(shingles, 0.5f);
  }

  /** The Jaccard similarity; 1 for two empty sets. */
  public double jaccard() {
    return total == 0 ? 1 : (double) shared / total;
  }
}
