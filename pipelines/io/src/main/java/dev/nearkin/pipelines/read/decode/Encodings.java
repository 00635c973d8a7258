package dev.nearkin.pipelines.read.decode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;

/**
 * Finds the encoding of a file. Unicode is recognized by its form. Other text is in the encoding
 * that the user named, or else in the one that ICU detects.
 *
 * <p>A byte-order mark, UTF-16, or UTF-8 that is more than ASCII wins over the user's encoding. So
 * does a JSONL line that is valid UTF-8, whatever the rest of its file is in.
 */
public final class Encodings {
  /** How much of a stream is looked at. */
  public static final int SAMPLE_BYTES = 1 << 16;

  static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

  private static final int CONTROL_SAMPLE_BYTES = 4096;
  private static final int FEWEST_BYTES_FOR_A_GUESS = 8;
  private static final Pattern NON_ASCII_RUN = Pattern.compile("[\\x80-\\xFF]+");

  /** UTF-32LE comes first, since its mark starts with that of UTF-16LE. */
  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE,
          ByteOrderMark.UTF_8);

  private Encodings() {}

  /** The encoding of text that starts with {@code head}. */
  public static Encoding detect(byte[] head, @Nullable Charset named) {
    Optional<Encoding> evident = evident(head, named);
    if (evident.isPresent()) {
      return evident.get();
    }
    int multiByte = 0;
    int invalid = 0;
    // A sample may end within a character.
    int end = head.length == SAMPLE_BYTES ? head.length - 3 : head.length;
    for (int at = 0; at < end; at++) {
      if (head[at] < 0) {
        int length = Utf8Bytes.sequenceLength(head, at, head.length);
        multiByte += length > 0 ? 1 : 0;
        invalid += length > 0 ? 0 : 1;
        at += Math.max(0, length - 1);
      }
    }
    if (invalid == 0 || (named == null && multiByte >= 2 * invalid)) {
      return new Encoding(named != null && multiByte == 0 ? named : UTF_8, 0);
    }
    return new Encoding(named != null ? named : guess(head), 0);
  }

  /** The encoding that a byte-order mark or the pattern of zero bytes shows. */
  public static Optional<Encoding> evident(byte[] head, @Nullable Charset named) {
    for (ByteOrderMark mark : MARKS) {
      if (Arrays.equals(
          mark.getBytes(), Arrays.copyOf(head, Math.min(head.length, mark.length())))) {
        return Optional.of(new Encoding(Charset.forName(mark.getCharsetName()), mark.length()));
      }
    }
    // ICU finds UTF-16 without a mark only in Latin script. In any alphabet, every other byte is
    // small.
    int pairs = Math.min(head.length, CONTROL_SAMPLE_BYTES) / 2;
    int[] low = new int[2];
    int[] zero = new int[2];
    for (int at = 0; at < 2 * pairs; at++) {
      low[at & 1] += head[at] >= 0 && head[at] < 7 ? 1 : 0;
      zero[at & 1] += head[at] == 0 ? 1 : 0;
    }
    for (int side = 0; side < 2; side++) {
      if (zero[side] > 0 && 3 * low[side] >= 2 * pairs && 10 * low[1 - side] <= pairs) {
        return Optional.of(new Encoding(side == 0 ? UTF_16BE : UTF_16LE, 0));
      }
    }
    return Optional.ofNullable(named)
        .map(charset -> new Encoding(charset, 0))
        .filter(Encoding::isWide);
  }

  /** The encoding that a web page or an email declares, or null if that is of no use. */
  public static @Nullable Charset ofLabel(@Nullable String label) {
    try {
      Charset charset = Charset.forName(label == null ? "US-ASCII" : label.strip());
      // Programs declare US-ASCII and UTF-8 by default, and text that is either needs no label.
      return switch (charset.name()) {
        case "US-ASCII", "UTF-8" -> null;
        case "ISO-8859-1" -> WINDOWS_1252;
        case "GB2312" -> Charset.forName("GB18030");
        default -> charset;
      };
    } catch (IllegalArgumentException unknown) {
      return null;
    }
  }

  /** Whether these first bytes of a file can be text, judging by their control codes. */
  public static boolean looksLikeText(byte[] head, @Nullable Charset named) {
    if (evident(head, named).isPresent()) {
      return true;
    }
    int length = Math.min(head.length, CONTROL_SAMPLE_BYTES);
    int controls = 0;
    for (int at = 0; at < length; at++) {
      byte b = head[at];
      controls += (b >= 0 && b < 8) || (b > 0x0D && b < 0x1A && b != 0x14) ? 1 : 0;
    }
    return controls <= length / 50;
  }

  /**
   * ICU's best match in the script of the text. Its very best is misled by the ASCII around a text:
   * it takes JSON keys for Romanian, and Russian below an English paragraph for English.
   */
  private static Charset guess(byte[] text) {
    String sample = new String(text, 0, Math.min(text.length, SAMPLE_BYTES), ISO_8859_1);
    // A load file's thorns and line-break signs belong to no word.
    String letters = sample.replaceAll("[\\xFE\\xAE]", " ");
    long nonAscii = letters.chars().filter(c -> c > 0x7F).count();
    if (nonAscii < FEWEST_BYTES_FOR_A_GUESS) {
      return WINDOWS_1252;
    }
    // Accented Latin letters stand alone, and the letters of other scripts stand in runs.
    boolean latin = 3 * NON_ASCII_RUN.matcher(letters).results().count() > 2 * nonAscii;
    // ICU reads only 8 KB, which may all be ASCII.
    String judged = latin ? sample : sample.replaceFirst("^\\p{ASCII}+", "");
    CharsetMatch[] matches = new CharsetDetector().setText(judged.getBytes(ISO_8859_1)).detectAll();
    int western =
        Stream.of(matches)
            .filter(match -> name(match).equals(WINDOWS_1252.name()))
            .mapToInt(CharsetMatch::getConfidence)
            .max()
            .orElse(0);
    return Stream.of(matches)
        .filter(match -> !name(match).matches("UTF.*|IBM.*") && Charset.isSupported(name(match)))
        .filter(match -> latin == name(match).matches("windows-125[024]|ISO-8859-2"))
        .filter(match -> match.getConfidence() >= (latin ? Math.max(20, western * 3 / 2) : 11))
        .findFirst()
        .map(match -> Charset.forName(name(match)))
        .orElse(WINDOWS_1252);
  }

  /** ICU names the standard, and files have the characters that Windows added to it. */
  private static String name(CharsetMatch match) {
    return switch (match.getName()) {
      case "ISO-8859-1" -> "windows-1252";
      case "ISO-8859-9" -> "windows-1254";
      case "ISO-8859-8", "ISO-8859-8-I" -> "windows-1255";
      case "Shift_JIS" -> "windows-31j";
      case "EUC-KR" -> "x-windows-949";
      default -> match.getName();
    };
  }
}
