package dev.nearkin.benchmarks.tables;

import dev.nearkin.pipelines.parquet.PagedFile;
import dev.nearkin.pipelines.parquet.Pages;
import dev.nearkin.pipelines.parquet.RowCursor;
import dev.nearkin.pipelines.parquet.RowWriter;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntConsumer;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.api.PrimitiveConverter;

/** What nearkin uses. */
final class OwnCode implements TableCode {
  @Override
  public Manifest readManifest(Path workspace) {
    return Workspace.at(workspace.toString()).snapshot(1).manifest();
  }

  @Override
  public void write(Iterable<ResultRow> rows, Path file) throws IOException {
    Table<ResultRow> table = Table.RESULTS;
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      RowWriter writer = new RowWriter(table.rowType(), out, table.rowGroupBytes());
      ByteWriter encoded = new ByteWriter();
      for (ResultRow row : rows) {
        encoded.clear();
        table.rowType().encode(row, encoded);
        writer.write(new ByteReader(encoded.array()));
      }
      writer.finish(Map.of("parquet.avro.schema", table.avroSchema()));
    }
  }

  @Override
  public long scan(Path file) throws IOException {
    long tokens = 0;
    try (RowCursor<ResultRow> cursor = open(file)) {
      while (cursor.advance(Long.MIN_VALUE)) {
        tokens += cursor.row().tokens();
      }
    }
    return tokens;
  }

  @Override
  public int lookUp(Path file, long ordinal) throws IOException {
    try (RowCursor<ResultRow> cursor = open(file)) {
      return cursor.advance(ordinal) ? cursor.row().tokens() : -1;
    }
  }

  @Override
  public void readTexts(Path file, IntConsumer sizes) throws IOException {
    PagedFile paged =
        new PagedFile(
            (start, length) -> Channels.newInputStream(Files.newByteChannel(file).position(start)),
            Files.size(file));
    ColumnDescriptor column = paged.footer().getFileMetaData().getSchema().getColumns().get(1);
    ParsedVersion writer = new ParsedVersion("parquet-mr", "1.15.2", null);
    for (BlockMetaData group : paged.footer().getBlocks()) {
      try (Pages pages = paged.pages(group.getColumns().get(1), 0)) {
        ColumnReader texts =
            new ColumnReaderImpl(column, pages, new PrimitiveConverter() {}, writer);
        for (long row = 0; row < group.getRowCount(); row++) {
          sizes.accept(texts.getBinary().getBytes().length);
          texts.consume();
        }
      }
    }
  }

  private static RowCursor<ResultRow> open(Path file) throws IOException {
    return new RowCursor<>(Table.RESULTS.rowType(), 1, file.toString(), Files.size(file));
  }
}
