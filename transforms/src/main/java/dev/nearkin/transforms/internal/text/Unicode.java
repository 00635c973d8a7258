package dev.nearkin.transforms.internal.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UCharacterCategory;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.text.Normalizer2;

/** Unicode data and normalization. They come from ICU, so that they do not vary with the JDK. */
final class Unicode {
  private static final Normalizer2 NFC = Normalizer2.getNFCInstance();
  private static final Normalizer2 NFKC = Normalizer2.getNFKCInstance();

  /** Thai and Lao, Myanmar, Khmer, kana and Han, as first and last code points. */
  private static final int[][] UNSPACED = {
    {0x0E00, 0x0EFF}, {0x1000, 0x109F}, {0x1780, 0x17FF}, {0x3005, 0x3007}, {0x3040, 0x30FF},
    {0x31F0, 0x31FF}, {0x3400, 0x4DBF}, {0x4E00, 0x9FFF}, {0xF900, 0xFAFF}, {0x20000, 0x323AF}
  };

  /** Box drawing, shapes, dingbats and ornamental arrows. Of these only emoji are facts. */
  private static final int[][] ORNAMENTS = {
    {0x2500, 0x25FF}, {0x2700, 0x27BF}, {0x2B00, 0x2BFF}, {0x1F780, 0x1F8FF}
  };

  /** Ornaments that say "up" or "down", and so are facts although they are no emoji. */
  private static final String UP_AND_DOWN = "▲▼△▽";

  /** Other symbols that stand for a bullet, a dash, a border or something that was not read. */
  private static final String TYPOGRAPHY = "→⇒⇨➡▶▪▫◻◼◽◾♦◊∙⋅∗−⎯⋯¦∣⁄©®°\uFFFC\uFFFD";

  private Unicode() {}

  static String compose(String text) {
    return NFC.normalize(text);
  }

  /** NFKC, then full case folding. */
  static String fold(String text) {
    return UCharacter.foldCase(NFKC.normalize(text), UCharacter.FOLD_CASE_DEFAULT);
  }

  /** The {@link CodePointTraits} of a code point beyond ASCII. */
  static int traits(int codePoint) {
    String alone = Character.toString(codePoint);
    int traits = category(codePoint);
    if ((traits & CodePointTraits.WORD) != 0 && isIn(UNSPACED, codePoint)) {
      traits |= CodePointTraits.UNSPACED;
    }
    traits |= isSymbol(codePoint) ? CodePointTraits.SYMBOL : 0;
    traits |= NFC.hasBoundaryBefore(codePoint) ? CodePointTraits.NFC_BOUNDARY : 0;
    traits |= NFC.isNormalized(alone) ? CodePointTraits.NFC_UNCHANGED : 0;
    traits |= NFKC.hasBoundaryBefore(codePoint) ? CodePointTraits.NFKC_BOUNDARY : 0;
    String folded = fold(alone);
    int first = folded.codePointAt(0);
    if (folded.length() > Character.charCount(first)
        || (traits & CodePointTraits.FORMAT) != 0
        || first >>> (Integer.SIZE - CodePointTraits.FOLDED_SHIFT) != 0) {
      return traits;
    }
    if ((traits & CodePointTraits.NFKC_BOUNDARY) != 0
        && !isSymbol(first)
        && Utf8.encodedWidth(codePoint) == 2
        && Utf8.encodedWidth(first) == 2
        && category(first) == category(codePoint)) {
      traits |= CodePointTraits.FOLDS_IN_PLACE;
    }
    return traits | CodePointTraits.FOLDS_TO_ONE | first << CodePointTraits.FOLDED_SHIFT;
  }

  private static int category(int codePoint) {
    return switch (UCharacter.getType(codePoint)) {
      case UCharacterCategory.UPPERCASE_LETTER,
          UCharacterCategory.LOWERCASE_LETTER,
          UCharacterCategory.TITLECASE_LETTER,
          UCharacterCategory.MODIFIER_LETTER,
          UCharacterCategory.OTHER_LETTER,
          UCharacterCategory.NON_SPACING_MARK,
          UCharacterCategory.ENCLOSING_MARK,
          UCharacterCategory.COMBINING_SPACING_MARK ->
          CodePointTraits.WORD;
      case UCharacterCategory.DECIMAL_DIGIT_NUMBER ->
          CodePointTraits.WORD | CodePointTraits.NUMBER | CodePointTraits.DIGIT;
      case UCharacterCategory.LETTER_NUMBER, UCharacterCategory.OTHER_NUMBER ->
          CodePointTraits.WORD | CodePointTraits.NUMBER;
      case UCharacterCategory.SPACE_SEPARATOR,
          UCharacterCategory.LINE_SEPARATOR,
          UCharacterCategory.PARAGRAPH_SEPARATOR ->
          CodePointTraits.SPACE;
      case UCharacterCategory.CONTROL -> codePoint == 0x85 ? CodePointTraits.SPACE : 0;
      case UCharacterCategory.FORMAT -> CodePointTraits.FORMAT;
      case UCharacterCategory.CURRENCY_SYMBOL -> CodePointTraits.CURRENCY;
      default -> 0;
    };
  }

  /** Simple case folding, which keeps each character one. */
  static int foldCase(int codePoint) {
    if (codePoint < 0x80) {
      return codePoint >= 'A' && codePoint <= 'Z' ? codePoint | ' ' : codePoint;
    }
    return UCharacter.foldCase(codePoint, UCharacter.FOLD_CASE_DEFAULT);
  }

  static boolean closesSentence(int codePoint) {
    return codePoint < 0x80
        ? codePoint == '.' || codePoint == '!' || codePoint == '?'
        : UCharacter.hasBinaryProperty(codePoint, UProperty.S_TERM);
  }

  private static boolean isSymbol(int codePoint) {
    return switch (UCharacter.getType(codePoint)) {
      case UCharacterCategory.OTHER_LETTER ->
          UCharacter.getUnicodeNumericValue(codePoint) != UCharacter.NO_NUMERIC_VALUE;
      case UCharacterCategory.CURRENCY_SYMBOL -> codePoint != '$';
      case UCharacterCategory.MATH_SYMBOL, UCharacterCategory.OTHER_SYMBOL ->
          !isDecoration(codePoint);
      default -> false;
    };
  }

  private static boolean isDecoration(int codePoint) {
    return TYPOGRAPHY.indexOf(codePoint) >= 0
        || (isIn(ORNAMENTS, codePoint)
            && UP_AND_DOWN.indexOf(codePoint) < 0
            && !UCharacter.hasBinaryProperty(codePoint, UProperty.EMOJI));
  }

  private static boolean isIn(int[][] ranges, int codePoint) {
    for (int[] range : ranges) {
      if (codePoint >= range[0] && codePoint <= range[1]) {
        return true;
      }
    }
    return false;
  }
}
