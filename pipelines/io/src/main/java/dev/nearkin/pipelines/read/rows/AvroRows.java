package dev.nearkin.pipelines.read.rows;

import dev.nearkin.pipelines.read.decode.StoredBytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/** The records of an Avro container file. */
public final class AvroRows implements RowReader {
  private final DataFileReader<Object> file;
  private final long size;
  private final ColumnSelection selection;
  private final @Nullable Charset encoding;
  private long position;
  private long elements;

  public AvroRows(String path, long size, ColumnSelection selection, @Nullable Charset encoding)
      throws IOException {
    Input input = new Input(path, size);
    try {
      this.file = new DataFileReader<>(input, new GenericDatumReader<>());
    } catch (IOException | RuntimeException e) {
      input.close();
      throw e;
    }
    this.size = size;
    this.selection = selection;
    this.encoding = encoding;
  }

  @Override
  public @Nullable Row next() throws IOException {
    if (!file.hasNext()) {
      // Avro takes a block that is cut off for the end of the file.
      if (file.previousSync() < size) {
        throw new EOFException();
      }
      return null;
    }
    Object datum = file.next();
    List<String> names = new ArrayList<>();
    List<@Nullable Object> values = new ArrayList<>();
    boolean isRecord = datum instanceof GenericRecord;
    collect("", datum, file.getSchema(), names, values);
    position++;
    return new Row(
        position - 1, position, names, values, isRecord ? null : "not an Avro record", false);
  }

  /** Goes on at the first block that starts after an offset. Positions no longer tell the place. */
  public void skipToBlockAfter(long offset) throws IOException {
    file.sync(offset);
  }

  /** The offset of the block that holds the next row. */
  public long blockStart() {
    return file.previousSync();
  }

  private void collect(
      String path,
      @Nullable Object datum,
      Schema declared,
      List<String> names,
      List<@Nullable Object> values) {
    if (!path.isEmpty() && selection.wants(path)) {
      names.add(path);
      boolean structure = datum instanceof GenericRecord || datum instanceof Map;
      elements = 0;
      Object value = structure ? Map.of() : value(datum, declared);
      values.add(elements > Row.MOST_ELEMENTS ? Row.Oversized.VALUE : value);
    }
    if (!path.isEmpty() && !selection.wantsInside(path)) {
      return;
    }
    String prefix = path.isEmpty() ? "" : path + ".";
    Schema schema = branch(declared, datum);
    if (datum instanceof GenericRecord record) {
      for (Schema.Field field : schema.getFields()) {
        collect(prefix + field.name(), record.get(field.pos()), field.schema(), names, values);
      }
    } else if (datum instanceof Map<?, ?> map) {
      map.forEach(
          (key, value) -> collect(prefix + key, value, schema.getValueType(), names, values));
    }
  }

  private static Schema branch(Schema schema, @Nullable Object datum) {
    return schema.isUnion()
        ? schema.getTypes().get(GenericData.get().resolveUnion(schema, datum))
        : schema;
  }

  private @Nullable Object value(@Nullable Object datum, Schema declared) {
    Schema schema = branch(declared, datum);
    LogicalType logical = schema.getLogicalType();
    if (datum == null || datum instanceof Boolean) {
      return datum;
    } else if (datum instanceof Number number) {
      return switch (logical == null ? "" : logical.getName().replace("local-", "")) {
        case "date" -> Instant.EPOCH.plus(number.longValue(), ChronoUnit.DAYS);
        case "timestamp-millis" -> Instant.ofEpochMilli(number.longValue());
        case "timestamp-micros" -> Instant.EPOCH.plus(number.longValue(), ChronoUnit.MICROS);
        default -> new Row.Numeral(number.toString());
      };
    } else if (datum instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      return logical instanceof LogicalTypes.Decimal decimal
          ? Row.decimal(bytes, decimal.getScale())
          : BinaryCell.decode(bytes, false, encoding);
    } else if (datum instanceof Utf8 string) {
      return BinaryCell.decode(
          Arrays.copyOf(string.getBytes(), string.getByteLength()), true, encoding);
    } else if (datum instanceof GenericFixed fixed) {
      return logical instanceof LogicalTypes.Decimal decimal
          ? Row.decimal(fixed.bytes(), decimal.getScale())
          : HexFormat.of().formatHex(fixed.bytes());
    } else if (datum instanceof Collection<?> list) {
      List<@Nullable Object> values = new ArrayList<>();
      list.forEach(element -> values.add(element(element, schema.getElementType())));
      return values;
    } else if (datum instanceof GenericRecord record) {
      Map<String, @Nullable Object> members = new HashMap<>();
      for (Schema.Field field : schema.getFields()) {
        members.put(field.name(), element(record.get(field.pos()), field.schema()));
      }
      return members;
    } else if (datum instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> members = new HashMap<>();
      map.forEach(
          (key, value) -> members.put(key.toString(), element(value, schema.getValueType())));
      return members;
    }
    return datum.toString();
  }

  private @Nullable Object element(@Nullable Object datum, Schema declared) {
    return ++elements > Row.MOST_ELEMENTS ? null : value(datum, declared);
  }

  @Override
  public long line() {
    return position + 1;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private static final class Input implements SeekableInput {
    private final String path;
    private final long size;
    private InputStream in;
    private long offset;

    Input(String path, long size) throws IOException {
      this.path = path;
      this.size = size;
      this.in = StoredBytes.open(path);
    }

    @Override
    public void seek(long target) throws IOException {
      in.close();
      in = StoredBytes.open(path, target, Long.MAX_VALUE);
      offset = target;
    }

    @Override
    public long tell() {
      return offset;
    }

    @Override
    public long length() {
      return size;
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
      int count = in.read(into, from, length);
      offset += Math.max(count, 0);
      return count;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
