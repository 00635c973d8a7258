package dev.nearkin.pipelines.read.copy;

import dev.nearkin.pipelines.parquet.PagedFile;
import dev.nearkin.pipelines.parquet.RowFilter;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import java.io.IOException;
import java.io.OutputStream;

/** Copies the rows of a Parquet file, whatever its schema. */
public final class ParquetCopy {
  private ParquetCopy() {}

  public static void rows(String path, long size, Picks picks, OutputStream to) throws IOException {
    PagedFile file = new PagedFile((start, length) -> StoredBytes.open(path, start, length), size);
    RowFilter.copy(file, picks::has, to);
  }
}
