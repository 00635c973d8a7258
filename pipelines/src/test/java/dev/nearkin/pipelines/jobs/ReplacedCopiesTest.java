package dev.nearkin.pipelines.jobs;

import static dev.nearkin.pipelines.jobs.TestWorkspace.record;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.nearkin.transforms.testing.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Documents that take each other's texts within one near group never part equal texts. */
public class ReplacedCopiesTest {
  private static final String FIRST = Texts.window(0, 120);
  private static final String SECOND = Texts.window(1, 120);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void aGroupThatLosesAMemberStaysWholeWhenAnEarlierDocumentTakesItsText() {
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    workspace.write(
        "1",
        List.of(
            record("a", FIRST),
            record("b", SECOND),
            record("c", SECOND + " "),
            record("d", SECOND)));
    workspace.run();
    String group = workspace.result("b").textGroup();
    workspace.write("2", List.of(record("a", SECOND), record("d", FIRST)));
    workspace.run();
    for (String id : List.of("a", "b", "c")) {
      assertThat(id, workspace.result(id).textGroup(), is(group));
    }
    Invariants.assertHold(workspace.state());
  }

  @Test
  public void aReplacedMemberStaysAlthoughOneThatLeavesMatchesItToo() {
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    String apart = Texts.window(500, 120);
    workspace.write("1", List.of(record("a", apart), record("a2", apart)));
    workspace.write("2", List.of(record("b", FIRST), record("c", FIRST), record("d", FIRST)));
    workspace.run();
    String group = workspace.result("d").nearGroup();
    String third = Texts.window(2, 120);
    workspace.write(
        "3",
        List.of(
            record("a", SECOND), record("a2", SECOND), record("b", SECOND), record("c", third)));
    workspace.jobs().run(new RunRequest(workspace.inputs(), Map.of(), false, false, false, true));
    assertThat(workspace.result("c").nearGroup(), is(group));
    assertThat(workspace.result("d").nearGroup(), is(group));
    assertThat(workspace.result("b").nearGroup(), is(workspace.result("a").nearGroup()));
    Invariants.assertHold(workspace.state());
  }

  @Test
  public void equalDigestsShareAGroupAfterAnyReplacements() {
    long seed = Long.getLong("seed", 1);
    System.out.println("Replay with -Dseed=" + seed);
    Random random = new Random(seed);
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    Map<String, String> settings = Map.of("fields.domain", "domain");
    Map<String, Map<String, Object>> live = new TreeMap<>();
    for (int run = 0; run < 4; run++) {
      live.values().removeIf(any -> random.nextInt(8) == 0);
      for (int i = 0; i < 1_200; i++) {
        String domain = "d" + random.nextInt(200);
        String id = "id" + random.nextInt(10);
        String text = Texts.window(2 * random.nextInt(4), 120) + " ".repeat(random.nextInt(2));
        live.put(domain + id, Map.of("domain", domain, "id", id, "text", text));
      }
      workspace.write("all", new ArrayList<>(live.values()));
      workspace.jobs().run(new RunRequest(workspace.inputs(), settings, true, false, false, true));
      Invariants.assertHold(workspace.state());
    }
  }
}
