package dev.nearkin.transforms.internal.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.text.UnicodeSet;
import dev.nearkin.transforms.model.ShingleUnit;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The text rules written plainly, on whole Strings, as the oracle for the fast code. */
final class SlowText {
  private static final UnicodeSet FORMAT = new UnicodeSet("[:Cf:]").freeze();
  private static final UnicodeSet SPACE = new UnicodeSet("[[:White_Space:]\\x1C-\\x1F]").freeze();
  private static final UnicodeSet DIGIT = new UnicodeSet("[:Nd:]").freeze();
  private static final UnicodeSet NUMBER = new UnicodeSet("[:N:]").freeze();
  private static final UnicodeSet WORD = new UnicodeSet("[[:L:][:N:][:M:]]").freeze();
  private static final UnicodeSet UNSPACED =
      new UnicodeSet(
              0xE00, 0xEFF, 0x1000, 0x109F, 0x1780, 0x17FF, 0x3005, 0x3007, 0x3040, 0x30FF, 0x31F0,
              0x31FF, 0x3400, 0x4DBF, 0x4E00, 0x9FFF, 0xF900, 0xFAFF, 0x20000, 0x323AF)
          .freeze();

  private SlowText() {}

  static String canonical(String text) {
    return withoutBlanks(Normalizer2.getNFCInstance().normalize(text));
  }

  static String withoutBlanks(String text) {
    StringBuilder kept = new StringBuilder();
    int last = 0;
    boolean spaced = false;
    for (int c : FORMAT.stripFrom(text, true).codePoints().toArray()) {
      if (!SPACE.contains(c)) {
        kept.append(spaced && DIGIT.contains(last) && DIGIT.contains(c) ? " " : "")
            .appendCodePoint(c);
        last = c;
      }
      spaced = SPACE.contains(c);
    }
    return kept.toString();
  }

  static String withoutSpace(String text) {
    return withoutBlanks(text).replace(" ", "");
  }

  static String folded(String text) {
    return FORMAT.stripFrom(
        UCharacter.foldCase(Normalizer2.getNFKCInstance().normalize(text), true), true);
  }

  static List<String> tokens(String text, boolean ignoreNumbers) {
    StringBuilder spaced = new StringBuilder();
    for (int c : folded(text).codePoints().toArray()) {
      String character = WORD.contains(c) ? Character.toString(c) : " ";
      spaced.append(UNSPACED.contains(c) ? " " + character + " " : character);
    }
    return Pattern.compile(" ")
        .splitAsStream(spaced)
        .filter(token -> !token.isEmpty() && !(ignoreNumbers && NUMBER.containsAll(token)))
        .toList();
  }

  /** The distinct shingles, in the order in which they first occur. */
  static List<List<String>> shingles(String text, TextRules rules) {
    List<String> tokens = tokens(text, rules.ignoreNumbers());
    List<String> units =
        rules.unit() == ShingleUnit.WORDS
            ? tokens
            : String.join("", tokens).codePoints().mapToObj(Character::toString).toList();
    int size = Math.min(rules.shingleSize(), units.size());
    return size == 0
        ? List.of()
        : IntStream.rangeClosed(0, units.size() - size)
            .mapToObj(i -> units.subList(i, i + size))
            .distinct()
            .toList();
  }
}
