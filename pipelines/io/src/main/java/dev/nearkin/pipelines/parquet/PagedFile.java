package dev.nearkin.pipelines.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.nearkin.pipelines.parquet.Pages.Chunk;
import dev.nearkin.pipelines.parquet.Pages.PageArrays;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/**
 * A Parquet file from any writer, read a page at a time. Parquet's own reader holds a whole row
 * group in memory, and pyarrow puts a million documents into one. {@code benchmarks/tables.sh}
 * measures the heap that each needs.
 */
public final class PagedFile {
  private static final int TAIL_BYTES = 8;

  /** Opens a range of the file's bytes. */
  public interface Ranges {
    InputStream open(long start, long length) throws IOException;
  }

  /**
   * A page of values, and what comes before it in its column chunk.
   *
   * @param chunk where that chunk starts in the file
   * @param rows how many rows begin before the page
   */
  public record PageStart(long chunk, long bytes, long values, long rows) implements Serializable {}

  private final Ranges ranges;
  private final Map<Long, PageStart> knownStarts = new HashMap<>();
  private final ParquetMetadata footer;
  private final List<String> ofNewerTypes = new ArrayList<>();

  public PagedFile(Ranges ranges, long size) throws IOException {
    this.ranges = ranges;
    byte[] tail = read(Math.max(0, size - TAIL_BYTES), TAIL_BYTES);
    String magic = new String(tail, 4, 4, US_ASCII);
    int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
    if (!magic.equals("PAR1") || length < 0 || length > size - TAIL_BYTES) {
      throw new IOException(
          magic.equals("PARE") ? "it is encrypted" : "it does not end as a Parquet file does");
    }
    InputStream metadata = new ByteArrayInputStream(read(size - TAIL_BYTES - length, length));
    FileMetaData stored = Util.readFileMetaData(metadata);
    for (SchemaElement column : stored.getSchema()) {
      // The library fails on a type that is newer than itself, such as VARIANT.
      if (column.isSetLogicalType() && column.logicalType.getSetField() == null) {
        column.unsetLogicalType();
        ofNewerTypes.add(column.name);
      }
    }
    this.footer = new ParquetMetadataConverter().fromParquetMetadata(stored);
  }

  /** The columns whose logical type is unknown here. The footer has only their physical one. */
  public List<String> columnsOfNewerTypes() {
    return List.copyOf(ofNewerTypes);
  }

  public ParquetMetadata footer() {
    return footer;
  }

  /** Reads each page's header, and of a column of lists the whole page, to count its rows. */
  public void forEachPageStart(ColumnChunkMetaData chunk, Consumer<PageStart> action)
      throws IOException {
    ColumnDescriptor column = describe(chunk);
    BoundedInputStream in = open(chunk);
    try (Pages pages = new Pages(in, Chunk.of(chunk), new Codecs(), new PageArrays())) {
      for (long values = 0, rows = 0; values < chunk.getValueCount(); ) {
        PageStart start = new PageStart(chunk.getStartingPos(), in.getCount(), values, rows);
        PageHeader header = Util.readPageHeader(in);
        if (Pages.values(header) > 0) {
          action.accept(start);
        }
        values += Pages.values(header);
        rows += pages.pass(header, column);
      }
    }
  }

  /** Lets {@link #pages} go straight to these, if the row that it is asked for comes no earlier. */
  public void skipTo(List<PageStart> starts) {
    starts.forEach(start -> knownStarts.put(start.chunk(), start));
  }

  /** The pages of a column chunk, less some that end before this row of its group. */
  public Pages pages(ColumnChunkMetaData chunk, long firstRow) throws IOException {
    BoundedInputStream in = open(chunk);
    Pages pages = new Pages(in, Chunk.of(chunk), new Codecs(), null);
    try {
      PageStart known = knownStarts.get(chunk.getStartingPos());
      if (known != null && known.values() > 0 && known.rows() <= firstRow) {
        pages.start(0);
        in.skipNBytes(known.bytes() - in.getCount());
        pages.resume(known);
      } else {
        pages.start(firstRow > 0 && describe(chunk).getMaxRepetitionLevel() == 0 ? firstRow : 0);
      }
    } catch (IOException | RuntimeException e) {
      pages.close();
      throw e;
    }
    return pages;
  }

  private ColumnDescriptor describe(ColumnChunkMetaData chunk) {
    return footer.getFileMetaData().getSchema().getColumnDescription(chunk.getPath().toArray());
  }

  /** The stream counts the bytes that it has given. */
  private BoundedInputStream open(ColumnChunkMetaData chunk) throws IOException {
    InputStream in = ranges.open(chunk.getStartingPos(), chunk.getTotalSize());
    return BoundedInputStream.builder().setInputStream(new BufferedInputStream(in)).get();
  }

  private byte[] read(long start, int length) throws IOException {
    try (InputStream in = ranges.open(start, length)) {
      byte[] bytes = new byte[length];
      IOUtils.readFully(in, bytes);
      return bytes;
    }
  }
}
