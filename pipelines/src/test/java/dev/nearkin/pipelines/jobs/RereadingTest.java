package dev.nearkin.pipelines.jobs;

import static dev.nearkin.pipelines.jobs.TestWorkspace.record;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.notNullValue;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.query.Rejects;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.RejectRow;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Counts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Which files a later run reads again, under which names, and what that may change. */
public class RereadingTest {
  private static final String HEADER = "DOCID|TEXTPATH|readers\n";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Path root;
  private TestWorkspace workspace;

  @Before
  public void open() {
    root = folder.getRoot().toPath();
    workspace = new TestWorkspace(root);
  }

  @After
  public void verify() {
    Invariants.assertHold(workspace.state());
  }

  @Test
  public void anOldLoadFileNeverOverrulesALaterDelivery() throws IOException {
    for (String name : List.of("wrong", "right", "same", "deleted", "restored")) {
      write("in/TEXT/" + name + ".txt", name);
    }
    write(
        "in/VOL1.dat",
        HEADER
            + "A1|TEXT/wrong.txt|\nA2|TEXT/same.txt|\nA3|TEXT/deleted.txt|\nA4|TEXT/late.txt|\n"
            + "A4|TEXT/same.txt|\n");
    workspace.run();
    workspace.delete("A3");
    write(
        "in/VOL2.dat",
        HEADER + "A1|TEXT/right.txt|\nA2|TEXT/same.txt|legal\nA3|TEXT/restored.txt|\n");

    // Each change to this text has the first load file read again.
    for (String late : List.of("late", "later still")) {
      write("in/TEXT/late.txt", late);
      Counts done = workspace.run().counts();

      assertThat(texts("A1", "A3", "A4"), contains("right", "restored", late));
      assertThat(document("A2").readers(), contains("legal"));
      assertThat("only the clash within VOL1 is a reject", done.get(Counts.REJECTED), is(1L));
    }
  }

  @Test
  public void readingAgainChangesReadersOnlyIfAnotherColumnIsNamedForThem() throws IOException {
    write("in/TEXT/a.txt", "text");
    write("in/TEXT/copy.txt", "text");
    write("in/VOL1.dat", "DOCID|TEXTPATH|readers|acl\nA1|TEXT/a.txt|staff|board\n");
    write("in/VOL2.dat", "DOCID|TEXTPATH|readers|acl\nA1|TEXT/copy.txt|legal|\n");
    workspace.run();

    write("in/TEXT/a.txt", "a better text");
    workspace.run();
    workspace.run(Map.of("input.file_timeout", "60"));
    assertThat(texts("A1"), contains("a better text"));
    assertThat(document("A1").readers(), contains("legal"));

    workspace.run(Map.of("fields.readers", "acl"));
    assertThat(document("A1").readers(), contains("board"));
  }

  @Test
  public void aLoadFileIsReadAgainOnlyWhenOneOfItsFilesHasChanged() throws IOException {
    write("in/TEXT/1.txt", "first");
    Path nativeFile = write("in/NATIVES/1.bin", "bytes");
    write("in/VOL1.dat", "DOCID|TEXTPATH|NATIVEPATH\nA1|text\\1.TXT|NATIVES\\1.bin\n");
    workspace.run();

    assertThat(workspace.run().changed(), is(false));

    Files.writeString(nativeFile, "other bytes");
    assertThat(workspace.run().counts().get(Counts.REPLACED), is(1L));
    assertThat(workspace.run().changed(), is(false));
  }

