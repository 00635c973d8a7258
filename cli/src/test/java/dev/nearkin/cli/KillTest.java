package dev.nearkin.cli;

import static dev.nearkin.transforms.testing.Texts.window;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.anyOf;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import dev.nearkin.transforms.testing.Slow;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/** Runs that are killed outright, at random moments between their first write and their end. */
@Category(Slow.class)
public final class KillTest {
  private static final int KILLS = 20;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void aKilledRunLeavesAWholeStateAndTheNextGivesTheUndisturbedResults() throws Exception {
    Shell base = new Shell(folder.newFolder().toPath());
    base.run(base.jsonl("first.jsonl", records(0)));
    String before = base.ok("results", "--format", "csv");
    String delivery = base.jsonl("second.jsonl", records(150));

    Shell undisturbed = base.copyTo(folder.newFolder().toPath());
    Process whole = startAndAwaitFirstWrite(undisturbed, delivery);
    long began = System.nanoTime();
    assertThat(whole.waitFor(), is(0));
    long writing = System.nanoTime() - began;
    String after = undisturbed.ok("results", "--format", "csv");

    Random random = new Random(3);
    int killed = 0;
    for (int attempt = 0; attempt < 3 * KILLS && killed < KILLS; attempt++) {
      Shell shell = base.copyTo(folder.newFolder().toPath());
      Process run = startAndAwaitFirstWrite(shell, delivery);
      run.waitFor((long) (random.nextDouble() * writing), TimeUnit.NANOSECONDS);
      killed += run.destroyForcibly().waitFor() == 0 ? 0 : 1;

      shell.ok("verify");
      assertThat(shell.ok("results", "--format", "csv"), anyOf(is(before), is(after)));
      shell.run(delivery);
      assertThat(shell.ok("results", "--format", "csv"), is(after));
      shell.ok("verify");
    }
    assertThat(killed, greaterThan(0));
    System.out.println("Killed " + killed + " runs");
  }

  private static Process startAndAwaitFirstWrite(Shell shell, String input)
      throws IOException, InterruptedException {
    Path texts = shell.workspace().resolve("texts");
    int stored = texts.toFile().list().length;
    ProcessBuilder builder = shell.process("run", input, "--runner", "direct");
    builder.command().addAll(1, List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    Process run = builder.redirectOutput(Redirect.DISCARD).redirectError(Redirect.INHERIT).start();
    while (texts.toFile().list().length == stored && run.isAlive()) {
      Thread.sleep(5);
    }
    return run;
  }

  /** The second delivery replaces half of the first with edits. */
  private static List<Map<String, String>> records(int first) {
    return IntStream.range(first, first + 300)
        .mapToObj(i -> Map.of("id", "d" + i, "text", window(i / 3 * 400 + i % 3 + first / 50, 300)))
        .toList();
  }
}
