package dev.nearkin.pipelines.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.parquet.format.CompressionCodec;

/** The ways to compress the pages of a filtered copy, from the quickest to the most thorough. */
enum PageCompression {
  USUAL(true, 1 << 20, 6, 3),
  LARGE_PAGES(true, 16 << 20, 9, 3),
  ZSTD_9(false, 16 << 20, 9, 9),
  ZSTD_19(false, 16 << 20, 9, 19);

  private final boolean keepsCodec;
  private final int pageBytes;
  private final int gzipLevel;
  private final int zstdLevel;

  PageCompression(boolean keepsCodec, int pageBytes, int gzipLevel, int zstdLevel) {
    this.keepsCodec = keepsCodec;
    this.pageBytes = pageBytes;
    this.gzipLevel = gzipLevel;
    this.zstdLevel = zstdLevel;
  }

  int pageBytes() {
    return pageBytes;
  }

  /** Only the usual way spends bytes on a checksum for each page. */
  boolean hasChecksums() {
    return this == USUAL;
  }

  /** The codec for a column whose source has this one. */
  CompressionCodec codecFor(CompressionCodec source) {
    return switch (source) {
      case UNCOMPRESSED, SNAPPY, GZIP, LZ4_RAW -> keepsCodec ? source : CompressionCodec.ZSTD;
      default -> CompressionCodec.ZSTD;
    };
  }

  byte[] compress(CompressionCodec source, byte[] page) throws IOException {
    return switch (codecFor(source)) {
      case UNCOMPRESSED -> page;
      case SNAPPY -> compressWith(new SnappyCompressor(), page);
      case LZ4_RAW -> compressWith(new Lz4Compressor(), page);
      case GZIP -> gzip(page);
      default -> Zstd.compress(page, zstdLevel);
    };
  }

  private byte[] gzip(byte[] page) throws IOException {
    GzipParameters parameters = new GzipParameters();
    parameters.setCompressionLevel(gzipLevel);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GzipCompressorOutputStream(bytes, parameters)) {
      out.write(page);
    }
    return bytes.toByteArray();
  }

  private static byte[] compressWith(Compressor codec, byte[] page) {
    byte[] out = new byte[codec.maxCompressedLength(page.length)];
    return Arrays.copyOf(out, codec.compress(page, 0, page.length, out, 0, out.length));
  }
}
