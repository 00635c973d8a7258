package dev.nearkin.transforms.internal.text;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A text whose coverage by others is counted, or that covers others. What only some comparisons
 * need is computed at its first use, and kept. For one thread.
 */
public final class ComparedText {
  static final int NOWHERE = -1;

  private final byte[] text;
  private final TextRules rules;
  private final int run;
  private final Tokens tokens;
  private final long[] runs;

  private @Nullable Long2IntOpenHashMap firstPlaces;
  private int[] nextPlaces = {};
  private @Nullable FactRanges facts;
  private int @Nullable [] offsets;

  /** Each fact's range in the folded text, and a hash of its value. */
  private record FactRanges(IntArrayList starts, IntArrayList ends, LongArrayList values) {}

  /**
   * @param run how many tokens in a row two texts must share
   */
  public ComparedText(byte[] text, TextRules rules, int run) {
    this.text = text;
    this.rules = rules;
    this.run = run;
    tokens = Tokens.forFacts(rules.ignoreAccents());
    tokens.read(text);
    runs = TokenRuns.runs(tokens.hashes(), tokens.count(), run, 0);
  }

  public int tokens() {
    return tokens.count();
  }

  /** How many of its tokens lie in a run that the source has too. */
  public int coveredBy(ComparedText source) {
    int covered = 0;
    int end = 0;
    for (int start = 0; start < runs.length; start++) {
      if (source.firstPlace(runs[start]) != NOWHERE) {
        covered += start + run - Math.max(start, end);
        end = start + run;
      }
    }
    return covered;
  }

  /** The code point at which a token starts. */
  public int start(int token) {
    return offsets()[2 * token];
  }

  /** The code point after a token's last. */
  public int end(int token) {
    return offsets()[2 * token + 1];
  }

  int run() {
    return run;
  }

  long[] runs() {
    return runs;
  }

  long[] hashes() {
    return tokens.hashes();
  }

  /** The first token at which this run starts, or {@link #NOWHERE}. */
  int firstPlace(long runHash) {
    if (firstPlaces == null) {
      firstPlaces = new Long2IntOpenHashMap(runs.length, 0.5f);
      firstPlaces.defaultReturnValue(NOWHERE);
      nextPlaces = new int[runs.length];
      for (int i = runs.length - 1; i >= 0; i--) {
        nextPlaces[i] = firstPlaces.put(runs[i], i);
      }
    }
    return firstPlaces.get(runHash);
  }

  /** The next token at which the same run starts, or {@link #NOWHERE}. */
  int nextPlace(int place) {
    return nextPlaces[place];
  }

  /** Whether a token is a number on the same line as its neighbour. */
  boolean isNumberBeside(int token, int neighbour) {
    if (token < 0 || token >= tokens.count() || !tokens.isNumber(token)) {
      return false;
    }
    int to = tokens.start(Math.max(token, neighbour));
    for (int at = tokens.end(Math.min(token, neighbour)); at < to; at++) {
      if (tokens.folded().bytes()[at] == '\n') {
        return false;
      }
    }
    return true;
  }

  /** The values of the facts that touch the tokens from {@code first} to {@code last}. */
  LongList facts(int first, int last) {
    if (facts == null) {
      FactRanges all = new FactRanges(new IntArrayList(), new IntArrayList(), new LongArrayList());
      Facts reader = new Facts(tokens, rules.ignoreNumbers());
      reader.forEach(
          (start, end) -> {
            all.starts.add(start);
            all.ends.add(end);
            all.values.add(reader.hashOf(start, end));
          });
      facts = all;
    }
    return facts.values.subList(
        countBelow(facts.ends, tokens.start(first) + 1),
        countBelow(facts.starts, tokens.end(last)));
  }

  private static int countBelow(IntArrayList ascending, int value) {
    int found = Arrays.binarySearch(ascending.elements(), 0, ascending.size(), value);
    return found >= 0 ? found : -found - 1;
  }

  private int[] offsets() {
    if (offsets == null) {
      OriginalOffsets original = new OriginalOffsets(text, rules.ignoreAccents());
      offsets = new int[2 * tokens.count()];
      for (int token = 0; token < tokens.count(); token++) {
        offsets[2 * token] = original.start(tokens.start(token));
        offsets[2 * token + 1] = original.end(tokens.end(token));
      }
    }
    return offsets;
  }
}
