package dev.nearkin.pipelines.parquet;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.ParquetRuntimeException;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;

/**
 * Writes some rows of a Parquet file from any writer to a file with the same schema, metadata and
 * row groups. A row group that loses no row is copied as it is. Page indexes and Bloom filters are
 * left out.
 *
 * <p>The codec stays, except that Brotli and the old LZ4 become zstd. A file that would outgrow its
 * source is encoded again with harder compression, with zstd if need be.
 */
public final class RowFilter {
  private final PagedFile.Ranges ranges;
  private final PagedFile file;
  private final StoredFooter footer;

  /** For each row group, the rows to copy. */
  private final List<BitSet> picks = new ArrayList<>();

  private RowFilter(PagedFile.Ranges ranges, long size, LongPredicate wanted) throws IOException {
    this.ranges = ranges;
    file = new PagedFile(ranges, size);
    footer = new StoredFooter(ranges, size);
    long position = 0;
    for (RowGroup group : footer.groups()) {
      BitSet rows = new BitSet();
      for (int row = 0; row < group.num_rows; row++) {
        rows.set(row, wanted.test(position++));
      }
      picks.add(rows);
    }
  }

  /**
   * A file does not say how hard it was compressed. So this measures one {@link PageCompression}
   * after another, and writes with the first that gives no more than {@code size} bytes, or else
   * with the best.
   */
  public static void copy(PagedFile.Ranges ranges, long size, LongPredicate wanted, OutputStream to)
      throws IOException {
    RowFilter filter = new RowFilter(ranges, size, wanted);
    PageCompression best = PageCompression.USUAL;
    long least = Long.MAX_VALUE;
    for (PageCompression compression : PageCompression.values()) {
      long bytes = filter.write(compression, OutputStream.nullOutputStream());
      if (bytes < least) {
        best = compression;
        least = bytes;
      }
      if (least <= size) {
        break;
      }
    }
    filter.write(best, to);
  }

  /** Returns the size of the file. */
  private long write(PageCompression compression, OutputStream to) throws IOException {
    CountingOutputStream out = new CountingOutputStream(new BufferedOutputStream(to));
    out.write(StoredFooter.MAGIC);
    List<RowGroup> groups = new ArrayList<>();
    for (int i = 0; i < picks.size(); i++) {
      if (!picks.get(i).isEmpty()) {
        groups.add(writeGroup(i, compression, out));
      }
    }
    footer.writeWith(groups, out);
    out.flush();
    return out.getByteCount();
  }

  private RowGroup writeGroup(int number, PageCompression compression, CountingOutputStream out)
      throws IOException {
    RowGroup source = footer.groups().get(number);
    BitSet rows = picks.get(number);
    RowGroup group = new RowGroup(new ArrayList<>(), 0, rows.cardinality());
    group.setSorting_columns(source.sorting_columns);
    List<ColumnDescriptor> columns = file.footer().getFileMetaData().getSchema().getColumns();
    for (int i = 0; i < columns.size(); i++) {
      ColumnChunkMetaData chunk = file.footer().getBlocks().get(number).getColumns().get(i);
      ColumnMetaData stored = source.columns.get(i).meta_data;
      ColumnMetaData written;
      if (group.num_rows == source.num_rows) {
        written = copyWhole(chunk, stored, out);
      } else {
        try (Pages pages = file.pages(chunk, 0)) {
          written = new ChunkFilter(columns.get(i), stored, pages, compression, out).copy(rows);
        } catch (UncheckedIOException | ParquetRuntimeException e) {
          // A run reads only some columns, so it may not have met this.
          throw new IOException("its column " + chunk.getPath().toDotString() + " is damaged", e);
        }
        if (written.isSetStatistics()
            && stored.path_in_schema.stream().anyMatch(file.columnsOfNewerTypes()::contains)) {
          written.unsetStatistics(); // The order of such values is not known here.
        }
      }
      group.addToColumns(
          new ColumnChunk(0)
              .setMeta_data(written.setKey_value_metadata(stored.key_value_metadata)));
      group.total_byte_size += written.total_uncompressed_size;
    }
    return group;
  }

  private ColumnMetaData copyWhole(
      ColumnChunkMetaData chunk, ColumnMetaData stored, CountingOutputStream out)
      throws IOException {
    long start = out.getByteCount();
    try (InputStream in = ranges.open(chunk.getStartingPos(), chunk.getTotalSize())) {
      if (in.transferTo(out) < chunk.getTotalSize()) {
        throw new IOException("a column ends past the end of the file");
      }
    }
    ColumnMetaData moved = stored.deepCopy();
    moved.unsetIndex_page_offset();
    moved.unsetBloom_filter_offset();
    moved.unsetBloom_filter_length();
    moved.unsetDictionary_page_offset();
    moved.setData_page_offset(start + stored.data_page_offset - chunk.getStartingPos());
    return moved.data_page_offset > start ? moved.setDictionary_page_offset(start) : moved;
  }
}
