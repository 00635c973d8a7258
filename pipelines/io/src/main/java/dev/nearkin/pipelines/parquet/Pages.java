package dev.nearkin.pipelines.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group. */
public final class Pages implements PageReader, Closeable {
  private final InputStream in;
  private final Chunk chunk;
  private final Codecs codecs;
  private final @Nullable PageArrays reused;
  private @Nullable DictionaryPage dictionary;
  private @Nullable PageHeader pending;
  private long skipped;
  private long skippedRows;

  /** What the footer says about one column in one row group. */
  record Chunk(CompressionCodecName codec, long values, long bytes, long uncompressedBytes) {
    static Chunk of(ColumnChunkMetaData chunk) {
      return new Chunk(
          chunk.getCodec(),
          chunk.getValueCount(),
          chunk.getTotalSize(),
          chunk.getTotalUncompressedSize());
    }
  }

  /** Where a page is held, as it is stored and decompressed. */
  record PageArrays(ReusedArray stored, ReusedArray plain) {
    PageArrays() {
      this(new ReusedArray(), new ReusedArray());
    }
  }

  /**
   * @param reused for a reader that is done with each page's values before it asks for the next
   */
  Pages(InputStream in, Chunk chunk, Codecs codecs, @Nullable PageArrays reused) {
    this.reused = reused;
    this.in = in;
    this.chunk = chunk;
    this.codecs = codecs;
  }

  void start(long firstValue) throws IOException {
    PageHeader header = Util.readPageHeader(in);
    if (header.type == PageType.DICTIONARY_PAGE) {
      dictionary =
          new DictionaryPage(
              readWhole(header, new PageArrays()),
              header.dictionary_page_header.num_values,
              encoding(header.dictionary_page_header.encoding));
      header = Util.readPageHeader(in);
    }
    while (skipped + values(header) <= firstValue) {
      skipped += values(header);
      in.skipNBytes(header.compressed_page_size);
      header = Util.readPageHeader(in);
    }
    pending = header;
    skippedRows = skipped;
  }

  /** Goes on at a page to which the stream has been moved. */
  void resume(PagedFile.PageStart page) {
    pending = null;
    skipped = page.values();
    skippedRows = page.rows();
  }

  /** Moves past the page of this header, and returns how many rows begin in it. */
  long pass(PageHeader header, ColumnDescriptor column) throws IOException {
    if (column.getMaxRepetitionLevel() == 0 || values(header) == 0) {
      in.skipNBytes(header.compressed_page_size);
      return values(header);
    } else if (header.type == PageType.DATA_PAGE_V2) {
      in.skipNBytes(header.compressed_page_size);
      return header.data_page_header_v2.num_rows;
    }
    DataPageV1 page = readPageV1(header);
    ValuesReader levels = page.getRlEncoding().getValuesReader(column, ValuesType.REPETITION_LEVEL);
    levels.initFromPage(page.getValueCount(), page.getBytes().toInputStream());
    long rows = 0;
    for (int i = 0; i < page.getValueCount(); i++) {
      rows += levels.readInteger() == 0 ? 1 : 0;
    }
    return rows;
  }

  /** How many rows began in the pages left out. */
  public long skipped() {
    return skippedRows;
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    return dictionary;
  }

  @Override
  public long getTotalValueCount() {
    return chunk.values() - skipped;
  }

  @Override
  public DataPage readPage() {
    try {
      PageHeader header = pending != null ? pending : Util.readPageHeader(in);
      pending = null;
      while (values(header) == 0) {
        in.skipNBytes(header.compressed_page_size);
        header = Util.readPageHeader(in);
      }
      return header.type == PageType.DATA_PAGE ? readPageV1(header) : readPageV2(header);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private DataPageV1 readPageV1(PageHeader header) throws IOException {
    DataPageHeader page = header.data_page_header;
    return new DataPageV1(
        readWhole(header, reused != null ? reused : new PageArrays()),
        page.num_values,
        header.uncompressed_page_size,
        null,
        encoding(page.repetition_level_encoding),
        encoding(page.definition_level_encoding),
        encoding(page.encoding));
  }

  private DataPage readPageV2(PageHeader header) throws IOException {
    DataPageHeaderV2 page = header.data_page_header_v2;
    byte[] body = body(header, new ReusedArray());
    int repetitions = page.repetition_levels_byte_length;
    int levels = repetitions + page.definition_levels_byte_length;
    ByteBuffer data = ByteBuffer.wrap(body, levels, body.length - levels);
    boolean compressed = page.is_compressed && data.hasRemaining();
    return DataPageV2.uncompressed(
        page.num_rows,
        page.num_nulls,
        page.num_values,
        BytesInput.from(body, 0, repetitions),
        BytesInput.from(body, repetitions, levels - repetitions),
        encoding(page.encoding),
        compressed
            ? decompress(data, header.uncompressed_page_size - levels, new ReusedArray())
            : BytesInput.from(data),
        null);
  }

  private BytesInput readWhole(PageHeader header, PageArrays arrays) throws IOException {
    ByteBuffer body =
        ByteBuffer.wrap(body(header, arrays.stored()), 0, header.compressed_page_size);
    return decompress(body, header.uncompressed_page_size, arrays.plain());
  }

  private byte[] body(PageHeader header, ReusedArray into) throws IOException {
    int size = header.compressed_page_size;
    if (size > chunk.bytes()) {
      throw new IOException("a page is larger than its column");
    }
    byte[] body = into.take(size);
    IOUtils.readFully(in, body, 0, size);
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(body, 0, size);
      if ((int) checksum.getValue() != header.crc) {
        throw new IOException("a page does not match its checksum");
      }
    }
    return body;
  }

  private BytesInput decompress(ByteBuffer compressed, int size, ReusedArray into)
      throws IOException {
    if (size > chunk.uncompressedBytes()) {
      throw new IOException("a page is larger than its column");
    }
    return BytesInput.from(codecs.decompress(chunk.codec(), compressed, size, into));
  }

  static int values(PageHeader header) {
    if (header.type == PageType.DATA_PAGE) {
      return header.data_page_header.num_values;
    }
    return header.type == PageType.DATA_PAGE_V2 ? header.data_page_header_v2.num_values : 0;
  }

  private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
    return Encoding.valueOf(stored.name());
  }

  @Override
  public void close() throws IOException {
    codecs.release();
    in.close();
  }
}
