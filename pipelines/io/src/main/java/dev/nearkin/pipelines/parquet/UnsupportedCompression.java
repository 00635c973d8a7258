package dev.nearkin.pipelines.parquet;

import java.io.IOException;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** A Parquet file is sound, but its pages cannot be decompressed here. */
public final class UnsupportedCompression extends IOException {
  private static final long serialVersionUID = 1L;

  UnsupportedCompression(CompressionCodecName name) {
    super(name + " compression is not supported; save the file with zstd, snappy or gzip");
  }
}
