package dev.nearkin.transforms.internal.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UCharacterCategory;

/**
 * Rates a text that came without a quality, by how few stray characters bad OCR or decoding left.
 *
 * <p>The quality is the share of words that have no control, private or unassigned character, and
 * no symbol but a currency sign.
 */
public final class TextQuality {
  private static final boolean[] ASCII_DEBRIS = new boolean[0x80];

  static {
    for (int codePoint = 0; codePoint < ASCII_DEBRIS.length; codePoint++) {
      ASCII_DEBRIS[codePoint] = isDebris(codePoint);
    }
  }

  private TextQuality() {}

  /**
   * The share of its words that have no control character, no private or unassigned one, and no
   * symbol other than a currency sign. A text without words has 0.
   */
  public static double of(byte[] text) {
    int words = 0;
    int clean = 0;
    int start = SpacedWords.skipBlanks(text, 0);
    while (start < text.length) {
      int end = SpacedWords.end(text, start);
      words++;
      clean += hasDebris(text, start, end) ? 0 : 1;
      start = SpacedWords.skipBlanks(text, end);
    }
    return words == 0 ? 0 : (double) clean / words;
  }

  private static boolean hasDebris(byte[] text, int start, int end) {
    for (int at = start; at < end; at = text[at] >= 0 ? at + 1 : Utf8.next(text, at)) {
      if (text[at] >= 0 ? ASCII_DEBRIS[text[at]] : isDebris(Utf8.codePointAt(text, at))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isDebris(int codePoint) {
    return switch (UCharacter.getType(codePoint)) {
      case UCharacterCategory.CONTROL,
          UCharacterCategory.PRIVATE_USE,
          UCharacterCategory.UNASSIGNED,
          UCharacterCategory.MATH_SYMBOL,
          UCharacterCategory.MODIFIER_SYMBOL,
          UCharacterCategory.OTHER_SYMBOL ->
          true;
      default -> false;
    };
  }
}
