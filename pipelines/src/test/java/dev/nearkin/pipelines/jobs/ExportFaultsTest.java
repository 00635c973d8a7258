package dev.nearkin.pipelines.jobs;

import static dev.nearkin.pipelines.jobs.TestWorkspace.record;
import static dev.nearkin.transforms.testing.Texts.window;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasKey;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.export.Export;
import dev.nearkin.pipelines.jobs.export.ExportRequest;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.testing.Slow;
import dev.nearkin.transforms.testing.TestRunner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.commons.io.file.PathUtils;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/** No part of an export is marked as whole, and the same export can always be made again. */
public class ExportFaultsTest {
  private static final String MARKER = "_SUCCESS";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private Path root;
  private Path out;
  private TestWorkspace workspace;
  private Map<String, String> whole;
  private Pipeline submitted;

  @Before
  public void runADelivery() throws IOException {
    FileSystems.setDefaultPipelineOptions(PipelineOptionsFactory.create());
    root = folder.getRoot().toPath();
    out = root.resolve("out");
    workspace = new TestWorkspace(root);
    Path one = workspace.write("one", List.of(record("a", window(0, 30)), Map.of("id", "bad")));
    Path two = workspace.write("two", List.of(record("b", window(50, 30))));
    workspace.run();
    whole =
        Map.of(
            "in/one.jsonl",
            Files.readAllLines(one).get(0) + "\n",
            "in/two.jsonl",
            Files.readString(two),
            MARKER,
            "");
  }

  @After
  public void mendTheDisk() {
    FaultyFileSystem.mend();
  }

  @Test
  @Category(Slow.class)
  public void aFaultAtAnyWriteMarksNoPartAndTheSameExportRecovers() throws IOException {
    disturbEachWrite(FaultyFileSystem::failAfter);
  }

  @Test
  @Category(Slow.class)
  public void aDiskThatFillsAtAnyWriteMarksNoPartAndTheSameExportRecovers() throws IOException {
    disturbEachWrite(writes -> FaultyFileSystem.fillAfter(writes, root));
  }

  /** Each export starts on what an unfinished one left, so that clearing that is disturbed too. */
  private void disturbEachWrite(IntConsumer arm) throws IOException {
    Workspace faulty = Workspace.at(FaultyFileSystem.PREFIX + workspace.workspace().root());
    int writes = 0;
    for (boolean reached = true; reached; writes++) {
      out = root.resolve("out-" + writes);
      String to = FaultyFileSystem.PREFIX + out;
      assertThrows(Detached.class, () -> export(to, pipeline -> false));
      Files.writeString(Files.createDirectory(out.resolve("in")).resolve("one.jsonl"), "{\"cut");
      Export export = new Export(faulty, workspace);
      arm.accept(writes);
      String failure = failureOf(() -> export.to(to, ExportRequest.of(null)));
      reached = FaultyFileSystem.mend();
      Map<String, String> left = ExportTest.filesIn(out);
      if (!failure.isEmpty()) {
        assertThat("write " + writes, failure, containsString(FaultyFileSystem.FAULT));
      }
      if (failure.isEmpty() || left.containsKey(MARKER)) {
        left.keySet().removeIf(name -> name.startsWith("_temporary/"));
        assertThat("write " + writes, left, is(whole));
      }
      assertThat(export.to(to, ExportRequest.of(null)).kept(), is(2L));
      assertThat("write " + writes, ExportTest.filesIn(out), is(whole));
    }
    assertThat(writes, greaterThan(6));
  }

  @Test
  public void aDetachedJobFinishesByItselfAndTheCommandCanThenBeRepeated() throws IOException {
    assertThat(
        assertThrows(Detached.class, () -> export(out.toString(), pipeline -> false)).getMessage(),
        containsString(out + "/" + MARKER));
    assertThat(ExportTest.filesIn(out).keySet(), everyItem(startsWith("_temporary/")));
    submitted.run().waitUntilFinish();
    assertThat(ExportTest.filesIn(out), is(whole));
    assertThat(Files.exists(out.resolve("_temporary")), is(false));

    export();
    assertThat(ExportTest.filesIn(out), is(whole));
    ExportRequest nothing = new ExportRequest(null, null, 1, false, false, null);
    assertThrows(
        UsageException.class,
        () -> new Export(workspace.workspace(), workspace).to(out.toString(), nothing));
    for (String other : List.of("", whole.get("in/two.jsonl") + "more")) {
      Files.writeString(out.resolve("in/two.jsonl"), other);
      assertThat(
          assertThrows(UsageException.class, this::export).getMessage(),
          containsString("other content"));
      assertThat(Files.readString(out.resolve("in/two.jsonl")), is(other));
    }
  }

