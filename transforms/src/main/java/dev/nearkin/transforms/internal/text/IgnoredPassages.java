package dev.nearkin.transforms.internal.text;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Finds the tokens of a text that lie in a passage which is left out of the shingles. */
public final class IgnoredPassages {
  /** A passage is looked up by so many first tokens, and must have them. */
  public static final int FEWEST_TOKENS = 4;

  private final Long2ObjectOpenHashMap<List<long[]>> byStart = new Long2ObjectOpenHashMap<>();

  IgnoredPassages(TextRules rules) {
    TokenHashes tokens = rules.newTokenizer();
    for (String passage : rules.ignoredPassages()) {
      tokens.read(passage.getBytes(StandardCharsets.UTF_8));
      long[] all = Arrays.copyOf(tokens.hashes(), tokens.count());
      if (all.length >= FEWEST_TOKENS) {
        long start = TokenRuns.runs(all, FEWEST_TOKENS, FEWEST_TOKENS, 0)[0];
        byStart.computeIfAbsent(start, unused -> new ArrayList<>()).add(all);
      }
    }
  }

  /** Only a whole passage counts. Passages may overlap. */
  BitSet in(TokenHashes tokens) {
    BitSet ignored = new BitSet();

    long[] starts = TokenRuns.runs(tokens.hashes(), tokens.count(), FEWEST_TOKENS, 0);
    for (int at = 0; at < starts.length; at++) {
      for (long[] passage : byStart.getOrDefault(starts[at], List.of())) {
        int end = at + passage.length;
        if (end <= tokens.count()
            && Arrays.equals(tokens.hashes(), at, end, passage, 0, passage.length)) {
          ignored.set(at, end);
        }
      }
    }
    return ignored;
  }
}
