package dev.nearkin.transforms.internal.text;

/**
 * Reads and writes UTF-8 in place. Invalid bytes read as U+FFFD, as many as a String would have.
 */
final class Utf8 {
  static final int REPLACEMENT = 0xFFFD;

  private static final long SIX_LANES = -1L >>> 16;

  private Utf8() {}

  /** The character at {@code at}, to be taken apart by {@link #codePoint} and {@link #width}. */
  static int decode(byte[] text, int at) {
    int lead = text[at];
    if (lead >= 0) {
      return pack(lead, 1);
    }
    if (at + 2 < text.length) {
      int second = text[at + 1] ^ -0x80;
      if (lead < (byte) 0xE0) {
        if (lead >= (byte) 0xC2 && (second & ~0x3F) == 0) {
          return pack((lead & 0x1F) << 6 | second, 2);
        }
      } else if (lead < (byte) 0xF0) {
        int third = text[at + 2] ^ -0x80;
        int value = (lead & 0x0F) << 12 | second << 6 | third;
        if (((second | third) & ~0x3F) == 0 && value >= 0x800 && (value & 0xF800) != 0xD800) {
          return pack(value, 3);
        }
      }
    }
    return decodeCarefully(text, at);
  }

  private static int decodeCarefully(byte[] text, int at) {
    int lead = text[at] & 0xFF;
    if (lead < 0xC2 || lead > 0xF4) {
      return pack(REPLACEMENT, 1);
    }
    int width = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int highest = lead == 0xF4 ? 0x8F : 0xBF;
    int value = lead & (0x7F >> width);
    for (int i = 1; i < width; i++) {
      int next = at + i < text.length ? text[at + i] & 0xFF : 0;
      if (next < lowest || next > highest) {
        return pack(REPLACEMENT, i);
      }
      value = value << 6 | (next & 0x3F);
      lowest = 0x80;
      highest = 0xBF;
    }
    return pack(value >= 0xD800 && value <= 0xDFFF ? REPLACEMENT : value, width);
  }

  /**
   * The code point that {@code lanes} start with if it is valid and narrow (one or two bytes), or
   * else U+FFFD. It does not branch on the width, which in Greek or Russian changes at every space.
   */
  static int narrow(long lanes) {
    int pair = (int) lanes;
    int wide = (byte) pair >> 7;
    int value = (pair & 0x7F & ~wide) | (((pair & 0x1F) << 6 | (pair >> 8 & 0x3F)) & wide);
    int invalid = ((pair & 0xC0E0) ^ 0x80C0) | (value - 0x80) >>> 31;
    return (invalid & wide) == 0 ? value : REPLACEMENT;
  }

  /** The width of the narrow character that {@code lanes} start with. */
  static int narrowWidth(long lanes) {
    return 1 + ((int) lanes >> 7 & 1);
  }

  /** As {@link #encode}, for a narrow code point of a known width. */
  static long encodeNarrow(int codePoint, int width) {
    int wide = 1 - width;
    return (codePoint & ~wide) | ((0x80C0 | codePoint >> 6 | (codePoint & 0x3F) << 8) & wide);
  }

  private static int pack(int codePoint, int width) {
    return codePoint << 3 | width;
  }

  static int codePoint(int decoded) {
    return decoded >>> 3;
  }

  static int width(int decoded) {
    return decoded & 7;
  }

  static int codePointAt(byte[] text, int at) {
    return codePoint(decode(text, at));
  }

  /** Where the character after the one at {@code at} starts. */
  static int next(byte[] text, int at) {
    return at + width(decode(text, at));
  }

  /** Where the character that ends at {@code at} starts. */
  static int previous(byte[] text, int at) {
    return startOf(text, at - 1);
  }

  /** Where the character that holds the byte at {@code at} starts. */
  static int startOf(byte[] text, int at) {
    if (at >= text.length || !continues(text[at])) {
      return at;
    }
    int lead = at;
    while (lead > 0 && lead > at - 3 && continues(text[lead])) {
      lead--;
    }
    return next(text, lead) > at ? lead : at;
  }

  private static boolean continues(byte b) {
    return b < (byte) 0xC0;
  }

  /** The number of code points between two character boundaries. */
  static int count(byte[] text, int from, int to) {
    int count = 0;
    int at = from;
    while (at + 8 <= to) {
      long lanes = Lanes.read(text, at);
      if ((lanes & Lanes.HIGH_BITS) == 0) {
        at += 8;
        count += 8;
        continue;
      }
      // The characters that start in the first six lanes, if all are plainly valid.
      long high = lanes >>> 7 & Lanes.LOW_BITS;
      long low = lanes & ~Lanes.HIGH_BITS;
      long continuing = high & ~(lanes >>> 6);
      long twoBytes = high & Lanes.between(low, (char) 0x42, (char) 0x5F) & SIX_LANES;
      long threeBytes = high & Lanes.between(low, (char) 0x61, (char) 0x6F) & SIX_LANES;
      long expected = (twoBytes | threeBytes) << 8 | threeBytes << 16;
      if ((expected & ~continuing) == 0
          && (high & SIX_LANES & ~(twoBytes | threeBytes | expected)) == 0) {
        at += 6 + Long.bitCount(expected & ~SIX_LANES);
        count += 6 - Long.bitCount(expected & SIX_LANES);
      } else {
        at = next(text, at);
        count++;
      }
    }
    for (; at < to; at = next(text, at)) {
      count++;
    }
    return count;
  }

  static int encodedWidth(int codePoint) {
    return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
  }

  /** The bytes of a code point, as {@link Lanes}. */
  static long encode(int codePoint) {
    long c = codePoint;
    if (c < 0x80) {
      return c;
    }
    if (c < 0x800) {
      return 0x80C0L | c >> 6 | (c & 0x3F) << 8;
    }
    if (c < 0x10000) {
      return 0x8080E0L | c >> 12 | (c >> 6 & 0x3F) << 8 | (c & 0x3F) << 16;
    }
    return 0x808080F0L | c >> 18 | (c >> 12 & 0x3F) << 8 | (c >> 6 & 0x3F) << 16 | (c & 0x3F) << 24;
  }
}
