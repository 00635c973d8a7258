package dev.nearkin.pipelines.resolve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.nearkin.pipelines.jobs.Filed;
import dev.nearkin.pipelines.jobs.TestWorkspace;
import dev.nearkin.pipelines.jobs.dedup.Dedup;
import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.ledger.Label;
import dev.nearkin.pipelines.ledger.LabelChanges;
import dev.nearkin.pipelines.ledger.Scope;
import dev.nearkin.pipelines.ledger.Weights;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.testing.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Resolving, against a plain model and against a workspace without the hidden documents. */
public class ResolverTest {
  private static final long SEED = Long.getLong("seed", 7_004);
  private static final int TENANTS = 150;
  private static final Set<String> SALES = Set.of("sales");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void theAnswerFollowsTheRuleAndIsTheSameWithoutTheHiddenDocuments() throws IOException {
    System.out.println("Replay with -Dseed=" + SEED);
    Random random = new Random(SEED);
    List<Filed> all = new ArrayList<>();
    for (int i = 0; i < 8 * TENANTS; i++) {
      Filed made = Filed.random("t" + i / 8, "d" + i % 8, random);
      all.add(random.nextInt(4) == 0 ? made.withAccess(List.of("legal"), false) : made);
    }
    TestWorkspace whole = workspaceOf(all);
    TestWorkspace visible =
        workspaceOf(all.stream().filter(each -> each.isReadableBy("sales")).toList());
    new Dedup(whole.workspace(), whole).apply(DedupRequest.at(Level.NEAR), null, "reviewer");
    assertHiddenDocumentsShapeTheWorkspace(all, whole, visible);

    Resolver withHidden = Resolver.open(whole.workspace().root());
    Resolver without = Resolver.open(visible.workspace().root());
    int folded = 0;
    for (int tenant = 0; tenant < TENANTS; tenant++) {
      List<Filed> hits = new ArrayList<>(all.subList(8 * tenant, 8 * tenant + 8));
      Collections.shuffle(hits, random);
      List<String> ids = hits.stream().map(Filed::id).toList();
      List<Representative> answer = withHidden.resolve("t" + tenant, SALES, ids);
      assertThat(answer.toString(), is(without.resolve("t" + tenant, SALES, ids).toString()));
      assertThat(
          answer, is(literally(hits.stream().filter(each -> each.isReadableBy("sales")).toList())));
      folded += answer.stream().mapToInt(each -> each.alternates().size()).sum();
    }
    assertThat(folded, greaterThan(TENANTS));
  }

  @Test
  public void eachChangeTakesEffectAtTheNextCallAndTheRankingCanBeReplaced() throws IOException {
    TestWorkspace workspace = new TestWorkspace(folder.newFolder().toPath());
    String text = Texts.window(0, 300);
    List<Map<String, Object>> records =
        new ArrayList<>(
            List.of(
                Map.of("id", "old", "text", text, "at", "2020-01-01"),
                Map.of("id", "new", "text", text, "at", "2024-01-01"),
                Map.of("id", "doc", "v", "2", "text", "second version"),
                Map.of("id", "doc", "v", "1", "text", "first version"),
                Map.of("id", "doc@1", "text", "a literal id", "readers", List.of("legal"))));
    workspace.write("all", records);
    workspace.run(Map.of("fields.modified", "at", "fields.version", "v"));
    Resolver resolver = Resolver.open(workspace.workspace().root());
    assertThat(
        shown(resolver, "old", "doc", "ne", "new", "old"), contains("doc@1", "doc@2", "new"));
    assertThat(resolver.resolve("", SALES, List.of("doc@1")).get(0).id().version(), is("1"));
    assertThat(
        resolver.resolve("", Set.of("legal"), List.of("doc@1")).get(0).id().version(), is(""));
    assertThat(resolver.resolve("elsewhere", SALES, List.of("old")), empty());
    assertThat(
        shown(resolver.withRanking(Hit.BY_AUTHORITY.reversed()), "new", "old"), contains("old"));

    Weights.set(workspace.state(), "editor", List.of(Scope.ofPrefix("", "ol")), 2.0);
    assertThat(shown(resolver, "new", "old"), contains("old"));
    long old = workspace.result("old").ordinal();
    new LabelChanges(workspace.state(), "reviewer")
        .add(
            List.of(
                new LabelChanges.Decision(
                    old, workspace.result("new").ordinal(), Label.SAME_CONCEPT)));
    assertThat(shown(resolver, "new", "old"), contains("new", "old"));

    records.set(1, Map.of("id", "new", "text", text, "readers", List.of("legal")));
    records.remove(2);
    workspace.write("all", records);
    workspace.sync();
    assertThat(shown(resolver, "new", "old", "doc"), contains("old", "doc@1"));

    // New files, since the open resolver has the old ones mapped.
    try (Stream<Path> caches = Files.walk(Path.of(workspace.workspace().resolve("cache")))) {
      for (Path index : caches.filter(Files::isRegularFile).toList()) {
        String bytes = Files.readString(index, ISO_8859_1);
        Files.delete(index);
        Files.writeString(index, bytes.replace("legal", "sales"), ISO_8859_1);
      }
    }
    assertThat(shown(Resolver.open(workspace.workspace().root()), "new", "old"), contains("old"));
  }

