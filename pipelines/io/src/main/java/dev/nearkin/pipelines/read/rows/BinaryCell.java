package dev.nearkin.pipelines.read.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.decode.Encoding;
import dev.nearkin.pipelines.read.decode.Utf8Bytes;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet or Avro cell whose bytes are not valid text. As an id or a name it is written in
 * hexadecimal, so that different cells never become equal.
 *
 * <p>A cell that itself starts with {@code bytes:} is written in hexadecimal too. As prose, a
 * binary cell is in the user's encoding or else UTF-8, and a string cell is always UTF-8.
 *
 * @param text the cell as UTF-8, for fields that hold prose
 */
public record BinaryCell(byte[] bytes, byte[] text) implements Serializable {
  private static final String PREFIX = "bytes:";
  private static final int[] PREFIX_BYTES = PREFIX.chars().toArray();

  /**
   * The cell as valid UTF-8 if no other cell gives the same, and else as a {@code BinaryCell}.
   *
   * @param declaredUtf8 whether the schema calls the column a string
   * @param named the encoding that the user gave
   */
  static Object decode(byte[] bytes, boolean declaredUtf8, @Nullable Charset named) {
    boolean utf8 = declaredUtf8 || named == null;
    boolean exact = utf8 && Utf8Bytes.isValid(bytes, 0, bytes.length);
    Charset charset = named == null ? UTF_8 : named;
    byte[] text = exact ? bytes : new Encoding(charset, 0).toUtf8(bytes);
    exact |=
        !utf8
            && charset.canEncode()
            && Arrays.equals(bytes, new String(text, UTF_8).getBytes(charset));
    return exact && !Compression.startsWith(text, PREFIX_BYTES)
        ? text
        : new BinaryCell(bytes, text);
  }

  @Override
  public String toString() {
    return PREFIX + HexFormat.of().formatHex(bytes);
  }
}
