package dev.nearkin.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.nearkin.pipelines.ledger.LedgerWriter;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.testing.Slow;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/**
 * A workspace of format 1 with its files, from some of which the present readers take other texts.
 * It has a label, a hold, an inactive generation and a rule with right and wrong removals. It was
 * made in {@value #MADE_IN}, with another text field for each of two runs. Never write it again.
 */
public final class UpgradeTest {
  private static final Path FIXTURE = Path.of("src/test/fixtures/format-1-files");
  private static final String MADE_IN = "/tmp/matter";
  private static final String REPORT = "share/report-a.pdf";
  private static final String REWORDED = "share/report-c-one-word.pdf";
  private static final String POSTER = "share/poster.odt";
  private static final List<String> RIGHT =
      List.of("share/report-b-same-bytes.pdf", REWORDED, "share/site-c-saved-again.docx", "note-b");
  private static final List<String> WRONG =
      List.of(
          "share/mail-b-bcc.eml",
          "share/site-b-other-picture.docx",
          "share/terms-b-other-numeral.txt",
          "share/terms-c-other-symbol.txt");
  private static final List<String> PLACES =
      List.of("exact_group", "text_group", "text_pivot", "near_group", "near_pivot");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private Shell shell;
  private Map<String, Map<String, String>> before;

  @Before
  public void copy() throws IOException {
    shell = new Shell(FIXTURE).copyTo(folder.getRoot().toPath());
    shell.ok("verify");
    moveSourcesHere();
    before = shell.results();
  }

  @Test
  public void copiesJoinTheirOriginalsInEveryGenerationWithoutAConflict() throws Exception {
    assertThat(shell.run(copyShare("copy")), containsString("run --reread"));
    assertNothingMoved();
    assertThat(removed(), is(removedBefore()));
    assertCopiesMatch();
    assertThat(Shell.column(shell.rows("results"), "conflict"), hasItem("true"));
    assertThat(shell.results().get("copy/terms-a.txt").get("conflict"), is("false"));
    assertThat(shell.results().get("share/terms-c-other-symbol.txt").get("conflict"), is("false"));
    assertThat(shell.results().get("copy/poster.odt").get("status"), is("ok"));
    for (String name : List.of("report-a.pdf", "terms-a.txt", "poster.odt")) {
      Map<String, String> pair = shell.rows("explain", "share/" + name, "copy/" + name).get(0);
      assertThat(name, pair.get("level") + " " + pair.get("conflict"), is("exact false"));
    }
    assertThat(shell.rows("resolve", "--as", "ann", REPORT, "copy/report-a.pdf").size(), is(1));
    assertThat(documentedQuery(), is(Shell.column(shell.rows("results"), "id")));

    shell.ok("generations", "activate", "2");
    assertCopiesMatch();
    shell.ok("compact");
    shell.ok("verify");
  }

  @Test
  public void matchSaysOfACopyWhatExplainSaysOnceARunHasStoredIt() throws IOException {
    String copies = copyShare("copy");
    List<Map<String, String>> matches = shell.rows("match", copies);
    shell.run(copies);
    assertThat(Shell.column(matches, "query"), hasItem("copy/report-a.pdf"));
    for (Map<String, String> match : matches) {
      Map<String, String> pair = shell.rows("explain", match.get("query"), match.get("id")).get(0);
      if (!pair.get("level").equals("near")) {
        pair.put("score", "1.0");
      }
      for (String column : List.of("level", "score", "conflict")) {
        assertThat(match.toString(), match.get(column), is(pair.get(column)));
      }
    }
  }