  @Test
  public void callsFromManyThreadsSeeWholeStatesWhileChangesAreCommitted() throws Exception {
    TestWorkspace workspace = new TestWorkspace(folder.newFolder().toPath());
    workspace.write(
        "all",
        Stream.of("a1", "b1", "a2", "b2")
            .map(id -> TestWorkspace.record(id, "text " + id.charAt(1)))
            .toList());
    workspace.run();
    Resolver resolver = Resolver.open(workspace.workspace().root());
    List<Runnable> changes = new ArrayList<>();
    for (int i = 1; i <= 5; i++) {
      double weight = i;
      Scope favoured = Scope.ofPrefix("", i % 2 == 0 ? "a" : "b");
      changes.add(() -> Weights.set(workspace.state(), "editor", List.of(favoured), weight));
    }
    changes.add(() -> workspace.jobs().compact());
    Set<List<String>> answers =
        Callers.answersDuring(() -> shown(resolver, "a1", "b1", "a2", "b2"), changes);
    assertThat(answers, is(Set.of(List.of("a1", "a2"), List.of("b1", "b2"))));
  }

  /** Or the test would pass without a hidden pivot, anchor or only link. */
  private static void assertHiddenDocumentsShapeTheWorkspace(
      List<Filed> all, TestWorkspace whole, TestWorkspace visible) {
    Set<DocumentId> hidden =
        all.stream()
            .filter(each -> !each.isReadableBy("sales"))
            .map(Filed::identity)
            .collect(Collectors.toSet());
    Map<DocumentId, String> apart =
        visible.results().stream()
            .collect(Collectors.toMap(ResultRow::identity, ResultRow::nearGroup));
    Map<String, Set<String>> parts = new HashMap<>();
    int pivots = 0;
    for (ResultRow row : whole.results()) {
      if (!hidden.contains(row.identity())) {
        parts
            .computeIfAbsent(row.nearGroup(), unused -> new HashSet<>())
            .add(apart.get(row.identity()));
        pivots += hidden.contains(row.at(Level.NEAR).pivot()) ? 1 : 0;
      }
    }
    assertThat(pivots, greaterThan(0));
    assertThat(parts.values().stream().filter(each -> each.size() > 1).count(), greaterThan(0L));
    assertThat(
        whole.state().scan(Table.REMOVALS).toList(row -> hidden.contains(row.standInIdentity())),
        not(empty()));
  }

  private static List<Representative> literally(List<Filed> hits) {
    List<Filed> ranked = new ArrayList<>(hits);
    ranked.sort(
        Comparator.<Filed>comparingInt(each -> -each.weight())
            .thenComparingInt(each -> -each.words().size())
            .thenComparing(Filed::id));
    Map<Filed, Filed> shownAs = new LinkedHashMap<>();
    for (Filed hit : ranked) {
      shownAs.put(
          hit,
          shownAs.values().stream()
              .filter(kept -> kept.jaccard(hit) >= 0.75 && !kept.conflictsWith(hit))
              .min(Comparator.comparingInt(ranked::indexOf))
              .orElse(hit));
    }
    List<Representative> shown = new ArrayList<>();
    for (Filed hit : hits) {
      List<Filed> set = hits.stream().filter(each -> shownAs.get(each).equals(hit)).toList();
      if (!set.isEmpty()) {
        List<Alternate> alternates =
            set.stream()
                .filter(each -> !each.equals(hit))
                .map(each -> new Alternate(each.identity(), hit.jaccard(each)))
                .toList();
        shown.add(new Representative(hit.identity(), alternates, hits.indexOf(set.get(0))));
      }
    }
    return shown;
  }

  private TestWorkspace workspaceOf(List<Filed> documents) throws IOException {
    TestWorkspace workspace = new TestWorkspace(folder.newFolder().toPath());
    workspace.write("all", documents.stream().map(Filed::record).toList());
    Map<String, String> settings = new HashMap<>(Filed.SETTINGS);
    settings.remove("fields.parent");
    workspace.run(settings);
    return workspace;
  }

  private static List<String> shown(Resolver resolver, String... hits) {
    return resolver.resolve("", SALES, List.of(hits)).stream()
        .map(each -> each.id().toString())
        .toList();
  }
}