  @Test
  public void documentsStayAsTheyAreWhenTheirLinkedFilesGo() throws IOException {
    Path text = write("in/TEXT/1.txt", "first");
    write("in/TEXT/2.txt", "second");
    write("in/NATIVES/1.bin", "one");
    Path nativeFile = write("in/NATIVES/2.bin", "two");
    write(
        "in/VOL1.dat",
        "DOCID|TEXTPATH|NATIVEPATH\nA1|TEXT/1.txt|NATIVES/1.bin\nA2|TEXT/2.txt|NATIVES/2.bin\n");
    workspace.run();
    DocumentRow before = document("A2");

    Files.delete(text);
    Files.delete(nativeFile);
    for (boolean sync : List.of(false, true)) {
      Counts done = run(sync, "in").counts();

      assertThat(List.of(done.get(Counts.REPLACED), done.get(Counts.SPARED)), contains(0L, 2L));
      assertThat(texts("A1", "A2"), contains("first", "second"));
      assertThat(document("A2").hasContentOf(before), is(true));
      write("in/TEXT/2.txt", "second").toFile().setLastModified(0);
    }
  }

  @Test
  public void anOldRejectGivesNoRevokedReaderTheDocumentBack() throws IOException {
    String line = "{\"id\":\"%s\",\"text\":\"%s\",\"readers\":\"%s\"}\n";
    write("in/a.jsonl", line.formatted("x", "draft", "staff"));
    write("in/b.jsonl", line.formatted("x", "final", "legal;staff"));
    Path other = write("in/other.jsonl", line.formatted("y", "other", "staff"));
    workspace.run();
    write("in/c.jsonl", line.formatted("x", "final", "legal"));
    workspace.run();

    Files.delete(other);
    run(true, "in");

    assertThat(ids(), contains("x"));
    assertThat(document("x").readers(), contains("legal"));
  }

  @Test
  public void aRunThatResumesTakesNoOutdatedTextFromAReceipt() throws IOException {
    workspace.write("a", Stream.of("A1", "A2", "A3").map(id -> record(id, "old words")).toList());
    workspace.run();
    write("in/TEXT/1.txt", "first try");
    write("in/VOL1.dat", HEADER + "A1|TEXT/1.txt|\nA2|TEXT/1.txt|\nA3|TEXT/1.txt|\n");
    assertThat(
        assertThrows(RuntimeException.class, workspace::run).getMessage(),
        containsString("--replace"));

    write("in/TEXT/1.txt", "the second try");
    workspace.jobs().run(new RunRequest(workspace.inputs(), Map.of(), false, false, false, true));

    assertThat(texts("A1"), contains("the second try"));
  }

  @Test
  public void onAnObjectStoreTooOnlyTheFilesThatRowsNameCount() throws IOException {
    FileSystems.setDefaultPipelineOptions(PipelineOptionsFactory.create());
    write("in/TEXT/1.txt", "first");
    write("in/VOL1.dat", HEADER + "A1|text\\1.TXT|\n");
    RunRequest remote = RunRequest.of(List.of(FaultyFileSystem.PREFIX + root + "/in"), Map.of());
    workspace.jobs().run(remote);

    write("in/TEXT/of no row.txt", "other");
    assertThat(workspace.jobs().run(remote).changed(), is(false));

    write("in/TEXT/1.txt", "corrected");
    workspace.jobs().run(remote);
    assertThat(texts("A1"), contains("corrected"));
  }

  @Test
  public void aFileDoesNotReplaceItsNamesakeFromAnEarlierRun() throws IOException {
    write("alice/Documents/resume.txt", "Alice");
    write("bob/Documents/resume.txt", "Bob");
    Files.createSymbolicLink(root.resolve("link"), root.resolve("alice"));

    for (String owner : List.of("alice", "bob", "link")) {
      run(false, owner + "/Documents");
    }

    assertThat(ids(), contains("Documents/resume.txt", "bob/Documents/resume.txt"));
    assertThat(texts("Documents/resume.txt", "bob/Documents/resume.txt"), contains("Alice", "Bob"));
  }