  @Test
  public void aNewTextConflictsWithAnOldOneOnlyIfTheirFactsDiffer() throws IOException {
    String terms = Files.readString(FIXTURE.resolve("share/terms-a.txt"));
    shell.run(
        shell.file("same.txt", terms + "Thanks."),
        shell.file("other.txt", terms.replace("Schedule II", "Schedule IV")));
    assertThat(shell.results().get("same.txt").get("near_pivot"), is("share/terms-a.txt"));
    assertThat(shell.results().get("same.txt").get("conflict"), is("false"));
    assertThat(shell.results().get("other.txt").get("conflict"), is("true"));
    // The group that was opened is hashed again, once, and no other.
    assertThat(
        shell.state().scan(Table.SIGNATURES).toList(row -> row.factsVersion() != null).size(),
        is(5));
    shell.ok("verify");
  }

  @Test
  public void anOldLabelHoldsAgainWhenItsReplacementIsWithdrawn() {
    Map<String, String> old =
        shell.rows("labels", "list").stream()
            .filter(label -> label.get("state").equals("current"))
            .findFirst()
            .orElseThrow();
    String other = old.get("label").equals("unrelated") ? "same-concept" : "unrelated";
    shell.ok("labels", "add", old.get("a"), old.get("b"), "--label", other);
    shell.ok("labels", "withdraw", old.get("a"), old.get("b"));
    shell.ok("compact");
    assertThat(shell.rows("labels", "list"), hasItem(old));

    shell.ok("labels", "withdraw", old.get("a"), old.get("b"), "--which", "all");
    assertThat(Shell.column(shell.rows("labels", "list"), "state"), not(hasItem("current")));
    shell.ok("verify");
  }

  @Test
  public void aConceptBuildComparesFactsByOneRule() throws IOException {
    String terms = Files.readString(FIXTURE.resolve("share/terms-a.txt"));
    shell.run(shell.file("part.txt", terms.substring(0, terms.length() * 3 / 4)));
    shell.ok("labels", "add", "share/terms-a.txt", "part.txt", "--label", "same-concept");
    shell.ok("concepts", "build", "--runner", "direct");
    Map<String, Boolean> conflicts = new HashMap<>();
    shell
        .state()
        .scan(Table.CONCEPT_PAIRS)
        .toList(pair -> pair.a().equals("share/terms-a.txt"))
        .forEach(pair -> conflicts.put(pair.b(), pair.conflict()));
    assertThat(conflicts.get("part.txt"), is(false));
    shell.ok("verify");
  }

  @Test
  public void anOldDocumentGoesForItsContainerOnlyOnceItHasBeenReadAgain() throws IOException {
    String terms = Files.readString(FIXTURE.resolve("share/terms-a.txt"));
    String more = "\n\nThe annex lists the cranes, their sites and the days of their inspection.";
    shell.run(shell.file("bundle.txt", terms + more.repeat(8)));
    assertThat(plannedForAContainer(), is(List.of()));
    shell.run("--reread");
    assertThat(plannedForAContainer(), is(List.of("share/terms-a.txt")));
    shell.ok("dedup", "apply", "--contained", "--confirm");
    assertThat(shell.results().get("share/terms-a.txt").get("stand_in"), is("bundle.txt"));
    shell.ok("verify");
  }

  @Test
  public void aSecondReadingUndoesTheWrongRemovalsAndNothingElse() throws IOException {
    String oldText = text(REWORDED);
    Shell.Output output = shell.call("run", "--runner", "direct", "--reread");
    assertThat(output.err(), containsString("Undid 4 removals"));
    assertThat(text(REWORDED), is(not(oldText)));
    assertThat(removed(), is(RIGHT));
    assertThat(
        shell.rows("events").stream()
            .filter(event -> event.get("event").equals("restored"))
            .map(event -> event.get("id"))
            .toList(),
        containsInAnyOrder(WRONG.toArray()));
    assertNothingMoved();
    assertThat(unknownExtras(), is("0"));
    assertThat(shell.results().get(POSTER).get("status"), is("ok"));
    assertThat(Shell.column(shell.rows("labels", "list"), "state"), hasItem("current"));
    assertThat(removedText(REWORDED), is(text(REWORDED)));
    // Format 1 took a quoted "From " line for a third message. The held one keeps its id.
    assertThat(shell.results().keySet(), not(hasItem("share/inbox.mbox/3.eml")));
    assertThat(text("share/inbox.mbox/4.eml"), containsString("Third"));
    shell.ok("verify");

    List<List<Map<String, String>>> once = listings();
    shell.run("--reread");
    assertThat(listings(), is(once));
    shell.ok("compact");
    assertThat(removedText(REWORDED), is(text(REWORDED)));
    shell.ok("verify");
  }

