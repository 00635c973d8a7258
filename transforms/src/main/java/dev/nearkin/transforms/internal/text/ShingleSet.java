package dev.nearkin.transforms.internal.text;

import dev.nearkin.transforms.model.ShingleUnit;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The distinct shingle hashes of a text, in text order. Each {@link #read} overwrites the last. */
final class ShingleSet {
  private static final int LARGEST_TABLE = 1 << 30;
  private static final long[] ZEROS = new long[512];
  private static final int CACHED_SHINGLES = 1 << 12;

  private final TextRules rules;
  private final @Nullable IgnoredPassages passages;
  private long[] hashes = new long[0];
  private long[] units = new long[0];
  private long[] table = new long[0];
  private int size;
  private int tokenCount;

  ShingleSet(TextRules rules) {
    this.rules = rules;
    passages = rules.ignoredPassages().isEmpty() ? null : new IgnoredPassages(rules);
  }

  /** The hashes, in the first {@link #size} places. */
  long[] hashes() {
    return hashes;
  }

  int size() {
    return size;
  }

  /** The number of tokens, less any ignored numbers. Those of ignored passages count. */
  int tokenCount() {
    return tokenCount;
  }

  void read(TokenHashes tokens) {
    BitSet ignored = passages == null ? new BitSet(0) : passages.in(tokens);
    if (rules.unit() != ShingleUnit.CHARACTERS && !rules.ignoreNumbers() && ignored.isEmpty()) {
      tokenCount = tokens.count();
      roll(tokens.hashes(), tokenCount);
    } else {
      int count =
          rules.unit() == ShingleUnit.CHARACTERS
              ? selectCharacters((Tokens) tokens, ignored)
              : selectTokens(tokens, ignored);
      roll(units, count);
    }
    dropRepeats();
  }

  private int selectTokens(TokenHashes tokens, BitSet ignored) {
    reserveUnits(tokens.count());
    int count = 0;
    tokenCount = 0;
    for (int token = 0; token < tokens.count(); token++) {
      if (!rules.ignoreNumbers() || !tokens.isNumber(token)) {
        tokenCount++;
        if (!ignored.get(token)) {
          units[count++] = tokens.hashes()[token];
        }
      }
    }
    return count;
  }

  private int selectCharacters(Tokens tokens, BitSet ignored) {
    reserveUnits(tokens.folded().length());
    byte[] bytes = tokens.folded().bytes();
    int count = 0;
    tokenCount = 0;
    for (int token = 0; token < tokens.count(); token++) {
      if (rules.ignoreNumbers() && tokens.isNumber(token)) {
        continue;
      }
      tokenCount++;
      int at = ignored.get(token) ? tokens.end(token) : tokens.start(token);
      while (at < tokens.end(token)) {
        int decoded = Utf8.decode(bytes, at);
        units[count++] = Hashes.mix(Hashes.GOLDEN * Utf8.codePoint(decoded));
        at += Utf8.width(decoded);
      }
    }
    return count;
  }

  private void reserveUnits(int most) {
    if (most > units.length) {
      units = new long[Buffers.grown(most)];
    }
  }

  /** A rolling polynomial over the units' hashes, so that the shingle size costs nothing. */
  private void roll(long[] unitHashes, int count) {
    int width = Math.min(rules.shingleSize(), count);
    size = count == 0 ? 0 : count - width + 1;
    if (size > hashes.length) {
      hashes = new long[Buffers.grown(size)];
    }
    long window = 0;
    long oldestWeight = 1;
    for (int i = 0; i < width - 1; i++) {
      window = window * Hashes.GOLDEN + unitHashes[i];
      oldestWeight *= Hashes.GOLDEN;
    }
    long[] out = hashes;
    for (int i = 0; i < size; i++) {
      window = window * Hashes.GOLDEN + unitHashes[i + width - 1];
      out[i] = Hashes.mix(window);
      window -= unitHashes[i] * oldestWeight;
    }
  }

  private void dropRepeats() {
    // While it fits the processor's cache, a sparser table is quicker: fewer probes to mispredict.
    long sparseness = size < CACHED_SHINGLES ? 16 : 4;
    int slots = (int) Math.min(LARGEST_TABLE, Long.highestOneBit(size + 1L) * sparseness);
    if (slots > table.length) {
      table = new long[slots];
    } else {
      // A copy is vectorized by the JVM itself, whatever the compiler's settings.
      for (int at = 0; at < slots; at += ZEROS.length) {
        System.arraycopy(ZEROS, 0, table, at, Math.min(ZEROS.length, slots - at));
      }
    }
    long[] seen = table;
    long[] all = hashes;
    int kept = 0;
    for (int i = 0; i < size; i++) {
      // 0 marks an empty slot.
      long hash = all[i] == 0 ? 1 : all[i];
      int slot = (int) hash & (slots - 1);
      while (seen[slot] != 0 && seen[slot] != hash) {
        slot = (slot + 1) & (slots - 1);
      }
      if (seen[slot] == 0) {
        seen[slot] = hash;
        all[kept++] = hash;
      }
    }
    size = kept;
  }
}
