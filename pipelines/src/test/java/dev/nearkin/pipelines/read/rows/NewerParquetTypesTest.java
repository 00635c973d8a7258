package dev.nearkin.pipelines.read.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.nearkin.pipelines.parquet.PagedFile;
import dev.nearkin.pipelines.parquet.RowFilter;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.TextRow;
import dev.nearkin.pipelines.workspace.TableWriter;
import dev.nearkin.pipelines.workspace.Workspace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.format.BsonType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.Util;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** A column of a type that Parquet's library does not know. */
public final class NewerParquetTypesTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void aFileWithAGeometryColumnIsRead() throws IOException {
    Path file = withGeometry();
    try (RowReader rows =
        new ParquetTable(file.toString(), Files.size(file), ColumnSelection.all(), null)
            .rows(0, 1)) {
      assertThat(rows.next().values().get(0), is(new Row.Numeral("7")));
    }
  }

  @Test
  public void aCopyKeepsTheType() throws IOException {
    Path file = withGeometry();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    RowFilter.copy(
        (start, length) -> StoredBytes.open(file.toString(), start, length),
        Files.size(file),
        row -> row == 0,
        out);
    PagedFile copy =
        new PagedFile(
            (start, length) ->
                new ByteArrayInputStream(out.toByteArray(), (int) start, (int) length),
            out.size());
    assertThat(copy.columnsOfNewerTypes(), is(List.of("text")));
    assertThat(copy.footer().getBlocks().get(0).getRowCount(), is(1L));
  }

  /** A table of texts, whose second column is marked as BSON and then renumbered as GEOMETRY. */
  private Path withGeometry() throws IOException {
    Workspace workspace = Workspace.at(folder.getRoot().toString());
    Path file;
    try (TableWriter<TextRow> writer = workspace.write(Table.TEXTS, 0, 1)) {
      writer.write(new TextRow(7, "a".getBytes(UTF_8)));
      writer.write(new TextRow(8, "b".getBytes(UTF_8)));
      file = Path.of(workspace.resolve(writer.finish().path()));
    }
    byte[] bytes = Files.readAllBytes(file);
    int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(bytes.length - 8);
    int start = bytes.length - 8 - length;
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
    footer.schema.get(2).setLogicalType(LogicalType.BSON(new BsonType())).unsetConverted_type();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer, out);
    // In Thrift's compact form, an empty structure in field 13, and one in field 17.
    HexFormat hex = HexFormat.ofDelimiter(" ");
    byte[] changed =
        hex.parseHex(hex.formatHex(out.toByteArray()).replace("dc 00 00", "0c 22 00 00"));
    ByteBuffer all = ByteBuffer.allocate(start + changed.length + 8).order(ByteOrder.LITTLE_ENDIAN);
    all.put(bytes, 0, start).put(changed).putInt(changed.length).put(bytes, bytes.length - 4, 4);
    return Files.write(file, all.array());
  }
}