  @Test
  @Category(Slow.class)
  public void onFlinkAMovedFolderChangesNothingUntilItsCopyIsReadAgain() throws IOException {
    String oldText = text(REPORT);
    shell.ok("run", "--runner", "flink", copyShare("moved/share"), copyShare("copy"));
    assertThat(text(REPORT), is(oldText));
    assertNothingMoved();
    assertCopiesMatch();

    for (String gone : List.of("moved", "share")) {
      Files.move(shell.folder().resolve(gone), shell.folder().resolve(gone + "-away"));
    }
    Shell.Output output = shell.call("run", "--runner", "flink", "--reread");
    assertThat(output.err(), containsString("14 files have gone"));
    assertThat(text(REPORT), is(not(oldText)));
    assertCopiesMatch();
    assertThat(removed(), is(RIGHT));
    assertThat(removedText(REWORDED), is(text(REWORDED)));
  }

  @Test
  public void aSecondReadingUndoesNoDeleteAndKeepsWhatItCannotRead() throws IOException {
    shell.ok("delete", "share/mail-b-bcc.eml", "note-c");
    Files.delete(shell.folder().resolve("share/site-a.docx"));
    Shell.Output output = shell.call("run", "--runner", "direct", "--reread");
    assertThat(output.err(), containsString("1 file has gone"));
    assertThat(shell.results().keySet(), not(hasItem("share/mail-b-bcc.eml")));
    assertThat(shell.results().keySet(), not(hasItem("note-c")));
    assertThat(shell.results().get("share/site-a.docx").get("status"), is("ok"));
    assertThat(unknownExtras(), is("1"));
    assertThat(removed(), not(hasItem("share/site-b-other-picture.docx")));
    shell.ok("verify");
    assertThat(shell.refused("run", "--reread", "--sync"), containsString("need inputs"));
  }

  @Test
  public void aFileThatIsCutOtherwiseLeavesNothingStaleAndRevivesNothing() throws IOException {
    shell.ok("delete", "share/mail-b-bcc.eml");
    String headers = "From: ann@example.com\nSubject: Hi\nDate: Tue, 5 Mar 2024 09:15:00 +0100\n";
    disguise(
        "share/mail-b-bcc.eml",
        headers
            + """
            Content-Type: multipart/mixed; boundary=b

            --b

            The list is attached.
            --b
            Content-Disposition: attachment; filename=list.txt

            Names
            --b--
            """);
    String message = "From ann@example.com Tue Mar  5 09:15:00 2024\n" + headers + "\nHello\n\n";
    disguise("share/terms-a.txt", message + message);
    shell.run("--reread");
    assertThat(
        shell.results().keySet().stream().filter(id -> id.matches(".*(terms-a|bcc).*")).toList(),
        contains("share/terms-a.txt/1.eml", "share/terms-a.txt/2.eml"));
    assertThat(unknownExtras(), is("0"));
    shell.ok("verify");
  }

  /** Gives a file other content at the same size and time, as if a reader now saw that in it. */
  private void disguise(String name, String content) throws IOException {
    Path file = shell.folder().resolve(name);
    FileTime time = Files.getLastModifiedTime(file);
    Files.writeString(file, content + "\n".repeat((int) Files.size(file) - content.length()));
    Files.setLastModifiedTime(file, time);
  }

