package dev.nearkin.pipelines.jobs;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.nearkin.transforms.testing.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Chunks of one parent are not compared, so equal ones may be in different groups for good. */
public class EqualChunksTest {
  private static final Map<String, String> FIELDS =
      Map.of("fields.kind", "kind", "fields.parent", "parent", "fields.domain", "domain");
  private static final String TEXT = "All rights reserved by the publisher";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void groupsThatALaterCopyBridgesAreSoundEvenWithoutTheChunks() {
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    workspace.write("1", List.of(record("", "a", "book", TEXT), record("", "b", "book", TEXT)));
    workspace.run(FIELDS);
    workspace.write("2", List.of(record("", "x", "", TEXT)));
    workspace.run();
    assertThat(workspace.result("x").textGroup(), is(workspace.result("a").textGroup()));
    assertThat(workspace.result("b").textGroup(), not(workspace.result("a").textGroup()));
    Invariants.assertHold(workspace.state());
    workspace.delete("a");
    workspace.write("3", List.of(record("", "y", "", TEXT)));
    workspace.run();
    workspace.delete("b");
    assertThat(workspace.result("y").textGroup(), not(workspace.result("x").textGroup()));
    Invariants.assertHold(workspace.state());
  }

  @Test
  public void copiesStayTogetherWhenAReplacedOneLeavesForAnEqualChunk() {
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    workspace.write("1", List.of(record("", "a", "book", TEXT), record("", "b", "book", TEXT)));
    workspace.run(FIELDS);
    workspace.write("2", List.of(record("", "x", "", TEXT), record("", "y", "", TEXT)));
    workspace.run();
    workspace.write("3", List.of(record("", "a", "", TEXT)));
    workspace.run();
    assertThat(workspace.result("y").textGroup(), is(workspace.result("x").textGroup()));
    Invariants.assertHold(workspace.state());
  }

  @Test
  public void attachedGroupsOfChunksAndCopiesAreSoundAfterAnyChanges() {
    changeAtRandom("attach");
  }

  /** No bridge keeps groups apart here, so the check of equal digests is in full force. */
  @Test
  public void mergedGroupsOfChunksAndCopiesAreSoundAfterAnyChanges() {
    changeAtRandom("merge");
  }

  private void changeAtRandom(String onBridge) {
    long seed = Long.getLong("seed", 1);
    System.out.println("Replay with -Dseed=" + seed);
    Random random = new Random(seed);
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    Map<String, String> settings = new TreeMap<>(FIELDS);
    settings.put("on_bridge", onBridge);
    Map<String, Map<String, Object>> live = new TreeMap<>();
    for (int run = 0; run < 4; run++) {
      live.values().removeIf(any -> random.nextInt(4) == 0);
      for (int i = 0; i < 600; i++) {
        int number = random.nextInt(200);
        String domain = "d" + number;
        String id = "id" + random.nextInt(8);
        String parent = List.of("", "p", "p", "p", "q").get(random.nextInt(5));
        // Half of the domains have texts that are also near each other.
        String other = number % 2 == 0 ? "Another text" : Texts.window(random.nextInt(3), 120);
        String first = number % 2 == 0 ? TEXT : Texts.window(0, 120);
        String text = List.of(first, first + " ", other).get(random.nextInt(3));
        live.put(domain + id, record(domain, id, parent, text));
      }
      workspace.write("all", new ArrayList<>(live.values()));
      workspace.jobs().run(new RunRequest(workspace.inputs(), settings, true, false, false, true));
      Invariants.assertHold(workspace.state());
    }
  }

  private static Map<String, Object> record(String domain, String id, String parent, String text) {
    String kind = parent.isEmpty() ? "document" : "chunk";
    return Map.of("domain", domain, "id", id, "kind", kind, "parent", parent, "text", text);
  }
}
