package dev.nearkin.transforms.internal.text;

import com.dynatrace.hash4j.similarity.ElementHashProvider;
import com.dynatrace.hash4j.similarity.SimilarityHasher;
import com.dynatrace.hash4j.similarity.SimilarityHashing;
import com.dynatrace.hash4j.similarity.SuperMinHashVersion;
import java.util.Arrays;

/**
 * Signs shingle sets with hash4j's SuperMinHash V1 (Ertl, 2017), one byte a component.
 *
 * <p>Each shingle visits the components in its own random order, one a round, and a component goes
 * to the lowest draw among its earliest visitors. A small set needs many rounds, which in hash4j
 * cost more than all the rest of a short text's analysis. So small sets are signed here, to the
 * same bytes: all shingles advance a round together, and only the visits that can win make their
 * draw.
 */
final class Signer {
  private static final int LARGEST_SMALL_SET = 768;
  private static final int MOST_COMPONENTS = 256;
  private static final long LOW_HALF = 0xFFFFFFFFL;

  private final int components;
  private final SimilarityHasher library;

  /** For each shingle, its generator's state and the components in the order it visits them. */
  private long[] states = new long[0];

  private byte[] orders = new byte[0];
  private byte[] firstOrders = new byte[0];

  /** This round's visits to open components: the component, and the state that makes the draw. */
  private int[] visited = new int[0];

  private long[] visitors = new long[0];

  /** For each component, 1 until it has had a visit, and its lowest draw. */
  private final byte[] open;

  private final long[] lowest;

  Signer(int components) {
    this.components = components;
    this.library =
        SimilarityHashing.superMinHash(components, Byte.SIZE, SuperMinHashVersion.V1)
            .createHasher();
    this.open = new byte[components];
    this.lowest = new long[components];
  }

  /** The signature of the first {@code size} hashes; empty if there is none. */
  byte[] sign(long[] hashes, int size) {
    if (size == 0) {
      return new byte[0];
    }
    if (size > LARGEST_SMALL_SET || components > MOST_COMPONENTS) {
      return library.compute(ElementHashProvider.ofFunction(i -> hashes[i], size));
    }
    prepare(hashes, size);
    int stillOpen = components;
    for (int round = 0; stillOpen > 0; round++) {
      stillOpen -= settle(visit(round, size));
    }
    byte[] signature = new byte[components];
    for (int component = 0; component < components; component++) {
      signature[component] = (byte) lowest[component];
    }
    return signature;
  }

  private void prepare(long[] hashes, int size) {
    if (size > states.length) {
      int capacity = Buffers.grown(size);
      states = new long[capacity];
      visited = new int[capacity];
      visitors = new long[capacity];
      orders = new byte[capacity * components];
      firstOrders = new byte[orders.length];
      for (int i = 0; i < firstOrders.length; i++) {
        firstOrders[i] = (byte) (i % components);
      }
    }
    System.arraycopy(hashes, 0, states, 0, size);
    System.arraycopy(firstOrders, 0, orders, 0, size * components);
    Arrays.fill(open, (byte) 1);
    Arrays.fill(lowest, Long.MAX_VALUE);
  }

  /** One Fisher-Yates step for each shingle. Returns the number of visits to open components. */
  private int visit(int round, int size) {
    long choices = (long) components - round;
    // Lemire's unbiased choice (2019) draws again below this, a few times in 100 million.
    long biased = (1L << 32) % choices;
    int visits = 0;
    for (int i = 0; i < size; i++) {
      long visitor = states[i] + Hashes.GOLDEN;
      long state = visitor + Hashes.GOLDEN;
      long choice = (Hashes.mix(state) & LOW_HALF) * choices;
      if ((choice & LOW_HALF) < biased) {
        state = nextUnbiased(state, choices, biased);
        choice = (Hashes.mix(state) & LOW_HALF) * choices;
      }
      states[i] = state;
      int head = i * components + round;
      int chosen = head + (int) (choice >>> 32);
      int component = orders[chosen] & 0xFF;
      orders[chosen] = orders[head];
      visited[visits] = component;
      visitors[visits] = visitor;
      visits += open[component];
    }
    return visits;
  }

  private static long nextUnbiased(long from, long choices, long biased) {
    long state = from;
    while (((Hashes.mix(state) & LOW_HALF) * choices & LOW_HALF) < biased) {
      state += Hashes.GOLDEN;
    }
    return state;
  }

  /** Makes the draws of a round's visits. Returns the number of components that this closes. */
  private int settle(int visits) {
    int closed = 0;
    for (int i = 0; i < visits; i++) {
      int component = visited[i];
      long draw = Hashes.mix(visitors[i]);
      long held = lowest[component];
      // The lower of the two, without a branch that would be wrong half the time.
      long gap = draw - held;
      long drawIsLower = (gap ^ ((draw ^ held) & (gap ^ draw))) >> 63;
      lowest[component] = held + (gap & drawIsLower);
      closed += open[component];
      open[component] = 0;
    }
    return closed;
  }
}
