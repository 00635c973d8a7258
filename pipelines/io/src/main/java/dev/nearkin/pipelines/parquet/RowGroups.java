package dev.nearkin.pipelines.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.page.PageWriteStore;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Gathers pages into the row groups of one zstd Parquet file, with a checksum on every page.
 * Parquet's own writer takes whole records, whereas {@link RowWriter} and {@link PlainTable} move
 * values column by column.
 */
final class RowGroups {
  private static final int TRUNCATE_LENGTH = 64;

  private final MessageType schema;
  private final int groupBytes;
  private final ParquetFileWriter file;
  private final Codecs codecs = new Codecs();
  private @Nullable ColumnChunkPageWriteStore pages;
  private long rows;
  private long bytes;

  /** A row group is full once it has {@code groupBytes} before compression. */
  RowGroups(MessageType schema, int groupBytes, OutputStream out) throws IOException {
    this.schema = schema;
    this.groupBytes = groupBytes;
    file =
        new ParquetFileWriter(
            new StreamOutput(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            groupBytes,
            0,
            TRUNCATE_LENGTH,
            TRUNCATE_LENGTH,
            true);
    file.start();
  }

  /** Where the pages of the present row group go. */
  PageWriteStore pages() {
    if (pages == null) {
      pages =
          new ColumnChunkPageWriteStore(
              codecs.compressor(),
              schema,
              HeapByteBufferAllocator.getInstance(),
              TRUNCATE_LENGTH,
              true);
    }
    return pages;
  }

  /** Counts a row of this size, and returns whether the row group is now full. */
  boolean addRow(long size) {
    rows++;
    bytes += size;
    return bytes >= groupBytes;
  }

  /** Writes the row group, if it has any rows. All its pages must be there. */
  void endGroup() throws IOException {
    if (pages != null) {
      file.startBlock(rows);
      pages.flushToFileWriter(file);
      file.endBlock();
      pages.close();
      pages = null;
      rows = 0;
      bytes = 0;
    }
  }

  /** Writes the footer after the last {@link #endGroup}, and closes the stream. */
  void finish(Map<String, String> metadata) throws IOException {
    file.end(metadata);
    release();
  }

  /** Frees native memory. */
  void release() {
    codecs.release();
  }

  private static final class StreamOutput extends DelegatingPositionOutputStream
      implements OutputFile {
    private long position;

    StreamOutput(OutputStream out) {
      super(out);
    }

    @Override
    public void write(int value) throws IOException {
      super.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes) throws IOException {
      write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      super.write(bytes, offset, length);
      position += length;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public PositionOutputStream create(long blockSize) {
      return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return this;
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
