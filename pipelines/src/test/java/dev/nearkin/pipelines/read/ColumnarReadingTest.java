package dev.nearkin.pipelines.read;

import static dev.nearkin.pipelines.read.Reading.write;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import dev.nearkin.pipelines.read.source.ReadOption;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Parquet as DuckDB writes it, and Avro. */
public class ColumnarReadingTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private static final String ROWS =
      """
      SELECT i AS id, CASE WHEN i <> 3 THEN 'text ' || md5(i::VARCHAR) END AS text,
        CASE i % 3 WHEN 0 THEN NULL WHEN 1 THEN []::VARCHAR[] ELSE ['a', 'r' || i] END AS Readers, i = 2 AS hold,
        {'weight': (i / 4)::DECIMAL(20, 2), 'at': TIMESTAMP '2024-01-31 09:30:00'} AS meta FROM range(5000) t(i)""";

  @Test
  public void parquetGivesTheSameRowsInPiecesOfAnySize() throws Exception {
    for (String options :
        List.of(
            "COMPRESSION snappy, ROW_GROUP_SIZE 2048",
            "COMPRESSION zstd, PARQUET_VERSION v2",
            "COMPRESSION brotli",
            "COMPRESSION gzip")) {
      Path file = parquet(ROWS, options);
      Reading whole = Reading.of(file, Field.WEIGHT, "meta.weight", Field.MODIFIED, "meta.at");
      assertEquals(4999, whole.records.size());
      assertEquals(List.of(4L), whole.rejectedLines());
      assertNull(whole.get("0").readers());
      assertEquals("text cfcd208495d565ef66e7dff9f98764da", Reading.text(whole.get("0")));
      assertEquals(List.of(), whole.get("1").readers());
      assertEquals(List.of("a", "r4997"), whole.get("4997").readers());
      assertTrue(whole.get("2").hold());
      assertEquals(0.5, whole.get("2").weight(), 0);
      assertEquals(
          Instant.parse("2024-01-31T09:30:00Z"), Instant.ofEpochMilli(whole.get("2").modified()));
      Reading cut = Reading.inPieces(30_000, file);
      assertEquals(whole.transcript, cut.transcript);
      assertThat(cut.pieces, greaterThan(5));
    }
  }

  @Test
  public void readersInAStructureAreRejectedAndNotTakenForNone() throws Exception {
    Reading reading =
        Reading.of(
            parquet("SELECT 'x' AS text, {'users': ['a']} AS readers", "COMPRESSION snappy"));
    assertEquals(List.of(1L), reading.rejectedLines());
  }

  @Test
  public void aDamagedRowGroupCostsOnlyItsOwnRows() throws Exception {
    Path file = parquet(ROWS, "COMPRESSION zstd, ROW_GROUP_SIZE 2048");
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, 4, 60, (byte) 0xFF);
    Reading reading = Reading.of(write(file, bytes));
    assertThat(reading.rejects.get(0).reason(), startsWith("rows 1 to 2048"));
    assertEquals(5000 - 2048, reading.records.size());
  }

  @Test
  public void avroIsReadAndNoticedWhenCutOff() throws Exception {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
        {"type": "record", "name": "R", "fields": [
          {"name": "id", "type": "long"}, {"name": "text", "type": ["null", "string"]},
          {"name": "readers", "type": {"type": "array", "items": "string"}},
          {"name": "meta", "type": {"type": "map", "values": {"type": "long", "logicalType": "timestamp-micros"}}}]}""");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<GenericRecord> writer =
        new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      writer.setCodec(CodecFactory.snappyCodec()).setSyncInterval(200).create(schema, bytes);
      for (long i = 0; i < 100; i++) {
        GenericRecord record = new GenericData.Record(schema);
        record.put("id", i);
        record.put("text", "é" + i);
        record.put("readers", List.of("a"));
        record.put("meta", Map.of("at", 5_000L));
        writer.append(record);
      }
    }
    Reading whole =
        Reading.inPieces(
            500, write(path("a.avro"), bytes.toByteArray()), Field.MODIFIED, "meta.at");
    assertEquals(100, whole.transcript.size());
    assertEquals("é99", Reading.text(whole.get("99")));
    assertEquals(List.of("a"), whole.get("99").readers());
    assertEquals(Long.valueOf(5), whole.get("99").modified());
    Reading cut =
        Reading.of(write(path("a.avro"), Arrays.copyOf(bytes.toByteArray(), bytes.size() - 30)));
    assertEquals(List.of(cut.records.size() + 1L), cut.rejectedLines());
  }

  @Test
  public void differentBinaryIdsStayDifferent() throws Exception {
    for (Path file : binaryCells("81", "8d", "e9", "c3a9", "62797465733a3831")) {
      assertEquals(
          List.of("bytes:81", "bytes:8d", "bytes:e9", "é", "bytes:62797465733a3831"),
          Reading.of(file).ids());
      assertEquals(List.of("\u0081", "\u008D", "é", "é", "bytes:81"), Reading.of(file).texts());
      assertEquals(
          List.of("bytes:81", "bytes:8d", "é", "Ã©", "bytes:62797465733a3831"),
          Reading.of(file, ReadOption.ENCODING, "windows-1252").ids());
    }
  }

  @Test
  public void binaryCellsAreInTheNamedEncoding() throws Exception {
    for (Path file : binaryCells("e4e0")) {
      Reading reading = Reading.inPieces(1, file, ReadOption.ENCODING, "windows-1251");
      assertEquals(List.of("да"), reading.ids());
      assertEquals(List.of("да"), reading.texts());
    }
    Path strings = parquet("SELECT 'да' AS text", "COMPRESSION snappy");
    assertEquals(List.of("да"), Reading.of(strings, ReadOption.ENCODING, "windows-1251").texts());
  }

  /** A Parquet and an Avro file in which each row has these bytes as its id and its text. */
  private List<Path> binaryCells(String... hex) throws Exception {
    Schema schema =
        SchemaBuilder.record("R").fields().requiredBytes("id").requiredBytes("text").endRecord();
    try (DataFileWriter<GenericRecord> writer =
        new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      writer.create(schema, path("a.avro").toFile());
      for (String cell : hex) {
        GenericRecord record = new GenericData.Record(schema);
        record.put("id", ByteBuffer.wrap(HexFormat.of().parseHex(cell)));
        record.put("text", record.get("id"));
        writer.append(record);
      }
    }
    String query =
        "SELECT unhex(h) AS id, unhex(h) AS text FROM unnest(['%s']) t(h)"
            .formatted(String.join("','", hex));
    return List.of(parquet(query, "COMPRESSION snappy"), path("a.avro"));
  }

  private Path parquet(String query, String options) throws SQLException {
    return Reading.parquet(path("a.parquet"), query, options);
  }

  private Path path(String name) {
    return folder.getRoot().toPath().resolve(name);
  }
}
