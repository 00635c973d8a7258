package dev.nearkin.pipelines.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.nearkin.pipelines.parquet.Pages.PageArrays;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.storage.StorageException;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * The footer and pages of a file that a {@link RowWriter} wrote. Most queries are a new process
 * that reads a few rows. With parquet-avro, which loads Hadoop, such a look-up takes about twice
 * the processor time, as {@code benchmarks/tables.sh} measures.
 */
final class RowFile implements Closeable {
  private static final int TAIL_BYTES = 8;

  /** Where a column is among the chunks of a row group, how it is nested, and where it is held. */
  record StoredColumn(
      int chunk, ColumnDescriptor descriptor, ReusedArray chunkArray, PageArrays pageArrays) {}

  private final String path;
  private final SeekableByteChannel channel;
  private final long size;
  private final FileMetaData footer;
  private final Codecs codecs = new Codecs();
  private final Map<String, StoredColumn> columns = new HashMap<>();

  RowFile(String path, long size) throws IOException {
    this.size = size;
    this.path = path;
    try {
      channel = Storage.of(path).open(path);
    } catch (IOException e) {
      throw StorageException.unlessMissing(path, e);
    }
    try {
      footer = readFooter();
      readSchema(footer.getSchema());
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  /** Null for a column that was added after the file was written. */
  @Nullable StoredColumn column(String name) {
    return columns.get(name);
  }

  int groups() {
    return footer.getRow_groupsSize();
  }

  long rows(int group) {
    return footer.row_groups.get(group).num_rows;
  }

  /** The largest value of the first column. */
  long lastKey(int group) {
    byte[] largest = chunk(group, 0).statistics.getMax_value();
    return ByteBuffer.wrap(largest).order(ByteOrder.LITTLE_ENDIAN).getLong();
  }

  /**
   * A column's pages, less those that end before the value at {@code firstValue}. They overwrite
   * the column's earlier ones.
   */
  Pages pages(int group, StoredColumn column, long firstValue) throws IOException {
    ColumnMetaData chunk = chunk(group, column.chunk());
    long start =
        chunk.dictionary_page_offset > 0 ? chunk.dictionary_page_offset : chunk.data_page_offset;
    Pages pages =
        new Pages(
            new ByteArrayInputStream(
                read(start, chunk.total_compressed_size, column.chunkArray()),
                0,
                (int) chunk.total_compressed_size),
            new Pages.Chunk(
                CompressionCodecName.fromParquet(chunk.codec),
                chunk.num_values,
                chunk.total_compressed_size,
                chunk.total_uncompressed_size),
            codecs,
            column.pageArrays());
    pages.start(firstValue);
    return pages;
  }

  @Override
  public void close() throws IOException {
    codecs.release();
    channel.close();
  }

  private ColumnMetaData chunk(int group, int index) {
    return footer.row_groups.get(group).columns.get(index).meta_data;
  }

  private FileMetaData readFooter() throws IOException {
    byte[] tail = read(size - TAIL_BYTES, TAIL_BYTES, new ReusedArray());
    if (!new String(tail, 4, 4, US_ASCII).equals("PAR1")) {
      throw new IOException("it is not a whole Parquet file");
    }
    int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
    return Util.readFileMetaData(
        new ByteArrayInputStream(read(size - TAIL_BYTES - length, length, new ReusedArray())));
  }

  /** After the root, a scalar takes one element of the schema and a list takes three. */
  private void readSchema(List<SchemaElement> schema) {
    for (int i = 1; i < schema.size(); i++) {
      SchemaElement field = schema.get(i);
      int repeated = field.num_children > 0 ? 1 : 0;
      i += 2 * repeated;
      Type type = schema.get(i).type;
      PrimitiveTypeName name =
          type == Type.BYTE_ARRAY
              ? PrimitiveTypeName.BINARY
              : PrimitiveTypeName.valueOf(type.name());
      int present = repeated + (field.repetition_type == FieldRepetitionType.OPTIONAL ? 1 : 0);
      ColumnDescriptor descriptor =
          new ColumnDescriptor(
              new String[] {field.name},
              new PrimitiveType(Repetition.REQUIRED, name, field.name),
              repeated,
              present);
      columns.put(
          field.name,
          new StoredColumn(columns.size(), descriptor, new ReusedArray(), new PageArrays()));
    }
  }

  private byte[] read(long start, long length, ReusedArray into) throws IOException {
    if (start < 0 || length < 0 || length > size - start) {
      throw new IOException("it is not a whole Parquet file");
    }
    ByteBuffer bytes = ByteBuffer.wrap(into.take(Math.toIntExact(length)), 0, (int) length);
    try {
      channel.position(start);
      for (int count = 0; count >= 0 && bytes.hasRemaining(); ) {
        count = channel.read(bytes);
      }
    } catch (IOException e) {
      throw StorageException.unlessMissing(path, e);
    }
    if (bytes.hasRemaining()) {
      throw new EOFException("it is cut short");
    }
    return bytes.array();
  }
}
