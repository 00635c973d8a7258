package dev.nearkin.pipelines.read.rows;

import dev.nearkin.pipelines.parquet.PagedFile;
import dev.nearkin.pipelines.parquet.PagedFile.PageStart;
import dev.nearkin.pipelines.read.decode.Damage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;

/**
 * Where the pages of one Parquet row group start. They are found once, so that a piece of the group
 * need not go through the pages before its own.
 */
public final class PageStarts {
  public static final PageStarts NONE = new PageStarts();

  /** For each column, its pages by the number of rows that began before them. */
  private final List<TreeMap<Long, PageStart>> columns = new ArrayList<>();

  private PageStarts() {}

  /** A damaged column has the pages up to the damage, which the pieces then come upon. */
  PageStarts(PagedFile file, List<ColumnChunkMetaData> chunks) {
    for (ColumnChunkMetaData chunk : chunks) {
      TreeMap<Long, PageStart> pages = new TreeMap<>();
      columns.add(pages);
      try {
        file.forEachPageStart(chunk, page -> pages.put(page.rows(), page));
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        Damage.rethrowStorageFailure(e);
      }
    }
  }

  /** For each column, the last page from which this row of the group can be read. */
  public List<PageStart> before(long row) {
    return columns.stream()
        .map(pages -> pages.floorEntry(row))
        .filter(Objects::nonNull)
        .map(Map.Entry::getValue)
        .toList();
  }
}
