package dev.nearkin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.emptyString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.nearkin.pipelines.read.natives.RunningParsers;
import dev.nearkin.transforms.testing.Slow;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/** Processes whose heap is too small. */
@Category(Slow.class)
public final class MemoryWatchTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  /** Keeps the collector busy without an {@link OutOfMemoryError}, or loses a thread to one. */
  public static final class Program {
    private static final Deque<byte[]> HELD = new ArrayDeque<>();

    public static void main(String[] args) throws IOException, InterruptedException {
      MemoryWatch.start();
      Thread.sleep(1_000);
      if (args[0].equals("thread")) {
        new Thread(() -> HELD.add(new byte[1 << 30])).start();
        Thread.sleep(60_000);
      } else if (args[0].equals("parser")) {
        Closeable parser = RunningParsers.add();
        thrash(6);
        HELD.clear();
        parser.close();
        System.gc();
        Thread.sleep(1_000);
      } else {
        thrash(60);
      }
    }

    private static void thrash(int seconds) {
      try {
        while (true) {
          HELD.add(new byte[100]);
        }
      } catch (OutOfMemoryError full) {
        for (int i = 0; i < 2_000; i++) {
          HELD.remove();
        }
      }
      for (long end = System.nanoTime() + SECONDS.toNanos(seconds); System.nanoTime() < end; ) {
        HELD.remove();
        HELD.add(new byte[100]);
      }
    }
  }

  @Test
  public void aCollectorThatThrashesEndsTheProcess() throws Exception {
    assertRanOut(finish(program("job"), "-Xmx32m"));
  }

  @Test
  public void aThreadThatDiesForLackOfMemoryEndsTheProcess() throws Exception {
    assertRanOut(finish(program("thread"), "-Xmx32m"));
  }

  @Test
  public void aParserThatFillsTheHeapIsLeftToFailByItself() throws Exception {
    Shell.Output output = finish(program("parser"), "-Xmx32m");
    assertThat(output.err(), emptyString());
    assertThat(output.status(), is(0));
  }

  @Test
  public void aRunThatOutgrowsItsHeapSaysSoAndLosesNothing() throws Exception {
    Shell shell = new Shell(folder.newFolder().toPath());
    shell.run(shell.jsonl("first.jsonl", List.of(Map.of("id", "a", "text", "some words"))));
    String before = shell.ok("results");
    String more =
        shell.jsonl(
            "more.jsonl",
            IntStream.range(0, 400_000)
                .mapToObj(i -> Map.of("id", i, "text", Shell.words(i % 5_000, i % 5_000 + 12)))
                .toList());
    assertRanOut(finish(shell.process("run", "--runner", "direct", more), "-Xmx96m"));
    assertThat(shell.ok("results"), is(before));
    shell.run(shell.jsonl("last.jsonl", List.of(Map.of("id", "b", "text", "other words"))));
    shell.ok("verify");
  }

  private static void assertRanOut(Shell.Output output) {
    assertThat(
        output.err(),
        allOf(
            containsString("ran out of memory"),
            containsString("JAVA_OPTS=-Xmx1g"),
            not(containsString("OutOfMemoryError")),
            not(containsString("\tat "))));
    assertThat(output.status(), is(1));
  }

  private static ProcessBuilder program(String name) {
    return new ProcessBuilder(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-cp",
        System.getProperty("java.class.path"),
        Program.class.getName(),
        name);
  }

  /** Runs a JVM with the launcher's collector. */
  private Shell.Output finish(ProcessBuilder builder, String heap)
      throws IOException, InterruptedException {
    Path options = Path.of(System.getProperty("project.root"), "src/jvm/options");
    builder.command().addAll(1, List.of("@" + options, "-XX:+UseParallelGC", heap));
    Path err = folder.newFile().toPath();
    Process process = builder.redirectError(err.toFile()).start();
    try {
      assertThat("it ends", process.waitFor(50, SECONDS));
    } finally {
      process.destroyForcibly();
    }
    return new Shell.Output(process.exitValue(), "", Files.readString(err, UTF_8));
  }
}
