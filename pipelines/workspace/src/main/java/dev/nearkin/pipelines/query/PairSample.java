package dev.nearkin.pipelines.query;

import dev.nearkin.pipelines.table.EdgeRow;
import dev.nearkin.pipelines.table.TextHash;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/**
 * A uniform sample of pairs: those with the lowest hashes of their ids. So the same seed gives the
 * same sample, and a larger sample has all of a smaller one.
 */
public final class PairSample implements Consumer<EdgeRow> {
  private record Drawn(long hash, long place, EdgeRow edge) {}

  private final int size;
  private final long seed;
  private final PriorityQueue<Drawn> highestFirst =
      new PriorityQueue<>(Comparator.comparingLong(Drawn::hash).reversed());
  private long offered;

  public PairSample(int size, long seed) {
    this.size = size;
    this.seed = seed;
  }

  @Override
  public void accept(EdgeRow edge) {
    ByteWriter key = new ByteWriter().writeLong(seed);
    List.of(edge.domain(), edge.a(), edge.aVersion(), edge.b(), edge.bVersion())
        .forEach(key::writeString);
    highestFirst.add(new Drawn(TextHash.of(key.toArray()), offered++, edge));
    if (highestFirst.size() > size) {
      highestFirst.remove();
    }
  }

  /** In the order in which they were offered. */
  public List<EdgeRow> pairs() {
    return highestFirst.stream()
        .sorted(Comparator.comparingLong(Drawn::place))
        .map(Drawn::edge)
        .toList();
  }
}
