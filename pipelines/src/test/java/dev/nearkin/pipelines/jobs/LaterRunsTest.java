package dev.nearkin.pipelines.jobs;

import static dev.nearkin.pipelines.jobs.TestWorkspace.record;
import static dev.nearkin.transforms.testing.Texts.window;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.EdgeRow;
import dev.nearkin.pipelines.table.RejectRow;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.TableFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** What a run, a delete, a generation and compaction do to a workspace that has results. */
public class LaterRunsTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private TestWorkspace workspace;

  @Before
  public void open() {
    workspace = new TestWorkspace(folder.getRoot().toPath());
  }

  @After
  public void verify() {
    Invariants.assertHold(workspace.state());
  }

  @Test
  public void pivotStaysWhenALargerCopyArrivesAndARepeatStartsNoPipeline() {
    workspace.write("one", List.of(record("old", window(0, 300))));
    workspace.run();
    ResultRow before = workspace.result("old");
    workspace.write(
        "two",
        List.of(
            record("larger", window(0, 305)),
            record("largest", window(0, 310)),
            record("new", window(900, 300)),
            record("newer", window(901, 300))));
    Outcome second = workspace.run();

    assertThat(second.counts().get(Counts.UNCHANGED_FILES), is(1L));
    assertThat(workspace.result("largest").nearGroup(), is(before.nearGroup()));
    assertThat(pivots(), contains("old", "old", "old", "new", "new"));
    assertThat(workspace.result("old").nearChanged(), is(2));
    assertThat(workspace.events(), contains("joined larger", "joined largest", "formed new"));

    assertThat(workspace.run().changed(), is(false));
    assertThat(workspace.pipelines(), is(2));
    assertThat(workspace.state().manifest().number(), is(2));
  }

  @Test
  public void aBridgeJoinsItsBestMatchAndIsReportedUntilGroupsMerge() {
    workspace.write(
        "one", List.of(record("left", window(0, 300)), record("right", window(24, 300))));
    workspace.run();
    workspace.write("two", List.of(record("between", window(14, 300))));
    workspace.run();
    assertThat(pivots(), contains("left", "right", "right"));
    assertThat(workspace.events(), contains("bridged between", "joined between"));
    assertThat(
        workspace.edges().stream().filter(EdgeRow::bridge).map(EdgeRow::a).toList(),
        contains("left"));

    workspace.run(Map.of("on_bridge", "merge"));
    assertThat(pivots(), contains("left", "left", "left"));
    assertThat(workspace.events(), contains("merged right", "merged between"));

    workspace.delete("between");
    assertThat(pivots(), contains("left", "right"));
    assertThat(workspace.events(), contains("split right", "deleted between"));
    assertThat(workspace.edges(), empty());
  }

  @Test
  public void eachGenerationKeepsItsOwnBridgeRule() {
    runOn("one", record("left", window(0, 300)), record("right", window(24, 300)));
    workspace.write("two", List.of(record("between", window(14, 300))));
    Map<String, String> merge = Map.of("on_bridge", "merge");

    workspace.jobs().run(new RunRequest(workspace.inputs(), merge, false, false, true, false));

    assertThat(workspace.run().changed(), is(false));
    assertThat(pivots(), contains("left", "right", "right"));

    workspace.jobs().activate(2);
    assertThat(Settings.inForce(workspace.state().manifest()).get("on_bridge"), is("merge"));
    workspace.run(Map.of("on_bridge", "attach"));
    assertThat(Settings.inForce(workspace.state().manifest()).get("on_bridge"), is("attach"));
  }

  @Test
  public void rowNumbersAsIdsAreRefusedWithoutSignaturesToo() {
    workspace.write("one", numbered(0));
    workspace.run(Map.of("near.enabled", "false"));
    workspace.write("two", numbered(1_000));

    assertThat(
        assertThrows(RuntimeException.class, workspace::run).getMessage(),
        containsString("--replace"));
  }

  @Test
  public void deletingTheHubOfAStarKeepsTheRestTogetherUnderANewPivot() {
    workspace.write("one", Stream.of("a", "b", "c").map(id -> record(id, window(0, 300))).toList());
    workspace.run();
    String group = workspace.result("a").nearGroup();
    List<TableFile> texts = workspace.state().manifest().filesOf(Table.TEXTS, 0);
    workspace.delete("a");

    assertThat(pivots(), contains("b", "b"));
    assertThat(workspace.result("c").nearGroup(), is(group));
    assertThat(workspace.events(), contains("deleted a", "elected b"));
    assertThat(workspace.state().manifest().filesOf(Table.TEXTS, 0), is(texts));
  }

  @Test
  public void repeatsVersionsAndMetadataAreCountedAndCostNoComparison() {
    Map<String, Object> first = Map.of("id", "a", "v", "1", "text", "one text");
    Map<String, Object> second = Map.of("id", "a", "v", "2", "text", "one text");
    workspace.write(
        "one", List.of(first, second, first, Map.of("id", "a", "v", "1", "text", "other")));
    Counts done = workspace.run(Map.of("fields.version", "v")).counts();
    assertThat(
        counts(done, Counts.RECORDS, Counts.ADDED, Counts.REPEATED, Counts.REJECTED),
        contains(4L, 2L, 1L, 1L));
    RejectRow reject = workspace.state().scan(Table.REJECTS).toList(row -> true).get(0);
    assertThat(List.of(reject.file(), reject.line()), contains("in/one.jsonl", 4L));
    List<ResultRow> before = workspace.results();

    workspace.write(
        "one",
        List.of(
            first, Map.of("id", "a", "v", "2", "text", "one text", "readers", List.of("legal"))));
    done = workspace.run().counts();
    assertThat(counts(done, Counts.UNCHANGED, Counts.UPDATED), contains(1L, 1L));
    assertThat(workspace.results(), is(before));
    assertThat(workspace.state().manifest().filesOf(Table.SIGNATURES, 1), hasSize(1));
    assertThat(
        workspace.state().scan(Table.DOCUMENTS).toList(row -> true).get(1).readers(),
        contains("legal"));
  }

  @Test
  public void syncDeletesOnlyWhatHasGoneFromEveryFileAndIsNotHeld() throws IOException {
    Map<String, Object> held = Map.of("id", "held", "text", "keep this", "hold", true);
    workspace.write("one", List.of(record("gone", "first"), record("twice", "second"), held));
    Path other = workspace.write("two", List.of(record("twice", "second")));
    Path elsewhere =
        Files.move(
            workspace.write("three", List.of(record("away", "third"))),
            folder.getRoot().toPath().resolve("three.jsonl"));
    workspace
        .jobs()
        .run(RunRequest.of(List.of(workspace.inputs().get(0), elsewhere.toString()), Map.of()));
    workspace.write("one", List.of(record("new", "fourth")));
    workspace.run();
    assertThat(ids(), contains("gone", "twice", "held", "away", "new"));

    assertThat(counts(workspace.sync().counts(), Counts.DELETED, Counts.HELD), contains(1L, 1L));
    assertThat(ids(), contains("twice", "held", "away", "new"));
    Files.delete(other);
    workspace.sync();
    assertThat(ids(), contains("held", "away", "new"));
    assertThat(
        assertThrows(UsageException.class, () -> workspace.delete("held")).getMessage(),
        containsString("under hold"));

    workspace.jobs().run(new RunRequest(workspace.inputs(), Map.of(), false, true, false, false));
    assertThat(ids(), contains("held", "new"));
  }

  @Test
  public void rowNumbersAsIdsAreRefusedUnlessReplacingIsMeant() {
    workspace.write("one", numbered(0));
    workspace.run();
    workspace.write("two", numbered(1_000));
    RuntimeException refusal = assertThrows(RuntimeException.class, workspace::run);
    assertThat(refusal.getMessage(), containsString("--replace"));
    assertThat(workspace.state().manifest().number(), is(1));

    Outcome meant =
        workspace
            .jobs()
            .run(new RunRequest(workspace.inputs(), Map.of(), false, false, false, true));
    assertThat(meant.counts().get(Counts.REPLACED), is(5L));
  }

  @Test
  public void aGenerationIsBuiltWithoutTheSourcesAndCatchesUpWhenItIsActivated()
      throws IOException {
    Files.delete(
        runOn(
            "one",
            record("a", window(0, 300)),
            record("b", window(30, 300)),
            record("c", window(900, 300))));
    Map<String, String> looser = Map.of("near.threshold", "0.7");
    assertThrows(UsageException.class, () -> workspace.run(looser));
    workspace.jobs().run(new RunRequest(List.of(), looser, false, false, true, false));
    assertThat(pivots(), contains("a", "b", "c"));
    int pipelines = workspace.pipelines();
    workspace.jobs().activate(2);
    assertThat(workspace.pipelines(), is(pipelines));
    assertThat(pivots(), contains("a", "a", "c"));

    runOn("two", record("d", window(1, 300)), record("c", window(31, 300)));
    workspace.delete("a");
    workspace.jobs().compact();
    workspace.jobs().activate(1);
    assertThat(ids(), contains("b", "c", "d"));
    assertThat(pivots(), contains("b", "b", "d"));
  }

  @Test
  public void afterCompactionADeletedTextIsInNoFileAndAHeldOnesOldTextIs() throws IOException {
    Map<String, Object> held = Map.of("id", "held", "text", "held draft", "hold", true);
    runOn(
        "one",
        record("secret", "erase me"),
        record("edited", "old draft"),
        held,
        record("kept", "stay"));
    runOn(
        "two",
        record("edited", "new draft"),
        Map.of("id", "held", "text", "held final", "hold", true));
    workspace.delete("secret");
    List<ResultRow> before = workspace.results();
    assertThat(storedTexts(), hasItem("erase me"));
    workspace.jobs().compact();

    assertThat(storedTexts(), contains("held draft", "stay", "new draft", "held final"));
    assertThat(workspace.results(), is(before));
    try (Stream<Path> files = Files.walk(Path.of(workspace.workspace().root()))) {
      List<Path> tables =
          files
              .filter(Files::isRegularFile)
              .filter(file -> !file.toString().contains("manifests"))
              .filter(file -> !file.toString().endsWith(".committed"))
              .toList();
      assertThat(tables, hasSize(workspace.state().manifest().files().size()));
      for (Path file : tables) {
        assertThat(
            Files.readString(file, StandardCharsets.ISO_8859_1), not(containsString("erase me")));
      }
    }
  }

  @SafeVarargs
  private Path runOn(String name, Map<String, Object>... records) {
    Path file = workspace.write(name, List.of(records));
    workspace.run();
    return file;
  }

  private static List<Map<String, Object>> numbered(int start) {
    return IntStream.range(0, 5)
        .mapToObj(i -> record("" + i, window(start + 100 * i, 50)))
        .toList();
  }

  private static List<Long> counts(Counts counts, String... names) {
    return Stream.of(names).map(counts::get).toList();
  }

  private List<String> storedTexts() {
    return workspace.state().scan(Table.TEXTS).toList(row -> true).stream()
        .map(row -> new String(row.text(), StandardCharsets.UTF_8))
        .toList();
  }

  private List<String> ids() {
    return workspace.results().stream().map(ResultRow::id).toList();
  }

  private List<String> pivots() {
    return workspace.results().stream().map(ResultRow::nearPivot).toList();
  }
}