  /** Lays the files out in this test's folder, and makes the stored sources name them there. */
  private void moveSourcesHere() throws IOException {
    copyShare("share");
    Files.copy(FIXTURE.resolve("notes.jsonl"), shell.folder().resolve("notes.jsonl"));
    Snapshot state = shell.state();
    String here = shell.folder().toString();
    List<SourceRow> rows = new ArrayList<>();
    for (SourceRow row : state.scan(Table.SOURCES).toList(any -> true)) {
      String path = row.path().replace(MADE_IN, here);
      Files.setLastModifiedTime(
          Path.of(path), FileTime.from(row.modifiedNanos(), TimeUnit.NANOSECONDS));
      rows.add(row.withPath(path).withInput(row.input().replace(MADE_IN, here)));
    }
    Draft draft = state.manifest().next(Change.begin("settings", "test"));
    state.workspace().commit(LedgerWriter.add(state, draft, Table.SOURCES, rows));
  }

  private String copyShare(String name) throws IOException {
    Path copy = Files.createDirectories(shell.folder().resolve(name));
    try (Stream<Path> files = Files.list(FIXTURE.resolve("share"))) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }
    return copy.toString();
  }

  /** The mailbox is left out, since it is now cut otherwise. */
  private List<String> looseFiles() {
    return before.keySet().stream().filter(id -> id.matches("share/[^/]+")).toList();
  }

  private void assertNothingMoved() {
    Map<String, Map<String, String>> now = shell.results();
    for (String id : looseFiles()) {
      for (String place : PLACES) {
        assertThat(id + " " + place, now.get(id).get(place), is(before.get(id).get(place)));
      }
    }
  }

  private void assertCopiesMatch() {
    Map<String, Map<String, String>> now = shell.results();
    for (String id : looseFiles()) {
      Map<String, String> copy = now.get(id.replace("share/", "copy/"));
      for (String place : now.get(id).get("status").equals("ok") ? PLACES : PLACES.subList(0, 1)) {
        assertThat(id + " " + place, copy.get(place), is(now.get(id).get(place)));
      }
    }
    assertThat(
        shell.rows("pairs").stream()
            .filter(pair -> pair.get("method").equals("exact"))
            .map(pair -> pair.get("conflict"))
            .distinct()
            .toList(),
        contains("false"));
    shell.ok("verify");
  }

  private List<String> plannedForAContainer() {
    shell.ok("passages", "build", "--runner", "direct");
    return shell.rows("dedup", "scan", "--contained").stream()
        .filter(row -> row.get("action").equals("remove") && row.get("method").equals("contained"))
        .map(row -> row.get("id"))
        .toList();
  }

  private List<String> removed() {
    return removedAmong(shell.results());
  }

  private List<String> removedBefore() {
    return removedAmong(before);
  }

  private static List<String> removedAmong(Map<String, Map<String, String>> results) {
    return results.keySet().stream()
        .filter(id -> results.get(id).get("removed").equals("true"))
        .toList();
  }

  private String unknownExtras() {
    return shell.rows("status").get(0).get("unknown_extras");
  }

  private String text(String id) {
    Snapshot state = shell.state();
    DocumentRow row =
        state.scan(Table.DOCUMENTS).toList(each -> !each.deleted() && each.id().equals(id)).get(0);
    return new String(state.text(row.textKey()), StandardCharsets.UTF_8);
  }

  /** From its stand-in's text and the stored diff. */
  private String removedText(String id) {
    Map<String, String> action =
        shell.rows("dedup", "show", "first").stream()
            .filter(row -> row.get("id").equals(id))
            .findFirst()
            .orElseThrow();
    return shell.rows("dedup", "show", action.get("action"), "--text").get(0).get("text");
  }

  private List<List<Map<String, String>>> listings() {
    return Stream.of("results", "pairs", "events", "labels list", "dedup show first")
        .map(command -> shell.rows(command.split(" ")))
        .toList();
  }

  private List<String> documentedQuery() throws IOException, SQLException {
    String page = Files.readString(Shell.TESTDATA.resolveSibling("docs/workspace.md"));
    String sql = page.split("```sql", -1)[2].split("```", -1)[0];
    return PlainParquetTest.query(sql.replace("'ws/", "'" + shell.workspace() + "/"));
  }
}
