package dev.nearkin.pipelines.extract;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.natives.RunningParsers;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs a parser on a thread of its own, so that one that hangs can be left behind. It is then
 * interrupted, which ends it at its next read or write, and it cannot keep the JVM alive.
 */
final class Deadline {
  private static final long STACK_BYTES = 4 << 20;
  private static final ExecutorService THREADS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          5,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          task -> {
            Thread thread = new Thread(null, task, "nearkin-extract", STACK_BYTES);
            thread.setDaemon(true);
            return thread;
          });

  private final Duration timeout;

  /** By {@link System#nanoTime}. */
  private volatile long end;

  Deadline(Duration timeout) {
    this.timeout = timeout;
  }

  static <T> T within(Duration timeout, Callable<T> parser) throws IOException {
    return new Deadline(timeout).run(parser);
  }

  /** Gives the running parser the whole time again, once for each of so many pages. */
  void restart(int pages) {
    end = System.nanoTime() + (long) Math.min((double) pages * timeout.toNanos(), 1L << 62);
  }

  /** The parser's result. Whatever it throws, an Error too, is the cause of an IOException. */
  <T> T run(Callable<T> parser) throws IOException {
    restart(1);
    Future<T> result = THREADS.submit(parser);
    Closeable running = RunningParsers.add();
    try (running) {
      return await(result);
    } catch (TimeoutException e) {
      throw new Damage(
          "reading it took more than " + timeout.toSeconds() + " s; raise --file-timeout");
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NearkinException("Reading was interrupted.", e);
    } finally {
      result.cancel(true);
    }
  }

  private <T> T await(Future<T> result)
      throws ExecutionException, InterruptedException, TimeoutException {
    while (true) {
      try {
        return result.get(end - System.nanoTime(), TimeUnit.NANOSECONDS);
      } catch (TimeoutException late) {
        if (end - System.nanoTime() <= 0) {
          throw late;
        }
      }
    }
  }
}
