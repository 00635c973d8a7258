package dev.nearkin.pipelines.parquet;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/**
 * Moves forward through a file that a {@link RowWriter} wrote, sorted by its first one or two
 * columns. Only those are decoded for the rows that are passed over. A nullable column that the
 * file lacks reads as null, so a table can gain such columns; any other missing column is an error.
 *
 * <p>{@code benchmarks/tables.sh} shows that look-ups and scans take less processor time than with
 * parquet-avro, and repeated look-ups less than half.
 */
public final class RowCursor<R extends Record> implements Closeable {
  private static final PrimitiveConverter UNUSED = new PrimitiveConverter() {};
  static final ParsedVersion WRITER = new ParsedVersion("parquet-mr", "1.15.2", null);

  private final RowType<R> type;
  private final int keyColumns;
  private final RowFile file;

  /** Null for a column that was added after the file was written. */
  private final RowFile.@Nullable StoredColumn[] stored;

  private final @Nullable ColumnReader[] readers;
  private int group = -1;
  private long rowsLeft;
  private long rowsNotDecoded;
  private long key;
  private long secondKey;

  public RowCursor(RowType<R> type, int keyColumns, String path, long size) throws IOException {
    this.type = type;
    this.keyColumns = keyColumns;
    file = new RowFile(path, size);
    stored = new RowFile.StoredColumn[type.columns.length];
    readers = new ColumnReader[type.columns.length];
    for (int i = 0; i < stored.length; i++) {
      stored[i] = file.column(type.columns[i].name);
      if (stored[i] == null && !type.columns[i].isNullable()) {
        file.close();
        throw new IOException("it has no column " + type.columns[i].name);
      }
    }
  }

  /** Moves to the next row whose key is at least {@code firstKey}; false if there is none. */
  public boolean advance(long firstKey) throws IOException {
    do {
      if ((rowsLeft == 0 || (firstKey > key && file.lastKey(group) < firstKey))
          && !nextGroup(firstKey)) {
        return false;
      }
      rowsLeft--;
      rowsNotDecoded++;
      key = nextLong(0);
      secondKey = keyColumns > 1 ? nextLong(1) : 0;
    } while (key < firstKey);
    return true;
  }

  public long key() {
    return key;
  }

  public long secondKey() {
    return secondKey;
  }

  /** The current row. May be called once for each row. */
  public R row() throws IOException {
    @Nullable Object[] values = new Object[stored.length];
    values[0] = key;
    if (keyColumns > 1) {
      values[1] = secondKey;
    }
    for (int i = keyColumns; i < values.length; i++) {
      RowFile.StoredColumn place = stored[i];
      if (place != null) {
        int present = place.descriptor().getMaxDefinitionLevel();
        values[i] = type.columns[i].read(reader(i, rowsNotDecoded - 1), present);
      }
    }
    rowsNotDecoded = 0;
    return type.create(values);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private boolean nextGroup(long firstKey) {
    int groups = file.groups();
    do {
      group++;
    } while (group < groups && file.lastKey(group) < firstKey);
    rowsLeft = 0;
    if (group >= groups) {
      return false;
    }
    rowsLeft = file.rows(group);
    rowsNotDecoded = 0;
    Arrays.fill(readers, null);
    return true;
  }

  private long nextLong(int column) throws IOException {
    ColumnReader reader = reader(column, 0);
    long value = reader.getLong();
    reader.consume();
    return value;
  }

  /**
   * A column's reader, moved past this many rows. A new reader skips whole pages without decoding
   * them.
   */
  private ColumnReader reader(int column, long rowsToPass) throws IOException {
    RowFile.StoredColumn place = requireNonNull(stored[column]);
    ColumnDescriptor descriptor = place.descriptor();
    ColumnReader reader = readers[column];
    long passed = 0;
    if (reader == null) {
      boolean oneValueARow = descriptor.getMaxRepetitionLevel() == 0;
      Pages pages = file.pages(group, place, oneValueARow ? rowsToPass : 0);
      passed = pages.skipped();
      reader = new ColumnReaderImpl(descriptor, pages, UNUSED, WRITER);
      readers[column] = reader;
    }
    for (; passed < rowsToPass; passed++) {
      type.columns[column].skip(reader, descriptor.getMaxDefinitionLevel());
    }
    return reader;
  }
}
