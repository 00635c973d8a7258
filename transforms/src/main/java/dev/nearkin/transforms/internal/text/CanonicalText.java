package dev.nearkin.transforms.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * A text in NFC without white space and format characters, except for one space between two digits.
 * Each {@link #read} overwrites the last.
 */
final class CanonicalText {
  /** Room to write whole {@link Lanes} past the end. */
  private static final int SLACK = 16;

  /** What the text so far ends in. */
  private enum Ending {
    DIGIT,
    DIGIT_AND_SPACE,
    OTHER
  }

  private byte[] bytes = new byte[0];
  private int length;
  private Ending ending = Ending.OTHER;

  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  void read(byte[] text) {
    length = 0;
    ending = Ending.OTHER;
    reserve(text.length);
    int at = 0;
    while (at < text.length) {
      at = readAscii(text, at);
      if (at < text.length) {
        at = readClusters(text, at);
      }
    }
  }

  /** Takes ASCII eight bytes at a time, as long as no mark can follow. */
  private int readAscii(byte[] text, int from) {
    byte[] out = bytes;
    int at = from;
    for (; at + 8 < text.length; at += 8) {
      long lanes = Lanes.read(text, at);
      if ((lanes & Lanes.HIGH_BITS) != 0 || text[at + 8] < 0) {
        break;
      }
      long kept =
          (Lanes.between(lanes, '\t', '\r') | Lanes.between(lanes, '\034', ' ')) ^ Lanes.LOW_BITS;
      if (Lanes.between(lanes, '0', '9') != 0 || ending != Ending.OTHER) {
        for (int i = at; i < at + 8; i++) {
          append(text[i], Traits.of(text[i]));
        }
        continue;
      }
      // Every byte is written, and the next overwrites it if it was a space: no branch to predict.
      int end = length;
      for (int shift = 0; shift < 64; shift += 8) {
        out[end] = (byte) (lanes >>> shift);
        end += (int) (kept >>> shift) & 1;
      }
      length = end;
    }
    return at;
  }

  /** Takes one character at a time, and returns at the first chance for {@link #readAscii}. */
  private int readClusters(byte[] text, int from) {
    int at = from;
    int decoded = Utf8.decode(text, at);
    int traits = Traits.of(Utf8.codePoint(decoded));
    while (true) {
      int end = at + Utf8.width(decoded);
      int nextDecoded = end < text.length ? Utf8.decode(text, end) : 0;
      int nextTraits = Traits.of(Utf8.codePoint(nextDecoded));
      if ((traits & Traits.NFC_UNCHANGED) == 0 || (nextTraits & Traits.NFC_BOUNDARY) == 0) {
        return compose(text, at);
      }
      if (Utf8.codePoint(decoded) == Utf8.REPLACEMENT) {
        reserve(text.length - at + 3);
      }
      append(Utf8.codePoint(decoded), traits);
      if (end == text.length
          || (end + 8 < text.length && (Lanes.read(text, end) & Lanes.HIGH_BITS) == 0)) {
        return end;
      }
      at = end;
      decoded = nextDecoded;
      traits = nextTraits;
    }
  }

  private int compose(byte[] text, int from) {
    int end = Traits.clusterEnd(text, from, text.length, Traits.NFC_BOUNDARY);
    String composed = Unicode.compose(new String(text, from, end - from, UTF_8));
    reserve(text.length - end + 4 * composed.length());
    for (int i = 0; i < composed.length(); i = composed.offsetByCodePoints(i, 1)) {
      append(composed.codePointAt(i), Traits.of(composed.codePointAt(i)));
    }
    return end;
  }

  private void append(int codePoint, int traits) {
    if ((traits & (Traits.SPACE | Traits.FORMAT)) != 0) {
      if (ending == Ending.DIGIT && (traits & Traits.SPACE) != 0) {
        ending = Ending.DIGIT_AND_SPACE;
      }
      return;
    }
    if ((traits & Traits.DIGIT) != 0) {
      if (ending == Ending.DIGIT_AND_SPACE) {
        bytes[length++] = ' ';
      }
      ending = Ending.DIGIT;
    } else if (ending != Ending.OTHER) {
      ending = Ending.OTHER;
    }
    Lanes.write(bytes, length, Utf8.encode(codePoint));
    length += Utf8.encodedWidth(codePoint);
  }

  private void reserve(int more) {
    if (length + more + SLACK > bytes.length) {
      bytes = Arrays.copyOf(bytes, Buffers.grown(length + more + SLACK));
    }
  }
}