  @Test
  public void aDetachedJobThatFailsLeavesOnlyItsReason() throws IOException {
    assertThrows(Detached.class, () -> export(out.toString(), pipeline -> false));
    workspace.write("two", List.of(record("b", "other words")));
    submitted.run().waitUntilFinish();
    assertThat(ExportTest.filesIn(out).values(), contains(containsString("two.jsonl")));
    workspace.run();
    export();
    assertThat(ExportTest.filesIn(out).keySet(), is(whole.keySet()));
  }

  @Test
  public void aJobOutOfContactIsLeftToFinish() throws IOException {
    Predicate<Pipeline> lost =
        pipeline -> {
          throw new NearkinException("Contact was lost");
        };
    assertThrows(NearkinException.class, () -> export(out.toString(), lost));
    submitted.run().waitUntilFinish();
    assertThat(ExportTest.filesIn(out), is(whole));
  }

  @Test
  public void aRepeatEndsTheEarlierJobAndDeletesOnlyWhatAnExportWrites() throws IOException {
    assertThrows(Detached.class, () -> export(out.toString(), pipeline -> false));
    Pipeline earlier = submitted;
    Files.writeString(Files.createDirectory(out.resolve("in")).resolve("two.jsonl"), "{\"cut");
    Path notes = Files.writeString(out.resolve("in/notes.txt"), "mine");
    Map<String, String> before = ExportTest.filesIn(out);
    assertThat(
        assertThrows(UsageException.class, this::export).getMessage(), containsString("not empty"));
    assertThat(ExportTest.filesIn(out), is(before));

    Files.delete(notes);
    assertThrows(Detached.class, () -> export(out.toString(), pipeline -> false));
    before = ExportTest.filesIn(out);
    earlier.run().waitUntilFinish();
    assertThat(ExportTest.filesIn(out), is(before));
    assertThat(ExportTest.filesIn(out).keySet(), everyItem(startsWith("_temporary/")));
    submitted.run().waitUntilFinish();
    assertThat(ExportTest.filesIn(out), is(whole));
  }

  @Test
  public void anExportThatCannotPutItsFilesInPlaceIsNotMarkedAndCanBeRepeated() throws IOException {
    Path inTheWay = Files.createDirectories(out.resolve("in/two.jsonl"));
    assertThat(failureOf(this::export), startsWith("Cannot finish"));
    assertThat(ExportTest.filesIn(out), not(hasKey(MARKER)));
    Files.delete(inTheWay);
    export();
    assertThat(ExportTest.filesIn(out), is(whole));
  }

  @Test
  public void aFolderThatWorkersDoNotSeeIsRefusedAndTheyWriteNothing() {
    Predicate<Pipeline> onAnotherDisk =
        pipeline -> {
          try {
            PathUtils.deleteDirectory(out);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
          pipeline.run().waitUntilFinish();
          return true;
        };
    assertThat(
        assertThrows(UsageException.class, () -> export(out.toString(), onAnotherDisk))
            .getMessage(),
        containsString("cannot reach " + out));
    assertThat(Files.exists(out), is(false));
  }

  private void export() {
    new Export(workspace.workspace(), workspace).to(out.toString(), ExportRequest.of(null));
  }

  /** {@code runner} says whether the job has ended. */
  private void export(String to, Predicate<Pipeline> runner) {
    StubEngine engine =
        job -> {
          submitted = TestRunner.DIRECT.uncheckedPipeline();
          job.build().accept(submitted);
          return runner.test(submitted);
        };
    new Export(workspace.workspace(), engine).to(to, ExportRequest.of(null));
  }

  /** The message that the user would see, or an empty one. */
  private static String failureOf(Runnable export) {
    try {
      export.run();
      return "";
    } catch (RuntimeException failure) {
      Throwable cause = failure;
      while (!(cause instanceof NearkinException) && cause.getCause() != null) {
        cause = cause.getCause();
      }
      return cause.getMessage();
    }
  }
}
