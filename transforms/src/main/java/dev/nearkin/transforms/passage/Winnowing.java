package dev.nearkin.transforms.passage;

/**
 * Samples a text's runs with a guarantee (Schleimer, Wilkerson and Aiken, "Winnowing: local
 * algorithms for document fingerprinting", 2003): of every {@code window} runs in a row it takes
 * the one with the least hash. Two texts that share so many runs in a row take the same one of
 * them. About 2 in {@code window + 1} are taken.
 */
final class Winnowing {
  private Winnowing() {}

  /** For the window that starts at each run, the place of its least, or the last of equals. */
  static int[] choices(long[] runs, int window) {
    int[] chosen = new int[Math.max(0, runs.length - window + 1)];
    int least = -1;
    for (int start = 0; start < chosen.length; start++) {
      int end = start + window;
      int next = least < start ? start : end - 1;
      least = Math.max(least, start);
      for (long hash = runs[least]; next < end; next++) {
        least = runs[next] <= hash ? next : least;
        hash = Math.min(hash, runs[next]);
      }
      chosen[start] = least;
    }
    return chosen;
  }
}
