package dev.nearkin.pipelines.jobs;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.OnBridge;
import dev.nearkin.transforms.model.Placement;
import dev.nearkin.transforms.testing.GroupModel;
import dev.nearkin.transforms.testing.TestRunner;
import dev.nearkin.transforms.testing.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Random sequences of add, replace, delete and repeat, against a plain model. Each domain has a
 * sequence of its own, so that one pipeline takes a step of hundreds. The runner alternates.
 */
public class RandomHistoryTest {
  private static final long SEED = Long.getLong("seed", 20_262);
  private static final int DOMAINS = Integer.getInteger("domains", 300);
  private static final int THRESHOLD = 7_500;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private final Random random = new Random(SEED);
  private final List<Domain> domains = new ArrayList<>();
  private final Map<String, String> idsByName = new HashMap<>();
  private final Map<String, String> namesById = new HashMap<>();
  private TestWorkspace workspace;
  private int run;

  private static final class Domain {
    private final TreeMap<Integer, String> texts = new TreeMap<>();
    private final List<GroupModel> models =
        Level.VERIFIED.stream().map(level -> new GroupModel(level, THRESHOLD)).toList();
    private int next;
  }

  @Before
  public void begin() {
    System.out.println("Replay with -Dseed=" + SEED);
    workspace = new TestWorkspace(folder.getRoot().toPath());
    for (int i = 0; i < DOMAINS; i++) {
      domains.add(new Domain());
    }
  }

  @Test
  public void underAttachRunsFollowTheModelAndASwitchToMergeCatchesUp() {
    deliver(OnBridge.ATTACH, false);
    List<ResultRow> before = workspace.results();
    deliver(OnBridge.ATTACH, false);
    assertNothingMoved(before);
    assertThat(workspace.state().manifest().active().counts().get(Counts.BRIDGES), greaterThan(0L));
    deliver(OnBridge.ATTACH, true);
    delete(OnBridge.ATTACH);
    deliver(OnBridge.ATTACH, true);
    workspace.jobs().compact();
    deliver(OnBridge.ATTACH, true);
    deliver(OnBridge.MERGE, true);
    assertGroupsOfAFreshRun();
  }

  @Test
  public void underMergeRunsFollowTheModelAndEqualAFreshRun() {
    for (int step = 0; step < 4; step++) {
      deliver(OnBridge.MERGE, step > 0);
      assertGroupsOfAFreshRun();
    }
    delete(OnBridge.MERGE);
    assertGroupsOfAFreshRun();
  }

  /** Rewrites the one input file, so that every document that stays is a repeat. */
  private void deliver(OnBridge onBridge, boolean revises) {
    run++;
    List<Map<String, Object>> records = new ArrayList<>();
    for (int number = 0; number < DOMAINS; number++) {
      Domain domain = domains.get(number);
      Map<Integer, String> arrived = new HashMap<>();
      Set<Integer> deleted = revises ? pick(domain, 8) : Set.of();
      deleted.forEach(domain.texts::remove);
      for (int replaced : revises ? pick(domain, 7) : Set.<Integer>of()) {
        String text = Texts.relative(random);
        if (!text.equals(domain.texts.get(replaced))) {
          arrived.put(replaced, text);
        }
      }
      for (int left = random.nextInt(4); left > 0; left--) {
        arrived.put(domain.next++, Texts.relative(random));
      }
      domain.texts.putAll(arrived);
      domain.models.forEach(model -> model.run(run, arrived, deleted, onBridge));
      int tenant = number;
      domain.texts.forEach(
          (id, text) -> records.add(Map.of("tenant", tenant, "id", id, "text", text)));
    }
    workspace.write("all", records);
    Map<String, String> settings =
        Map.of(
            "near.threshold",
            "0.75",
            "fields.domain",
            "tenant",
            "on_bridge",
            onBridge.name().toLowerCase(Locale.ROOT));
    alternate().run(new RunRequest(workspace.inputs(), settings, true, false, false, true));
    assertLikeTheModel();
  }

  private void delete(OnBridge onBridge) {
    run++;
    List<Set<Integer>> deleted = domains.stream().map(domain -> pick(domain, 4)).toList();
    for (int number = 0; number < DOMAINS; number++) {
      Set<Integer> gone = deleted.get(number);
      gone.forEach(domains.get(number).texts::remove);
      domains.get(number).models.forEach(model -> model.run(run, Map.of(), gone, onBridge));
    }
    alternate()
        .delete(
            workspace.results().stream()
                .filter(row -> deleted.get(Integer.parseInt(row.domain())).contains(id(row)))
                .map(ResultRow::ordinal)
                .toList());
    assertLikeTheModel();
  }

  private Jobs alternate() {
    return workspace.on(run % 3 == 0 ? TestRunner.FLINK : TestRunner.DIRECT).jobs();
  }

  private Set<Integer> pick(Domain domain, int oneIn) {
    Set<Integer> picked = new HashSet<>();
    domain.texts.keySet().stream().filter(id -> random.nextInt(oneIn) == 0).forEach(picked::add);
    return picked;
  }

  private void assertLikeTheModel() {
    List<ResultRow> rows = workspace.results();
    assertThat(rows.size(), is(domains.stream().mapToInt(domain -> domain.texts.size()).sum()));
    for (ResultRow row : rows) {
      for (Level level : Level.VERIFIED) {
        GroupModel model = domainOf(row).models.get(level.ordinal());
        GroupModel.Group expected = model.groupOf(id(row));
        Placement found = row.at(level);
        String where = "run " + run + ", domain " + row.domain() + ", " + row.id() + " at " + level;
        assertThat(where, found.pivot().id(), is(Integer.toString(expected.pivot())));
        assertThat(where, found.size(), is(expected.members().size()));
        String name = row.domain() + " " + level + " " + expected.name();
        assertThat(
            where, idsByName.computeIfAbsent(name, unused -> found.group()), is(found.group()));
        assertThat(where, namesById.computeIfAbsent(found.group(), unused -> name), is(name));
        if (level == Level.NEAR) {
          double similarity = model.textOf(id(row)).jaccard(model.textOf(expected.pivot()));
          assertThat(where, found.similarity(), closeTo(similarity, 1e-12));
        }
      }
    }
    Invariants.assertHold(workspace.state());
  }

  private void assertNothingMoved(List<ResultRow> before) {
    Map<Long, ResultRow> now = new HashMap<>();
    workspace.results().forEach(row -> now.put(row.ordinal(), row));
    for (ResultRow old : before) {
      for (Level level : Level.VERIFIED) {
        assertThat(now.get(old.ordinal()).at(level).group(), is(old.at(level).group()));
        assertThat(now.get(old.ordinal()).at(level).pivot(), is(old.at(level).pivot()));
      }
    }
  }

  private void assertGroupsOfAFreshRun() {
    for (Domain domain : domains) {
      GroupModel fresh = new GroupModel(Level.NEAR, THRESHOLD);
      fresh.run(1, domain.texts, Set.of(), OnBridge.MERGE);
      GroupModel grown = domain.models.get(Level.NEAR.ordinal());
      for (int id : domain.texts.keySet()) {
        assertThat(grown.groupOf(id).members(), is(fresh.groupOf(id).members()));
      }
    }
  }

  private Domain domainOf(ResultRow row) {
    return domains.get(Integer.parseInt(row.domain()));
  }

  private static int id(ResultRow row) {
    return Integer.parseInt(row.id());
  }
}
