package dev.nearkin.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * A workspace of format 1, with two runs, a delete and a second generation, which every version
 * must open. Never write it again: a new format gets a fixture of its own beside it.
 */
public final class FormatOneTest {
  private static final Path FIXTURE = Path.of("src/test/fixtures/format-1");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private Shell shell;

  @Before
  public void copy() throws IOException {
    shell = new Shell(FIXTURE).copyTo(folder.getRoot().toPath());
  }

  @Test
  public void itOpensWhole() throws IOException {
    shell.ok("verify");
    for (String listing : List.of("results", "pairs", "events", "rejects")) {
      List<Map<String, String>> then =
          Shell.parseCsv(Files.readString(FIXTURE.resolve(listing + ".csv")));
      List<Map<String, String>> now = shell.rows(listing);
      // A later version may add columns.
      for (String column : then.get(0).keySet()) {
        assertThat(
            listing + " " + column, Shell.column(now, column), is(Shell.column(then, column)));
      }
    }
  }

  @Test
  public void aNewDocumentJoinsAStoredGroupByItsStoredSignature() throws IOException {
    Map<String, String> stored = shell.results().get("a");
    shell.run(shell.jsonl("new.jsonl", List.of(Map.of("id", "new", "text", Shell.words(3, 303)))));
    assertThat(shell.results().get("new").get("near_group"), is(stored.get("near_group")));
    assertThat(shell.results().get("new").get("near_pivot"), is(stored.get("near_pivot")));
    shell.ok("generations", "activate", "2");
    shell.ok("verify");
  }
}
