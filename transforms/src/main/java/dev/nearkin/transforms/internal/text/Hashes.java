package dev.nearkin.transforms.internal.text;

/** The hash functions behind shingles and facts. Their values are stored, so they never change. */
final class Hashes {
  /** 2^64 divided by the golden ratio; odd. */
  static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private static final long[] FIRST_LANES = new long[17];
  private static final long[] SECOND_LANES = new long[17];

  static {
    for (int length = 1; length <= 16; length++) {
      FIRST_LANES[length] = -1L >>> (64 - 8 * Math.min(length, 8));
      SECOND_LANES[length] = length > 8 ? FIRST_LANES[length - 8] : 0;
    }
  }

  private Hashes() {}

  /** The finalizer of SplitMix64 (Steele, Lea and Flood, 2014): one to one, and 0 stays 0. */
  static long mix(long value) {
    long x = (value ^ value >>> 30) * 0xBF58476D1CE4E5B9L;
    x = (x ^ x >>> 27) * 0x94D049BB133111EBL;
    return x ^ x >>> 31;
  }

  /** Hashes bytes none of which is 0. The array must go on for 16 bytes after them. */
  static long ofToken(byte[] bytes, int start, int end) {
    long hash = GOLDEN;
    int at = start;
    for (; end - at > 16; at += 16) {
      hash = absorb(hash, Lanes.read(bytes, at), Lanes.read(bytes, at + 8));
    }
    return absorb(
        hash,
        Lanes.read(bytes, at) & FIRST_LANES[end - at],
        Lanes.read(bytes, at + 8) & SECOND_LANES[end - at]);
  }

  private static long absorb(long hash, long first, long second) {
    return mix(hash + first + mix(second));
  }
}
