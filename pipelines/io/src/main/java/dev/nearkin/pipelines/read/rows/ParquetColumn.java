package dev.nearkin.pipelines.read.rows;

import dev.nearkin.pipelines.parquet.PagedFile;
import dev.nearkin.pipelines.parquet.Pages;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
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

/** The values of one leaf column in one row group, with their levels. */
final class ParquetColumn implements Closeable {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long SECONDS_A_DAY = 86_400;

  private final ColumnDescriptor leaf;
  private final Pages pages;
  private final ColumnReader reader;
  private final @Nullable LogicalTypeAnnotation annotation;
  private final @Nullable Charset encoding;
  private long valuesLeft;
  private boolean used;

  ParquetColumn(
      PagedFile file,
      ColumnDescriptor leaf,
      ColumnChunkMetaData chunk,
      long firstRow,
      @Nullable Charset encoding)
      throws IOException {
    this.leaf = leaf;
    this.encoding = encoding;
    this.annotation = leaf.getPrimitiveType().getLogicalTypeAnnotation();
    this.pages = file.pages(chunk, firstRow);
    try {
      this.reader = new ColumnReaderImpl(leaf, pages, new PrimitiveConverter() {}, null);
      this.valuesLeft = pages.getTotalValueCount();
      // A later page may begin within a list.
      if (pages.skipped() > 0 && repetitionLevel() > 0) {
        skip(0);
      }
      for (long row = pages.skipped(); row < firstRow; row++) {
        skip(0);
      }
    } catch (RuntimeException e) {
      pages.close();
      throw e;
    }
  }

  /** How many of the optional and repeated steps on the way to the next value are there. */
  int definitionLevel() {
    return atNext().getCurrentDefinitionLevel();
  }

  /** The depth of the list to which the next value adds an element; 0 if it starts a row. */
  int repetitionLevel() {
    return valuesLeft <= 0 || leaf.getMaxRepetitionLevel() == 0
        ? 0
        : atNext().getCurrentRepetitionLevel();
  }

  @Nullable Object next() {
    atNext();
    used = true;
    valuesLeft--;
    return value();
  }

  /** Passes over one element of a list at this depth; at 0, over a row. */
  void skip(int depth) {
    do {
      if (definitionLevel() == leaf.getMaxDefinitionLevel()) {
        reader.skip();
      }
      used = true;
      valuesLeft--;
    } while (repetitionLevel() > depth);
  }

  /** Moving on only now keeps a damaged page from costing the last row of the page before. */
  private ColumnReader atNext() {
    if (used) {
      reader.consume();
      used = false;
    }
    return reader;
  }

  private @Nullable Object value() {
    if (reader.getCurrentDefinitionLevel() < leaf.getMaxDefinitionLevel()) {
      return null;
    }
    boolean unsigned = annotation instanceof IntLogicalTypeAnnotation type && !type.isSigned();
    return switch (leaf.getPrimitiveType().getPrimitiveTypeName()) {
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
      return Row.decimal(BigInteger.valueOf(number).toByteArray(), decimal.getScale());
    } else if (annotation instanceof DateLogicalTypeAnnotation) {
      return Instant.ofEpochSecond(number * SECONDS_A_DAY);
    } else if (annotation instanceof TimestampLogicalTypeAnnotation time) {
      return Instant.EPOCH.plus(number, ChronoUnit.valueOf(time.getUnit().name()));
    }
    return new Row.Numeral(Long.toString(number));
  }

  private Object binary(byte[] bytes, boolean fixed) {
    if (annotation instanceof DecimalLogicalTypeAnnotation decimal) {
      return Row.decimal(bytes, decimal.getScale());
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
