package dev.nearkin.pipelines.extract;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.read.decode.Damage;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import org.junit.Test;

/** Parsers that hang or crash. */
public class DeadlineTest {
  @Test
  public void aParserThatIgnoresInterruptsIsLeftBehind() throws IOException {
    Semaphore never = new Semaphore(0);
    Damage late =
        assertThrows(
            Damage.class,
            () ->
                Deadline.within(
                    Duration.ofMillis(20),
                    () -> {
                      never.acquireUninterruptibly();
                      return "too late";
                    }));
    assertThat(late.getMessage(), containsString("--file-timeout"));
    assertEquals("next", Deadline.within(Duration.ofMinutes(1), () -> "next"));
    never.release();
  }

  @Test
  public void aParserThatAsksForTheTimeOfMorePagesGetsIt() throws IOException {
    Deadline deadline = new Deadline(Duration.ofMillis(500));
    Callable<String> parser =
        () -> {
          deadline.restart(1_000);
          Thread.sleep(600);
          return "read";
        };
    assertEquals("read", deadline.run(parser));
  }

  @Test
  public void anErrorInAParserIsDamage() {
    IOException crash =
        assertThrows(
            IOException.class,
            () ->
                Deadline.within(
                    Duration.ofMinutes(1),
                    () -> {
                      throw new StackOverflowError();
                    }));
    assertEquals("the file is damaged", Damage.describe(crash));
  }
}
