package dev.nearkin.transforms.internal.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UCharacterCategory;
import com.ibm.icu.lang.UScript;
import com.ibm.icu.text.Normalizer2;
import org.jspecify.annotations.Nullable;

/**
 * What a character becomes when accents are ignored. Marks go where writers may leave them out.
 * They stay where they are part of a letter: Indic and Thai vowel signs, kana voicing, and й.
 *
 * <p>Latin and Greek accents, Arabic and Syriac vowel marks, Hebrew points, Cyrillic stress marks
 * and tatweel go. Digits of every script become 0 to 9. Turkish dotted and dotless i become one
 * letter, as do the Arabic and Persian forms of alef, yeh, kaf and heh. Letters with a stroke and
 * ligatures become plain letters, and ё, ѐ and ѝ lose their marks.
 */
final class Accents {
  private static final Normalizer2 NFD = Normalizer2.getNFDInstance();

  // Threads share this without a lock: a lost entry is computed again.
  private static final @Nullable String[] KNOWN = new String[0x10000];

  private Accents() {}

  /** The character without accents, in its own case. Empty for a character that is dropped. */
  static String strip(int codePoint) {
    String known = codePoint < KNOWN.length ? KNOWN[codePoint] : null;
    if (known == null) {
      known = compute(codePoint);
      if (codePoint < KNOWN.length) {
        KNOWN[codePoint] = known;
      }
    }
    return known;
  }

  private static String compute(int codePoint) {
    if (UCharacter.isDigit(codePoint)) {
      return Integer.toString(UCharacter.digit(codePoint));
    }
    if (isOptionalMark(codePoint)) {
      return "";
    }
    int base = base(codePoint);
    int lower = UCharacter.toLowerCase(base);
    String usual = usualForm(lower);
    if (usual == null) {
      return Character.toString(base);
    }
    StringBuilder cased = new StringBuilder();
    usual
        .chars()
        .forEach(c -> cased.appendCodePoint(lower == base ? c : UCharacter.toUpperCase(c)));
    return cased.toString();
  }

  /** The letter that a precomposed letter is built on. Cyrillic ones are letters of their own. */
  private static int base(int codePoint) {
    String parts = NFD.getDecomposition(codePoint);
    boolean accented =
        parts != null
            && UCharacter.isLetter(codePoint)
            && UScript.getScript(codePoint) != UScript.CYRILLIC
            && parts.codePoints().skip(1).allMatch(Accents::isOptionalMark);
    return parts != null && accented ? parts.codePointAt(0) : codePoint;
  }

  private static boolean isOptionalMark(int codePoint) {
    boolean kanaVoicing = codePoint == 0x3099 || codePoint == 0x309A;
    if (UCharacter.getType(codePoint) != UCharacterCategory.NON_SPACING_MARK || kanaVoicing) {
      return false;
    }
    return switch (UScript.getScript(codePoint)) {
      case UScript.INHERITED, UScript.CYRILLIC, UScript.ARABIC, UScript.HEBREW, UScript.SYRIAC ->
          true;
      default -> false;
    };
  }

  /** The variants that Unicode does not decompose, in lower case. Null for any other character. */
  private static @Nullable String usualForm(int codePoint) {
    return switch (codePoint) {
      case 'ı' -> "i";
      case 'ø' -> "o";
      case 'ł' -> "l";
      case 'đ', 'ð' -> "d";
      case 'ħ' -> "h";
      case 'ŧ' -> "t";
      case 'æ' -> "ae";
      case 'œ' -> "oe";
      case 'ё', 'ѐ' -> "е";
      case 'ѝ' -> "и";
      case 0x05F0 -> "\u05D5\u05D5"; // The Yiddish ligatures of vav and yod
      case 0x05F1 -> "\u05D5\u05D9";
      case 0x05F2 -> "\u05D9\u05D9";
      case 0x0640, 0x06E5, 0x06E6 -> ""; // Tatweel, and the small waw and yeh that show a vowel
      case 0x0671, 0x0672, 0x0673 -> "\u0627"; // Alef
      case 0x06CC, 0x0649 -> "\u064A"; // Persian yeh and alef maksura, as yeh
      case 0x06A9, 0x06AA -> "\u0643"; // Kaf
      case 0x0629, 0x06C1, 0x06C3, 0x06D5 -> "\u0647"; // Teh marbuta and the forms of heh
      case 0x066A -> "%"; // The signs that go with Arabic digits
      case 0x066B -> ".";
      case 0x066C -> ",";
      default -> null;
    };
  }
}
