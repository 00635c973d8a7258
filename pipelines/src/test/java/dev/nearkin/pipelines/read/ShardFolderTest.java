package dev.nearkin.pipelines.read;

import static dev.nearkin.pipelines.read.Reading.parquet;
import static dev.nearkin.pipelines.read.Reading.settings;
import static dev.nearkin.pipelines.read.Reading.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.source.ReadOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Folders as Hive, Delta and Hugging Face lay them out. */
public class ShardFolderTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void partitionKeysAreFields() throws Exception {
    Path table =
        parquet(
            path("t"),
            "FROM (VALUES (1, 'a', 'x/y z+%', true), (2, 'b', 'é', false)) t(id, text, tenant, hold)",
            "PARTITION_BY (tenant, hold)");
    write(path("t/tenant=__HIVE_DEFAULT_PARTITION__/a.jsonl"), "{\"id\": 3, \"text\": \"c\"}");
    write(path("t/tenant=x/a.jsonl"), "{\"id\": 4, \"text\": \"d\", \"Tenant\": \"own\"}");
    assertThat(
        Inputs.check(Reading.list(table), settings()),
        hasItem(containsString("--domain-field tenant")));
    assertEquals(List.of(), Inputs.check(Reading.list(table), settings(Field.DOMAIN, "tenant")));
    Reading reading = Reading.inPieces(1, table, Field.DOMAIN, "tenant");
    assertEquals(
        List.of("x/y z+% true", "é false", " false", "own false"),
        Stream.of("1", "2", "3", "4")
            .map(reading::get)
            .map(record -> record.id().domain() + " " + record.hold())
            .toList());
  }

  @Test
  public void aFolderGivesNoIdUnasked() throws IOException {
    Path file = write(path("id=7/a.jsonl"), "{\"text\": \"a\"}");
    assertEquals(List.of("a.jsonl:1"), Reading.of(file).ids());
    assertEquals(List.of("7"), Reading.of(file, Field.ID, "id").ids());
  }

  @Test
  public void aJsonShardWithAnotherTextFieldGetsAHintAndASingleObjectNone() throws IOException {
    write(path("s/dataset_info.json"), "{\"description\": \"about the data\"}");
    assertEquals(List.of(), Inputs.check(Reading.list(path("s")), settings()));
    String record = "{\"url\": \"u\", \"story\": \"once upon a time\"}";
    write(path("s/a.json.gz"), Reading.gzip((record + "\n" + record).getBytes(UTF_8)));
    write(path("t/a.json"), "[" + record + ", " + record + "]");
    for (String name : List.of("s", "t")) {
      assertThat(
          Inputs.check(Reading.list(path(name)), settings()),
          hasItem(containsString("--text-field story")));
      List<String> texts = Reading.of(path(name), Field.TEXT, "story").texts();
      assertEquals(2, Collections.frequency(texts, "once upon a time"));
    }
  }

  @Test
  public void huggingFacesNotesAreLitterAndOtherCachesAreNot() throws IOException {
    write(path("s/.cache/huggingface/download/a.jsonl.metadata"), "etag");
    write(path("s/.cache/letter.txt"), "Dear Sir");
    write(path("s/huggingface/notes.txt"), "Notes");
    assertEquals(List.of("Dear Sir", "Notes"), Reading.of(path("s")).texts());
  }

  @Test
  public void aDeltaTableHasTheFilesThatItsLogLeaves() throws Exception {
    data("k=a b/old", "k=a b/new", "k=c/kept", "failed", "_change_data/changes");
    commit(0, add("k=a%20b/old"), add("k=c/kept"));
    commit(1, add("k=a%20b/new"), remove("k=a%20b/old"));
    write(path("t/deletion_vector_1.bin"), "x");
    assertEquals(List.of("k=a b/new", "k=c/kept"), Reading.of(path("t")).texts());
    assertEquals(Reading.of(path("t")).texts(), Reading.of(folder.getRoot().toPath()).texts());
    assertEquals(Reading.of(path("t")).texts(), Reading.of(path("t/**/*.parquet")).texts());
    assertEquals(List.of("k=a b/new"), Reading.of(path("t/k=a b")).texts());
    assertThat(refusal("t/k=a b/old.parquet"), containsString("was removed from its Delta table"));
  }

  @Test
  public void theNewestWholeCheckpointStandsForTheCommitsBeforeIt() throws Exception {
    data("a", "b", "c", "d", "long gone");
    commit(8, remove("b"), add("d"));
    checkpoint("00000000000000000007.checkpoint.0000000001.0000000002", "add", "a.parquet");
    checkpoint("00000000000000000007.checkpoint.0000000002.0000000002", "add", "b.parquet");
    checkpoint("00000000000000000008.checkpoint.0000000001.0000000002", "add", "d.parquet");
    assertEquals(List.of("a", "d"), Reading.of(path("t")).texts());
    checkpoint("00000000000000000009.checkpoint", "sidecar", "s.parquet");
    checkpoint("_sidecars/s", "add", "c.parquet");
    assertEquals(List.of("c"), Reading.of(path("t")).texts());
  }

  @Test
  public void aDeltaTableThatItsFilesDoNotShowIsRefused() throws Exception {
    data("a", "b");
    commit(0, add("a"));
    String vector =
        "{\"add\": {\"path\": \"a.parquet\", \"deletionVector\": {\"storageType\": \"u\"}}}";
    Map.of(
            vector + "\n" + remove("a"),
            "has deletion vectors",
            add("missing"),
            "lacks " + path("t/missing.parquet"),
            add("file:///elsewhere/a"),
            "outside its folder",
            "{\"remove\": {\"pa",
            "has a damaged log",
            "{\"metaData\": {\"schemaString\": \"delta.columnMapping.physicalName\"}}",
            "column mapping",
            "{\"protocol\": {\"minReaderVersion\": 3, \"readerFeatures\": [\"new\"]}}",
            "\"new\"")
        .forEach(
            (action, problem) -> {
              commit(1, action);
              assertThat(refusal("t"), containsString(problem));
            });
    commit(1, vector, remove("a"));
    commit(2, remove("a"), add("b"));
    assertEquals(List.of("b"), Reading.of(path("t")).texts());
    commit(4, add("a"));
    assertThat(refusal("t"), containsString("00000000000000000003.json"));
    assertEquals(2, Reading.of(path("t"), ReadOption.READ_AS, "documents").records.size());
  }

  /** Files whose one text is their name. */
  private void data(String... names) throws Exception {
    for (String name : names) {
      Files.createDirectories(path("t/" + name).getParent());
      parquet(
          path("t/" + name + ".parquet"), "SELECT '" + name + "' AS text", "COMPRESSION snappy");
    }
  }

  private void checkpoint(String name, String action, String file) throws Exception {
    Path path = path("t/_delta_log/" + name + ".parquet");
    Files.createDirectories(path.getParent());
    parquet(
        path,
        "SELECT {path: '%s', size: 1} AS \"%s\"".formatted(file, action),
        "COMPRESSION snappy");
  }

  private void commit(int version, String... actions) {
    try {
      write(
          path(String.format(Locale.ROOT, "t/_delta_log/%020d.json", version)),
          String.join("\n", actions));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String add(String name) {
    return "{\"add\": {\"path\": \"" + name + ".parquet\"}}";
  }

  private static String remove(String name) {
    return "{\"remove\": {\"path\": \"" + name + ".parquet\"}}";
  }

  private String refusal(String input) {
    return assertThrows(UsageException.class, () -> Reading.list(path(input))).getMessage();
  }

  private Path path(String name) {
    return folder.getRoot().toPath().resolve(name);
  }
}
