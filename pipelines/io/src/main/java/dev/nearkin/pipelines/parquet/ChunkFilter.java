package dev.nearkin.pipelines.parquet;

import static org.apache.parquet.format.Encoding.BYTE_STREAM_SPLIT;
import static org.apache.parquet.format.Encoding.DELTA_BINARY_PACKED;
import static org.apache.parquet.format.Encoding.DELTA_BYTE_ARRAY;
import static org.apache.parquet.format.Encoding.DELTA_LENGTH_BYTE_ARRAY;
import static org.apache.parquet.format.Encoding.PLAIN;
import static org.apache.parquet.format.Encoding.RLE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.column.values.factory.DefaultV2ValuesWriterFactory;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/**
 * Writes some rows of one column in one row group, in encodings like the source's. The dictionary
 * and the statistics are made anew, since the source's quote the rows that are left out. Parquet's
 * own writer would hold the whole column in memory.
 */
final class ChunkFilter {
  private static final PrimitiveConverter UNUSED = new PrimitiveConverter() {};
  private static final int LONGEST_BOUND = 64;
  private static final int MOST_PAGE_VALUES = 1 << 22;
  private static final Set<Encoding> DELTAS =
      Set.of(DELTA_BINARY_PACKED, DELTA_BYTE_ARRAY, DELTA_LENGTH_BYTE_ARRAY);

  private final ColumnMetaData source;
  private final ColumnReader from;
  private final PageCompression compression;
  private final CountingOutputStream out;
  private final ValuesWriter repetitions;
  private final ValuesWriter definitions;
  private final ValuesWriter values;
  private final Statistics<?> statistics;
  private final Set<Encoding> encodings = EnumSet.of(RLE);
  private final ColumnMetaData written = new ColumnMetaData();

  /** The pages that wait for their dictionary, which goes first. Null once that is written. */
  private @Nullable ByteArrayOutputStream held = new ByteArrayOutputStream();

  private int pageValues;

  ChunkFilter(
      ColumnDescriptor column,
      ColumnMetaData source,
      Pages pages,
      PageCompression compression,
      CountingOutputStream out) {
    this.source = source;
    this.compression = compression;
    this.out = out;
    ParquetProperties properties = like(source, pages.readDictionaryPage());
    from = new ColumnReaderImpl(column, pages, UNUSED, RowCursor.WRITER);
    repetitions = properties.newRepetitionLevelWriter(column);
    definitions = properties.newDefinitionLevelWriter(column);
    values = properties.newValuesWriter(column);
    statistics = Statistics.createStats(column.getPrimitiveType());
  }

  private static ParquetProperties like(
      ColumnMetaData source, @Nullable DictionaryPage dictionary) {
    // Only the writers of version 2 have deltas, runs of booleans, and fixed-length dictionaries.
    boolean second =
        !Collections.disjoint(source.encodings, DELTAS)
            || (source.type == Type.BOOLEAN && !source.encodings.contains(PLAIN))
            || (source.type == Type.FIXED_LEN_BYTE_ARRAY && dictionary != null);
    return ParquetProperties.builder()
        .withValuesWriterFactory(
            second ? new DefaultV2ValuesWriterFactory() : new DefaultV1ValuesWriterFactory())
        .withDictionaryEncoding(dictionary != null)
        .withDictionaryPageSize(
            Math.max(
                ParquetProperties.DEFAULT_DICTIONARY_PAGE_SIZE,
                dictionary == null ? 0 : dictionary.getUncompressedSize()))
        .withExtendedByteStreamSplitEncoding(source.encodings.contains(BYTE_STREAM_SPLIT))
        .build();
  }

  /** Reads no row after the last of these. Returns what the footer has to say of the column. */
  ColumnMetaData copy(BitSet rows) throws IOException {
    long start = out.getByteCount();
    for (int row = 0; row < rows.length(); row++) {
      moveRow(rows.get(row));
      if (row == rows.length() - 1
          || pageValues >= MOST_PAGE_VALUES
          || values.getBufferedSize() >= compression.pageBytes()) {
        endPage();
      }
    }
    writeDictionary();
    return written
        .setType(source.type)
        .setPath_in_schema(source.path_in_schema)
        .setCodec(compression.codecFor(source.codec))
        .setEncodings(List.copyOf(encodings))
        .setTotal_compressed_size(out.getByteCount() - start)
        .setStatistics(statisticsLikeTheSources());
  }

