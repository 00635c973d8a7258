package dev.nearkin.transforms;

import static dev.nearkin.transforms.testing.TestRunner.collect;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Edge;
import dev.nearkin.transforms.model.Kind;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Method;
import dev.nearkin.transforms.model.OnBridge;
import dev.nearkin.transforms.model.Placement;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Result;
import dev.nearkin.transforms.testing.GroupModel;
import dev.nearkin.transforms.testing.PlainText;
import dev.nearkin.transforms.testing.Slow;
import dev.nearkin.transforms.testing.TestRunner;
import dev.nearkin.transforms.testing.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.junit.BeforeClass;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/** The whole composite against brute force. Each domain is an independent random collection. */
public class FindDuplicatesTest {
  private static final long SEED = Long.getLong("seed", 20_261);
  private static final int DOMAINS = 150;
  private static final int BLANK_COPIES = 6;
  private static final int THRESHOLD = 7_500;

  private static final List<Document> DOCUMENTS = new ArrayList<>();
  private static Found direct;

  private record Found(Map<Long, Result> results, Set<Edge> edges) {}

  @BeforeClass
  public static void findOnDirect() {
    System.out.println("Replay with -Dseed=" + SEED);
    Random random = new Random(SEED);
    for (int domain = 0; domain < DOMAINS; domain++) {
      for (int left = 1 + random.nextInt(domain % 10 == 0 ? 60 : 12); left > 0; left--) {
        DocumentId id = new DocumentId("d" + domain, "doc" + left, "");
        Document document = Document.of(id, Texts.relative(random)).withOrdinal(DOCUMENTS.size());
        boolean chunk = domain % 3 == 0 && random.nextInt(4) > 0;
        DOCUMENTS.add(chunk ? document.withKind(Kind.CHUNK, "p" + random.nextInt(2)) : document);
      }
    }
    for (int copy = 0; copy < BLANK_COPIES; copy++) {
      DocumentId id = new DocumentId("blank", "doc" + copy, "");
      DOCUMENTS.add(Document.of(id, " ").withOrdinal(DOCUMENTS.size()));
    }
    direct = find(TestRunner.DIRECT.pipeline(1, 1));
  }

  @Test
  public void groupsPivotsAndSimilaritiesAreThoseOfBruteForce() {
    assertThat(direct.results().keySet(), hasSize(DOCUMENTS.size()));
    for (List<Document> domain :
        DOCUMENTS.stream().collect(Collectors.groupingBy(each -> each.id().domain())).values()) {
      Level.VERIFIED.forEach(level -> checkAgainstModel(domain, level));
    }
  }

  @Test
  public void everyEdgeIsATrueMatchAndAGroupHasNoMoreThanItNeeds() {
    Map<String, Integer> edgesOfGroup = new HashMap<>();
    for (Edge edge : direct.edges()) {
      PlainText a = PlainText.of(DOCUMENTS.get((int) edge.ordinalA()).text());
      PlainText b = PlainText.of(DOCUMENTS.get((int) edge.ordinalB()).text());
      assertThat(edge.a().domain(), is(edge.b().domain()));
      if (edge.method() == Method.JACCARD) {
        assertThat(edge.score(), is(a.jaccard(b)));
        assertThat(edge.threshold(), is(0.8));
        assertThat(edge.threshold(), lessThanOrEqualTo(edge.score()));
        assertThat(edge.evidence().size(), greaterThan(0));
      } else {
        assertThat(a.equalAt(Level.valueOf(edge.method().name()), b), is(true));
      }
      // By level, since copies without a word share an exact group and no other.
      assertThat(edge.levels().isEmpty(), is(false));
      for (Level level : Level.VERIFIED.stream().filter(edge.levels()::has).toList()) {
        Placement group = direct.results().get(edge.ordinalA()).at(level);
        assertThat(direct.results().get(edge.ordinalB()).at(level).group(), is(group.group()));
        assertThat(
            edgesOfGroup.merge(group.group(), 1, Integer::sum),
            lessThanOrEqualTo(2 * group.size()));
      }
    }
    assertThat(
        direct.edges().stream().map(Edge::method).sorted().distinct().toList(),
        contains(Method.values()));
  }

  @Test
  @Category(Slow.class)
  public void bothRunnersGiveTheSameRowsAtAnyParallelism() {
    assertThat(find(TestRunner.DIRECT.pipeline(8, 5)), is(direct));
    assertThat(find(TestRunner.FLINK.pipeline(1, 2)), is(direct));
    assertThat(find(TestRunner.FLINK.pipeline(8, 37)), is(direct));
  }

  private static void checkAgainstModel(List<Document> domain, Level level) {
    GroupModel model = new GroupModel(level, THRESHOLD);
    model.compareOnly(
        (a, b) ->
            DOCUMENTS.get(a).parent() == null
                || !DOCUMENTS.get(a).parent().equals(DOCUMENTS.get(b).parent()));
    model.run(
        1,
        domain.stream().collect(Collectors.toMap(each -> (int) each.ordinal(), Document::text)),
        Set.of(),
        OnBridge.ATTACH);
    for (Document document : domain) {
      GroupModel.Group expected = model.groupOf((int) document.ordinal());
      Placement found = direct.results().get(document.ordinal()).at(level);
      String where = document + " of " + document.id().domain() + " at " + level;
      assertThat(where, found.pivot(), is(DOCUMENTS.get(expected.pivot()).id()));
      assertThat(where, found.size(), is(expected.members().size()));
      assertThat(
          where, found.group(), is(direct.results().get(found.pivotOrdinal()).at(level).group()));
      if (level == Level.NEAR) {
        double similarity = PlainText.of(document.text()).jaccard(model.textOf(expected.pivot()));
        assertThat(where, found.similarity(), closeTo(similarity, 1e-12));
      }
    }
  }

  private static Found find(Pipeline pipeline) {
    List<Document> shuffled = new ArrayList<>(DOCUMENTS);
    Collections.shuffle(shuffled, new Random(pipeline.getOptions().toString().length()));
    Duplicates found =
        pipeline
            .apply(Create.of(shuffled))
            .apply(FindDuplicates.with(Profile.defaults().withThreshold(THRESHOLD / 1e4)));
    List<Result> results = collect(found.results());
    List<Edge> edges = collect(found.edges());
    pipeline.run().waitUntilFinish();
    assertThat(new HashSet<>(edges), hasSize(edges.size()));
    return new Found(
        results.stream()
            .collect(Collectors.toMap(each -> each.document().ordinal(), Function.identity())),
        new HashSet<>(edges));
  }
}
