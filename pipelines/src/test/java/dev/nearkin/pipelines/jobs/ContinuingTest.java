package dev.nearkin.pipelines.jobs;

import static dev.nearkin.transforms.testing.TestRunner.collect;
import static dev.nearkin.transforms.testing.Texts.window;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.nearkin.pipelines.read.ReadDocuments;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.transforms.Duplicates;
import dev.nearkin.transforms.FindDuplicates;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Edge;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.OnBridge;
import dev.nearkin.transforms.model.Placement;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Result;
import dev.nearkin.transforms.model.SizeLimits;
import dev.nearkin.transforms.testing.Slow;
import dev.nearkin.transforms.testing.TestRunner;
import dev.nearkin.transforms.testing.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.PCollection;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/**
 * {@code FindDuplicates.continuing} against the later runs of a workspace. Each domain has a random
 * history of its own.
 */
public class ContinuingTest {
  private static final long SEED = Long.getLong("seed", 20_272);
  private static final int DOMAINS = 120;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final Random random = new Random(SEED);
  private final Map<DocumentId, String> texts = new LinkedHashMap<>();
  private List<Result> results = List.of();
  private List<Edge> edges = List.of();
  private int next;

  @Test
  public void underAttachItGivesTheGroupsIdsPivotsAndEdgesOfLaterRuns() {
    follow(OnBridge.ATTACH);
    assertThat(edges.stream().filter(Edge::bridge).count(), greaterThan(0L));
  }

  @Test
  @Category(Slow.class)
  public void underMergeItDoesToo() {
    follow(OnBridge.MERGE);
  }

  @Test
  public void anAbsentDocumentStaysAndIsNamedIfItsTextIsNeeded() {
    FindDuplicates find = FindDuplicates.with(Profile.defaults());
    run(TestRunner.DIRECT, find, List.of(Document.of("old", window(0, 300))));
    Result old = results.get(0);

    run(TestRunner.DIRECT, find, List.of(Document.of("other", window(900, 300))));
    assertThat(results, hasSize(2));
    assertThat(results, hasItem(old));

    Pipeline pipeline = TestRunner.DIRECT.pipeline();
    pipeline
        .apply(Create.of(Document.of("edit", window(0, 302))))
        .apply(find.continuing(pipeline.apply("Earlier", Create.of(results))));
    assertThat(TestRunner.failureOf(pipeline), containsString("The text of old is needed"));
  }

  @Test
  public void anAbsentDocumentNeverGetsTheTextThatIsInItsPlaceToday() throws IOException {
    FindDuplicates find = FindDuplicates.with(Profile.defaults());
    Pipeline first = TestRunner.DIRECT.pipeline();
    results = collect(read(first, "old", window(0, 300)).apply(find).results());
    first.run().waitUntilFinish();

    Pipeline second = TestRunner.DIRECT.pipeline();
    read(second, "edit", window(0, 302))
        .apply(find.continuing(second.apply("Earlier", Create.of(results))));
    assertThat(TestRunner.failureOf(second), containsString("The text of old is needed"));
  }

  @Test
  public void anotherProfileIsRefusedButForItsRuleForBridges() {
    List<Document> documents = List.of(Document.of("old", window(0, 300)));
    run(TestRunner.DIRECT, FindDuplicates.with(Profile.web()), documents);
    Result old = results.get(0);
    run(
        TestRunner.DIRECT,
        FindDuplicates.with(Profile.web().withOnBridge(OnBridge.ATTACH)),
        documents);
    assertThat(results, is(List.of(old)));

    Pipeline pipeline = TestRunner.DIRECT.pipeline();
    pipeline
        .apply(Create.of(documents))
        .apply(
            FindDuplicates.with(Profile.web().withThreshold(0.95))
                .continuing(pipeline.apply("Earlier", Create.of(results))));
    assertThat(TestRunner.failureOf(pipeline), containsString("old was made with another profile"));
  }

  @Test
  public void theDigestsOfProfilesStayAsEarlierOutputHasThem() {
    Profile limited =
        Profile.web().withLevel(Level.TEXT, false).withNearLimits(new SizeLimits(1, 2));
    assertThat(
        List.of(Profile.defaults().digest(), limited.digest()),
        is(List.of(-5230862079086218572L, -596093518408821840L)));
  }

