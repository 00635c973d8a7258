package dev.nearkin.pipelines.resolve;

import static dev.nearkin.pipelines.jobs.TestWorkspace.record;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.jobs.Filed;
import dev.nearkin.pipelines.jobs.TestWorkspace;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.EdgeRow;
import dev.nearkin.transforms.internal.sketch.BandPlan;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Kind;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.normalize.Fingerprinter;
import dev.nearkin.transforms.testing.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Matching, against runs and against a workspace without the hidden documents. */
public class MatchFinderTest {
  private static final long SEED = Long.getLong("seed", 18_002);
  private static final int TENANTS = 100;
  private static final int EACH = 8;
  private static final Set<String> SALES = Set.of("sales");
  private static final String TEXT = Texts.window(0, 300);
  private static final Comparator<Match> BEST_FIRST =
      Comparator.comparing(Match::level)
          .thenComparing(match -> -match.score())
          .thenComparing(match -> match.id().id());

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void theMatchesAreThoseOfARunAndAreTheSameWithoutTheHiddenDocuments() throws IOException {
    System.out.println("Replay with -Dseed=" + SEED);
    Random random = new Random(SEED);
    List<Filed> stored = new ArrayList<>();
    Map<String, Filed> queries = new HashMap<>();
    for (int i = 0; i < EACH * TENANTS; i++) {
      stored.add(random("t" + i / EACH, "d" + i % EACH, random));
      queries.computeIfAbsent("t" + i / EACH, tenant -> random(tenant, "query", random));
    }
    // The index then holds deleted documents, replaced texts and former readers.
    TestWorkspace whole = workspaceOf(stored);
    MatchFinder withHidden = open(whole);
    stored.removeIf(each -> random.nextInt(8) == 0);
    stored.replaceAll(
        each ->
            switch (random.nextInt(6)) {
              case 0 -> random(each.domain(), each.id(), random);
              case 1 -> each.withAccess(Filed.randomReaders(random), false);
              default -> each;
            });
    whole.write("all", stored.stream().map(Filed::record).toList());
    whole.sync();
    MatchFinder without =
        open(workspaceOf(stored.stream().filter(each -> each.isReadableBy("sales")).toList()));
    Map<String, List<Match>> ofARun = directMatches(queries, stored);

    Set<String> kinds = new HashSet<>();
    int hidden = 0;
    for (Filed query : queries.values()) {
      List<Match> all = withHidden.findIgnoringReaders(Document.of(query.identity(), query.text()));
      assertThat(query.toString(), all, is(ofARun.getOrDefault(query.domain(), List.of())));
      List<Match> seen = withHidden.find(query.domain(), SALES, query.text());
      assertThat(seen.toString(), is(without.find(query.domain(), SALES, query.text()).toString()));
      assertThat(
          seen, is(without.findIgnoringReaders(Document.of(query.identity(), query.text()))));
      all.forEach(match -> kinds.add(match.conflict() ? "conflict" : match.level().key()));
      hidden += all.size() - seen.size();
    }
    assertThat(kinds, containsInAnyOrder("exact", "text", "near", "conflict"));
    assertThat(hidden, greaterThan(TENANTS / 4));
  }

  @Test
  public void aPairThatARunMissesIsMissedEvenIfAFormerTextProposesIt() throws IOException {
    Profile profile = Settings.defaults().with(Filed.SETTINGS).profile();
    Fingerprinter prints = new Fingerprinter(profile);
    int start = 0;
    // These share 24 of 32 shingles, which is right at the threshold.
    while (BandPlan.of(profile)
        .proposes(
            prints.apply(Document.of("a", Texts.window(start, 30))).signature(),
            prints.apply(Document.of("b", Texts.window(start + 4, 30))).signature())) {
      start++;
    }
    Filed query = new Filed("t", "a", Texts.window(start, 30), null, false, "document", null, 0);
    Filed missed = query.withText(Texts.window(start + 4, 30));
    assertThat(query.jaccard(missed), is(0.75));
    assertThat(directMatches(Map.of("t", query), List.of(missed)), is(Map.of()));

    TestWorkspace workspace = workspaceOf(List.of(query));
    workspace.write("all", List.of(missed.record()));
    workspace.sync();
    assertThat(open(workspace).find("t", SALES, query.text()), empty());
  }

  @Test
  public void aRunAddsToTheIndexAndLeavesTheRestAsItIs() throws IOException {
    TestWorkspace workspace = new TestWorkspace(folder.newFolder().toPath());
    workspace.write("first", List.of(record("first", TEXT)));
    workspace.run();
    MatchFinder finder = open(workspace);
    List<Path> before = caches(workspace);
    for (Path cache : before) {
      Files.setLastModifiedTime(cache, FileTime.fromMillis(0));
    }

    workspace.write("second", List.of(record("second", TEXT + " more")));
    workspace.run();
    int state = workspace.state().manifest().number();
    assertThat(ids(finder, TEXT), contains("first", "second"));
    assertThat(ids(open(workspace), TEXT), contains("first", "second"));
    assertThat(workspace.state().manifest().number(), is(state));
    assertThat(caches(workspace).size(), greaterThan(before.size()));
    for (Path cache : before) {
      assertThat(Files.getLastModifiedTime(cache).toMillis(), is(0L));
    }

    // New files, since the open finders have the old ones mapped.
    for (Path cache : caches(workspace)) {
      byte[] bytes = Files.readAllBytes(cache);
      Files.delete(cache);
      Files.write(cache, Arrays.copyOf(bytes, bytes.length / 2));
    }
    assertThat(ids(open(workspace), TEXT), contains("first", "second"));
  }

