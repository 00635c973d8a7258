package dev.nearkin.pipelines.concepts.job;

import static java.util.Objects.requireNonNull;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import dev.nearkin.pipelines.concepts.query.ConceptScorer;
import dev.nearkin.pipelines.concepts.query.Posterior;
import dev.nearkin.pipelines.concepts.query.Suggestions;
import dev.nearkin.pipelines.concepts.query.TopPairs;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.jobs.TestWorkspace;
import dev.nearkin.pipelines.ledger.Label;
import dev.nearkin.pipelines.ledger.LabelChanges;
import dev.nearkin.pipelines.query.ConceptBuild;
import dev.nearkin.pipelines.query.Member;
import dev.nearkin.pipelines.query.Pairs;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.StoredDocument;
import dev.nearkin.pipelines.query.verify.Verification;
import dev.nearkin.pipelines.table.ConceptPairRow;
import dev.nearkin.pipelines.table.Confusion;
import dev.nearkin.pipelines.table.EdgeRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.testing.TestRunner;
import dev.nearkin.transforms.testing.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Whole concept builds on a workspace. */
public final class ConceptJobTest {
  private static final int WORDS = 100;
  private static final int FAMILIES = 120;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void twentyLabelsImproveOtherPairsWhereTheDefaultsAreTooStrictAndWhereTooLoose() {
    long seed = Long.getLong("seed", 5_195_127_949_876L);
    Random random = new Random(seed);
    TestWorkspace test = new TestWorkspace(folder.getRoot().toPath());
    List<Map<String, Object>> records = new ArrayList<>(families("strict", 25, 38, 52, 65, random));
    records.addAll(families("loose", 2, 4, 7, 14, random));
    test.write("all", records);
    test.run(Map.of("fields.domain", "domain"));
    build(test);
    Map<String, Member> before = members(test);

    Set<String> labelled = new HashSet<>();
    for (String domain : List.of("strict", "loose")) {
      List<LabelChanges.Decision> answers = new ArrayList<>();
      for (ConceptPairRow pair : Suggestions.of(Slice.of(test.state(), domain), 20)) {
        boolean same = topic(pair.a()).equals(topic(pair.b()));
        Label label = same ? Label.SAME_CONCEPT : Label.UNRELATED;
        answers.add(new LabelChanges.Decision(pair.aOrdinal(), pair.bOrdinal(), label));
        labelled.add(pair.a() + " " + pair.b());
      }
      assertThat(answers, hasSize(20));
      new LabelChanges(test.state(), "reviewer").add(answers);
    }
    assertThat(build(test).warnings(), contains(containsString("The labels since the last build")));
    Map<String, Member> after = members(test);

    Confusion strict = score("strict", before, labelled);
    Confusion loose = score("loose", before, labelled);
    assertThat("seed " + seed, strict.recall(), lessThan(0.6));
    assertThat("seed " + seed, loose.precision(), lessThan(0.6));
    assertThat(
        "seed " + seed, score("strict", after, labelled).f1(), greaterThan(strict.f1() + 0.2));
    assertThat("seed " + seed, score("loose", after, labelled).f1(), greaterThan(loose.f1() + 0.2));
    assertScoredDirectlyAsInTheBuild(test.state());
    List<Double> ranked =
        test.state().scan(Table.CONCEPT_PAIRS).toList(row -> true).stream()
            .map(row -> requireNonNull(row.logOdds()))
            .sorted(Collections.reverseOrder())
            .toList();
    assertThat(
        TopPairs.topPairs(ConceptBuild.of(Slice.of(test.state())).orElseThrow(), 200).stream()
            .map(ConceptPairRow::logOdds)
            .toList(),
        is(ranked.subList(0, 200)));
  }

  @Test
  public void directAndFlinkGiveTheSameRows() throws IOException {
    long seed = Long.getLong("seed", 7_005);
    List<List<?>> tables = new ArrayList<>();
    for (TestRunner runner : TestRunner.values()) {
      TestWorkspace test = new TestWorkspace(folder.newFolder().toPath());
      test.write("all", families("d", 2, 20, 15, 60, new Random(seed)));
      test.run();
      build(test.on(runner));
      tables.add(test.state().scan(Table.CONCEPTS).toList(row -> true));
      tables.add(test.state().scan(Table.CONCEPT_PAIRS).toList(row -> true));
      assertThat(
          ConceptBuild.of(Slice.of(test.state())).orElseThrow().row().edges(), greaterThan(50L));
    }
    assertThat("seed " + seed, tables.subList(2, 4), is(tables.subList(0, 2)));
  }

