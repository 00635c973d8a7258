package dev.nearkin.pipelines.jobs;

import static dev.nearkin.pipelines.jobs.TestWorkspace.record;
import static dev.nearkin.transforms.testing.Texts.window;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.TableFile;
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
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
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
      assertThat(
          "write " + writes, message, containsString(reached ? FaultyFileSystem.FAULT : "none"));
      Invariants.assertHold(copy.state());
      copy.run();
      Invariants.assertHold(copy.state());
      assertThat("write " + writes, copy.results(), is(undisturbed.results()));
      assertThat("write " + writes, copy.events(), is(undisturbed.events()));
    }
    assertThat(writes, greaterThan(12));
  }

  @Test
  public void anInterruptedRunResumesWithoutReadingFinishedFilesAgain() throws IOException {
    Path delivery = deliverMore();
    TestWorkspace copy = faultyCopy("interrupted");
    FaultyFileSystem.failAfter(8);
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

  /** The message that the user would see. */
  private static String failureOf(TestWorkspace workspace) {
    try {
      workspace.run();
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