  @Test
  public void aCopyOfAFolderKeepsItsIdsWhileTheOriginalExists() throws IOException {
    for (String place : List.of("monday", "friday")) {
      write(place + "/share/plan.txt", "The plan");
      write(place + "/share/rules.txt", "The rules");
      write(place + "/share/notes.txt", place.equals("monday") ? "Notes" : "Longer notes");
      run(false, place + "/share");
    }
    assertThat(ids(), contains("share/notes.txt", "share/plan.txt", "share/rules.txt"));
    assertThat(texts("share/notes.txt"), contains("Longer notes"));

    write("other/share/notes.txt", "Other");
    List<String> other = List.of(root.resolve("other/share").toString());
    workspace.jobs().run(new RunRequest(other, Map.of(), false, false, false, true));
    assertThat(ids(), contains("share/notes.txt", "share/plan.txt", "share/rules.txt"));
    assertThat(texts("share/notes.txt"), contains("Other"));
  }

  @Test
  public void aFileThatFailedThroughNoFaultOfItsOwnIsTriedAgain() throws IOException {
    workspace.write("a", List.of(record("x", "draft")));
    workspace.run();
    workspace.write("b", List.of(record("x", "final")));
    write("in/c.txt", "a document");
    Path in = root.resolve("in");
    Path away = root.resolve("away");
    StubEngine whileUnmounted =
        job -> {
          assertThat(in.toFile().renameTo(away.toFile()), is(true));
          workspace.execute(job);
          return away.toFile().renameTo(in.toFile());
        };
    new Jobs(workspace.workspace(), whileUnmounted)
        .run(RunRequest.of(workspace.inputs(), Map.of()));
    assertThat(document("in/c.txt").unreadable(), notNullValue());

    workspace.run();

    assertThat(texts("x", "in/c.txt"), contains("final", "a document"));
    assertThat(Rejects.count(workspace.state()), is(0L));
    assertThat(workspace.run().changed(), is(false));
  }

  @Test
  public void anInputCoversItsFilesWhicheverInputFirstLedToThem() throws IOException {
    workspace.write("a", List.of(record("stays", "first"), record("goes", "second")));
    write("in/[ab].d/b.jsonl", "{\"id\":\"b\",\"text\":\"third\"}");
    write("in/a.d/c.jsonl", "{\"id\":\"c\",\"text\":\"fourth\"}\nno JSON");
    run(false, "in/a.jsonl", "in/[ab].d", "in/a.d/c.jsonl");

    assertThat(
        List.of(rejects("in"), rejects("in/*/*.jsonl"), rejects("in/[ab].d")),
        contains(1L, 1L, 0L));

    workspace.write("a", List.of(record("stays", "first")));
    run(true, "in/*.jsonl", "in/[ab].d");
    assertThat(ids(), contains("b", "c", "stays"));

    Files.delete(root.resolve("in/a.d/c.jsonl"));
    assertThat(rejects("in"), is(0L));
  }

  @Test
  public void aRejectedFileKeepsANameThatEndsLikeALineNumber() throws IOException {
    workspace.write("a", List.of(record("in/at 10:30", "a record")));
    write("in/at 10:30", "a file");

    workspace.run();

    RejectRow reject = workspace.state().scan(Table.REJECTS).toList(row -> true).get(0);
    assertThat(List.of(reject.file(), reject.line()), contains("in/at 10:30", 1L));
  }

  private long rejects(String input) {
    return Rejects.count(workspace.state(), List.of(root + "/" + input));
  }

  private Outcome run(boolean sync, String... inputs) {
    List<String> paths = List.of(inputs).stream().map(input -> root + "/" + input).toList();
    return workspace.jobs().run(new RunRequest(paths, Map.of(), sync, false, false, false));
  }

  private Path write(String name, String content) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    return Files.writeString(root.resolve(name), content);
  }

  private DocumentRow document(String id) {
    return workspace
        .state()
        .scan(Table.DOCUMENTS)
        .toList(row -> row.id().equals(id) && !row.deleted())
        .get(0);
  }

  private List<String> texts(String... ids) {
    return List.of(ids).stream()
        .map(id -> new String(workspace.state().text(document(id).textKey()), UTF_8))
        .toList();
  }

  private List<String> ids() {
    return workspace.results().stream().map(ResultRow::id).toList();
  }
}