  @Test
  public void groupsStayWholeBetweenBuildsAndCompactionErasesADeletedDocument() {
    TestWorkspace test = new TestWorkspace(folder.getRoot().toPath());
    // Neighbours in this chain match by recent, and no two match at near.
    test.write("first", List.of(window("a", 0), window("b", 7), window("c", 14), window("x", 900)));
    test.run();
    assertThat(build(test).counts().get(ConceptCounts.CREATED), is(1L));
    String id = member(test, "a").group();
    int pipelines = test.pipelines();
    assertThat(build(test).changed(), is(false));
    assertThat(test.pipelines(), is(pipelines));

    test.write("second", List.of(window("copy", 14), window("loose", 21)));
    test.run();
    test.delete("a");
    assertThat(ConceptBuild.backlog(Slice.of(test.state())), is(2L));
    assertThat(member(test, "copy").group(), is(id));
    assertThat(member(test, "copy").size(), is(3));
    assertThat(member(test, "b").isPivot(), is(true));
    assertThat(member(test, "loose").group(), is(test.result("loose").nearGroup()));
    test.jobs().compact();
    assertThat(test.state().scan(Table.CONCEPTS).toList(row -> row.id().equals("a")), empty());
    assertThat(test.state().scan(Table.CONCEPT_PAIRS).toList(row -> row.a().equals("a")), empty());
    assertSound(test);

    Counts counts = build(test).counts();
    assertThat(member(test, "loose").group(), is(id));
    assertThat(member(test, "loose").size(), is(4));
    assertThat(
        Stream.of(ConceptCounts.CREATED, ConceptCounts.UPDATED, ConceptCounts.DELETED)
            .map(counts::get)
            .toList(),
        contains(0L, 1L, 0L));
    assertThat(ConceptBuild.backlog(Slice.of(test.state())), is(0L));
    assertSound(test);
  }

  @Test
  public void copiesHideNoMatchAndDefeatNoLabel() {
    TestWorkspace test = new TestWorkspace(folder.getRoot().toPath());
    List<Map<String, Object>> records = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      records.add(
          TestWorkspace.record("a" + i, Texts.window(0, WORDS) + " " + Texts.word(300 + i)));
    }
    // By recent, c matches every a better than it does b, and b matches nothing else.
    records.addAll(List.of(window("b", 13), window("c", 5), window("x", 900), window("y", 906)));
    records.add(TestWorkspace.record("spaced", Texts.window(900, WORDS).replace(" ", "\n  ")));
    test.write("all", records);
    test.run();
    label(test, "x", "y", Label.UNRELATED);
    label(test, "a0", "c", Label.UNRELATED);
    new ConceptJob(test.workspace(), test).build(Map.of("concept.bayes", "false"), false, "");

