package dev.nearkin.pipelines.jobs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.export.Export;
import dev.nearkin.pipelines.jobs.export.ExportRequest;
import dev.nearkin.pipelines.jobs.export.Exported;
import dev.nearkin.pipelines.read.Reading;
import dev.nearkin.pipelines.storage.LocalPaths;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** An id goes on naming the same message or file, whatever comes, goes or moves around it. */
public class LastingIdsTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private TestWorkspace workspace;
  private Path root;
  private int writes;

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
  public void membersKeepTheirIdsAndSyncDeletesWhatWentAlsoAfterAMove() throws IOException {
    write("a/in/box.mbox", mailbox("ant", "bee+one+two", "cow", "bee+one+two", "doe"));
    write("a/in/x.tar", tar("\u00E8", "grave", "\u00E9", "acute", "m", mailbox("elk", "fox")));
    run("a/in", false);
    workspace.delete("in/box.mbox/5.eml");

    Files.move(root.resolve("a"), root.resolve("b"));
    String changed = mailbox("gnu", "cow", "bee+one+two", "ant");
    write("b/in/box.mbox", changed.replace("Subject:", "Status: RO\nSubject:"));
    write("b/in/x.tar", tar("\u00E9", "acute", "m", mailbox("fox")));
    run("b/in", true);

    List<String> expected =
        List.of(
            "in/box.mbox/1.eml ant",
            "in/box.mbox/3.eml cow",
            "in/box.mbox/4.eml bee",
            "in/box.mbox/4.eml/a.txt one",
            "in/box.mbox/4.eml/a.txt (2) two",
            "in/box.mbox/6.eml gnu",
            "in/x.tar ",
            "in/x.tar/? (2) acute",
            "in/x.tar/m/2.eml fox");
    assertThat(lastWords(), is(expected));
    assertThat(live().get("in/box.mbox/4.eml/a.txt").parent(), is("in/box.mbox/4.eml"));

    workspace.delete("in/box.mbox/6.eml");
    workspace.jobs().run(RunRequest.of(inputs("b/in"), Map.of("input.file_timeout", "99")));
    assertThat(lastWords(), is(expected.stream().filter(each -> !each.endsWith("gnu")).toList()));
  }

  @Test
  public void anotherPersonsFilesReplaceNothingAndAGrownOneDoes() throws IOException {
    write("ann/export/Inbox.mbox", mailbox("ant"));
    write("ann/export/cv.txt", "Ann");
    run("ann/export", false);
    Files.move(root.resolve("ann"), root.resolve("away"));
    write("bob/export/Inbox.mbox", mailbox("bee"));
    write("bob/export/cv.txt", "Bob");
    run("bob/export", false);

    write("away/export/Inbox.mbox", mailbox("ant", "cow"));
    write("away/export/cv.txt", "Ann Lee");
    write("bob/export/Inbox.mbox", mailbox("doe"));
    run("away/export", false);
    Outcome last = run("bob/export", false);

    assertThat(
        lastWords(),
        contains(
            "bob/export/Inbox.mbox/1.eml bee",
            "bob/export/Inbox.mbox/2.eml doe",
            "bob/export/cv.txt Bob",
            "export/Inbox.mbox/1.eml ant",
            "export/Inbox.mbox/2.eml cow",
            "export/cv.txt Lee"));
    assertThat(last.warnings(), hasItem(containsString("bob/export/Inbox.mbox has none of the")));
  }

  @Test
  public void anExportKeepsTheBytesOfNamesAndCountsADeletedMessageUnderAnyNumber()
      throws IOException {
    write("in/box.mbox", mailbox("ant", "bee"));
    List<String> names = List.of("d%E8/a%E8.txt", "d%E8/a%E9.txt");
    for (String name : names) {
      Reading.write(Path.of(URI.create(root.toUri() + "in/" + name)), name);
    }
    run("in", false);
    write("in/box.mbox", mailbox("cow", "bee"));
    run("in", true);
    workspace.delete("in/box.mbox/3.eml");

    Exported exported =
        new Export(workspace.workspace(), workspace)
            .to(root.resolve("out").toString(), ExportRequest.of(null));

    assertThat(exported.leftInContainers(), is(1L));
    for (String name : names) {
      assertThat(Files.readString(Path.of(URI.create(root.toUri() + "out/in/" + name))), is(name));
    }
  }

  @Test
  public void whatTheFirstReleaseReadOtherwiseIsNotStoredTwice() throws IOException {
    write("in/a.dat", "Custodian|Production::Begin Bates|TEXT\nAnn|P1|one\n");
    Reading.write(Path.of(URI.create(root.toUri() + "in/a%E8.txt")), "grave");
    run("in", false);
    asInFormatOne(Table.SOURCES, row -> row.withPath(LocalPaths.withoutByteValues(row.path())));
    asInFormatOne(Table.DOCUMENTS, row -> row.withExtras(null));
    write("in/a.dat", "Custodian|Production::Begin Bates|TEXT\nAnn|P1|one\n");

    assertThat(
        assertThrows(UsageException.class, () -> run("in", false)).getMessage(),
        containsString("--sync"));
    run("in", true);

    assertThat(lastWords(), contains("P1 one", "in/a\uFFFD%E8.txt grave"));
  }

  private <R extends Record> void asInFormatOne(Table<R> table, UnaryOperator<R> change) {
    Manifest manifest = workspace.state().manifest();
    try (TableWriter<R> writer = workspace.workspace().write(table, 0, manifest.number() + 1)) {
      workspace.state().scan(table).toList(row -> true).stream().map(change).forEach(writer::write);
      workspace
          .workspace()
          .commit(manifest.next(Change.begin("run", "test")).withFiles(List.of(writer.finish())));
    }
  }

  private Outcome run(String input, boolean sync) {
    return workspace.jobs().run(new RunRequest(inputs(input), Map.of(), sync, false, false, false));
  }

  private List<String> inputs(String name) {
    return List.of(root.resolve(name).toString());
  }

  private void write(String name, String content) throws IOException {
    Path file = Reading.write(root.resolve(name), content.getBytes(ISO_8859_1));
    Files.setLastModifiedTime(file, FileTime.fromMillis(1_000L * ++writes));
  }

  private Map<String, DocumentRow> live() {
    Map<String, DocumentRow> rows = new TreeMap<>();
    workspace
        .state()
        .scan(Table.DOCUMENTS)
        .toList(row -> !row.deleted())
        .forEach(row -> rows.put(row.id(), row));
    return rows;
  }

  /** Each id with the last word of its text. */
  private List<String> lastWords() {
    Snapshot state = workspace.state();
    return live().values().stream()
        .map(
            row ->
                row.id()
                    + " "
                    + new String(state.text(row.textKey()), UTF_8)
                        .strip()
                        .replaceAll("(?s).*\\s", ""))
        .toList();
  }

  /** A message is its body, and after each plus sign an attachment. All else is alike. */
  private static String mailbox(String... messages) {
    return Stream.of(messages)
        .map(
            each ->
                "From a@example.com Tue Mar  5 09:15:00 2024\nFrom: a@example.com\nSubject: Hello\n"
                    + "Content-Type: multipart/mixed; boundary=b\n\n--b\n\n"
                    + each.replace(
                        "+", "\n--b\nContent-Disposition: attachment; filename=a.txt\n\n")
                    + "\n--b--\n\n")
        .collect(Collectors.joining());
  }

  /** Names and contents in turn, with the names in Latin-1. */
  private static String tar(String... members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes, "ISO-8859-1")) {
      for (int i = 0; i < members.length; i += 2) {
        TarArchiveEntry entry = new TarArchiveEntry(members[i]);
        entry.setSize(members[i + 1].length());
        tar.putArchiveEntry(entry);
        tar.write(members[i + 1].getBytes(ISO_8859_1));
        tar.closeArchiveEntry();
      }
    }
    return bytes.toString(ISO_8859_1);
  }
}
