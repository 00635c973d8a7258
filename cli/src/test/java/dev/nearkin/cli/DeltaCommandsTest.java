package dev.nearkin.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.arrayContaining;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** A Delta table that changes after it was read. */
public final class DeltaCommandsTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private Shell shell;
  private Path table;
  private int version;

  @Before
  public void readATable() throws IOException, SQLException {
    shell = new Shell(folder.getRoot().toPath());
    table = folder.newFolder("t", "_delta_log").toPath().getParent();
    Files.createDirectory(table.resolve("day=1"));
    commit(add("old", "('kept'), ('deleted')"));
    shell.run(table.toString());
  }

  @Test
  public void noFileOfATableIsDeletableAndARemovedOneStandsInForNone() throws Exception {
    String copy = shell.jsonl("copy.jsonl", List.of(Map.of("text", "deleted")));
    shell.run(copy);
    shell.ok("dedup", "apply", "--confirm", "--lossless");
    assertThat(Shell.column(shell.rows("dedup", "files"), "path"), is(List.of(copy)));
    commit(remove("old"), add("new", "('kept')"));
    shell.run(table.toString());
    shell.ok("dedup", "apply", "--confirm", "--lossless");
    assertThat(shell.rows("dedup", "files", "--lossy"), empty());
    assertThat(shell.call("dedup", "files").err(), containsString("belongs to a Delta table"));
  }

  @Test
  public void deletedRowsAreNotExportedAndASyncDropsThem() throws Exception {
    commit(remove("old"), add("new", "('kept')"));
    String remedy = "nearkin run " + table + " -w " + shell.workspace() + " --sync";
    Path out = shell.folder().resolve("out");
    assertThat(shell.refused("export", "--to", out.toString()), containsString(remedy));
    assertThat(shell.call("run", table.toString()).err(), containsString(remedy));
    shell.run(table.toString(), "--sync");
    assertThat(shell.call("run", table.toString()).err(), not(containsString("Delta")));
    shell.ok("export", "--to", out.toString());
    assertThat(out.resolve("t/day=1").toFile().list(), arrayContaining("new.parquet"));
  }

  @Test
  public void anEmptiedPartitionOrTableIsAnEmptyInput() throws IOException {
    commit(remove("old"));
    for (String input : List.of(table + "/day=1", table.toString())) {
      assertThat(shell.refused("run", input), containsString("--sync --allow-empty"));
      assertThat(shell.refused("run", input, "--sync"), containsString("add --allow-empty"));
      shell.run(input, "--sync", "--allow-empty");
      assertThat(shell.rows("results"), empty());
    }
  }

  private String add(String name, String texts) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute(
          "COPY (FROM (VALUES %s) t(text)) TO '%s/day=1/%s.parquet'".formatted(texts, table, name));
    }
    return "{\"add\": {\"path\": \"day=1/" + name + ".parquet\"}}";
  }

  private static String remove(String name) {
    return "{\"remove\": {\"path\": \"day=1/" + name + ".parquet\"}}";
  }

  private void commit(String... actions) throws IOException {
    shell.file("t/_delta_log/" + "0".repeat(19) + version++ + ".json", String.join("\n", actions));
  }
}