    assertThat(member(test, "b").size(), is(8));
    assertThat(member(test, "spaced").size(), is(2));
    assertThat(member(test, "y").size(), is(1));
    // Other members of a0's near group still hold c, so there is a question left to ask.
    assertThat(
        Suggestions.of(Slice.of(test.state()), 20).stream()
            .map(pair -> pair.a().charAt(0) + pair.b())
            .filter(pair -> !pair.equals("ab"))
            .toList(),
        containsInAnyOrder("ac", "bc"));
  }

  @Test
  public void aDocumentCountsOnceHoweverManyMethodsFoundTooManyForIt() {
    TestWorkspace test = new TestWorkspace(folder.getRoot().toPath());
    // The same words in other orders: no match at near, and all match by simhash and by recent.
    List<String> words = Arrays.asList(Texts.window(0, WORDS).split(" ", -1));
    List<Map<String, Object>> records = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      Collections.shuffle(words, new Random(i));
      records.add(TestWorkspace.record("d" + i, String.join(" ", words)));
    }
    test.write("all", records);
    test.run();

    // The first five have at most four before them.
    assertThat(build(test).counts().get(ConceptCounts.CROWDED), is(7L));
  }

  @Test
  public void aNearBridgeIsAConceptMatchAndEveryEdgeHasItsEvidence() {
    TestWorkspace test = new TestWorkspace(folder.getRoot().toPath());
    test.write("first", List.of(window("a", 0), window("b", 6), window("x", 900)));
    test.run();
    test.write("second", List.of(window("between", 3)));
    test.run();
    label(test, "a", "x", Label.SAME_CONCEPT);
    Map<String, String> off =
        Map.of("concept.simhash", "false", "concept.recent", "false", "concept.bayes", "false");
    new ConceptJob(test.workspace(), test).build(off, false, "");

    assertThat(test.result("b").nearSize(), is(1));
    assertThat(member(test, "b").size(), is(4));
    List<EdgeRow> edges = new ArrayList<>();
    Pairs.forEach(Slice.of(test.state()), edges::add);
    assertThat(
        edges.stream().map(EdgeRow::method).toList(), contains("jaccard", "jaccard", "label"));
    assertThat(
        edges.get(2).evidence(),
        contains(0, Texts.window(0, WORDS).length(), 0, Texts.window(900, WORDS).length()));
    assertThat(
        test.state().scan(Table.CONCEPT_PAIRS).toList(row -> "near".equals(row.method())).stream()
            .map(ConceptPairRow::evidence)
            .toList(),
        is(edges.stream().filter(EdgeRow::bridge).map(EdgeRow::evidence).toList()));
  }

  @Test
  public void embeddingsGroupAParaphraseAndEachIsComputedOnce() {
    TestWorkspace test = new TestWorkspace(folder.getRoot().toPath());
    test.write(
        "first",
        List.of(
            TestWorkspace.record("asked", "How do I reset a forgotten password?"),
            TestWorkspace.record("other", "The harvest was late because of the rain.")));
    test.run();
    Outcome first =
        new ConceptJob(test.workspace(), test)
            .build(Map.of("concept.embeddings", "true"), false, "");
    test.write(
        "second",
        List.of(TestWorkspace.record("reworded", "I forgot my password, so how can I reset it?")));
    test.run();
    Outcome second = build(test);

    assertThat(first.counts().get(ConceptCounts.EMBEDDED), is(2L));
    assertThat(second.counts().get(ConceptCounts.EMBEDDED), is(1L));
    assertThat(member(test, "reworded").group(), is(member(test, "asked").group()));
    assertThat(member(test, "other").size(), is(1));

    test.delete("other");
    test.jobs().compact();
    assertThat(test.state().scan(Table.VECTORS).toList(row -> true), hasSize(2));
  }

  private static Outcome build(TestWorkspace test) {
    return new ConceptJob(test.workspace(), test).build(Map.of(), false, "");
  }

  private static void label(TestWorkspace test, String a, String b, Label label) {
    new LabelChanges(test.state(), "")
        .add(
            List.of(
                new LabelChanges.Decision(
                    test.result(a).ordinal(), test.result(b).ordinal(), label)));
  }

  private static Map<String, Object> window(String id, int start) {
    return TestWorkspace.record(id, Texts.window(start, WORDS));
  }

  /**
   * Each family has an original, a variant on its topic and one on another topic, with numbers of
   * changed words from the two ranges. Some originals have a copy too.
   */
  private static List<Map<String, Object>> families(
      String domain, int sameFrom, int sameTo, int otherFrom, int otherTo, Random random) {
    List<Map<String, Object>> records = new ArrayList<>();
    for (int family = 0; family < FAMILIES; family++) {
      Map<String, Integer> changes = new LinkedHashMap<>();
      changes.put("same/original", 0);
      changes.put("same/variant", random.nextInt(sameFrom, sameTo + 1));
      changes.put("other/variant", random.nextInt(otherFrom, otherTo + 1));
      if (family % 10 == 0) {
        changes.put("same/copy", 0);
      }
      int unused = 1000 * family + WORDS;
      for (Map.Entry<String, Integer> each : changes.entrySet()) {
        List<String> words = Arrays.asList(Texts.window(1000 * family, WORDS).split(" ", -1));
        for (int place : random.ints(0, WORDS).distinct().limit(each.getValue()).toArray()) {
          words.set(place, Texts.word(unused++));
        }
        String id = domain + family + each.getKey();
        records.add(Map.of("id", id, "domain", domain, "text", String.join(" ", words)));
      }
    }
    return records;
  }

  private static String topic(String id) {
    return id.substring(0, id.indexOf('/'));
  }

  private static Confusion score(String domain, Map<String, Member> members, Set<String> labelled) {
    List<Map.Entry<String, Member>> all =
        members.entrySet().stream().filter(each -> each.getKey().startsWith(domain)).toList();
    Confusion answers = Confusion.NONE;
    for (int j = 0; j < all.size(); j++) {
      for (Map.Entry<String, Member> a : all.subList(0, j)) {
        Map.Entry<String, Member> b = all.get(j);
        if (!labelled.contains(a.getKey() + " " + b.getKey())) {
          answers =
              answers.plus(
                  topic(a.getKey()).equals(topic(b.getKey())),
                  a.getValue().group().equals(b.getValue().group()));
        }
      }
    }
    return answers;
  }

  private static Member member(TestWorkspace test, String id) {
    return requireNonNull(members(test).get(id));
  }

  private static Map<String, Member> members(TestWorkspace test) {
    Map<String, Member> byId = new LinkedHashMap<>();
    try (Member.Cursor<?> members = Member.scan(Slice.of(test.state()), Level.CONCEPT)) {
      test.results()
          .forEach(row -> byId.put(row.id(), requireNonNull(members.find(row.ordinal()))));
    }
    return byId;
  }

  private static void assertScoredDirectlyAsInTheBuild(Snapshot state) {
    ConceptScorer scorer = ConceptScorer.of(state);
    for (ConceptPairRow pair : Suggestions.of(Slice.of(state), 6)) {
      Map<Long, StoredDocument> stored =
          StoredDocument.fetch(state, List.of(pair.aOrdinal(), pair.bOrdinal()));
      List<Document> both = stored.values().stream().map(StoredDocument::document).toList();
      Posterior direct = scorer.score(both.get(0), both.get(1)).orElseThrow();
      assertThat(direct.probability(), is(pair.posterior()));
      assertThat(
          direct.contributions().stream().mapToDouble(Posterior.Contribution::logOdds).sum(),
          closeTo(direct.logOdds(), 1e-9));
    }
  }

  private static void assertSound(TestWorkspace test) {
    Verification.of(test.state()).forEach(verdict -> assertThat(verdict.examples(), empty()));
  }
}
