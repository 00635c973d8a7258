package dev.nearkin.pipelines.read.rows;

import dev.nearkin.pipelines.parquet.PagedFile;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.jspecify.annotations.Nullable;

/** The values of one column in one row group, a row at a time. */
final class ParquetColumn implements Closeable {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long SECONDS_A_DAY = 86_400;

  /** What the values of a column are to a row. */
  enum Shape {
    SINGLE,
    LIST,
    STRUCTURE
  }

  /**
   * A column as the user names it.
   *
   * @param leaf its values, or the first leaf of a structure
   * @param presentAt the definition level from which it is not null
   */
  record Layout(String name, ColumnDescriptor leaf, Shape shape, int presentAt) {}

  private final Layout layout;
  private final PagedFile.Pages pages;
  private final ColumnReader reader;
  private final @Nullable LogicalTypeAnnotation annotation;
  private final @Nullable Charset encoding;
  private long valuesLeft;
  private boolean used;

  ParquetColumn(
      PagedFile file,
      Layout layout,
      ColumnChunkMetaData chunk,
      long firstRow,
      @Nullable Charset encoding)
      throws IOException {
    this.layout = layout;
    this.encoding = encoding;
    this.annotation = layout.leaf().getPrimitiveType().getLogicalTypeAnnotation();
    this.pages = file.pages(chunk, firstRow);
    try {
      this.reader = new ColumnReaderImpl(layout.leaf(), pages, new PrimitiveConverter() {}, null);
      this.valuesLeft = pages.getTotalValueCount();
      // A later page may begin within a list.
      while (pages.skipped() > 0 && valuesLeft > 0 && reader.getCurrentRepetitionLevel() > 0) {
        value();
        reader.consume();
        valuesLeft--;
      }
      for (long row = pages.skipped(); row < firstRow; row++) {
        next();
      }
    } catch (RuntimeException e) {
      pages.close();
      throw e;
    }
  }

  @Nullable Object next() {
    // Moving on only now keeps a damaged page from costing the last row of the page before.
    if (used) {
      reader.consume();
    }
    used = true;
    int level = reader.getCurrentDefinitionLevel();
    if (layout.leaf().getMaxRepetitionLevel() == 0) {
      Object value = value();
      return layout.shape() == Shape.STRUCTURE && level >= layout.presentAt() ? Map.of() : value;
    }
    List<@Nullable Object> elements = new ArrayList<>();
    do {
      if (reader.getCurrentDefinitionLevel() > layout.presentAt()) {
        elements.add(value());
      }
      reader.consume();
    } while (--valuesLeft > 0 && reader.getCurrentRepetitionLevel() > 0);
    used = false;
    if (level < layout.presentAt()) {
      return null;
    }
    return layout.shape() == Shape.LIST ? elements : Map.of();
  }

  private @Nullable Object value() {
    if (reader.getCurrentDefinitionLevel() < layout.leaf().getMaxDefinitionLevel()) {
      return null;
    }
    boolean unsigned = annotation instanceof IntLogicalTypeAnnotation type && !type.isSigned();
    return switch (layout.leaf().getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> reader.getBoolean();
      case INT32 ->
          whole(unsigned ? Integer.toUnsignedLong(reader.getInteger()) : reader.getInteger());
      case INT64 ->
          unsigned
              ? new Row.Numeral(Long.toUnsignedString(reader.getLong()))
              : whole(reader.getLong());
      case FLOAT -> new Row.Numeral(Float.toString(reader.getFloat()));
      case DOUBLE -> new Row.Numeral(Double.toString(reader.getDouble()));
      case INT96 -> {
        ByteBuffer time = reader.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        long nanos = time.getLong();
        yield Instant.ofEpochSecond((time.getInt() - JULIAN_DAY_OF_1970) * SECONDS_A_DAY, nanos);
      }
      case BINARY -> binary(reader.getBinary().getBytes(), false);
      case FIXED_LEN_BYTE_ARRAY -> binary(reader.getBinary().getBytes(), true);
    };
  }

  private Object whole(long number) {
    if (annotation instanceof DecimalLogicalTypeAnnotation decimal) {
      return new Row.Numeral(BigDecimal.valueOf(number, decimal.getScale()).toPlainString());
    } else if (annotation instanceof DateLogicalTypeAnnotation) {
      return Instant.ofEpochSecond(number * SECONDS_A_DAY);
    } else if (annotation instanceof TimestampLogicalTypeAnnotation time) {
      return Instant.EPOCH.plus(number, ChronoUnit.valueOf(time.getUnit().name()));
    }
    return new Row.Numeral(Long.toString(number));
  }

  private Object binary(byte[] bytes, boolean fixed) {
    if (annotation instanceof DecimalLogicalTypeAnnotation decimal) {
      return new Row.Numeral(
          new BigDecimal(new BigInteger(bytes), decimal.getScale()).toPlainString());
    } else if (annotation instanceof UUIDLogicalTypeAnnotation) {
      ByteBuffer halves = ByteBuffer.wrap(bytes);
      return new UUID(halves.getLong(), halves.getLong()).toString();
    } else if (fixed) {
      return HexFormat.of().formatHex(bytes);
    }
    return BinaryCell.decode(bytes, annotation != null, encoding);
  }

  @Override
  public void close() throws IOException {
    pages.close();
  }
}
