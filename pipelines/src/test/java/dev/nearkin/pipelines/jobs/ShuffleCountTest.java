package dev.nearkin.pipelines.jobs;

import static dev.nearkin.pipelines.jobs.TestWorkspace.record;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.both;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import dev.nearkin.transforms.testing.Slow;
import dev.nearkin.transforms.testing.TestRunner;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/** A runner charges for each shuffle, so a change must not add one unnoticed. */
@Category(Slow.class)
public class ShuffleCountTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void aFirstRunHasAtMostTenShufflesAndALaterOneFifteen() throws Exception {
    for (TestRunner runner : TestRunner.values()) {
      TestWorkspace workspace = new TestWorkspace(folder.newFolder().toPath()).on(runner);
      workspace.write("first", List.of(record("a", "The meeting is on Monday.")));
      workspace.run();
      int first = workspace.shuffles();
      assertThat(first, both(greaterThan(0)).and(lessThanOrEqualTo(10)));

      workspace.write("second", List.of(record("b", "The meeting is on Monday.")));
      workspace.sync();
      assertThat(workspace.shuffles(), both(greaterThan(first)).and(lessThanOrEqualTo(15)));
    }
  }
}
