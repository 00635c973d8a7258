package dev.nearkin.pipelines.parquetio;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.transforms.Duplicates;
import dev.nearkin.transforms.FindDuplicates;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Edge;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Result;
import dev.nearkin.transforms.testing.Slow;
import dev.nearkin.transforms.testing.TestRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.values.PCollection;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** What is written is what is read, on each runner. */
@RunWith(Parameterized.class)
public class RoundTripTest {
  private static final List<Document> DOCUMENTS = Found.documents(200);
  private static final Found FOUND = Found.in(DOCUMENTS);

  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  @Parameterized.Parameter public TestRunner runner;
  private Path folder;

  @Parameterized.Parameters(name = "{0}")
  public static Object[] runners() {
    return TestRunner.values();
  }

  @Before
  public void nameAFolderThatLooksLikeAGlob() {
    folder = temporary.getRoot().toPath().resolve("Q1 [final] {a,b}*");
  }

  @Test
  public void everyElementComesBack() throws IOException {
    assertThat(FOUND.edges().stream().filter(e -> !e.evidence().isEmpty()).toList(), not(empty()));
    List<String> paths = FOUND.write(runner, folder);

    assertThat(paths, containsInAnyOrder(parquetFiles().toArray()));
    Duplicates read = runner.pipeline().apply(ReadParquet.from("file://" + folder + "/"));
    assertThat(read.results().hasSchema() && read.edges().hasSchema(), is(true));
    Found.run(read).assertSameAs(FOUND);
  }

  @Test
  public void aSecondDayContinuesWithNoPivotMoved() {
    Pipeline first = runner.pipeline();
    Duplicates found =
        Found.create(first, DOCUMENTS.subList(0, 80)).apply(FindDuplicates.with(Found.PROFILE));
    found.apply(WriteParquet.to(folder + "/1"));
    Found before = Found.run(found);

    Pipeline second = runner.pipeline();
    Duplicates yesterday = second.apply(ReadParquet.from(folder + "/1"));
    Found.create(second, DOCUMENTS)
        .apply(FindDuplicates.with(Found.PROFILE).continuing(yesterday))
        .apply(WriteParquet.to(folder + "/2"));
    second.run().waitUntilFinish();

    Map<DocumentId, Result> after = new HashMap<>();
    Found.read(runner, folder + "/2").results().forEach(result -> after.put(result.id(), result));
    assertThat(after.size(), is(DOCUMENTS.size()));
    for (Result old : before.results()) {
      for (Level level : Level.VERIFIED) {
        assertThat(after.get(old.id()).at(level).pivot(), is(old.at(level).pivot()));
        assertThat(after.get(old.id()).at(level).group(), is(old.at(level).group()));
      }
    }
  }

  @Test
  public void aWriteWithoutEdgesReadsBack() {
    Found alone = Found.in(DOCUMENTS.subList(0, 1));
    alone.write(runner, folder);
    Found.read(runner, folder).assertSameAs(alone);
  }

  @Test
  public void resultsAndEdgesCanBeTakenAloneAndLargeShardsAreCut() throws IOException {
    Pipeline write = runner.pipeline();
    Duplicates found = FOUND.in(write);
    found.results().apply(new WriteTable<>(new ResultLayout(), folder.toString(), 20));
    found.edges().apply(WriteParquet.edgesTo(folder.toString()));
    write.run().waitUntilFinish();

    assertThat(parquetFiles(), hasSize(greaterThan(DOCUMENTS.size() / 20)));
    Pipeline read = runner.pipeline();
    Found.run(
            Duplicates.of(
                read.apply(ReadParquet.resultsFrom(folder.toString())),
                read.apply(ReadParquet.edgesFrom(folder.toString()))))
        .assertSameAs(FOUND);
  }

  @Test
  public void anyBeamFileSystemWillDo() {
    String remote = "memory://bucket/" + runner + " [1]";
    FOUND.write(runner, remote);
    Found.read(runner, remote).assertSameAs(FOUND);
  }

  @Test
  public void aFailedJobCommitsNothingAndCanBeRunAgain() {
    Pipeline failing = runner.pipeline();
    Duplicates found = FOUND.in(failing);
    PCollection<Edge> edges = found.edges().apply(Filter.by(RoundTripTest::fail));
    Duplicates.of(found.results(), edges).apply(WriteParquet.to(folder.toString()));
    assertThat(TestRunner.failureOf(failing), containsString("always fails"));
    assertThrows(
        UsageException.class,
        () -> runner.pipeline().apply(ReadParquet.resultsFrom(folder.toString())));

    FOUND.write(runner, folder);
    Found.read(runner, folder).assertSameAs(FOUND);
  }

  @Test
  public void whatAnUnfinishedWriteLeftIsDeleted() throws IOException {
    FOUND.write(runner, folder);
    Files.delete(folder.resolve("_results.json"));
    Files.delete(folder.resolve("_edges.json"));
    Found fewer = Found.in(DOCUMENTS.subList(0, 30));

    List<String> paths = fewer.write(runner, folder);
    assertThat(parquetFiles(), containsInAnyOrder(paths.toArray()));
    Found.read(runner, folder).assertSameAs(fewer);
  }

  @Test
  @Category(Slow.class)
  public void ofTwoJobsForOneFolderTheLaterFailsAndChangesNothing() throws IOException {
    Pipeline late = runner.pipeline();
    Found.in(DOCUMENTS.subList(0, 30)).in(late).apply(WriteParquet.to(folder.toString()));
    List<String> paths = FOUND.write(runner, folder);

    assertThat(TestRunner.failureOf(late), containsString(folder + " already holds"));
    assertThat(parquetFiles(), containsInAnyOrder(paths.toArray()));
    Found.read(runner, folder).assertSameAs(FOUND);
  }

  private static boolean fail(Edge edge) {
    throw new IllegalStateException("this step always fails");
  }

  private List<String> parquetFiles() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.map(Path::toString).filter(path -> path.endsWith(".parquet")).toList();
    }
  }
}
