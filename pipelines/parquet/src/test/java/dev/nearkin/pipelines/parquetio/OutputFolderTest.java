package dev.nearkin.pipelines.parquetio;

import static dev.nearkin.transforms.testing.TestRunner.DIRECT;
import static dev.nearkin.transforms.testing.TestRunner.FLINK;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.transforms.Duplicates;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** What the folder holds, and what is said when it holds something else. */
public class OutputFolderTest {
  private static final Found FOUND = Found.in(Found.documents(100));

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private Path folder;

  @Before
  public void nameAFolder() {
    folder = temporary.getRoot().toPath().resolve("out");
  }

  @Test
  public void duckDbReadsTheFiles() throws SQLException {
    FOUND.write(DIRECT, folder);

    assertThat(
        query(
            "SELECT concat_ws('|', id, near_pivot, len(signature::VARCHAR) > 0) FROM $results ORDER BY ordinal"),
        is(
            FOUND.results().stream()
                .sorted(Comparator.comparing(result -> result.document().ordinal()))
                .map(OutputFolderTest::line)
                .toList()));
    assertThat(
        query("SELECT count(*) FROM $edges WHERE list_contains(levels, 'text')"),
        contains("" + FOUND.edges().stream().filter(edge -> edge.connectsAt(Level.TEXT)).count()));
    assertThat(
        query("SELECT sum(len(evidence)) FROM $edges"),
        contains("" + 4 * FOUND.edges().stream().mapToInt(edge -> edge.evidence().size()).sum()));
    assertThat(query("SELECT DISTINCT epoch_ms(created) FROM $edges"), contains("0"));
    assertThat(
        query("SELECT DISTINCT compression FROM parquet_metadata($results)"), contains("ZSTD"));
    assertThat(
        query("SELECT DISTINCT compression FROM parquet_metadata($edges)"), contains("ZSTD"));
  }

  @Test
  public void evenAnEmptyWriteHasTheColumnsOfTheWorkspacesTables() throws SQLException {
    Found nothing = new Found(List.of(), List.of());
    nothing.write(DIRECT, folder);

    assertThat(
        query("DESCRIBE FROM $results"),
        is(
            columns(
                Table.RESULTS,
                "text_key source_digest text_digest near shingles set_digest facts family signature profile_digest")));
    assertThat(query("DESCRIBE FROM $edges"), is(columns(Table.EDGES, "levels")));
    Found.read(DIRECT, folder).assertSameAs(nothing);
  }

  @Test
  public void bothRunnersWriteTheSameRowsToTheSameFiles() throws IOException {
    FOUND.write(DIRECT, folder.resolve("direct"));
    FOUND.write(FLINK, folder.resolve("flink"));
    for (String manifest : List.of("_results.json", "_edges.json")) {
      assertThat(
          Files.readString(folder.resolve("flink").resolve(manifest)),
          is(Files.readString(folder.resolve("direct").resolve(manifest))));
    }
  }

  @Test
  public void aMissingOrEmptyFolderIsNeverTakenForNoResults() throws IOException {
    assertUnreadable("holds no results", "leaves ReadParquet out");
    Files.createDirectories(folder.resolve("results"));
    assertUnreadable("holds no results", "leaves ReadParquet out");
  }

  @Test
  public void resultsAloneAreNotTakenForResultsWithoutEdges() {
    Pipeline pipeline = DIRECT.pipeline();
    FOUND.in(pipeline).results().apply(WriteParquet.resultsTo(folder.toString()));
    pipeline.run().waitUntilFinish();
    assertUnreadable("holds no edges", "Name the folder");
  }

  @Test
  public void aHalfWrittenOrDamagedFolderIsRefused() throws IOException {
    Path file = Path.of(FOUND.write(DIRECT, folder).get(0));
    Path manifest = folder.resolve("_results.json");

    Files.write(file, new byte[3]);
    assertUnreadable(file + " has 3 bytes", "Restore");
    Files.delete(file);
    assertUnreadable(file + " is missing", "Restore");
    Files.writeString(manifest, "{\"format\": 1, \"fi");
    assertUnreadable("is not JSON", "Restore");
    Files.writeString(manifest, "");
    assertUnreadable("lists no files", "Restore");
    Files.writeString(manifest, "{\"format\": 2}");
    assertUnreadable("later release", "Use that one");
    Files.delete(manifest);
    assertUnreadable("has not finished", "run that job again");
  }

