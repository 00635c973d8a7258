package dev.nearkin.pipelines.parquet;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.statistics.LongStatistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Moves forward through a file that a {@link RowWriter} wrote, sorted by its first one or two
 * columns. Only those are decoded for the rows that are passed over.
 */
public final class RowCursor<R extends Record> implements Closeable {
  private static final PrimitiveConverter UNUSED = new PrimitiveConverter() {};
  private static final ParsedVersion WRITER = new ParsedVersion("parquet-mr", "1.15.2", null);

  private final RowType<R> type;
  private final int keyColumns;
  private final ParquetFileReader file;

  /** Null for a column that was added after the file was written. */
  private final @Nullable ColumnDescriptor[] descriptors;

  private final @Nullable ColumnReader[] readers;
  private @Nullable PageReadStore pages;
  private int group = -1;
  private long rowsLeft;
  private long rowsBehind;
  private long key;
  private long secondKey;

  public RowCursor(RowType<R> type, int keyColumns, String path, long size) throws IOException {
    this.type = type;
    this.keyColumns = keyColumns;
    file = ParquetFiles.open(path, size);
    MessageType stored = file.getFileMetaData().getSchema();
    descriptors = new ColumnDescriptor[type.columns.length];
    readers = new ColumnReader[type.columns.length];
    List<Type> wanted = new ArrayList<>();
    List<ColumnDescriptor> storedColumns = stored.getColumns();
    for (int i = 0; i < descriptors.length; i++) {
      String name = type.columns[i].name;
      if (stored.containsField(name)) {
        wanted.add(stored.getType(name));
        descriptors[i] = storedColumns.get(stored.getFieldIndex(name));
      }
    }
    file.setRequestedSchema(new MessageType(stored.getName(), wanted));
  }

  /** Moves to the next row whose key is at least {@code least}; false if there is none. */
  public boolean advance(long least) throws IOException {
    do {
      if ((rowsLeft == 0 || (least > key && lastKey(group) < least)) && !nextGroup(least)) {
        return false;
      }
      rowsLeft--;
      rowsBehind++;
      key = nextLong(0);
      secondKey = keyColumns > 1 ? nextLong(1) : 0;
    } while (key < least);
    return true;
  }

  public long key() {
    return key;
  }

  public long secondKey() {
    return secondKey;
  }

  /** The current row. May be called once for each row. */
  public R row() {
    @Nullable Object[] values = new Object[descriptors.length];
    values[0] = key;
    if (keyColumns > 1) {
      values[1] = secondKey;
    }
    for (int i = keyColumns; i < values.length; i++) {
      ColumnDescriptor descriptor = descriptors[i];
      if (descriptor != null) {
        ColumnReader reader = reader(i);
        int present = descriptor.getMaxDefinitionLevel();
        for (long skipped = 1; skipped < rowsBehind; skipped++) {
          type.columns[i].skip(reader, present);
        }
        values[i] = type.columns[i].read(reader, present);
      }
    }
    rowsBehind = 0;
    return type.create(values);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private boolean nextGroup(long least) throws IOException {
    int groups = file.getRowGroups().size();
    do {
      group++;
    } while (group < groups && lastKey(group) < least);
    rowsLeft = 0;
    if (group >= groups) {
      return false;
    }
    pages = file.readRowGroup(group);
    rowsLeft = pages.getRowCount();
    rowsBehind = 0;
    Arrays.fill(readers, null);
    return true;
  }

  private long lastKey(int index) {
    BlockMetaData block = file.getRowGroups().get(index);
    return ((LongStatistics) block.getColumns().get(0).getStatistics()).getMax();
  }

  private long nextLong(int column) {
    ColumnReader reader = reader(column);
    long value = reader.getLong();
    reader.consume();
    return value;
  }

  private ColumnReader reader(int column) {
    ColumnReader reader = readers[column];
    if (reader == null) {
      ColumnDescriptor descriptor = requireNonNull(descriptors[column]);
      reader =
          new ColumnReaderImpl(
              descriptor, requireNonNull(pages).getPageReader(descriptor), UNUSED, WRITER);
      readers[column] = reader;
    }
    return reader;
  }
}
