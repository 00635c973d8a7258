package dev.nearkin.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * A workspace of format 2 that every later version must open. Beside what format 1 holds, it has
 * extras, custodians, builds of passages and threads, a contained removal, and a generation that
 * ignores a passage. Never write it again: a new format gets a fixture of its own beside it.
 */
public final class FormatTwoTest {
  private static final Path FIXTURE = Path.of("src/test/fixtures/format-2");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private Shell shell;

  @Before
  public void copy() throws IOException {
    shell = new Shell(FIXTURE).copyTo(folder.getRoot().toPath());
  }

  @Test
  public void everyListingKeepsItsRowsAndColumns() throws IOException {
    shell.ok("verify");
    StoredListings.assertUnchanged(FIXTURE, shell);
  }

  @Test
  public void aNewDocumentJoinsAStoredGroupInEveryGeneration() throws IOException {
    Map<String, String> stored = shell.results().get("whole");
    shell.run(
        shell.jsonl("new.jsonl", List.of(Map.of("id", "new", "text", textOf("edited") + " Bye."))));
    assertThat(shell.results().get("new").get("near_group"), is(stored.get("near_group")));
    assertThat(shell.results().get("new").get("near_pivot"), is(stored.get("near_pivot")));
    shell.ok("generations", "activate", "2");
    assertThat(
        shell.results().get("new").get("near_group"),
        is(shell.results().get("whole").get("near_group")));
    shell.ok("verify");
  }

  @Test
  public void aNewReplyJoinsTheStoredThreadUnderItsId() throws IOException {
    String thread = shell.rows("threads", "emails").get(0).get("thread");
    shell.run(
        shell.file(
            "late.eml",
            """
            From: ann@example.com
            Date: Tue, 5 Mar 2024 08:15:00 +0000
            In-Reply-To: <2@example.com>
            Subject: Re: Pruning

            They are sharpened.
            """),
        "--threads");
    assertThat(
        Shell.column(shell.rows("threads", "emails"), "thread"),
        is(List.of(thread, thread, thread, thread)));
    shell.ok("verify");
  }

  @Test
  public void itsRuleRollsBackAndItsExtrasStillKeepADocument() {
    shell.ok("dedup", "rollback", "first");
    assertThat(Shell.column(shell.rows("results"), "removed"), everyItem(is("false")));
    assertThat(Shell.column(shell.rows("dedup", "scan"), "reason"), hasItem("has_picture"));
    shell.ok("compact");
    shell.ok("verify");
  }

  @Test
  public void itsOverlayIsRemembered() {
    String file = shell.folder().resolve("overlay.csv").toString();
    assertThat(shell.ok("overlay", "--changed", "--to", file), containsString("Wrote 0 rows"));
  }

  /** A removed document's text, from its stand-in's and the stored diff. */
  private String textOf(String id) {
    Map<String, String> action =
        shell.rows("dedup", "show", "first").stream()
            .filter(row -> row.get("id").equals(id))
            .findFirst()
            .orElseThrow();
    return shell.rows("dedup", "show", action.get("action"), "--text").get(0).get("text");
  }
}
