package dev.nearkin.transforms.cluster;

import dev.nearkin.transforms.internal.graph.DisjointSets;
import dev.nearkin.transforms.internal.graph.OrdinalSets;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Membership;
import dev.nearkin.transforms.model.OnBridge;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.beam.sdk.annotations.Internal;

/**
 * The groups of one level, from its matches and from the earlier groups that they touch. It holds
 * primitive arrays, and knows documents by their nodes.
 *
 * <p>A replaced document that is alone before and after keeps its group id.
 */
@Internal
public final class Grouping {
  /**
   * The score of two equal digests. It is above 1, so such a match is followed before any other.
   */
  static final double EQUAL = 2;

  private final Level level;
  private final OnBridge onBridge;
  private final OrdinalSets graph;
  private final EarlierGroups earlier;
  private final IntArrayList firstEnds = new IntArrayList();
  private final IntArrayList secondEnds = new IntArrayList();
  private final DoubleArrayList scores = new DoubleArrayList();
  private final BitSet ties = new BitSet();
  private final Int2ObjectOpenHashMap<List<Long>> bridges = new Int2ObjectOpenHashMap<>();

  public Grouping(Level level, OnBridge onBridge, OrdinalSets graph) {
    this.graph = graph;
    earlier = new EarlierGroups(graph);
    this.level = level;
    this.onBridge = onBridge;
  }

  /** Adds a match, of which {@code a} was encountered first. */
  public void addMatch(int a, int b, double score) {
    firstEnds.add(a);
    secondEnds.add(b);
    scores.add(score);
  }

  /** Adds a match that counts as equal digests do, and is never left as a bridge. */
  public void addTie(int a, int b) {
    ties.set(scores.size());
    addMatch(a, b, EQUAL);
  }

  /**
   * Adds a live member of an earlier group. A group that is touched must be given whole.
   *
   * @param group its pivot's ordinal
   * @param lostMember whether the group has lost a member, so that only this run's matches connect
   *     the rest
   */
  public void addEarlierMember(int node, long group, boolean lostMember, boolean replaced) {
    earlier.add(node, group, lostMember, replaced);
  }

  /** Gives the memberships of every component that a match or a loss has touched. */
  public void finish(IntToLongFunction clusterOf, Consumer<Membership> out) {
    long[] claims = earlier.restore(firstEnds, secondEnds, scores);
    for (int match : bestFirst()) {
      follow(match, claims);
    }
    earlier.returnUnclaimedIds(claims);

    DisjointSets sets = graph.sets();
    BitSet touched = new BitSet();
    firstEnds.forEach(node -> touched.set(sets.find(node)));
    secondEnds.forEach(node -> touched.set(sets.find(node)));
    earlier.nodesToRecheck().forEach(node -> touched.set(sets.find(node)));
    long[] names = graph.lowestByRoot();
    BitSet measured = earlier.measuredAgainstTheirPivot(claims);
    for (int node = 0; node < graph.size(); node++) {
      int root = sets.find(node);
      if (touched.get(root)) {
        List<Long> across = bridges.getOrDefault(node, List.of());
        long inherits = Math.max(claims[root], -1);
        boolean needsText = level == Level.NEAR && sets.sizeOf(root) > 1 && !measured.get(node);
        out.accept(
            new Membership(
                graph.ordinal(node),
                level,
                names[root],
                inherits,
                across,
                clusterOf.applyAsLong(node),
                needsText));
      }
    }
  }

  private void follow(int match, long[] claims) {
    DisjointSets sets = graph.sets();
    int a = firstEnds.getInt(match);
    int b = secondEnds.getInt(match);
    if (sets.find(a) == sets.find(b)) {
      return;
    }
    long claimA = claims[sets.find(a)];
    long claimB = claims[sets.find(b)];
    boolean keepsApart = onBridge == OnBridge.ATTACH && !ties.get(match);
    if (keepsApart && claimA != EarlierGroups.NEW && claimB != EarlierGroups.NEW) {
      bridges.computeIfAbsent(b, unused -> new ArrayList<>()).add(graph.ordinal(a));
      return;
    }
    sets.unite(a, b);
    // The merged set keeps the oldest pivot's id. Without any, SPLIT_OFF wins over NEW.
    claims[sets.find(a)] =
        claimA >= 0 && claimB >= 0 ? Math.min(claimA, claimB) : Math.max(claimA, claimB);
  }

  private int[] bestFirst() {
    int[] order = IntStream.range(0, scores.size()).toArray();
    if (!earlier.isEmpty()) {
      IntArrays.unstableSort(
          order,
          (x, y) -> {
            int byScore = Double.compare(scores.getDouble(y), scores.getDouble(x));
            int byFirst = byScore != 0 ? byScore : compareEnds(firstEnds, x, y);
            return byFirst != 0 ? byFirst : compareEnds(secondEnds, x, y);
          });
    }
    return order;
  }

  private int compareEnds(IntArrayList ends, int x, int y) {
    return Long.compare(graph.ordinal(ends.getInt(x)), graph.ordinal(ends.getInt(y)));
  }
}
