package dev.nearkin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.nearkin.pipelines.read.natives.RunningParsers;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Ends the process, with a message, when the heap stays full and nearly all the time goes to
 * collecting it. The JVM throws {@link OutOfMemoryError} only when a collection frees too little
 * for one allocation, and can take hours to get there. To a workspace this is the same as a kill,
 * which leaves its last state whole.
 *
 * <p>A parser that was at work when the heap filled may be the cause, and then only its file is
 * unreadable. So the watch waits for that parser to fail or to time out.
 *
 * <p>Once the heap is full, every allocation waits for a collection. So watching makes none.
 */
final class MemoryWatch {
  private static final double FULL_SHARE_OF_HEAP = 0.92;
  private static final double COLLECTING_SHARE_OF_TIME = 0.9;
  private static final long PATIENCE_MILLIS = 3_000;
  private static final int FEWEST_COLLECTIONS = 3;
  private static final long POLL_MILLIS = 250;
  private static final long SHUTDOWN_SECONDS = 5;
  private static final int LARGEST_BALLAST = 1 << 12;
  private static final int FAILED = 1;

  private final Runtime runtime = Runtime.getRuntime();
  private final GarbageCollectorMXBean[] collectors =
      ManagementFactory.getGarbageCollectorMXBeans().toArray(new GarbageCollectorMXBean[0]);
  private final OutputStream err = new FileOutputStream(FileDescriptor.err);

  /** On a terminal it overwrites the progress bar. */
  private final byte[] message =
      ((Boolean.getBoolean("nearkin.terminal") ? "\r" : "") + message() + System.lineSeparator())
          .getBytes(UTF_8);

  private final Semaphore exitRequests = new Semaphore(0);
  private volatile boolean hasThreadDied;
  private Object @Nullable [] ballast;

  private long stalledSince = System.nanoTime();
  private boolean wasFull;
  private long collectingMillisBefore;
  private long collectionsBefore;

  private MemoryWatch() {}

  /** Watches until the process ends. A command that ends quickly loads nothing for it. */
  static void start() {
    startDaemon(
        () -> {
          pause(POLL_MILLIS);
          new MemoryWatch().watch();
        });
  }

  static String message() {
    long megabytes = Runtime.getRuntime().maxMemory() >> 20;
    return "nearkin ran out of memory, in a heap of "
        + megabytes
        + " MB. Nothing in the workspace is lost. Give it more, as in JAVA_OPTS=-Xmx"
        + (2 * megabytes / 1024 + 1)
        + "g. If the runner was direct, --runner flink needs less, since it spills to disk.";
  }

  private void watch() {
    startDaemon(
        () -> {
          exitRequests.acquireUninterruptibly();
          runtime.exit(FAILED);
        });
    Thread.setDefaultUncaughtExceptionHandler(this::noteDeath);
    while (!hasThreadDied && !isStalled()) {
      pause(POLL_MILLIS);
    }
    // Closing standard error silences the threads that fail from here on.
    try (err) {
      err.write(message);
    } catch (IOException nobodyListens) {
      // The exit status still tells.
    } finally {
      starveWorkers();
      exitRequests.release();
      pause(SECONDS.toMillis(SHUTDOWN_SECONDS));
      runtime.halt(FAILED);
    }
  }

  /**
   * Takes what is left of the heap until the workers fail and let go of theirs. The shutdown hooks
   * need some memory to remove Flink's temporary files, which can be gigabytes.
   */
  private void starveWorkers() {
    long began = System.nanoTime();
    int length = LARGEST_BALLAST;
    while (isFull() && NANOSECONDS.toSeconds(System.nanoTime() - began) < SHUTDOWN_SECONDS) {
      try {
        Object[] more = new Object[length];
        more[0] = ballast;
        ballast = more;
      } catch (OutOfMemoryError tooLong) {
        length = Math.max(1, length / 16);
      }
    }
    ballast = null;
  }

  /** A runner may wait for ever for a thread that it has lost. */
  private void noteDeath(Thread thread, Throwable failure) {
    if (failure instanceof OutOfMemoryError) {
      hasThreadDied |= !RunningParsers.anyStartedBefore(System.nanoTime());
    } else {
      System.err.print("Exception in thread \"" + thread.getName() + "\" ");
      failure.printStackTrace(System.err);
    }
  }

  private boolean isStalled() {
    long collections = 0;
    long collectingMillis = 0;
    for (GarbageCollectorMXBean collector : collectors) {
      collections += collector.getCollectionCount();
      collectingMillis += collector.getCollectionTime();
    }
    if (RunningParsers.anyStartedBefore(stalledSince)) {
      // What it holds is freed only by a collection after its end.
      collectionsBefore = collections;
    }
    long now = System.nanoTime();
    long millis = NANOSECONDS.toMillis(now - stalledSince);
    boolean due = millis >= PATIENCE_MILLIS;
    boolean collecting =
        collectingMillis - collectingMillisBefore >= COLLECTING_SHARE_OF_TIME * millis;
    // The stall counts from the first look at a full heap, by when its parser has started.
    boolean filledEarlier = wasFull;
    wasFull = isFull();
    if (!wasFull || !filledEarlier || (due && !collecting)) {
      stalledSince = now;
      collectingMillisBefore = collectingMillis;
      collectionsBefore = collections;
    }
    return due && collections - collectionsBefore >= FEWEST_COLLECTIONS;
  }

  private boolean isFull() {
    return runtime.totalMemory() - runtime.freeMemory() >= FULL_SHARE_OF_HEAP * runtime.maxMemory();
  }

  private static void startDaemon(Runnable task) {
    Thread thread = new Thread(task, "memory-watch");
    thread.setDaemon(true);
    thread.start();
  }

  private static void pause(long millis) {
    try {
      MILLISECONDS.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
