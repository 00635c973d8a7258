package dev.nearkin.pipelines.read.split;

import dev.nearkin.pipelines.parquet.PagedFile;
import dev.nearkin.pipelines.read.fields.FieldNames;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.pipelines.read.source.SourceFile;
import java.io.Serializable;
import java.util.List;

/**
 * A part of one file that a worker reads by itself. The pieces of a file cover disjoint, ascending
 * ranges of positions.
 *
 * @param bytes its share of the file's stored bytes, as a weight for progress
 * @param extent what to read, which only {@link PieceReader} needs to understand
 */
public record Piece(SourceFile file, long firstPosition, long bytes, Extent extent)
    implements Serializable {

  /** Where a piece's records are. */
  sealed interface Extent extends Serializable {}

  /** The whole file, not yet opened. */
  public record Whole() implements Extent {}

  /** Whole lines of a plain JSONL file, with the name of the file's encoding. */
  record ByteRange(long start, long length, String charset) implements Extent {}

  /** Lines of JSONL from a file that can only be read from its start. */
  record InlineLines(byte[] lines, String charset) implements Extent {}

  /** The rows of a Parquet file up to {@code end}, and the pages that they start in. */
  record RowRange(long end, List<PagedFile.PageStart> starts) implements Extent {}

  /**
   * Rows of a format that can only be read from its start, or that name other files.
   *
   * @param listed those files, if they are in an object store
   */
  record InlineRows(FieldNames names, List<Row> rows, List<String> listed, List<String> warnings)
      implements Extent {}
}
