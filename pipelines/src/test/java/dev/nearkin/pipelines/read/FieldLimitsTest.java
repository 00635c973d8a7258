package dev.nearkin.pipelines.read;

import static dev.nearkin.pipelines.read.Reading.parquet;
import static dev.nearkin.pipelines.read.Reading.write;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** A value at its limit is read, and one past it costs its own record and no other. */
public class FieldLimitsTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void everyFieldHasItsLimitInJsonTablesAndParquet() throws Exception {
    for (Field field : Field.values()) {
      String longest =
          switch (field) {
            case TEXT -> "";
            case READERS -> "r".repeat(1 << 20);
            case ID, DOMAIN, VERSION, PARENT, FAMILY, TEXT_PATH, NATIVE -> "é".repeat(2 << 10);
            case TITLE, CUSTODIAN, LOCATION -> "t".repeat(64 << 10);
            case WEIGHT, QUALITY -> "0".repeat(256);
            case MODIFIED -> "%-256s".formatted("2024-01-31");
            case KIND -> "%-256s".formatted("email");
            case SIGNED, HOLD -> "%-256s".formatted("no");
          };
      if (field == Field.TEXT) {
        continue;
      }
      Path json =
          write(
              path("a.json"),
              "[{\"text\": \"a\", \"f\": \"0%s\"}, {\"text\": \"b\", \"f\": \"%s\"}]"
                  .formatted(longest, longest));
      Path table =
          write(path("a.csv"), "text,f\na,\"0%s\"\nb,\"%s\"\n".formatted(longest, longest));
      Path columns =
          parquet(
              path("a.parquet"),
              "FROM (VALUES ('a', '0%s'), ('b', '%s')) t(text, f)".formatted(longest, longest),
              "COMPRESSION snappy");
      for (Path file : List.of(json, table, columns)) {
        Reading reading = Reading.of(file, field, "f", Field.TEXT, "text");
        assertEquals(field + " in " + file, List.of("b"), reading.texts());
        assertThat(reading.rejects.get(0).reason(), containsString("\"f\" is longer than"));
      }
    }
  }

  @Test
  public void aLongNumberCostsOnlyItsOwnRecordInAJsonArray() throws IOException {
    Path file =
        write(
            path("a.json"),
            "[{\"text\": \"a\", \"w\": " + "1".repeat(30_000) + "}, {\"text\": \"b\", \"w\": 1}]");
    Reading reading = Reading.of(file, Field.WEIGHT, "w");
    assertEquals(List.of("b"), reading.texts());
    assertEquals("\"w\" is longer than 256 bytes; shorten it", reading.rejects.get(0).reason());
  }

  @Test
  public void aListOfMoreThanAMillionValuesIsAReject() throws Exception {
    String rows =
        "SELECT list_transform(range(n), i -> 'x') AS text FROM unnest([1000001, 1]) t(n)";
    for (Path file :
        List.of(
            parquet(path("a.parquet"), rows, "COMPRESSION snappy"),
            Reading.copy(path("a.jsonl"), rows, "FORMAT json"))) {
      Reading reading = Reading.of(file);
      assertEquals(List.of("x"), reading.texts());
      assertThat(reading.rejects.get(0).reason(), containsString("more than 1,000,000 values"));
    }
  }

  @Test
  public void avroHasTheLimitsToo() throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "R", "fields": [{"name": "id", "type": "string"},
                  {"name": "text", "type": {"type": "array", "items": "string"}},
                  {"name": "w", "type": {"type": "bytes", "logicalType": "decimal", "precision": 9000000}}]}""");
    try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer.create(schema, path("a.avro").toFile());
      for (int row = 1; row <= 4; row++) {
        byte[] digits = new byte[row == 3 ? 1 << 20 : 1];
        digits[0] = 7;
        GenericRecord record = new GenericData.Record(schema);
        record.put("id", "i".repeat(row == 1 ? 1 << 20 : row));
        record.put("text", Collections.nCopies(row == 2 ? 1_000_001 : 1, "x"));
        record.put("w", ByteBuffer.wrap(digits));
        writer.append(record);
      }
    }
    Reading reading = Reading.of(path("a.avro"), Field.WEIGHT, "w");
    assertEquals(List.of(1L, 2L, 3L), reading.rejectedLines());
    assertEquals(7, reading.get("iiii").weight(), 0);
  }

  @Test
  public void aLoadFilesRecipientsHaveTheLimitOfReaders() throws IOException {
    String longest = "<" + "@".repeat((1 << 20) - 1);
    Path file =
        write(
            path("a.csv"),
            "Control Number,Text,To\nD1,a,x%s\nD2,b,%s\n".formatted(longest, longest));
    Reading reading = Reading.of(file);
    assertEquals(List.of("D2"), reading.ids());
    assertEquals("\"To\" is longer than 1 MB; shorten it", reading.rejects.get(0).reason());
  }

  private Path path(String name) {
    return folder.getRoot().toPath().resolve(name);
  }
}
