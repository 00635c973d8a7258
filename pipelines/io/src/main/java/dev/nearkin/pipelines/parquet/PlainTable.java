package dev.nearkin.pipelines.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Writes one zstd Parquet file of flat rows whose columns are known only at run time. */
public final class PlainTable implements AutoCloseable {
  private static final int GROUP_BYTES = 32 << 20;

  private final MessageType schema;
  private final RowGroups groups;
  private @Nullable ColumnWriteStore store;
  private List<ColumnWriter> writers = List.of();

  /**
   * @param types for each name, {@code String}, {@code Boolean}, {@code Integer}, {@code Long} or
   *     {@code Double}. Any value may be null.
   */
  public PlainTable(List<String> names, List<Class<?>> types, OutputStream out) throws IOException {
    schema =
        new MessageType(
            "table",
            IntStream.range(0, names.size())
                .<Type>mapToObj(
                    i ->
                        Scalar.of(types.get(i)).parquetType(Type.Repetition.OPTIONAL, names.get(i)))
                .toList());
    groups = new RowGroups(schema, GROUP_BYTES, out);
  }

  public void write(@Nullable Object... row) throws IOException {
    if (store == null) {
      store = ParquetProperties.builder().build().newColumnWriteStore(schema, groups.pages());
      writers = schema.getColumns().stream().map(store::getColumnWriter).toList();
    }
    long bytes = 0;
    for (int i = 0; i < row.length; i++) {
      write(row[i], writers.get(i));
      bytes += row[i] instanceof String text ? Integer.BYTES + text.length() : Long.BYTES;
    }
    store.endRecord();
    if (groups.addRow(bytes)) {
      endGroup();
    }
  }

  /** Writes the footer and closes the stream. */
  public void finish() throws IOException {
    endGroup();
    groups.finish(Map.of());
  }

  /** Frees native memory. */
  @Override
  public void close() {
    groups.release();
  }

  private static void write(@Nullable Object value, ColumnWriter to) {
    if (value == null) {
      to.writeNull(0, 0);
    } else if (value instanceof Boolean flag) {
      to.write(flag.booleanValue(), 0, 1);
    } else if (value instanceof Integer number) {
      to.write(number.intValue(), 0, 1);
    } else if (value instanceof Long number) {
      to.write(number.longValue(), 0, 1);
    } else if (value instanceof Double number) {
      to.write(number.doubleValue(), 0, 1);
    } else {
      to.write(Binary.fromString((String) value), 0, 1);
    }
  }

  private void endGroup() throws IOException {
    if (store != null) {
      store.flush();
      groups.endGroup();
      store.close();
      store = null;
    }
  }
}