  @Test
  public void aTextWithOtherFactsIsAReplacementEvenWithoutDigests() {
    FindDuplicates find =
        FindDuplicates.with(
            Profile.defaults().withLevel(Level.EXACT, false).withLevel(Level.TEXT, false));
    Document dollars = Document.of("a", window(0, 300) + " $500");
    run(TestRunner.DIRECT, find, List.of(dollars, Document.of("b", dollars.text())));
    run(TestRunner.DIRECT, find, List.of(dollars, Document.of("b", window(0, 300) + " €500")));

    assertThat(edges.stream().map(Edge::conflict).toList(), is(List.of(true)));
  }

  private PCollection<Document> read(Pipeline pipeline, String id, String text) throws IOException {
    Path file = folder.getRoot().toPath().resolve(id + ".jsonl");
    Files.writeString(file, "{\"id\": \"%s\", \"text\": \"%s\"}".formatted(id, text));
    return pipeline
        .apply(ReadDocuments.from(List.of(file.toString())))
        .get(ReadDocuments.DOCUMENTS);
  }

  private void follow(OnBridge onBridge) {
    System.out.println("Replay with -Dseed=" + SEED);
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    Map<String, String> settings =
        Map.of(
            "near.threshold",
            "0.75",
            "fields.domain",
            "tenant",
            "on_bridge",
            onBridge.name().toLowerCase(Locale.ROOT));
    FindDuplicates find =
        FindDuplicates.with(Profile.defaults().withThreshold(0.75).withOnBridge(onBridge))
            .deletingAbsent();
    for (int day = 0; day < 5; day++) {
      change(day > 1);
      // The order of a day is arbitrary, so ordinals are no clue to what is new.
      List<Document> documents = new ArrayList<>();
      List<DocumentId> order = new ArrayList<>(texts.keySet());
      Collections.shuffle(order, random);
      long step = day % 2 == 0 ? 1 : Long.MAX_VALUE / order.size();
      order.forEach(
          id -> documents.add(Document.of(id, texts.get(id)).withOrdinal(documents.size() * step)));
      workspace.write(
          "all",
          order.stream()
              .map(
                  id ->
                      Map.<String, Object>of(
                          "tenant", id.domain(), "id", id.id(), "text", texts.get(id)))
              .toList());
      workspace.jobs().run(new RunRequest(workspace.inputs(), settings, true, false, false, true));
      run(day == 3 ? TestRunner.FLINK : TestRunner.DIRECT, find, documents);

      Map<DocumentId, ResultRow> expected = new HashMap<>();
      workspace.results().forEach(row -> expected.put(row.identity(), row));
      assertThat(results, hasSize(expected.size()));
      for (Result result : results) {
        for (Level level : Level.VERIFIED) {
          assertThat(
              "day " + day + ", " + result.id(),
              withoutOrdinal(result.at(level)),
              is(withoutOrdinal(expected.get(result.id()).at(level))));
        }
      }
      assertThat(
          edges.stream()
              .map(edge -> List.of(edge.a().id(), edge.b().id(), edge.bridge()))
              .collect(Collectors.toSet()),
          is(
              workspace.edges().stream()
                  .map(row -> List.of(row.a(), row.b(), row.bridge()))
                  .collect(Collectors.toSet())));
    }
  }

  private void change(boolean revises) {
    if (revises) {
      texts.keySet().removeIf(id -> random.nextInt(8) == 0);
      texts.replaceAll((id, text) -> random.nextInt(7) == 0 ? Texts.relative(random) : text);
    }
    for (int left = 2 * DOMAINS; left > 0; left--) {
      texts.put(
          new DocumentId("t" + random.nextInt(DOMAINS), "d" + next++, ""), Texts.relative(random));
    }
  }

  private void run(TestRunner runner, FindDuplicates find, List<Document> documents) {
    Pipeline pipeline = runner.uncheckedPipeline();
    Duplicates earlier =
        Duplicates.of(
            pipeline.apply("Results", Create.of(results).withCoder(Result.coder())),
            pipeline.apply("Edges", Create.of(edges).withCoder(Edge.coder())));
    Duplicates found = pipeline.apply(Create.of(documents)).apply(find.continuing(earlier));
    results = collect(found.results());
    edges = collect(found.edges());
    pipeline.run().waitUntilFinish();
  }

  private static List<Object> withoutOrdinal(Placement at) {
    return List.of(
        at.group(),
        at.pivot(),
        at.size(),
        at.founded(),
        at.version(),
        at.similarity(),
        at.conflict());
  }
}
