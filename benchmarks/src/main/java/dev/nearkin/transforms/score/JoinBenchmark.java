package dev.nearkin.transforms.score;

import dev.nearkin.transforms.internal.graph.DisjointSets;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Verifying one bucket of 20,000 variations of a template. It is here to reach the join. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class JoinBenchmark {
  private static final int SETS = 20_000;
  private static final int SHINGLES = 296;

  /** With 2 edits all pairs match at 0.80, with 5 a few, and with 7 next to none. */
  @Param({"2", "5", "7"})
  public int edits;

  private final long[][] sets = new long[SETS][];

  @Setup
  public void edit() {
    Random random = new Random(1);
    long[] template = random.longs(SHINGLES).toArray();
    for (int i = 0; i < SETS; i++) {
      sets[i] = template.clone();
      for (int place : random.ints(edits, 0, SHINGLES - 5).toArray()) {
        System.arraycopy(random.longs(5).toArray(), 0, sets[i], place, 5);
      }
    }
  }

  @Benchmark
  public DisjointSets verify() {
    int[] thresholds = new int[SETS];
    Arrays.fill(thresholds, 8_000);
    DisjointSets connected = new DisjointSets(SETS);
    new SimilarityJoin(new ShingleSets(SETS, i -> sets[i]), thresholds)
        .run(
            IntArrayList.toList(IntStream.range(0, SETS)),
            set -> true,
            connected,
            (a, b, shared, total) -> connected.unite(a, b));
    return connected;
  }
}