  private void moveRow(boolean wanted) {
    do {
      int definition = from.getCurrentDefinitionLevel();
      boolean present = definition == from.getDescriptor().getMaxDefinitionLevel();
      if (wanted) {
        pageValues++;
        repetitions.writeInteger(from.getCurrentRepetitionLevel());
        definitions.writeInteger(definition);
      }
      if (wanted && present) {
        moveValue();
      } else if (wanted) {
        statistics.incrementNumNulls();
      } else if (present) {
        from.skip();
      }
      from.consume();
    } while (from.getCurrentRepetitionLevel() > 0);
  }

  private void moveValue() {
    switch (source.type) {
      case BOOLEAN -> {
        values.writeBoolean(from.getBoolean());
        statistics.updateStats(from.getBoolean());
      }
      case INT32 -> {
        values.writeInteger(from.getInteger());
        statistics.updateStats(from.getInteger());
      }
      case INT64 -> {
        values.writeLong(from.getLong());
        statistics.updateStats(from.getLong());
      }
      case FLOAT -> {
        values.writeFloat(from.getFloat());
        statistics.updateStats(from.getFloat());
      }
      case DOUBLE -> {
        values.writeDouble(from.getDouble());
        statistics.updateStats(from.getDouble());
      }
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> {
        values.writeBytes(from.getBinary());
        statistics.updateStats(from.getBinary());
      }
    }
  }

  private void endPage() throws IOException {
    // A writer decides on its encoding when it is asked for its bytes.
    BytesInput page =
        BytesInput.concat(repetitions.getBytes(), definitions.getBytes(), values.getBytes());
    if (!values.getEncoding().usesDictionary()) {
      writeDictionary();
    }
    DataPageHeader header = new DataPageHeader(pageValues, used(values.getEncoding()), RLE, RLE);
    writePage(
        new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(header),
        page,
        held == null ? out : held);
    written.setNum_values(written.num_values + pageValues);
    pageValues = 0;
    repetitions.reset();
    definitions.reset();
    values.reset();
  }

  /** A writer that has given its dictionary up does not go back to it. */
  private void writeDictionary() throws IOException {
    if (held == null) {
      return;
    }
    if (held.size() > 0) {
      DictionaryPage dictionary = values.toDictPageAndClose();
      written.setDictionary_page_offset(out.getByteCount());
      DictionaryPageHeader header =
          new DictionaryPageHeader(dictionary.getDictionarySize(), used(dictionary.getEncoding()));
      writePage(
          new PageHeader().setType(PageType.DICTIONARY_PAGE).setDictionary_page_header(header),
          dictionary.getBytes(),
          out);
    }
    written.setData_page_offset(out.getByteCount());
    held.writeTo(out);
    held = null;
  }

  private void writePage(PageHeader header, BytesInput page, OutputStream to) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(Math.toIntExact(page.size()));
    page.writeAllTo(bytes);
    byte[] body = compression.compress(source.codec, bytes.toByteArray());
    header.setUncompressed_page_size(bytes.size()).setCompressed_page_size(body.length);
    if (compression.hasChecksums()) {
      CRC32 checksum = new CRC32();
      checksum.update(body);
      header.setCrc((int) checksum.getValue());
    }
    bytes.reset();
    Util.writePageHeader(header, bytes);
    bytes.writeTo(to);
    to.write(body);
    written.setTotal_uncompressed_size(
        written.total_uncompressed_size + bytes.size() + header.uncompressed_page_size);
  }

  private Encoding used(org.apache.parquet.column.Encoding encoding) {
    Encoding stored = Encoding.valueOf(encoding.name());
    encodings.add(stored);
    return stored;
  }

  private org.apache.parquet.format.@Nullable Statistics statisticsLikeTheSources() {
    if (!source.isSetStatistics()) {
      return null;
    }
    org.apache.parquet.format.Statistics stored =
        ParquetMetadataConverter.toParquetStatistics(statistics, LONGEST_BOUND);
    // The older pair of bounds is for readers from before 2017.
    stored.unsetMin();
    stored.unsetMax();
    boolean hasNaN =
        statistics.genericGetMax() instanceof Number max && Double.isNaN(max.doubleValue());
    if (hasNaN || !source.statistics.isSetMin_value()) {
      stored.unsetMin_value();
      stored.unsetMax_value();
    }
    return stored;
  }
}
