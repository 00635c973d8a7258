package dev.nearkin.pipelines.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.format.Encoding.PLAIN;
import static org.apache.parquet.format.Encoding.RLE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * Writes a Parquet file of one row group in many pages. A page has a fixed number of values, so it
 * may end within a list, as some writers' pages do. DuckDB would write one page.
 */
final class OneRowGroup {
  private final ByteArrayOutputStream file = new ByteArrayOutputStream();
  private final List<SchemaElement> schema = new ArrayList<>(List.of(new SchemaElement("rows")));
  private final List<ColumnChunk> chunks = new ArrayList<>();
  private int rows;

  private record Value(String text, boolean startsRow) {}

  OneRowGroup() {
    file.writeBytes("PAR1".getBytes(UTF_8));
  }

  OneRowGroup strings(String name, List<String> cells, int valuesInPage) throws IOException {
    return column(name, false, cells.stream().map(List::of).toList(), valuesInPage);
  }

  /** No list may be empty. */
  OneRowGroup lists(String name, List<List<String>> cells, int valuesInPage) throws IOException {
    return column(name, true, cells, valuesInPage);
  }

  byte[] finish() throws IOException {
    int start = file.size();
    schema.get(0).setNum_children(chunks.size());
    RowGroup group = new RowGroup(chunks, start, rows);
    Util.writeFileMetaData(new FileMetaData(1, schema, rows, List.of(group)), file);
    BytesUtils.writeIntLittleEndian(file, file.size() - start);
    file.writeBytes("PAR1".getBytes(UTF_8));
    return file.toByteArray();
  }

  private OneRowGroup column(
      String name, boolean repeated, List<List<String>> cells, int valuesInPage)
      throws IOException {
    rows = cells.size();
    List<Value> values =
        cells.stream()
            .flatMap(
                cell ->
                    IntStream.range(0, cell.size()).mapToObj(i -> new Value(cell.get(i), i == 0)))
            .toList();
    int start = file.size();
    for (int first = 0; first < values.size(); first += valuesInPage) {
      page(values.subList(first, Math.min(values.size(), first + valuesInPage)), repeated);
    }
    int bytes = file.size() - start;
    schema.add(
        new SchemaElement(name)
            .setType(Type.BYTE_ARRAY)
            .setConverted_type(ConvertedType.UTF8)
            .setRepetition_type(
                repeated ? FieldRepetitionType.REPEATED : FieldRepetitionType.REQUIRED));
    chunks.add(
        new ColumnChunk(start)
            .setMeta_data(
                new ColumnMetaData(
                    Type.BYTE_ARRAY,
                    List.of(PLAIN, RLE),
                    List.of(name),
                    CompressionCodec.UNCOMPRESSED,
                    values.size(),
                    bytes,
                    bytes,
                    start)));
    return this;
  }

  private void page(List<Value> values, boolean repeated) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    if (repeated) {
      // The repetition levels and then the definition levels, each as a run of one.
      BytesUtils.writeIntLittleEndian(body, 2 * values.size());
      values.forEach(value -> body.writeBytes(new byte[] {2, (byte) (value.startsRow ? 0 : 1)}));
      BytesUtils.writeIntLittleEndian(body, 2 * values.size());
      values.forEach(value -> body.writeBytes(new byte[] {2, 1}));
    }
    for (Value value : values) {
      byte[] text = value.text.getBytes(UTF_8);
      BytesUtils.writeIntLittleEndian(body, text.length);
      body.writeBytes(text);
    }
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE, body.size(), body.size())
            .setData_page_header(new DataPageHeader(values.size(), PLAIN, RLE, RLE)),
        file);
    body.writeTo(file);
  }
}
