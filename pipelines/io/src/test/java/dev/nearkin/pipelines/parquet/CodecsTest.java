package dev.nearkin.pipelines.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.read.decode.Damage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.Test;

/** Pages that are spelled out from the LZ4 block format and Hadoop's framing of it. */
public final class CodecsTest {
  private static final String HELLO = "50" + "68656c6c6f";

  @Test
  public void lz4IsReadInHadoopsFramesAndBare() throws IOException {
    String block = "00000006" + HELLO;
    assertEquals("hello", read(CompressionCodecName.LZ4, HELLO, 5));
    assertEquals("hello", read(CompressionCodecName.LZ4, "00000005" + block, 5));
    String twoBlocksThenOne = "0000000a" + block + block + "00000005" + block;
    assertEquals("hellohellohello", read(CompressionCodecName.LZ4, twoBlocksThenOne, 15));
    assertThrows(
        IOException.class,
        () -> read(CompressionCodecName.LZ4, "00000005" + "00000009" + HELLO, 5));
  }

  @Test
  public void anUnsupportedCodecIsNotCalledDamage() {
    IOException failure =
        assertThrows(IOException.class, () -> read(CompressionCodecName.LZO, HELLO, 5));
    assertThat(Damage.describe(failure), startsWith("LZO compression is not supported"));
  }

  /** The page lies within a larger array, as it does after a page's levels. */
  private static String read(CompressionCodecName codec, String hex, int size) throws IOException {
    byte[] bytes = HexFormat.of().parseHex("ffff" + hex + "ff");
    ByteBuffer page = ByteBuffer.wrap(bytes, 2, bytes.length - 3);
    return UTF_8.decode(new Codecs().decompress(codec, page, size, new ReusedArray())).toString();
  }
}
