package dev.nearkin.transforms.internal.mail;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The words of some paragraphs, less what mail programs change as they quote: wrapping, case,
 * punctuation, links, and characters that an encoding lacks.
 */
final class Wording {
  private static final Pattern ADDED_BY_A_PROGRAM =
      Pattern.compile(
          "[<\\[](?:mailto|https?|cid):[^<>\\[\\]]{0,2000}+[>\\]]|(?:https?://|www\\.)\\S++"
              + "|[<\\[(]snip(?:ped)?[>\\])]|(?m:^\\p{Lu}{1,4}>)");

  private final List<Word> words = new ArrayList<>();

  /** What stands before a word. Each is also those above it. */
  enum Break {
    NONE,
    LINE_OR_SENTENCE,
    PARAGRAPH
  }

  /**
   * @param key as it is compared
   */
  private record Word(String key, String written, Break before) {}

  Wording(List<Quotations.Paragraph> paragraphs) {
    paragraphs.forEach(each -> read(withoutAdditions(each.text())));
  }

  private static String withoutAdditions(String text) {
    return Stream.of(":", ">", "www.", "snip").anyMatch(text::contains)
        ? ADDED_BY_A_PROGRAM.matcher(text).replaceAll(" ")
        : text;
  }

  private void read(String paragraph) {
    Break before = Break.PARAGRAPH;
    for (int start = 0, end = 0; start < paragraph.length(); start = ++end) {
      while (end < paragraph.length() && !separates(paragraph.charAt(end))) {
        end++;
      }
      String written = paragraph.substring(start, end);
      String key = key(written);
      if (!key.isEmpty()) {
        words.add(new Word(key, written, before));
        before = Break.NONE;
      }
      boolean closes = end > start && ".!。".indexOf(paragraph.charAt(end - 1)) >= 0;
      boolean endsLine = paragraph.startsWith("\n", end) || paragraph.startsWith("?", end);
      if (before == Break.NONE && (closes || endsLine)) {
        before = Break.LINE_OR_SENTENCE;
      }
    }
  }

  /** A question mark may stand for a space that could not be encoded. */
  private static boolean separates(char c) {
    return c <= ' ' || c == '?' || c == '<' || Character.isSpaceChar(c);
  }

  /** Letters and digits, and the signs that give a number its value. */
  private static String key(String written) {
    int plain = 0;
    while (plain < written.length()
        && written.charAt(plain) >= 'a'
        && written.charAt(plain) <= 'z') {
      plain++;
    }
    if (plain == written.length()) {
      return written;
    }
    StringBuilder key = new StringBuilder();
    for (int at = 0; at < written.length(); at++) {
      char c = written.charAt(at);
      if (Character.isLetterOrDigit(c)
          || c == '%'
          || Character.getType(c) == Character.CURRENCY_SYMBOL
          || ((c == '-' || c == '.' || c == ',')
              && at + 1 < written.length()
              && Character.isDigit(written.charAt(at + 1)))) {
        key.append(Character.toLowerCase(c));
      }
    }
    return key.toString();
  }

  int size() {
    return words.size();
  }

  String key(int at) {
    return words.get(at).key;
  }

  /** Whether such a break stands before this word. The end of the text is one of every kind. */
  boolean hasBreak(int at, Break least) {
    return at == words.size() || words.get(at).before.compareTo(least) >= 0;
  }

  /** The keys in a range, without spaces, since wrapping may break a word. */
  String keys(int from, int to) {
    StringBuilder keys = new StringBuilder();
    words.subList(from, to).forEach(each -> keys.append(each.key));
    return keys.toString();
  }

  String written(int from, int to) {
    return String.join(" ", words.subList(from, to).stream().map(Word::written).toList());
  }
}
