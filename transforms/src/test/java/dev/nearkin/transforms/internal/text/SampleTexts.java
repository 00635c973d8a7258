package dev.nearkin.transforms.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded texts that are hard on normalization. {@code -Dseed=N} tries others. */
final class SampleTexts {
  static final long SEED = Long.getLong("seed", 20_260_101L);

  private static final String[] ASCII = {
    " ",
    " ",
    " ",
    "  ",
    "\n",
    "\r\n",
    "\t",
    "\034",
    "\0",
    "1",
    "20",
    "345",
    "7 ",
    "a",
    "e",
    "E",
    "the",
    "Quick",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "exactlysixteenxx",
    "         ",
    ".",
    ",",
    "-",
    "+",
    "$",
    "%",
    "<",
    "=",
    "'",
    "[",
    "]",
    "x",
    "@`{/:",
    "not",
    "n't",
    "'ll",
    "can",
    "May",
    "USD",
    "US",
    "five"
  };

  private static final int[] OTHERS = {
    0x301, 0x323, 0x308, 0x338, 0x345, 0x344, 0x340, // marks that combine, reorder or decompose
    0x1100, 0x1161, 0x11A8, 0xAC00, 0xAC01, 0x3131, 0x314F, // Hangul jamo and syllables
    0xFB01, 0xFDFA, 0xDF, 0x1E9E, 0x130, 0x131, 0x3A3, 0x3C2, 0x1F88, 0x23A, 0x212B, 0x1F0, // folds
    0xFF21, 0xFF11, 0xFF3B, 0xFF76, 0xFF9E, 0x3099, 0x304B, 0x30FB, 0xBD, 0xB2, 0x2167, 0x2026,
    0xA8, 0xAD, 0x200D, 0x200B, 0xFEFF, 0xE0001, 0xA0, 0x85, 0x2003, 0x2028, 0x3000,
    0x1680, // blanks
    0x4E2D, 0x6587, 0x20000, 0x2F800, 0xF900, 0x3007, 0xE01, 0xE33, 0xE48, 0xE38, 0xE51, 0xE3F,
    0x416, 0x438, 0x306, 0xE9, 0x661, 0x1D7CE, 0x10400, 0x958, 0x1D15E, 0x9C7, 0x9BE, 0x1F600,
    0x20AC, 0x2019, 0x2212, 0x2264, 0x2611, 0xFFFD
  };

  private SampleTexts() {}

  static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }

  static String nasty(Random random) {
    double asciiShare = random.nextInt(5) / 4.0;
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(80); i > 0; i--) {
      if (random.nextDouble() < asciiShare) {
        text.append(ASCII[random.nextInt(ASCII.length)]);
      } else {
        text.appendCodePoint(OTHERS[random.nextInt(OTHERS.length)]);
      }
    }
    return text.toString();
  }

  /** A nasty text's UTF-8, one time in three with some bytes overwritten. */
  static byte[] nastyBytes(Random random) {
    byte[] text = utf8(nasty(random));
    if (text.length > 0 && random.nextInt(3) == 0) {
      for (int i = random.nextInt(20); i >= 0; i--) {
        text[random.nextInt(text.length)] = (byte) (0x80 + random.nextInt(0x80));
      }
    }
    return text;
  }

  /** What replays a failure. */
  static String describe(byte[] text) {
    return "seed " + SEED + ", text " + HexFormat.of().formatHex(text);
  }

  static String codePoints(String text, int start, int end) {
    return text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
  }

  /** Words that all differ, each followed by a space. */
  static String distinctWords(String stem, int count) {
    return IntStream.range(0, count).mapToObj(i -> stem + i + "x ").collect(Collectors.joining());
  }
}
