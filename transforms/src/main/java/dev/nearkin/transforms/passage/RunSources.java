package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.codec.Codec;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;

/** The distinct documents that offer one run, from the shortest to the longest. */
record RunSources(long[] ordinals, int[] tokens) {
  static final Codec<RunSources> CODEC =
      new Codec<>(
          (each, out) -> out.writeLongs(each.ordinals).writeInts(each.tokens),
          in -> new RunSources(in.readLongs(), in.readInts()));

  static RunSources of(List<Posting> postings) {
    long[] ordinals = new long[postings.size()];
    long[] sizes = new long[ordinals.length];
    int count = 0;
    for (Posting each : postings) {
      if (each.offered()) {
        ordinals[count] = each.ordinal();
        sizes[count++] = each.tokens();
      }
    }
    LongArrays.quickSort(sizes, ordinals, 0, count);
    int[] tokens = new int[count];
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (kept == 0 || ordinals[i] != ordinals[kept - 1]) {
        ordinals[kept] = ordinals[i];
        tokens[kept++] = (int) sizes[i];
      }
    }
    return new RunSources(Arrays.copyOf(ordinals, kept), Arrays.copyOf(tokens, kept));
  }

  long hash() {
    long hash = 0;
    for (long ordinal : ordinals) {
      hash = HashCommon.murmurHash3(HashCommon.murmurHash3(hash + 1) + ordinal);
    }
    return hash;
  }

  /** How many have at least so many tokens. */
  int count(int leastTokens) {
    int low = 0;
    for (int high = tokens.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (tokens[middle] < leastTokens) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return tokens.length - low;
  }

  /** The shortest of those. */
  long[] shortest(int leastTokens, int most) {
    int count = count(leastTokens);
    int from = tokens.length - count;
    return Arrays.copyOfRange(ordinals, from, from + Math.min(count, most));
  }
}
