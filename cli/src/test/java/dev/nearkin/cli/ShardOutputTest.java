package dev.nearkin.cli;

import static dev.nearkin.cli.Shell.words;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.in;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** What a user of shards takes away: listings, samples and exports, as DuckDB reads them. */
public final class ShardOutputTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final int PAIRS = 12;
  private static final Map<String, String> TEXTS = new HashMap<>();

  private static Shell shell;

  /** Run 1 has a0 to a11. Run 2 has b0 to b11, which lack that many words, and a0 again. */
  @BeforeClass
  public static void runTwoBatches() throws IOException {
    shell = new Shell(FOLDER.getRoot().toPath());
    List<Map<String, String>> first = new ArrayList<>();
    List<Map<String, String>> second = new ArrayList<>();
    for (int i = 0; i < PAIRS; i++) {
      first.add(record("a" + i, words(300 * i, 300 * i + 302)));
      second.add(record("b" + i, words(300 * i, 300 * i + 302 - i)));
    }
    second.add(first.get(0));
    second.add(record("c0", TEXTS.get("a0")));
    second.add(record("new", "Words of its own"));
    first.add(record("old", TEXTS.get("a1")));
    shell.run(shell.jsonl("first.jsonl", first), "--preset", "web", "--shingle", "3");
    shell.run(shell.jsonl("second.jsonl", second));
  }

  @Test
  public void aParquetListingHasThePresentRowsWithTheirTypes() throws Exception {
    for (String listing : List.of("results", "pairs", "pairs --texts", "dedup scan")) {
      List<Object> expected = new ArrayList<>();
      for (String line : call(listing + " --format jsonl").lines().toList()) {
        expected.add(new ObjectMapper().readTree(line));
      }
      assertThat(call(listing + " --format parquet --to @/t.parquet"), containsString("Wrote"));
      List<Object> found = new ArrayList<>();
      for (String row : query("SELECT to_json(t) FROM '@/t.parquet' t")) {
        found.add(new ObjectMapper().readTree(row));
      }
      assertThat(listing, found, is(expected));
      assertThat(listing, found, not(empty()));
    }
    call("pairs --max-score 0 --format parquet --to @/none.parquet");
    assertThat(
        query(
            "SELECT column_type FROM (DESCRIBE FROM '@/none.parquet') WHERE column_name = 'score'"),
        contains("DOUBLE"));
  }

  @Test
  public void aListingReplacesNoSourceAndWrongOptionsChangeNothing() throws IOException {
    Path source = shell.folder().resolve("first.jsonl");
    String before = Files.readString(source);
    for (String wrong :
        List.of(
            "results --format parquet",
            "results --to @/x.csv",
            "results --format parquet --to @",
            "results --format parquet --to @/first.jsonl",
            "results --format parquet --to @/ws/results/x.parquet",
            "dedup apply --confirm --format parquet --to @/x.parquet",
            "pairs --min-score 0.9 --max-score 0.8",
            "pairs --min-score 90",
            "pairs --sample 0",
            "export --to @/x --since 3")) {
      shell.refused(arguments(wrong));
    }
    assertThat(Files.readString(source), is(before));
    assertThat(shell.rows("dedup", "list"), empty());
  }

  @Test
  public void pairsAreChosenByScoreAndSampledRepeatably() {
    // b3 has 297 of a3's 300 shingles, and b6 has 294.
    List<Map<String, String>> range =
        shell.rows(arguments("pairs --min-score 0.98 --max-score 99% --texts"));
    assertThat(Shell.column(range, "b"), contains("b3", "b4", "b5", "b6"));
    for (Map<String, String> pair : range) {
      assertThat(pair.get("a_text"), is(TEXTS.get(pair.get("a"))));
      assertThat(pair.get("b_text"), is(TEXTS.get(pair.get("b"))));
    }
    assertThat(call("pairs --max-score 0.964 --texts"), containsString("b11: " + TEXTS.get("b11")));

    List<Map<String, String>> four = shell.rows("pairs", "--sample", "4");
    assertThat(four, hasSize(4));
    assertThat(shell.rows("pairs", "--sample", "4"), is(four));
    assertThat(four, everyItem(is(in(shell.rows("pairs", "--sample", "6")))));
    assertThat(shell.rows("pairs", "--sample", "4", "--seed", "1"), not(four));
    assertThat(shell.rows("pairs", "--sample", "99"), is(shell.rows("pairs")));
  }

  @Test
  public void anExportListsWhatThePlanAndTheLedgerRemoveWithTheStandIns() throws Exception {
    Shell copy = shell.copyTo(FOLDER.newFolder().toPath());
    copy.ok(arguments("export --to @/bare --list-removed"));
    assertThat(query("SELECT id FROM '@/bare/_nearkin/removed/*.parquet'"), empty());

    copy.ok(arguments("dedup apply --confirm --level exact"));
    copy.ok(arguments("export --to @/all --dedup near --list-removed"));
    copy.ok(arguments("dedup apply --confirm"));
    List<String> expected =
        copy.rows("results").stream()
            .filter(row -> row.get("removed").equals("true"))
            .map(row -> row.get("id") + " " + row.get("stand_in") + " " + row.get("source"))
            .sorted()
            .toList();
    assertThat(expected, hasSize(PAIRS + 2));
    assertThat(
        query(
            "SELECT concat_ws(' ', id, stand_in, source) FROM '@/all/_nearkin/removed/*.parquet' ORDER BY 1"),
        is(expected));
    assertThat(
        query(
            """
            SELECT id || ' ' || stands_for FROM '@/all/*.jsonl'
            JOIN '@/all/_nearkin/stand_ins/*.parquet' USING (id) WHERE id <= 'a10' ORDER BY 1"""),
        contains("a0 3", "a1 3", "a10 2"));
  }

  @Test
  public void anExportSinceARunHasOnlyWhatIsNewAndNeedsNoEarlierSource() throws Exception {
    Path first = shell.folder().resolve("first.jsonl");
    Path away = Files.move(first, first.resolveSibling("away"));
    try {
      assertThat(shell.refused(arguments("export --to @/later")), containsString("has gone"));
      assertThat(
          call("export --to @/later --since 1 --dedup near --list-removed"),
          containsString("1 document in 1 file"));
      assertThat(call("export --to @/latest --since 2"), containsString("0 documents"));
    } finally {
      Files.move(away, first);
    }
    assertThat(query("SELECT id FROM '@/later/*.jsonl'"), contains("new"));
    assertThat(query("SELECT id FROM '@/later/_nearkin/removed/*.parquet'"), hasSize(PAIRS + 1));
  }

  @Test
  public void anExportKeepsHivePartitionsHoweverTheirFilesWereNamed() throws Exception {
    query(
        """
        COPY (SELECT 'd' || i AS id, 'text number ' || i // 2 AS text, 2024 AS year,
            ['de', 'en'][1 + i // 4] AS lang FROM range(8) t(i))
        TO '@/table' (FORMAT parquet, PARTITION_BY (year, lang), FILENAME_PATTERN '{uuid}')""");
    for (String input : List.of("table", "table/*/*/*.parquet", "table/year=2024/lang=*")) {
      Shell other = new Shell(FOLDER.newFolder().toPath());
      other.run(shell.folder() + "/" + input);
      String out = other.folder() + "/out";
      other.ok("export", "--to", out, "--dedup", "exact");
      String files = "'" + out + "/**/*.parquet'";
      assertThat(
          input,
          query("SELECT concat_ws(' ', id, year, lang) FROM " + files + " ORDER BY id"),
          contains("d0 2024 de", "d2 2024 de", "d4 2024 en", "d6 2024 en"));
      assertThat(
          query(
              "SELECT DISTINCT name FROM parquet_schema("
                  + files
                  + ") WHERE type NOTNULL ORDER BY 1"),
          contains("id", "text"));
    }
  }

  @Test
  public void anExportKeepsAnyFolderThatGaveAField() throws IOException {
    Shell other = new Shell(FOLDER.newFolder().toPath());
    Files.createDirectories(other.folder().resolve("p/readers=alice/b1"));
    other.jsonl("p/readers=alice/b1/x.jsonl", List.of(Map.of("text", "For her alone")));
    other.run(other.folder() + "/p/readers=alice/b1");
    other.ok("export", "--to", other.folder() + "/out");

    assertThat(Files.exists(other.folder().resolve("out/readers=alice/b1/x.jsonl")), is(true));
  }

  @Test
  public void anExportOfOneDomainNeedsNoOthersSourcesAndOneSinceARunWarnsOfReplacements()
      throws IOException {
    Shell other = new Shell(FOLDER.newFolder().toPath());
    other.run(other.jsonl("a.jsonl", List.of(Map.of("id", "1", "text", "Old"))), "--domain=A");
    other.run(other.jsonl("b.jsonl", List.of(Map.of("id", "1", "text", "Else"))), "--domain=B");
    Files.delete(other.folder().resolve("b.jsonl"));
    assertThat(
        other.ok("export", "--domain=A", "--to", other.folder() + "/1"),
        containsString("1 document in 1 file"));

    other.run(other.jsonl("c.jsonl", List.of(Map.of("id", "1", "text", "New"))), "--domain=A");
    assertThat(
        other.call("export", "--since=2", "--to", other.folder() + "/2").err(),
        containsString("replaced or deleted after run 2"));
  }

  @Test
  public void aWholeExportWithItsTablesCanBeRepeatedByAnotherProcess() throws Exception {
    String[] export = arguments("export --to @/twice --dedup near --list-removed");
    shell.ok(export);
    assertThat(shell.process(export).start().waitFor(), is(0));
  }

  private static Map<String, String> record(String id, String text) {
    TEXTS.put(id, text);
    return Map.of("id", id, "text", text);
  }

  /** The words of a command, in which {@code @} stands for the test's folder. */
  private static String[] arguments(String command) {
    return Stream.of(command.split(" "))
        .map(word -> word.replace("@", shell.folder().toString()))
        .toArray(String[]::new);
  }

  private static String call(String command) {
    return shell.ok(arguments(command));
  }

  /** The first column. */
  private static List<String> query(String sql) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      if (statement.execute(sql.replace("@", shell.folder().toString()))) {
        for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
          values.add(rows.getString(1));
        }
      }
    }
    return values;
  }
}
