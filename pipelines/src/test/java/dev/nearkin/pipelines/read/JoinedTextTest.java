package dev.nearkin.pipelines.read;

import static dev.nearkin.pipelines.read.Reading.parquet;
import static dev.nearkin.pipelines.read.Reading.settings;
import static dev.nearkin.pipelines.read.Reading.write;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertThrows;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.read.source.TextColumns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Texts that are made of several fields, of strings or of chat messages. */
public class JoinedTextTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private static final String BOTH =
      ReadDocuments.from(List.of("any"))
          .withTextFields(List.of("q", "a"))
          .settings()
          .fields()
          .get(Field.TEXT);

  @Test
  public void fieldsAreJoinedInTheOrderThatTheyAreNamedInEveryFormat() throws Exception {
    List<String> expected = List.of("Two and two?\n\n␞\n\n4", "Why?\n\n␞\n\n", "");
    for (Path file :
        List.of(
            write(
                path("a.jsonl"),
                """
                {"id": "1", "a": 4, "q": "Two and two?"}
                {"id": "2", "q": "Why?"}
                {"id": "3", "q": "", "a": " "}"""),
            write(path("a.csv"), "id,A,Q\n1,4,Two and two?\n2,,Why?\n3,,\n"),
            parquet(
                path("a.parquet"),
                "FROM (VALUES (4, 'Two and two?'), (NULL, 'Why?'), (NULL, '')) t(a, q)",
                "COMPRESSION snappy"))) {
      assertEquals(expected, Reading.of(file, Field.TEXT, BOTH).texts());
    }
    assertEquals(
        expected,
        Reading.of(
                path("a.csv"),
                Field.TEXT,
                TextColumns.spell(List.of("3", "2")),
                ReadOption.HEADER,
                "yes")
            .texts());
  }

  @Test
  public void differentRecordsNeverHaveOneTextEvenWithoutWhiteSpace() throws IOException {
    Random random = Reading.seeded();
    Set<Map<String, Object>> distinct = new HashSet<>();
    while (distinct.size() < 4000) {
      distinct.add(Map.of("q", randomField(random), "a", randomField(random)));
    }
    StringBuilder lines = new StringBuilder();
    ObjectMapper json = new ObjectMapper();
    for (Map<String, Object> record : distinct) {
      lines.append(json.writeValueAsString(record)).append('\n');
    }
    List<String> texts =
        Reading.of(write(path("a.jsonl"), lines.toString()), Field.TEXT, BOTH).texts();
    assertEquals(4000, texts.stream().map(text -> text.replaceAll("\\s", "")).distinct().count());
  }

  /** A list of one string is left out, since it is meant to equal that string. */
  private static Object randomField(Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> List.of(word(random), word(random));
      case 1 -> List.of(Map.of("role", word(random), "content", word(random)));
      case 2 -> List.of(Map.of("role", word(random), word(random), List.of(word(random))));
      default -> word(random);
    };
  }

  private static String word(Random random) {
    return Reading.randomText(random, "a␞␟␂␃␛", 1)
        + Reading.randomText(random, "a", 1)
        + Reading.randomText(random, "a␞␟␂␃␛", 1)
        + (random.nextBoolean() ? "a" : "␞");
  }

  @Test
  public void chatsAndListsAreOneTextInJsonParquetAndAvro() throws Exception {
    Path json =
        write(
            path("a.jsonl"),
            """
            {"text": [{"role": "user", "content": "Hi"}, {"calls": ["f", null], "role": "bot"}], "lines": ["x", "y"]}""");
    Path structs =
        parquet(
            path("a.parquet"),
            "SELECT [{content: 'Hi', role: 'user', calls: NULL}, {content: NULL, role: 'bot', calls: ['f', NULL]}] AS text, ['x', 'y'] AS lines",
            "COMPRESSION snappy");
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "R", "fields": [
                  {"name": "lines", "type": {"type": "array", "items": "string"}},
                  {"name": "text", "type": {"type": "array", "items": [{"type": "map", "values": "string"},
                    {"type": "record", "name": "M", "fields": [{"name": "role", "type": "string"},
                      {"name": "calls", "type": {"type": "array", "items": ["null", "string"]}}]}]}}]}""");
    GenericRecord call =
        new GenericData.Record(schema.getField("text").schema().getElementType().getTypes().get(1));
    call.put("role", "bot");
    call.put("calls", Arrays.asList("f", null));
    GenericRecord record = new GenericData.Record(schema);
    record.put("lines", List.of("x", "y"));
    record.put("text", List.of(Map.of("role", "user", "content", "Hi"), call));
    try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer.create(schema, path("a.avro").toFile()).append(record);
    }
    for (Path file : List.of(json, structs, path("a.avro"))) {
      Reading chat = Reading.of(file);
      assertEquals("user␂Hi␟bot␂␂calls␂␂f␃␂␃␃␃", chat.texts().get(0).replaceAll("\\s", ""));
      assertEquals(Reading.of(json).texts(), chat.texts());
      assertEquals(Reading.of(json).records.get(0).extras(), chat.records.get(0).extras());
      assertEquals(List.of("x\n\n␟\n\ny"), Reading.of(file, Field.TEXT, "lines").texts());
    }
    Path maps =
        parquet(
            path("b.parquet"),
            "SELECT [MAP {'from': 'user', 'value': 'Hi'}] AS text",
            "COMPRESSION snappy");
    assertEquals(List.of("user ␂ Hi"), Reading.of(maps).texts());
  }

  @Test
  public void parquetChatsAreThoseOfTheSameRowsInJsonInPiecesOfAnySize() throws Exception {
    String rows =
        """
        SELECT i AS id, CASE WHEN i % 11 <> 0 THEN list_transform(range(i % 5), j -> CASE WHEN (i + j) % 13 <> 0 THEN
          {role: 'r' || j, content: CASE WHEN (i + j) % 7 <> 0 THEN md5((i * j)::VARCHAR) END,
           calls: CASE WHEN j <> 1 THEN list_transform(range((i + j) % 3), k -> {name: 'f' || k, args: range(k + j)}) END}
          END) END AS text FROM range(3000) t(i)""";
    Path file = parquet(path("a.parquet"), rows, "ROW_GROUP_SIZE 2048");
    Reading json = Reading.of(Reading.copy(path("a.jsonl"), rows, "FORMAT json"));
    Reading cut = Reading.inPieces(30_000, file);
    assertThat(cut.pieces, greaterThan(5));
    assertEquals(3000 / 11 + 1, cut.rejects.size());
    assertEquals(json.ids(), cut.ids());
    assertEquals(json.texts(), cut.texts());
  }

  @Test
  public void whatMakesNoTextIsAReject() throws IOException {
    Path file =
        write(
            path("a.jsonl"),
            """
            {"q": [1, 2], "a": "x"}
            {"q": [{"content": "no role"}], "a": "x"}
            {"q": {"text": "x"}, "a": "x"}
            {"q": null, "a": null}
            {"other": "x"}
            {"q": "one", "q": "two", "a": "x"}""");
    Reading reading = Reading.of(file, Field.TEXT, BOTH);
    assertEquals(List.of(1L, 2L, 3L, 4L, 5L, 6L), reading.rejectedLines());
    assertThat(reading.rejects.get(0).reason(), containsString("\"q\" is a list, but not of"));
    Path table = write(path("a.csv"), "id,a\n1,x\n");
    assertEquals(List.of(2L), Reading.of(table, Field.TEXT, BOTH).rejectedLines());
  }

  @Test
  public void anyShardThatLacksOneOfTheFieldsIsRefused() throws IOException {
    for (int i = 100; i < 300; i++) {
      write(path("s/" + i + ".jsonl"), "{\"a\": \"x\"}\n" + (i == 101 ? "" : "{\"q\": \"y\"}"));
    }
    UsageException refusal =
        assertThrows(
            UsageException.class,
            () -> Inputs.check(Reading.list(path("s")), settings(Field.TEXT, BOTH)));
    assertThat(refusal.getMessage(), containsString("s/101.jsonl has no field \"q\""));
  }

  @Test
  public void aLoadFilesTextPathNeverTakesThePlaceOfAJoinedField() throws IOException {
    write(path("x.txt"), "other words");
    Path file = write(path("a.csv"), "Control Number,q,a,TEXTPATH\nD1,,one,x.txt\nD2,x.txt,two,\n");
    Reading reading = Reading.of(file, Field.TEXT, BOTH, Field.TEXT_PATH, "TEXTPATH");
    assertEquals(List.of("\n\n␞\n\none", "x.txt\n\n␞\n\ntwo"), reading.texts());
    assertNotEquals(reading.get("D1").extras(), reading.get("D2").extras());
  }

  private Path path(String name) {
    return folder.getRoot().toPath().resolve(name);
  }
}