  @Test
  public void aChangedByteFailsTheRead() throws IOException, SQLException {
    FOUND.write(DIRECT, folder);
    String[] place =
        query(
                "SELECT file_name || '|' || (coalesce(dictionary_page_offset, data_page_offset) + total_compressed_size // 2) FROM parquet_metadata($results) WHERE path_in_schema = 'source_digest' ORDER BY total_compressed_size DESC")
            .get(0)
            .split("\\|");
    byte[] bytes = Files.readAllBytes(Path.of(place[0]));
    bytes[Integer.parseInt(place[1])] ^= 1;
    Files.write(Path.of(place[0]), bytes);
    assertThrows(Pipeline.PipelineExecutionException.class, () -> Found.read(DIRECT, folder));
  }

  @Test
  public void aFileThatArrivesLaterIsNotRead() throws IOException {
    Path file = Path.of(FOUND.write(DIRECT, folder).get(0));
    Files.copy(file, file.resolveSibling("part-00099-0-0000000000000000.parquet"));
    Found.read(DIRECT, folder).assertSameAs(FOUND);
  }

  @Test
  public void aFileThatAnAttemptLeftUnfinishedIsWrittenAgain() throws IOException {
    Files.write(Path.of(FOUND.write(DIRECT, folder).get(0)), new byte[3]);
    Files.delete(folder.resolve("_results.json"));
    Files.delete(folder.resolve("_edges.json"));
    FOUND.write(DIRECT, folder);
    Found.read(DIRECT, folder).assertSameAs(FOUND);
  }

  @Test
  public void aJobThatRestartsAfterItsCommitSucceeds() {
    Pipeline again = DIRECT.pipeline();
    FOUND.in(again).apply(WriteParquet.to(folder.toString()));
    FOUND.write(DIRECT, folder);
    again.run().waitUntilFinish();
    Found.read(DIRECT, folder).assertSameAs(FOUND);
  }

  @Test
  public void theFolderThatAPipelineReadsIsNotWritten() {
    FOUND.write(DIRECT, folder);
    Duplicates read = DIRECT.pipeline().apply(ReadParquet.from(folder.toString()));
    assertThat(
        assertThrows(NearkinException.class, () -> read.apply(WriteParquet.to(folder + "/.")))
            .getMessage(),
        allOf(containsString(folder + " already holds"), containsString("Name a new folder")));
    Found.read(DIRECT, folder).assertSameAs(FOUND);
  }

  @Test
  public void filesOfOthersAreNeitherDeletedNorMixedIn() throws IOException {
    Path theirs = Files.createDirectories(folder.resolve("edges")).resolve("theirs.parquet");
    Files.createFile(theirs);
    assertThat(
        assertThrows(NearkinException.class, () -> FOUND.write(DIRECT, folder)).getMessage(),
        containsString("holds theirs.parquet"));

    Path hidden = Files.move(theirs, theirs.resolveSibling(".DS_Store"));
    FOUND.write(DIRECT, folder);
    assertThat(Files.exists(hidden), is(true));
  }

  @Test
  public void eachTransformShowsItsFolder() {
    String path = folder.toString();
    for (PTransform<?, ?> transform :
        List.of(
            WriteParquet.to(path),
            WriteParquet.resultsTo(path),
            WriteParquet.edgesTo(path),
            ReadParquet.from(path),
            ReadParquet.resultsFrom(path),
            ReadParquet.edgesFrom(path))) {
      assertThat(
          DisplayData.from(transform).items().stream()
              .map(item -> item.getKey() + "=" + item.getValue())
              .toList(),
          hasItem("folder=" + path));
    }
    assertThrows(IllegalArgumentException.class, () -> WriteParquet.to(" "));
  }

  private void assertUnreadable(String problem, String remedy) {
    Pipeline pipeline = DIRECT.pipeline();
    ReadParquet read = ReadParquet.from(folder.toString());
    assertThat(
        assertThrows(NearkinException.class, () -> pipeline.apply(read)).getMessage(),
        allOf(containsString(folder.toString()), containsString(problem), containsString(remedy)));
  }

  private static String line(Result result) {
    boolean signed = result.document().signature().length > 0;
    return result.id().id() + "|" + result.near().pivot().id() + "|" + signed;
  }

  private static List<String> columns(Table<?> table, String more) {
    return Stream.concat(
            new Schema.Parser()
                .parse(table.avroSchema()).getFields().stream().map(Schema.Field::name),
            Arrays.stream(more.split(" ")))
        .toList();
  }

  /** The first column. */
  private List<String> query(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      ResultSet rows =
          statement.executeQuery(
              sql.replace("$results", "'" + folder + "/results/*.parquet'")
                  .replace("$edges", "'" + folder + "/edges/*.parquet'"));
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }
}
