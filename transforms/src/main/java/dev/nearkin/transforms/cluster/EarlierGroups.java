package dev.nearkin.transforms.cluster;

import dev.nearkin.transforms.internal.graph.DisjointSets;
import dev.nearkin.transforms.internal.graph.OrdinalSets;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** What is left of the earlier groups before new documents join, and which part keeps each id. */
final class EarlierGroups {
  /** The claim of a set that holds no earlier group. Any other claim but the next is a group. */
  static final long NEW = -2;

  /** The claim of a part that has split off, and will get an id of its own. */
  private static final long SPLIT_OFF = -1;

  private final OrdinalSets graph;
  private final IntArrayList nodes = new IntArrayList();
  private final Int2LongOpenHashMap groups = new Int2LongOpenHashMap();
  private final BitSet shaken = new BitSet();
  private final BitSet replaced = new BitSet();

  /** For each group, a node of the part that keeps its id. */
  private final Long2IntOpenHashMap heirs = new Long2IntOpenHashMap();

  EarlierGroups(OrdinalSets graph) {
    this.graph = graph;
    groups.defaultReturnValue(NEW);
    heirs.defaultReturnValue(-1);
  }

  void add(int node, long group, boolean isShaken, boolean isReplaced) {
    nodes.add(node);
    groups.put(node, group);
    shaken.set(node, isShaken);
    replaced.set(node, isReplaced);
  }

  boolean isEmpty() {
    return nodes.isEmpty();
  }

  IntStream shakenNodes() {
    return shaken.stream();
  }

  /** Unites the members that still belong together, and returns each root's claim. */
  long[] restore(IntArrayList firstEnds, IntArrayList secondEnds, DoubleArrayList scores) {
    DisjointSets sets = graph.sets();
    long[] claims = new long[graph.size()];
    Arrays.fill(claims, NEW);
    nodes.sort((a, b) -> Long.compare(graph.ordinal(a), graph.ordinal(b)));
    BitSet leaving = leaving(firstEnds, secondEnds, scores);
    for (int match = 0; match < scores.size(); match++) {
      int a = firstEnds.getInt(match);
      int b = secondEnds.getInt(match);
      if (shaken.get(a) && groups.get(a) == groups.get(b) && !leaving.get(a) && !leaving.get(b)) {
        sets.unite(a, b);
      }
    }
    for (int node : nodes.toIntArray()) {
      long group = groups.get(node);
      int heir = heirs.get(group);
      if (!shaken.get(node) && heir >= 0) {
        sets.unite(heir, node);
      } else if (!replaced.get(node) || sets.sizeOf(node) > 1) {
        claims[sets.find(node)] = SPLIT_OFF;
        if (heir < 0
            || isPivot(node)
            || (!isPivot(heir) && sets.sizeOf(node) > sets.sizeOf(heir))) {
          heirs.put(group, node);
        }
      }
    }
    heirs.forEach((group, heir) -> claims[sets.find(heir)] = group);
    return claims;
  }

  /**
   * A replaced pivot that nothing else is left of, and that joined no other group, keeps its id.
   */
  void returnUnclaimedIds(long[] claims) {
    for (int node : nodes.toIntArray()) {
      int root = graph.sets().find(node);
      if (claims[root] == NEW && isPivot(node) && !heirs.containsKey(groups.get(node))) {
        claims[root] = groups.get(node);
      }
    }
  }

  /** The replaced documents whose text now equals that of another group's member. */
  private BitSet leaving(IntArrayList firstEnds, IntArrayList secondEnds, DoubleArrayList scores) {
    BitSet leaving = new BitSet();
    if (replaced.isEmpty()) {
      return leaving;
    }
    DisjointSets equal = new DisjointSets(graph.size());
    for (int match = 0; match < scores.size(); match++) {
      if (scores.getDouble(match) == Grouping.EQUAL) {
        equal.unite(firstEnds.getInt(match), secondEnds.getInt(match));
      }
    }
    // A text belongs to the group of its first unchanged holder, or failing that of its first.
    Int2LongOpenHashMap owners = new Int2LongOpenHashMap();
    IntStream.concat(nodes.intStream().filter(node -> !replaced.get(node)), nodes.intStream())
        .forEachOrdered(node -> owners.putIfAbsent(equal.find(node), groups.get(node)));
    replaced.stream()
        .filter(node -> owners.get(equal.find(node)) != groups.get(node))
        .forEach(leaving::set);
    return leaving;
  }

  private boolean isPivot(int node) {
    return graph.ordinal(node) == groups.get(node);
  }
}
