package dev.nearkin.transforms.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * A text in NFC without white space and format characters, except for one space between two digits.
 * Each {@link #read} overwrites the last.
 *
 * <p>Bytes that are not valid UTF-8 count as U+FFFD.
 */
public final class CanonicalText {
  /** Room to write whole {@link Lanes} past the end. */
  private static final int SLACK = 16;

  private static final int STABLE = CodePointTraits.NFC_BOUNDARY | CodePointTraits.NFC_UNCHANGED;

  // What the output so far ends in. readAscii uses these values as bit flags.
  private static final int OTHER = 0;
  private static final int DIGIT = 1;
  private static final int DIGIT_AND_SPACE = 2;

  private byte[] bytes = new byte[0];
  private int length;
  private int ending = OTHER;

  /** The canonical form of one UTF-8 text. */
  public static byte[] of(byte[] text) {
    CanonicalText canonical = new CanonicalText();
    canonical.read(text);
    return Arrays.copyOf(canonical.bytes, canonical.length);
  }

  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  void read(byte[] text) {
    length = 0;
    ending = OTHER;
    reserve(text.length);
    int at = 0;
    while (at < text.length) {
      at = readAscii(text, at);
      if (ending == OTHER) {
        at = readNarrow(text, at);
      }
      at = readClusters(text, at);
    }
  }

  /** Copies ASCII eight bytes at a time. Stops near other text, and at a space between digits. */
  private int readAscii(byte[] text, int from) {
    byte[] out = bytes;
    int end = length;
    int afterDigit = ending & DIGIT;
    int afterDigitAndSpace = ending >> 1;
    int at = from;
    for (; at + 8 < text.length; at += 8) {
      long lanes = Lanes.read(text, at);
      int spaces =
          (int) Lanes.gather(Lanes.between(lanes, '\t', '\r') | Lanes.between(lanes, '\034', ' '));
      int digits = (int) Lanes.gather(Lanes.between(lanes, '0', '9'));
      // Finds the byte after each run of spaces that follows a digit: adding 1 at the start of a
      // run of 1 bits carries to the bit after the run.
      int carried = (((digits << 1 | afterDigit) & spaces) | afterDigitAndSpace) + spaces;
      if ((((lanes | text[at + 8]) & Lanes.HIGH_BITS) | (carried & digits)) != 0) {
        break;
      }
      Lanes.write(out, end, Lanes.compress(lanes, ~spaces));
      end += 8 - Integer.bitCount(spaces);
      afterDigit = digits >> 7;
      afterDigitAndSpace = carried >> 8;
    }
    length = end;
    ending = afterDigit | afterDigitAndSpace << 1;
    return at;
  }

  /** Copies characters of one or two bytes, up to a digit or a stretch of ASCII. */
  private int readNarrow(byte[] text, int from) {
    byte[] out = bytes;
    int at = from;
    int end = length;
    // The last character is left unread, since a mark may follow it.
    int lastAt = at;
    int lastEnd = end;
    while (at + 8 <= text.length) {
      long lanes = Lanes.read(text, at);
      int codePoint = Utf8.narrow(lanes);
      int traits = CodePointTraits.of(codePoint);
      if ((lanes & Lanes.HIGH_BITS) == 0
          || codePoint == Utf8.REPLACEMENT
          || (traits & (STABLE | CodePointTraits.DIGIT | CodePointTraits.FORMAT)) != STABLE) {
        break;
      }
      lastAt = at;
      lastEnd = end;
      int width = Utf8.narrowWidth(lanes);
      Lanes.write(out, end, lanes);
      end += width & (Integer.bitCount(traits & CodePointTraits.SPACE) - 1);
      at += width;
    }
    length = lastEnd;
    return lastAt;
  }

  /** Copies any characters one at a time, until one of the two quicker loops can go on. */
  private int readClusters(byte[] text, int from) {
    int at = from;
    int decoded = Utf8.decode(text, at);
    int traits = CodePointTraits.of(Utf8.codePoint(decoded));
    while (true) {
      int end = at + Utf8.width(decoded);
      int nextDecoded = end < text.length ? Utf8.decode(text, end) : 0;
      int nextTraits = CodePointTraits.of(Utf8.codePoint(nextDecoded));
      if ((traits & CodePointTraits.NFC_UNCHANGED) == 0
          || (nextTraits & CodePointTraits.NFC_BOUNDARY) == 0) {
        return compose(text, at);
      }
      if (Utf8.codePoint(decoded) == Utf8.REPLACEMENT) {
        reserve(text.length - at + 3);
      }
      if (at + 8 <= text.length && Utf8.codePoint(decoded) != Utf8.REPLACEMENT) {
        append(Lanes.read(text, at), end - at, traits);
      } else {
        append(Utf8.codePoint(decoded), traits);
      }
      if (end == text.length || (end >= from + 4 && ending != DIGIT && isNarrowAhead(text, end))) {
        return end;
      }
      at = end;
      decoded = nextDecoded;
      traits = nextTraits;
    }
  }

  private static boolean isNarrowAhead(byte[] text, int at) {
    if (at + 8 >= text.length) {
      return false;
    }
    // Only the first byte of a wider character has its three highest bits set.
    long lanes = Lanes.read(text, at);
    return (lanes & lanes << 1 & lanes << 2 & Lanes.HIGH_BITS) == 0;
  }

  private int compose(byte[] text, int from) {
    int end = CodePointTraits.clusterEnd(text, from, text.length, CodePointTraits.NFC_BOUNDARY);
    String composed = Unicode.compose(new String(text, from, end - from, UTF_8));
    reserve(text.length - end + 4 * composed.length());
    for (int i = 0; i < composed.length(); i = composed.offsetByCodePoints(i, 1)) {
      append(composed.codePointAt(i), CodePointTraits.of(composed.codePointAt(i)));
    }
    return end;
  }

  private void append(int codePoint, int traits) {
    append(Utf8.encode(codePoint), Utf8.encodedWidth(codePoint), traits);
  }

  private void append(long encoded, int width, int traits) {
    if ((traits & (CodePointTraits.SPACE | CodePointTraits.FORMAT)) != 0) {
      if (ending == DIGIT && (traits & CodePointTraits.SPACE) != 0) {
        ending = DIGIT_AND_SPACE;
      }
      return;
    }
    if ((traits & CodePointTraits.DIGIT) != 0) {
      if (ending == DIGIT_AND_SPACE) {
        bytes[length++] = ' ';
      }
      ending = DIGIT;
    } else {
      ending = OTHER;
    }
    Lanes.write(bytes, length, encoded);
    length += width;
  }

  private void reserve(int more) {
    if (length + more + SLACK > bytes.length) {
      bytes = Arrays.copyOf(bytes, Buffers.grown(length + more + SLACK));
    }
  }
}
