package dev.nearkin.pipelines.jobs.export.writers;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.not;

import dev.nearkin.pipelines.read.Reading;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.samples.SampleXlsx;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipInputStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Each test drops the records whose ids start with "x". */
public class FilteredCopyTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void tablesKeepTheirEncodingHeaderAndLineBreaksWithinValues() throws IOException {
    for (Charset charset : List.of(UTF_8, UTF_16LE, Charset.forName("windows-1252"))) {
      for (String end : List.of("\n", "\r\n", "\r")) {
        String head = (charset.name().startsWith("UTF") ? "\uFEFF" : "") + "id;text;note" + end;
        String kept = "a;\"déjà vu" + end + "x;\"\"again\"\"\";  spaced " + end;
        String dropped = "x1;\"two" + end + "lines\";" + end + "b;too;many;values" + end;
        byte[] copy =
            excerpt(
                "t.csv", (head + dropped + kept + "x2;more;" + end + "c;last;").getBytes(charset));
        assertThat(charset + end, copy, is((head + kept + "c;last;").getBytes(charset)));
      }
    }
  }

  @Test
  public void compressedLinesStayCompressedAndADamagedEndIsLeftOut() throws IOException {
    StringBuilder lines = new StringBuilder("{\"id\":\"a\",\"text\":\"one\"}\n");
    for (int i = 0; i < 20_000; i++) {
      lines.append("{\"id\":\"x").append(i).append("\",\"text\":\"two\"}\n");
    }
    byte[] whole = Reading.gzip(lines.toString().getBytes(UTF_8));
    byte[] copy = excerpt("t.jsonl.gz", Arrays.copyOf(whole, whole.length - 100));
    assertThat(
        new String(new GZIPInputStream(new ByteArrayInputStream(copy)).readAllBytes(), UTF_8),
        is("{\"id\":\"a\",\"text\":\"one\"}\n"));
  }

  @Test
  public void jsonObjectsAreCopiedAsTheyAreWritten() throws IOException {
    String a =
        "{\n  \"id\": \"a\", \"text\": \"" + "é ".repeat(9_000) + "\",\n  \"n\": [1.10, 1e400]\n}";
    String x = "{\n  \"id\": \"x\", \"text\": \"gone\"\n}";
    String b = "{\"id\":\"b\",\"text\":\"}\"}";
    for (Charset charset : List.of(UTF_8, UTF_16LE)) {
      byte[] array =
          ("\uFEFF[\n" + x + ",\n" + a + ", \"no object\", " + b + "\n]").getBytes(charset);
      assertThat(
          new String(excerpt("t.json", array), charset), is("\uFEFF[\n" + a + ",\n" + b + "\n]\n"));
    }
    byte[] sequence = (a + "\n" + x + b).getBytes(UTF_8);
    assertThat(new String(excerpt("t.json", sequence), UTF_8), is(a + "\n" + b + "\n"));
  }

  @Test
  public void parquetKeepsEveryColumnWhateverItsType() throws Exception {
    Path from = folder.getRoot().toPath().resolve("from.parquet");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute(
          """
          COPY (SELECT CASE WHEN i %% 3 = 0 OR i BETWEEN 2000 AND 4200 THEN 'x' ELSE 'k' END || i AS id,
              'text ' || i AS text, (i / 7)::FLOAT AS f, i %% 2 = 0 AS b, (i / 100)::DECIMAL(30, 2) AS d,
              DATE '2020-01-01' + i::INT AS day, CASE WHEN i %% 5 > 0 THEN range(i %% 4) END AS list,
              {'m': MAP {'k': [i, NULL]}, 'n': NULLIF(i %% 2, 0)} AS nested
            FROM range(7000) t(i)) TO '%s' (ROW_GROUP_SIZE 2048)"""
              .formatted(from));
      Path to =
          Files.write(
              from.resolveSibling("to.parquet"), excerpt("t.parquet", Files.readAllBytes(from)));
      String rows = "SELECT count(*) || md5(string_agg(t::VARCHAR ORDER BY text)) FROM '%s' t %s";
      assertThat(
          one(sql, rows.formatted(to, "")),
          is(one(sql, rows.formatted(from, "WHERE id LIKE 'k%'"))));
    }
  }

  @Test
  public void parquetKeepsItsExactSchemaMetadataAndCodecAndIsNoLarger() throws Exception {
    Path from = folder.getRoot().toPath().resolve("from.parquet");
    Path to = from.resolveSibling("to.parquet");
    String rows = "SELECT md5(string_agg(t::VARCHAR)) FROM '%s' t WHERE id LIKE '%s'";
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute("SET threads = 1"); // Rows are then aggregated in the order of the file.
      for (String options :
          List.of(
              "COMPRESSION uncompressed",
              "COMPRESSION snappy",
              "COMPRESSION gzip",
              "COMPRESSION lz4_raw",
              "COMPRESSION zstd",
              "COMPRESSION zstd, COMPRESSION_LEVEL 15",
              "COMPRESSION zstd, PARQUET_VERSION v2")) {
        sql.execute(
            """
            COPY (SELECT CASE WHEN i %% 50 = 7 AND i < 2048 THEN 'x' ELSE 'k' END || i AS id,
                array_to_string(list_transform(range(30), n -> 'w' || hash(i, n) %% 500), ' ') AS text,
                CASE WHEN id LIKE 'x%%' THEN 'secret' ELSE 'kind ' || i %% 3 END AS kind,
                to_days(i::INT) AS span, (i %% 100)::UTINYINT AS byte,
                {'at': make_timestamp(i), 'share': i / 7} AS nested
              FROM range(2500) t(i))
            TO '%s' (%s, ROW_GROUP_SIZE 2048, FIELD_IDS 'auto', KV_METADATA {b: 'two', a: 'one'})"""
                .formatted(from, options));
        byte[] copy = excerpt("t.parquet", Files.readAllBytes(from));
        Files.write(to, copy);
        assertThat(options, (long) copy.length, lessThan(Files.size(from)));
        assertThat(new String(copy, UTF_8), not(containsString("secret")));
        assertThat(one(sql, rows.formatted(to, "%")), is(one(sql, rows.formatted(from, "k%"))));
        for (String facts :
            List.of(
                "* EXCLUDE file_name FROM parquet_schema('%s')",
                "key, value FROM parquet_kv_metadata('%s')",
                "DISTINCT compression FROM parquet_metadata('%s')")) {
          String all = "SELECT string_agg(t::VARCHAR) FROM (SELECT " + facts + ") t";
          assertThat(options, one(sql, all.formatted(to)), is(one(sql, all.formatted(from))));
        }
      }
    }
  }

  @Test
  public void avroKeepsItsSchemaCodecAndMetadata() throws IOException {
    Schema schema =
        SchemaBuilder.record("Page")
            .fields()
            .requiredString("id")
            .requiredString("text")
            .requiredLong("size")
            .endRecord();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer
          .setCodec(CodecFactory.deflateCodec(1))
          .setMeta("crawl", "spring")
          .create(schema, bytes);
      for (String id : List.of("x1", "a", "x2")) {
        writer.append(
            new GenericRecordBuilder(schema)
                .set("id", id)
                .set("text", "t")
                .set("size", 5L)
                .build());
      }
    }
    Path copy = Files.write(folder.newFile().toPath(), excerpt("t.avro", bytes.toByteArray()));
    try (DataFileReader<Object> reader =
        new DataFileReader<>(copy.toFile(), new GenericDatumReader<>())) {
      assertThat(
          reader.getMetaString("crawl") + " " + reader.getMetaString("avro.codec"),
          is("spring deflate"));
      assertThat(reader.next().toString(), is("{\"id\": \"a\", \"text\": \"t\", \"size\": 5}"));
      assertThat(reader.hasNext(), is(false));
    }
  }

  @Test
  public void aSheetKeepsItsValuesAndNoTraceOfTheDroppedRows() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (XSSFWorkbook book = new XSSFWorkbook()) {
      Sheet sheet = book.createSheet("Documents");
      String[][] rows = {{"id", "text"}, {"x", "secret"}, {"a", "kept"}};
      for (int i = 0; i < rows.length; i++) {
        sheet.createRow(i).createCell(0).setCellValue(rows[i][0]);
        sheet.getRow(i).createCell(1).setCellValue(rows[i][1]);
      }
      sheet.getRow(0).createCell(2).setCellValue("amount");
      sheet.getRow(2).createCell(2).setCellValue(2.5);
      book.write(bytes);
    }
    byte[] copy = excerpt("t.xlsx", bytes.toByteArray());
    try (XSSFWorkbook book = new XSSFWorkbook(new ByteArrayInputStream(copy))) {
      Sheet sheet = book.getSheet("Documents");
      assertThat(sheet.getLastRowNum(), is(1));
      assertThat(sheet.getRow(1).getCell(1).getStringCellValue(), is("kept"));
      assertThat(sheet.getRow(1).getCell(2).getNumericCellValue(), is(2.5));
      assertThat(
          book.getSharedStringSource().getSharedStringItems().toString(),
          not(containsString("secret")));
    }
    try (ZipInputStream parts = new ZipInputStream(new ByteArrayInputStream(copy))) {
      assertThat(
          "a clock's time would make exports differ",
          parts.getNextEntry().getTimeLocal().getYear(),
          lessThan(2000));
    }
  }

  @Test
  public void aStrictSheetKeepsItsDates() throws IOException {
    byte[] copy = excerpt("t.xlsx", SampleXlsx.strictTable());
    try (XSSFWorkbook book = new XSSFWorkbook(new ByteArrayInputStream(copy))) {
      assertThat(book.getSheetAt(0).getRow(1).getCell(2).getStringCellValue(), is("2024-02-01"));
    }
  }

  private static String one(Statement sql, String query) throws Exception {
    try (ResultSet result = sql.executeQuery(query)) {
      assertThat(result.next(), is(true));
      return result.getString(1);
    }
  }

  /** Also checks that a second copy has the same bytes. */
  private byte[] excerpt(String name, byte[] content) throws IOException {
    Path path = Files.write(folder.newFolder().toPath().resolve(name), content);
    FilteredCopy excerpt =
        FilteredCopy.of(Reading.list(path).get(0), ReadSettings.defaults()).orElseThrow();
    PickedRows picks = excerpt.pick(record -> !record.id().id().startsWith("x"));
    ByteArrayOutputStream first = new ByteArrayOutputStream();
    ByteArrayOutputStream second = new ByteArrayOutputStream();
    excerpt.copy(picks, first);
    excerpt.copy(picks, second);
    assertThat(second.toByteArray(), is(first.toByteArray()));
    return first.toByteArray();
  }
}
