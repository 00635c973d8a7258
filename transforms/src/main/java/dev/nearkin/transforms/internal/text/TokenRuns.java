package dev.nearkin.transforms.internal.text;

/** Hashes a text's runs of tokens. Each {@link #read} overwrites the last. For one thread. */
public final class TokenRuns {
  private final Tokens tokens;

  public TokenRuns(boolean ignoreAccents) {
    tokens = new Tokens(ignoreAccents);
  }

  /** Reads a UTF-8 text, and returns how many tokens it has. */
  public int read(byte[] text) {
    tokens.read(text);
    return tokens.count();
  }

  /** The hash of each token, in as many first places as there are tokens. */
  public long[] tokens() {
    return tokens.hashes();
  }

  /** The hash of the run that starts at each token. Those of two seeds are unrelated. */
  public long[] runs(int length, long seed) {
    return runs(tokens.hashes(), tokens.count(), length, seed);
  }

  static long[] runs(long[] tokens, int count, int length, long seed) {
    long[] runs = new long[Math.max(0, count - length + 1)];
    long window = 0;
    long oldestWeight = 1;
    for (int i = 0; i < Math.min(count, length - 1); i++) {
      window = window * Hashes.GOLDEN + tokens[i];
      oldestWeight *= Hashes.GOLDEN;
    }
    for (int i = 0; i < runs.length; i++) {
      window = window * Hashes.GOLDEN + tokens[i + length - 1];
      runs[i] = Hashes.mix(window + seed);
      window -= tokens[i] * oldestWeight;
    }
    return runs;
  }
}
