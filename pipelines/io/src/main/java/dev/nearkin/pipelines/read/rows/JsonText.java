package dev.nearkin.pipelines.read.rows;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Unescapes a JSON string from UTF-8 to UTF-8, eight bytes at a time. Jackson goes through chars
 * and a String, which takes most of the time of reading a record.
 *
 * <p>Half a surrogate pair becomes U+FFFD.
 */
final class JsonText {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final int UNICODE_ESCAPE_LENGTH = 6;
  private static final byte[] ESCAPED = new byte[256];

  static {
    String letters = "\"\\/bfnrt";
    for (int i = 0; i < letters.length(); i++) {
      ESCAPED[letters.charAt(i)] = (byte) "\"\\/\b\f\n\r\t".charAt(i);
    }
  }

  private byte[] scratch = new byte[1 << 12];
  private int end;

  /**
   * The string whose content starts at {@code from}, or null if it is not valid before the limit.
   */
  byte @Nullable [] decode(byte[] line, int from, int limit) {
    if (scratch.length < limit - from) {
      scratch = new byte[Math.max(limit - from, Math.min(2 * scratch.length, 1 << 24))];
    }
    // The output is never longer than the input that it came from, so whole words fit.
    byte[] out = scratch;
    int written = 0;
    int at = from;
    while (at < limit) {
      if (at + Long.BYTES <= limit) {
        long word = (long) WORDS.get(line, at);
        WORDS.set(out, written, word);
        long quotes = word ^ (ONES * '"');
        long slashes = word ^ (ONES * '\\');
        long found = (((quotes - ONES) & ~quotes) | ((slashes - ONES) & ~slashes)) & HIGH_BITS;
        if (found == 0) {
          at += Long.BYTES;
          written += Long.BYTES;
          continue;
        }
        int plain = Long.numberOfTrailingZeros(found) >>> 3;
        at += plain;
        written += plain;
      }
      byte b = line[at++];
      if (b == '"') {
        end = at;
        return Arrays.copyOf(out, written);
      } else if (b != '\\') {
        out[written++] = b;
      } else if (at < limit && ESCAPED[line[at] & 0xFF] != 0) {
        out[written++] = ESCAPED[line[at++] & 0xFF];
      } else {
        int codePoint = escapedCodePoint(line, at - 1, limit);
        if (codePoint < 0) {
          return null;
        }
        at += UNICODE_ESCAPE_LENGTH * Character.charCount(codePoint) - 1;
        written = append(out, written, codePoint);
      }
    }
    return null;
  }

  /** The index after the closing quote of the string last decoded. */
  int end() {
    return end;
  }

  private static int escapedCodePoint(byte[] line, int at, int limit) {
    int unit = escapedUnit(line, at, limit);
    if (unit < 0 || !Character.isSurrogate((char) unit)) {
      return unit;
    }
    int low = escapedUnit(line, at + UNICODE_ESCAPE_LENGTH, limit);
    return low >= 0 && Character.isSurrogatePair((char) unit, (char) low)
        ? Character.toCodePoint((char) unit, (char) low)
        : 0xFFFD;
  }

  private static int escapedUnit(byte[] line, int at, int limit) {
    if (at + UNICODE_ESCAPE_LENGTH > limit || line[at] != '\\' || line[at + 1] != 'u') {
      return -1;
    }
    int unit = 0;
    for (int i = at + 2; i < at + UNICODE_ESCAPE_LENGTH; i++) {
      if (!HexFormat.isHexDigit(line[i] & 0xFF)) {
        return -1;
      }
      unit = unit << 4 | HexFormat.fromHexDigit(line[i]);
    }
    return unit;
  }

  private static int append(byte[] out, int at, int codePoint) {
    if (codePoint < 0x80) {
      out[at] = (byte) codePoint;
      return at + 1;
    }
    int trailing = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    out[at] = (byte) ((0xFF80 >> trailing) | (codePoint >> (6 * trailing)));
    for (int i = 1; i <= trailing; i++) {
      out[at + i] = (byte) (0x80 | ((codePoint >> (6 * (trailing - i))) & 0x3F));
    }
    return at + 1 + trailing;
  }
}
