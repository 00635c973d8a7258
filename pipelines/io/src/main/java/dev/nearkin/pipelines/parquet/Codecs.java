package dev.nearkin.pipelines.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Page compression for one reader or writer. Parquet's own factory needs Hadoop's runtime and reads
 * its XML configuration at start-up.
 */
final class Codecs {
  // With a table of matches this small, level 1 is as quick as level -1, and its files are smaller.
  private static final int ZSTD_LEVEL = 1;
  private static final int ZSTD_HASH_LOG = 12;

  private @Nullable ZstdCompressCtx compressor;
  private @Nullable ZstdDecompressCtx decompressor;
  private final ReusedArray compressed = new ReusedArray();

  BytesInputCompressor compressor() {
    return new BytesInputCompressor() {
      @Override
      public BytesInput compress(BytesInput page) throws IOException {
        if (compressor == null) {
          compressor = new ZstdCompressCtx().setLevel(ZSTD_LEVEL).setHashLog(ZSTD_HASH_LOG);
        }
        ByteBuffer in = view(page);
        int most = Math.toIntExact(Zstd.compressBound(in.remaining()));
        // Parquet copies the result before it compresses another page.
        byte[] out = compressed.take(most);
        int size =
            compressor.compressByteArray(
                out, 0, most, in.array(), in.arrayOffset() + in.position(), in.remaining());
        return BytesInput.from(out, 0, size);
      }

      @Override
      public CompressionCodecName getCodecName() {
        return CompressionCodecName.ZSTD;
      }

      @Override
      public void release() {}
    };
  }

  /** Frees native memory. */
  void release() {
    if (compressor != null) {
      compressor.close();
      compressor = null;
    }
    if (decompressor != null) {
      decompressor.close();
      decompressor = null;
    }
  }

  /** The result may lie in the array of {@code in} or of {@code out}. */
  ByteBuffer decompress(CompressionCodecName name, ByteBuffer in, int size, ReusedArray out)
      throws IOException {
    try {
      return switch (name) {
        case UNCOMPRESSED -> in;
        case ZSTD -> unzstd(in, out.take(size), size);
        case SNAPPY -> decompressWith(new SnappyDecompressor(), in, size);
        case LZ4_RAW -> decompressWith(new Lz4Decompressor(), in, size);
        case LZ4 -> unframeLz4(in, size);
        case GZIP -> readPage(new GZIPInputStream(stream(in)), size);
        case BROTLI -> readPage(new BrotliInputStream(stream(in)), size);
        default -> throw new UnsupportedCompression(name);
      };
    } catch (ZstdException | MalformedInputException e) {
      throw new IOException("a page is damaged (" + e.getMessage() + ")", e);
    }
  }

  private ByteBuffer unzstd(ByteBuffer in, byte[] page, int size) {
    if (decompressor == null) {
      decompressor = new ZstdDecompressCtx();
    }
    int filled =
        decompressor.decompressByteArray(
            page, 0, size, in.array(), in.arrayOffset() + in.position(), in.remaining());
    return ByteBuffer.wrap(page, 0, filled);
  }

  private static InputStream stream(ByteBuffer in) {
    return new ByteArrayInputStream(in.array(), in.arrayOffset() + in.position(), in.remaining());
  }

  private static ByteBuffer readPage(InputStream decompressed, int size) throws IOException {
    try (decompressed) {
      return ByteBuffer.wrap(decompressed.readNBytes(size));
    }
  }

  /**
   * Hadoop's frames start with their plain size. Early versions of Arrow wrote one bare block under
   * the same codec's name, whose first bytes come to 256 MB or more if they are read as a size.
   */
  private static ByteBuffer unframeLz4(ByteBuffer in, int size) throws IOException {
    boolean framed =
        in.remaining() >= Integer.BYTES && Integer.toUnsignedLong(in.slice().getInt()) <= size;
    return framed
        ? readPage(new Lz4HadoopStreams(size).createInputStream(stream(in)), size)
        : decompressWith(new Lz4Decompressor(), in, size);
  }

  private static ByteBuffer decompressWith(Decompressor codec, ByteBuffer in, int size) {
    byte[] page = new byte[size];
    codec.decompress(in.array(), in.arrayOffset() + in.position(), in.remaining(), page, 0, size);
    return ByteBuffer.wrap(page);
  }

  /** The page's own array if it has a single one, and otherwise a copy. */
  @SuppressWarnings("deprecation") // The replacement hands out pooled buffers.
  private static ByteBuffer view(BytesInput page) throws IOException {
    return page.toByteBuffer();
  }
}