  @Test
  public void theActiveProfileDecidesWhatIsComparedAndWhatIsRefused() throws IOException {
    TestWorkspace workspace = new TestWorkspace(folder.newFolder().toPath());
    String small = Texts.window(0, 100);
    workspace.write(
        "all",
        List.of(
            record("large", TEXT),
            Map.of("id", "chunk", "text", small, "kind", "chunk", "parent", "book")));
    workspace.run(
        Map.of(
            "fields.kind", "kind",
            "fields.parent", "parent",
            "near.max_size", "1 KB",
            "text.max_size", "2 KB"));
    MatchFinder finder = open(workspace);
    assertThat(ids(finder, TEXT + " more"), empty());
    assertThat(ids(finder, TEXT + " ".repeat(2048 - TEXT.length())), contains("large"));
    assertThrows(TextTooLargeException.class, () -> ids(finder, "é".repeat(1024) + " "));

    Document query = Document.of("new", small);
    assertThat(finder.find(query.withKind(Kind.CHUNK, "book"), SALES), empty());
    assertThat(finder.find(query.withKind(Kind.CHUNK, "other book"), SALES), hasSize(1));
    assertThat(
        finder.find(query.withSourceDigest(new byte[32]), SALES).get(0).level(), is(Level.TEXT));
  }

  @Test
  public void callsFromManyThreadsSeeWholeStatesWhileRunsAndCompactionCommit() throws Exception {
    TestWorkspace workspace = new TestWorkspace(folder.newFolder().toPath());
    workspace.write("all", List.of(record("a1", TEXT), record("a2", TEXT + " more")));
    workspace.run();
    MatchFinder finder = open(workspace);
    workspace.write("all", List.of(record("b1", TEXT), record("b2", TEXT + " more")));
    Set<List<String>> answers =
        Callers.answersDuring(
            () -> ids(finder, TEXT), List.of(workspace::sync, () -> workspace.jobs().compact()));
    assertThat(answers, is(Set.of(List.of("a1", "a2"), List.of("b1", "b2"))));
  }

  private static Filed random(String domain, String id, Random random) {
    Filed made = Filed.random(domain, id, random);
    return random.nextBoolean() ? made : made.withText(Texts.relative(random));
  }

  /**
   * By domain. A run keeps only the edges that connect a group, so each pair of a query and a
   * document is run in a domain of its own.
   */
  private Map<String, List<Match>> directMatches(Map<String, Filed> queries, List<Filed> stored)
      throws IOException {
    List<Filed> pairs = new ArrayList<>();
    for (int i = 0; i < stored.size(); i++) {
      for (Filed each : List.of(stored.get(i), queries.get(stored.get(i).domain()))) {
        String id = "n" + pairs.size();
        pairs.add(
            new Filed(Integer.toString(i), id, each.text(), null, false, "document", null, 0));
      }
    }
    Map<String, List<Match>> matches = new HashMap<>();
    for (EdgeRow edge : workspaceOf(pairs).edges()) {
      Filed other = stored.get(Integer.parseInt(edge.domain()));
      Level level =
          Map.of("exact", Level.EXACT, "text", Level.TEXT, "jaccard", Level.NEAR)
              .get(edge.method());
      matches
          .computeIfAbsent(other.domain(), unused -> new ArrayList<>())
          .add(new Match(other.identity(), level, edge.score(), edge.conflict()));
    }
    matches.values().forEach(each -> each.sort(BEST_FIRST));
    return matches;
  }

  private TestWorkspace workspaceOf(List<Filed> documents) throws IOException {
    TestWorkspace workspace = new TestWorkspace(folder.newFolder().toPath());
    workspace.write("all", documents.stream().map(Filed::record).toList());
    Map<String, String> settings = new HashMap<>(Filed.SETTINGS);
    settings.remove("fields.parent");
    workspace.run(settings);
    return workspace;
  }

  private static MatchFinder open(TestWorkspace workspace) {
    return MatchFinder.open(workspace.workspace().root());
  }

  private static List<String> ids(MatchFinder finder, String text) {
    return finder.find("", SALES, text).stream().map(match -> match.id().id()).toList();
  }

  private static List<Path> caches(TestWorkspace workspace) throws IOException {
    try (Stream<Path> paths = Files.walk(Path.of(workspace.workspace().resolve("cache")))) {
      return paths.filter(Files::isRegularFile).toList();
    }
  }
}
