package dev.nearkin.pipelines.jobs;

import static dev.nearkin.pipelines.jobs.TestWorkspace.record;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Reading files again, with or without {@code --sync}, loses and doubles nothing. */
public class SyncSafetyTest {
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
  public void whatCannotBeReadIsSparedHoweverOftenASyncIsRepeated() throws IOException {
    workspace.write("one", List.of(record("a", "first"), record("b", "second")));
    Path archive = root.resolve("in/box.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      for (String name : List.of("x.txt", "y.txt")) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(("The text of " + name).getBytes(UTF_8));
      }
    }
    workspace.run();
    workspace.write(
        "one",
        List.of(record("a", "first"), Map.of("id", "b", "text", "second", "signed", "perhaps")));
    Files.write(archive, Arrays.copyOf(Files.readAllBytes(archive), 45));
    workspace.run();
    for (int time = 0; time < 2; time++) {
      workspace.sync();
      assertThat(ids(), hasItems("a", "b", "in/box.zip/x.txt", "in/box.zip/y.txt"));
    }
  }

  @Test
  public void aRecordThatLostAClashOfIdsTakesOverOnlyWhenTheWinnerHasGone() {
    workspace.write("x", List.of(record("both", "from x"), record("other", "leaves")));
    workspace.write("y", List.of(record("both", "from y"), record("erased", "deleted")));
    workspace.write("z", List.of(record("last", "leaves too")));
    workspace.run();
    workspace.delete("erased");
    workspace.write("z", List.of(record("new", "arrives")));
    workspace.sync();
    assertThat(ids(), contains("both", "other", "new"));
    assertThat(textOf("both"), is("from x"));

    workspace.write("x", List.of(record("other", "leaves")));
    workspace.sync();
    assertThat(ids(), contains("both", "other", "new"));
    assertThat(textOf("both"), is("from y"));
  }

  @Test
  public void namingTheIdFieldLaterIsRefusedRatherThanDoublingTheDocuments() {
    workspace.write("one", List.of(Map.of("key", "k", "text", "only one")));
    workspace.run();
    Map<String, String> named = Map.of("fields.id", "key");
    assertThat(
        assertThrows(UsageException.class, () -> workspace.run(named)).getMessage(),
        containsString("--fresh"));
    workspace.jobs().run(new RunRequest(workspace.inputs(), named, true, false, false, false));
    assertThat(ids(), contains("k"));
  }

  @Test
  public void aFolderThatHasMovedIsSyncedAtItsNewPlace() throws IOException {
    workspace.write("one", List.of(record("stays", "first")));
    workspace.write("two", List.of(record("goes", "second")));
    workspace.run();
    Path moved =
        Files.move(root.resolve("in"), Files.createDirectory(root.resolve("b")).resolve("in"));
    TestWorkspace there = new TestWorkspace(moved, workspace.workspace());
    there.sync();
    Files.delete(moved.resolve("two.jsonl"));
    there.sync();
    assertThat(ids(), contains("stays"));
  }

  @Test
  public void aHoldOutlivesAReplacementThatDoesNotMentionIt() {
    workspace.write("one", List.of(Map.of("id", "held", "text", "draft", "hold", true)));
    workspace.run();
    workspace.write("one", List.of(record("held", "final")));
    workspace.run();
    workspace.jobs().compact();
    assertThat(
        workspace.state().scan(Table.TEXTS).toList(row -> true).stream()
            .map(row -> new String(row.text(), UTF_8))
            .toList(),
        containsInAnyOrder("draft", "final"));
  }

  @Test
  public void aFreshRunMendsADamagedTextFileBesideAHold() throws IOException {
    workspace.write("one", List.of(Map.of("id", "held", "text", "draft", "hold", true)));
    workspace.run();
    Workspace stored = workspace.workspace();
    Files.write(
        Path.of(stored.resolve(workspace.state().manifest().filesOf(Table.TEXTS, 0).get(0).path())),
        new byte[9]);
    workspace.jobs().run(new RunRequest(workspace.inputs(), Map.of(), false, true, false, false));
    assertThat(ids(), hasItem("held"));
    assertThat(workspace.run().changed(), is(false));
  }

  @Test
  public void readingAnUnchangedFileAgainLiftsNoProtection() {
    workspace.write("a", List.of(Map.of("id", "x", "text", "same", "w", 1)));
    workspace.run();
    workspace.write(
        "b",
        List.of(
            Map.of("id", "x", "text", "same", "w", 1, "readers", List.of("legal"), "hold", true)));
    workspace.run();
    workspace.run(Map.of("fields.weight", "w"));
    DocumentRow row = workspace.state().scan(Table.DOCUMENTS).toList(any -> true).get(0);
    assertThat(
        List.of(row.readers(), row.hold(), row.weight()), contains(List.of("legal"), true, 1.0));
  }

  private String textOf(String id) {
    DocumentRow row =
        workspace.state().scan(Table.DOCUMENTS).toList(each -> each.id().equals(id)).get(0);
    return new String(workspace.state().text(row.textKey()), UTF_8);
  }

  private List<String> ids() {
    return workspace.results().stream().map(ResultRow::id).toList();
  }
}
