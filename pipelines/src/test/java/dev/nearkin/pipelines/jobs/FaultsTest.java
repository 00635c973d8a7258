package dev.nearkin.pipelines.jobs;

import static dev.nearkin.pipelines.jobs.TestWorkspace.record;
import static dev.nearkin.transforms.testing.Texts.window;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.ledger.HoldChanges;
import dev.nearkin.pipelines.ledger.Holds;
import dev.nearkin.pipelines.ledger.Scope;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.TextRow;
import dev.nearkin.pipelines.workspace.AnotherWriterException;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Leftovers;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.pipelines.workspace.TableWriter;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/** A full disk, a damaged file and a second writer all leave the last state whole. */
public class FaultsTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private final List<String> notes = new ArrayList<>();
  private Path root;
  private TestWorkspace first;

  @Before
  public void runTheFirstDelivery() {
    FileSystems.setDefaultPipelineOptions(PipelineOptionsFactory.create());
    root = folder.getRoot().toPath();
    first = new TestWorkspace(root);
    first.write("one", List.of(record("a", window(0, 300)), record("b", window(2, 300))));
    first.run();
  }

  @After
  public void mendTheDisk() {
    FaultyFileSystem.mend();
  }

  @Test
  @Category(Slow.class)
  public void aFaultAtAnyWriteLeavesAWholeStateAndTheNextRunRecovers() throws IOException {
    deliverMore();
    TestWorkspace undisturbed = faultyCopy("undisturbed");
    undisturbed.run();
    int writes = 0;
    for (boolean reached = true; reached; writes++) {
      TestWorkspace copy = faultyCopy("fault-" + writes);
      FaultyFileSystem.failAfter(writes);
      String message = failureOf(copy);
      reached = FaultyFileSystem.mend();
      boolean committed = copy.state().manifest().run() == 2;
      assertThat(
          "write " + writes, message, containsString(committed ? "none" : FaultyFileSystem.FAULT));
      Invariants.assertHold(copy.state());
      copy.run();
      Invariants.assertHold(copy.state());
      assertThat("write " + writes, copy.results(), is(undisturbed.results()));
      assertThat("write " + writes, copy.events(), is(undisturbed.events()));
    }
    assertThat(writes, greaterThan(12));
  }

  @Test
  @Category(Slow.class)
  public void aFaultAtAnyWriteOfACompactionLeavesAWholeStateAndTheNextErases() throws IOException {
    deliverMore();
    first.run();
    first.delete("a");
    int writes = 0;
    for (boolean reached = true; reached; writes++) {
      TestWorkspace copy = faultyCopy("fault-" + writes);
      FaultyFileSystem.failAfter(writes);
      String message = failureOf(() -> copy.jobs().compact());
      reached = FaultyFileSystem.mend();
      Invariants.assertHold(copy.state());
      assertThat("write " + writes, copy.results(), is(first.results()));
      if (!message.equals("none")) {
        assertThat("write " + writes, message, containsString(FaultyFileSystem.FAULT));
        copy.jobs().compact();
      }
      assertCompacted(copy, root.resolve("fault-" + writes), 2);
    }
    assertThat(writes, greaterThan(8));
  }

  @Test
  @Category(Slow.class)
  public void aDiskThatFillsAtAnyWriteOfARunOrACompactionBlocksNoHold() throws IOException {
    deliverMuch();
    assertThat(holdAfterFillingAtEachWrite("run", TestWorkspace::run), greaterThan(5));
    first.run();
    first.delete("large-0");
    // The texts may be the last file before the manifest, since workers write in any order.
    assertThat(
        holdAfterFillingAtEachWrite("compact", each -> each.jobs().compact()), greaterThan(1));
  }

  @Test
  public void whatFilledTheDiskMakesWayForAHoldACompactionOrASmallerRun() throws IOException {
    Path large = deliverMuch();
    TestWorkspace full = faultyCopy("full");
    FaultyFileSystem.fillAfter(6, root.resolve("full"));
    assertThat(failureOf(full), containsString(FaultyFileSystem.FAULT));
    hold(full);
    assertThat(failureOf(full), containsString(FaultyFileSystem.FAULT));
    full.jobs().compact();
    assertCompacted(full, root.resolve("full"), 2);
    assertThat(failureOf(full), containsString(FaultyFileSystem.FAULT));
    Files.delete(large);
    deliverMore();
    full.run();
    assertThat(full.results(), hasSize(3));
    assertThat(Holds.of(full.state()).all(), hasSize(1));
    Invariants.assertHold(full.state());
  }

  @Test
  public void aWriterWhoseFilesMadeWayCannotCommit() {
    Snapshot base = first.state().begin();
    Draft draft = base.manifest().next(Change.begin("slow"));
    try (TableWriter<TextRow> texts = first.workspace().write(Table.TEXTS, 0, 2)) {
      draft.withFiles(List.of(texts.finish()));
    }
    Leftovers.endAttempts(first.state());
    assertThrows(AnotherWriterException.class, () -> first.workspace().commit(draft));
    Invariants.assertHold(first.state());
  }

  @Test
  public void aDetachedCompactionErases() throws IOException {
    first.delete("a");
    List<Job> submitted = new ArrayList<>();
    Engine detaching = engine(job -> !submitted.add(job));
    assertThrows(Detached.class, () -> new Jobs(first.workspace(), detaching).compact());
    first.execute(submitted.get(0));
    assertCompacted(first, root.resolve("ws"), 1);
  }

  @Test
  public void aJobThatFailsAfterItsCommitHasSucceeded() {
    deliverMore();
    Engine failingLate =
        engine(
            job -> {
              first.execute(job);
              throw new IllegalStateException("the runner is gone");
            });
    Outcome outcome =
        new Jobs(first.workspace(), failingLate).run(RunRequest.of(first.inputs(), Map.of()));
    assertThat(outcome.counts().get(Counts.ADDED), is(1L));
  }

  @Test
  public void filesThatCannotBeRemovedAreAWarningOfARunAndFailACompaction() throws IOException {
    deliverMore();
    TestWorkspace copy = faultyCopy("kept");
    try (TableWriter<TextRow> ofFailedChange =
        copy.state().begin().workspace().write(Table.TEXTS, 0, 2)) {
      ofFailedChange.finish();
    }
    FaultyFileSystem.keepTables();
    new Jobs(copy.workspace(), engine(copy::execute)).run(RunRequest.of(copy.inputs(), Map.of()));
    assertThat(
        notes,
        hasItem(
            allOf(startsWith("Warning: the change was made"), containsString("nearkin compact"))));
    assertThat(failureOf(() -> copy.jobs().compact()), startsWith("Cannot remove"));
    FaultyFileSystem.mend();
    copy.jobs().compact();
    assertCompacted(copy, root.resolve("kept"), 3);
  }

  @Test
  public void aHoldStandsWhenItsCleanUpFails() throws IOException {
    // The probe and its removal, the marker, the table and the manifest; then the trace too.
    for (int writes = 5; writes <= 6; writes++) {
      TestWorkspace copy = faultyCopy("untidy-" + writes);
      FaultyFileSystem.failAfter(writes);
      hold(copy);
      assertThat(FaultyFileSystem.mend(), is(true));
      assertThat(Holds.of(copy.state()).all(), hasSize(1));
    }
  }

  @Test
  public void anInterruptedRunResumesWithoutReadingFinishedFilesAgain() throws IOException {
    Path delivery = deliverMore();
    TestWorkspace copy = faultyCopy("interrupted");
    FaultyFileSystem.failAfter(9);
    assertThat(failureOf(copy), startsWith("Cannot write"));
    FaultyFileSystem.mend();
    assertThat(copy.results(), is(first.results()));

    FileTime time = Files.getLastModifiedTime(delivery);
    Files.writeString(delivery, Files.readString(delivery).replace("\"c\"", "\"x\""));
    Files.setLastModifiedTime(delivery, time);
    copy.run();
    assertThat(copy.results().stream().map(ResultRow::id).toList(), is(List.of("a", "b", "c")));
    Invariants.assertHold(copy.state());
  }

  @Test
  public void aStoredFileThatIsCutShortIsNamedByTheNextRunAndAFreshRunMendsIt() throws IOException {
    TableFile file = first.state().manifest().filesOf(Table.DOCUMENTS, 0).get(0);
    Path path = Path.of(first.workspace().resolve(file.path()));
    Files.write(path, Arrays.copyOf(Files.readAllBytes(path), 100));
    assertThat(
        assertThrows(NearkinException.class, first::run).getMessage(), containsString(file.path()));

    first.jobs().run(new RunRequest(first.inputs(), Map.of(), false, true, false, false));
    assertThat(first.results(), hasSize(2));
    Invariants.assertHold(first.state());
  }

  @Test
  public void ofTwoWritersAtOnceOneCommitsOrTheyCommitInTurn() throws Exception {
    CyclicBarrier together = new CyclicBarrier(2);
    ExecutorService threads = Executors.newFixedThreadPool(2);
    List<Future<String>> writers = new ArrayList<>();
    for (String name : List.of("x", "y")) {
      TestWorkspace writer = new TestWorkspace(root.resolve(name), first.workspace());
      writer.write(name, List.of(record(name, window(1, 300))));
      writers.add(
          threads.submit(
              () -> {
                together.await();
                return failureOf(writer);
              }));
    }
    int refused = 0;
    for (Future<String> writer : writers) {
      if (!writer.get().equals("none")) {
        assertThat(writer.get(), startsWith("Another writer"));
        refused++;
      }
    }
    threads.shutdown();
    assertThat(refused, lessThan(2));
    assertThat(first.results(), hasSize(4 - refused));
    Invariants.assertHold(first.state());
  }

  private Path deliverMore() {
    return first.write(
        "two",
        List.of(record("b", window(3, 300)), record("c", window(4, 300)), Map.of("id", "bad")));
  }

  /** Some hundred KB of words that do not compress. */
  private Path deliverMuch() {
    Random random = new Random(1);
    List<Map<String, Object>> records = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      String text = random.longs(10_000).mapToObj(Long::toHexString).collect(joining(" "));
      records.add(record("large-" + i, text));
    }
    return first.write("large", records);
  }

  /** Returns how often the disk, without the leftovers, had room for a hold. */
  private int holdAfterFillingAtEachWrite(String name, Consumer<TestWorkspace> change)
      throws IOException {
    long needed = FaultyFileSystem.size(root.resolve("ws")) + (48 << 10);
    int held = 0;
    for (int writes = 0; ; writes++) {
      TestWorkspace copy = faultyCopy(name + writes);
      FaultyFileSystem.fillAfter(writes, root.resolve(name + writes));
      String message = failureOf(() -> change.accept(copy));
      if (message.equals("none")) {
        FaultyFileSystem.mend();
        return held;
      }
      assertThat(name + writes, message, containsString(FaultyFileSystem.FAULT));
      if (FaultyFileSystem.capacity() >= needed) {
        hold(copy);
        held++;
      }
      FaultyFileSystem.mend();
      assertThat(name + writes, copy.results(), is(first.results()));
      Invariants.assertHold(copy.state());
    }
  }

  private static void hold(TestWorkspace workspace) {
    new HoldChanges(workspace.state(), "legal").add(List.of(Scope.ofId("", "b")), "Audit");
  }

  /** The folder has only manifests, the last one's trace and what it lists, with so many texts. */
  private static void assertCompacted(TestWorkspace workspace, Path folder, long texts)
      throws IOException {
    Snapshot state = workspace.state();
    String trace = "texts/_" + state.manifest().number() + ".committed";
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(
          files
              .filter(Files::isRegularFile)
              .map(file -> folder.relativize(file).toString().replace('\\', '/'))
              .filter(name -> !name.endsWith(".json") && !name.startsWith(".nearkin-"))
              .filter(name -> !name.equals(trace))
              .collect(toSet()),
          is(state.manifest().files().stream().map(TableFile::path).collect(toSet())));
    }
    assertThat(state.scan(Table.TEXTS).count(any -> true), is(texts));
    Invariants.assertHold(state);
  }

  private Engine engine(Predicate<Job> execution) {
    return new StubEngine() {
      @Override
      public boolean execute(Job job) {
        return execution.test(job);
      }

      @Override
      public void note(String message) {
        notes.add(message);
      }
    };
  }

  private static String failureOf(TestWorkspace workspace) {
    return failureOf(() -> workspace.run());
  }

  /** The message that the user would see. */
  private static String failureOf(Runnable command) {
    try {
      command.run();
      return "none";
    } catch (RuntimeException failure) {
      for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
        if (cause instanceof NearkinException) {
          return cause.getMessage();
        }
      }
      throw failure;
    }
  }

  private TestWorkspace faultyCopy(String name) throws IOException {
    Path original = Path.of(first.workspace().root());
    try (Stream<Path> files = Files.walk(original)) {
      for (Path file : files.toList()) {
        Files.copy(file, root.resolve(name).resolve(original.relativize(file)));
      }
    }
    return new TestWorkspace(
        root.resolve("in"), Workspace.at(FaultyFileSystem.PREFIX + root.resolve(name)));
  }
}
