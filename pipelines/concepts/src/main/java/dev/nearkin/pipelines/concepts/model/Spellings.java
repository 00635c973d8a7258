package dev.nearkin.pipelines.concepts.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.transforms.internal.text.Terms;
import java.util.Arrays;

/**
 * A text's words by their first letter, for finding abbreviations. Two words <em>excuse</em> each
 * other if they start with the same letter and the shorter is a subsequence of the longer, as
 * {@code dept} and {@code department}, or {@code colour} and {@code color}. Immutable.
 */
public final class Spellings {
  /**
   * If more pairs of unshared words than this start with one letter, none of them is excused. That
   * bounds the work, and among so many words most finds would be chance.
   */
  private static final int MOST_TRIES = 1024;

  private final String text;

  /** Where each word of the {@link Terms} starts in the text, and where one more would. */
  private final int[] starts;

  /** A bit for each letter of a word, which rules out most pairs at once. */
  private final int[] letters;

  /** A word's first letter in the high half and its index in the low half, ascending. */
  private final long[] byInitial;

  Spellings(Terms terms) {
    text = new String(terms.spellings(), UTF_8);
    letters = new int[terms.words().length];
    starts = new int[letters.length + 1];
    long[] spelled = new long[letters.length];
    int count = 0;
    for (int word = 0, at = 0; word < letters.length; word++) {
      if (text.charAt(at) != ' ') {
        spelled[count++] = (long) text.codePointAt(at) << 32 | word;
      }
      for (; text.charAt(at) != ' '; at++) {
        letters[word] |= 1 << (text.charAt(at) % Integer.SIZE);
      }
      starts[word + 1] = ++at;
    }
    byInitial = Arrays.copyOf(spelled, count);
    Arrays.sort(byInitial);
  }

  /** Given marks on the words that both texts have, also marks those that excuse each other. */
  void excuse(boolean[] marked, Spellings other, boolean[] otherMarked) {
    long[] own = unmarked(marked);
    long[] others = other.unmarked(otherMarked);
    int i = 0;
    int j = 0;
    while (i < own.length && j < others.length) {
      long initial = Math.min(own[i], others[j]) >> 32;
      int ownEnd = endOf(initial, own, i);
      int othersEnd = endOf(initial, others, j);
      if ((long) (ownEnd - i) * (othersEnd - j) <= MOST_TRIES) {
        for (int x = i; x < ownEnd; x++) {
          for (int y = j; y < othersEnd; y++) {
            int word = (int) own[x];
            int otherWord = (int) others[y];
            if (isWithin(word, other, otherWord) || other.isWithin(otherWord, this, word)) {
              marked[word] = true;
              otherMarked[otherWord] = true;
            }
          }
        }
      }
      i = ownEnd;
      j = othersEnd;
    }
  }

  private long[] unmarked(boolean[] marked) {
    long[] found = new long[byInitial.length];
    int count = 0;
    for (long entry : byInitial) {
      found[count] = entry;
      count += marked[(int) entry] ? 0 : 1;
    }
    return Arrays.copyOf(found, count);
  }

  private boolean isWithin(int word, Spellings other, int longer) {
    if ((letters[word] & ~other.letters[longer]) != 0) {
      return false;
    }
    // Both end in a space, which is matched last.
    int at = starts[word];
    for (int i = other.starts[longer]; i < other.starts[longer + 1]; i++) {
      at += text.charAt(at) == other.text.charAt(i) ? 1 : 0;
    }
    return at == starts[word + 1];
  }

  private static int endOf(long initial, long[] entries, int from) {
    int end = from;
    while (end < entries.length && entries[end] >> 32 == initial) {
      end++;
    }
    return end;
  }
}
