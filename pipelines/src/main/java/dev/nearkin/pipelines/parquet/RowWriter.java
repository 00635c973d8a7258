package dev.nearkin.pipelines.parquet;

import dev.nearkin.transforms.internal.codec.ByteReader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Writes encoded rows to one zstd Parquet file, with a checksum on every page. */
public final class RowWriter {
  private static final int TRUNCATE_LENGTH = 64;

  private final Column[] columns;
  private final MessageType schema;
  private final int groupBytes;
  private final ParquetProperties properties;
  private final ParquetFileWriter file;
  private final Codecs codecs = new Codecs();
  private @Nullable RowGroup group;

  /**
   * @param groupBytes the size of a row group before compression: the least that a look-up reads
   * @param repetitive the columns with few distinct values, which get a dictionary
   */
  public RowWriter(RowType<?> type, OutputStream out, int groupBytes, Set<String> repetitive)
      throws IOException {
    this.columns = type.columns;
    this.schema = type.schema();
    this.groupBytes = groupBytes;
    ParquetProperties.Builder settings =
        ParquetProperties.builder().withDictionaryEncoding(false).withSizeStatisticsEnabled(false);
    for (ColumnDescriptor column : schema.getColumns()) {
      String path = String.join(".", column.getPath());
      settings.withDictionaryEncoding(path, repetitive.contains(path));
      // Minimum and maximum would copy users' text into the footer, and no scan uses them.
      settings.withStatisticsEnabled(
          path, column.getPrimitiveType().getPrimitiveTypeName() != PrimitiveTypeName.BINARY);
    }
    properties = settings.build();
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

  /** Writes the row that {@link RowType#encode} made. */
  public void write(ByteReader row) throws IOException {
    if (group == null) {
      group = new RowGroup();
    }
    group.add(row);
    if (group.bytes >= groupBytes) {
      endGroup();
    }
  }

  /** Writes the footer and closes the stream. */
  public void finish(Map<String, String> metadata) throws IOException {
    endGroup();
    file.end(metadata);
    release();
  }

  /** Frees native memory. */
  public void release() {
    codecs.release();
  }

  private void endGroup() throws IOException {
    if (group != null) {
      group.flush();
      group = null;
    }
  }

  private final class RowGroup {
    private final ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            codecs.getCompressor(CompressionCodecName.ZSTD),
            schema,
            HeapByteBufferAllocator.getInstance(),
            TRUNCATE_LENGTH,
            true);
    private final ColumnWriteStore store = properties.newColumnWriteStore(schema, pages);
    private final ColumnWriter[] writers = new ColumnWriter[columns.length];
    private final int[] present = new int[columns.length];
    private long rows;
    private long bytes;

    RowGroup() {
      List<ColumnDescriptor> descriptors = schema.getColumns();
      for (int i = 0; i < writers.length; i++) {
        writers[i] = store.getColumnWriter(descriptors.get(i));
        present[i] = descriptors.get(i).getMaxDefinitionLevel();
      }
    }

    void add(ByteReader row) {
      int start = row.position();
      for (int i = 0; i < writers.length; i++) {
        columns[i].transfer(row, writers[i], present[i]);
      }
      store.endRecord();
      rows++;
      bytes += row.position() - start;
    }

    void flush() throws IOException {
      file.startBlock(rows);
      store.flush();
      pages.flushToFileWriter(file);
      file.endBlock();
      store.close();
      pages.close();
    }
  }

  static final class StreamOutput extends DelegatingPositionOutputStream implements OutputFile {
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
