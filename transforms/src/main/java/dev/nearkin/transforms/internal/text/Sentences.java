package dev.nearkin.transforms.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.lang.UCharacter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A text as covering compares it: the canonical text less case, the style of quotation marks and a
 * reply's {@code >}, with the places where its sentences start. A sentence ends at its closing
 * punctuation, at a blank line, and where the depth of quoting changes. In a text that uses
 * capitals, a small letter after the punctuation continues it: "Pay Acme Ltd. after delivery."
 */
public final class Sentences {
  private static final String SINGLE_QUOTES = "'‘’‚‛‹›";
  private static final String DOUBLE_QUOTES = "\"“”„‟«»「」『』";
  private static final String BRACKETS = ")]}）";

  /** Their point closes no sentence. */
  private static final Set<String> ABBREVIATIONS =
      Set.of("mr.", "mrs.", "ms.", "dr.", "prof.", "e.g.", "i.e.", "vs.", "cf.", "approx.");

  private static final int LONGEST_ABBREVIATION = 7;

  private final String characters;
  private final int[] starts;
  private final int[] startsInSource;

  /** The digits that follow a digit and white space: {@code 1 20} is not {@code 120}. */
  private final BitSet apart;

  private Sentences(Reader read) {
    characters = read.characters.toString();
    starts = read.starts.toIntArray();
    startsInSource = read.startsInSource.toIntArray();
    apart = read.apart;
  }

  public static Sentences of(byte[] text) {
    return of(new String(text, UTF_8));
  }

  public static Sentences of(String text) {
    return new Sentences(new Reader(Unicode.compose(text)).read());
  }

  /** What is compared, without any white space. */
  public String characters() {
    return characters;
  }

  public int count() {
    return starts.length - 1;
  }

  /**
   * Where a sentence starts in {@link #characters}; for {@link #count}, where the last one ends.
   */
  public int start(int sentence) {
    return starts[sentence];
  }

  /** Each sentence as it is written in the text that this was made of. */
  public List<String> written(byte[] text) {
    String source = composed(text);
    return IntStream.range(0, count())
        .mapToObj(each -> source.substring(startsInSource[each], startsInSource[each + 1]))
        .toList();
  }

  /** Whether two runs are the same. What precedes their first characters does not count. */
  boolean agrees(int from, Sentences other, int otherFrom, int length) {
    return characters.regionMatches(from, other.characters, otherFrom, length)
        && (length == 0
            || apart
                .get(from + 1, from + length)
                .equals(other.apart.get(otherFrom + 1, otherFrom + length)));
  }

  private static String composed(byte[] text) {
    return Unicode.compose(new String(text, UTF_8));
  }

  /** One pass over a text, line by line. */
  private static final class Reader {
    private final String text;
    private final StringBuilder characters;
    private final IntArrayList starts = IntArrayList.of(0);
    private final IntArrayList startsInSource = IntArrayList.of(0);
    private final BitSet apart = new BitSet();
    private int depth;
    private int wordStart;
    private boolean afterDigit;

    /** The closing punctuation that the characters end in, quotes and brackets aside, or 0. */
    private int closing;

    /** Whether closing punctuation and white space have been read, and nothing since. */
    private boolean mayHaveEnded;

    private boolean capitalSinceStop;

    Reader(String text) {
      this.text = text;
      characters = new StringBuilder(text.length());
    }

    Reader read() {
      int start = 0;
      while (start < text.length()) {
        int end = start;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
          end++;
        }
        readLine(start, end);
        start = end + (text.startsWith("\r\n", end) ? 2 : 1);
      }
      endSentence(text.length());
      return this;
    }

    private void readLine(int start, int end) {
      int marks = 0;
      int at = start;
      for (; at < end && (text.charAt(at) == '>' || text.charAt(at) <= ' '); at++) {
        marks += text.charAt(at) == '>' ? 1 : 0;
      }
      if (marks == depth + 1 && at < end && continuesAComparison(text.codePointAt(at))) {
        at = text.lastIndexOf('>', at);
        marks = depth;
      }
      if (marks != depth) {
        endSentence(start);
        depth = marks;
      }
      int before = characters.length();
      while (at < end) {
        int c = text.codePointAt(at);
        readCharacter(c, at);
        at += Character.charCount(c);
        // Small letters after a letter change nothing but the characters, and are most of a text.
        if ((c | ' ') >= 'a' && (c | ' ') <= 'z') {
          for (char next; at < end && (next = text.charAt(at)) >= 'a' && next <= 'z'; at++) {
            characters.append(next);
          }
        }
      }
      readCharacter(' ', end);
      if (characters.length() == before) {
        endSentence(end);
      }
    }

    /** Wrapping can put the sign of "must be > 5" at the start of a line. It is no reply's. */
    private boolean continuesAComparison(int next) {
      return characters.length() > starts.topInt()
          && characters.charAt(characters.length() - 1) != ':'
          && (next == '='
              || CodePointTraits.has(next, CodePointTraits.NUMBER | CodePointTraits.CURRENCY));
    }

    private void readCharacter(int c, int at) {
      int traits = CodePointTraits.of(c);
      if ((traits & CodePointTraits.SPACE) != 0) {
        mayHaveEnded |= closing != 0 && !endsInAbbreviation();
        closing = 0;
        wordStart = characters.length();
      } else if ((traits & CodePointTraits.FORMAT) == 0) {
        append(c, (traits & CodePointTraits.DIGIT) != 0, at);
      }
    }

    private void append(int c, boolean digit, int at) {
      if (mayHaveEnded && !(capitalSinceStop && UCharacter.isLowerCase(c))) {
        endSentence(at);
      }
      capitalSinceStop = (capitalSinceStop && !mayHaveEnded) || UCharacter.isUpperCase(c);
      mayHaveEnded = false;
      boolean word = CodePointTraits.has(c, CodePointTraits.WORD);
      boolean single = !word && SINGLE_QUOTES.indexOf(c) >= 0;
      boolean quote = single || (!word && DOUBLE_QUOTES.indexOf(c) >= 0);
      if (!word && Unicode.closesSentence(c)) {
        closing = c;
      } else if (word || !(quote || BRACKETS.indexOf(c) >= 0)) {
        // Scripts with stops of their own need no space after them.
        if (closing > Byte.MAX_VALUE && !digit) {
          endSentence(at);
        }
        closing = 0;
      }
      if (digit && afterDigit && wordStart == characters.length()) {
        apart.set(characters.length());
      }
      // Right after a digit, one mark is feet and two are inches.
      boolean feet = single && afterDigit && wordStart < characters.length();
      characters.appendCodePoint(feet ? '\'' : quote ? '"' : Unicode.foldCase(c));
      afterDigit = digit;
    }

    private boolean endsInAbbreviation() {
      return characters.length() - wordStart <= LONGEST_ABBREVIATION
          && ABBREVIATIONS.contains(characters.substring(wordStart));
    }

    private void endSentence(int at) {
      if (characters.length() > starts.topInt()) {
        starts.add(characters.length());
        startsInSource.add(at);
      }
    }
  }
}
