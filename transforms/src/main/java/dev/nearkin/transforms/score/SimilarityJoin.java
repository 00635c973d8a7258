package dev.nearkin.transforms.score;

import dev.nearkin.transforms.internal.graph.DisjointSets;
import dev.nearkin.transforms.model.Profile;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds every pair of sets that reaches its threshold and is not connected yet, without trying all
 * pairs. It is prefix filtering (Xiao et al., "Efficient similarity joins for near duplicate
 * detection") on the differences from the template.
 *
 * <p>Two sets reach threshold t only if their distance is at most (1 - t) / (1 + t) of their summed
 * sizes. Call a set's <em>excess</em> the size of its difference less its own share of that
 * allowance. A pair's differences must then overlap in half their summed excesses, and so share one
 * of their rarest elements, unless that sum is not above zero.
 */
final class SimilarityJoin {
  /** The list of the sets without excess, which may match without any overlap. */
  private static final int NO_OVERLAP = -1;

  private static final double ROUNDING = 1e-6;

  private final ShingleSets sets;
  private final int[] thresholds;
  private final double[] excess;
  private final int[] lastVisit;
  private int visit;

  /** Takes a pair that reaches its threshold. */
  interface Matches {
    void add(int a, int b, int shared, int total);
  }

  /** A pair's threshold is the higher of its two sets', in basis points. */
  SimilarityJoin(ShingleSets sets, int[] thresholds) {
    this.sets = sets;
    this.thresholds = thresholds;
    excess = new double[thresholds.length];
    lastVisit = new int[thresholds.length];
    for (int set = 0; set < excess.length; set++) {
      double allowance =
          (double) (Profile.WHOLE - thresholds[set]) / (Profile.WHOLE + thresholds[set]);
      excess[set] = sets.differenceSize(set) - allowance * sets.size(set) - ROUNDING;
    }
  }

  /**
   * Reports the matches among some sets that have at least one active end. Pairs that {@code
   * connected} holds together at that moment are passed over, so a caller that unites each match
   * gets a spanning forest.
   */
  void run(IntArrayList among, IntPredicate active, DisjointSets connected, Matches matches) {
    int[] order = among.toIntArray();
    IntArrays.stableSort(order, (a, b) -> Double.compare(excess[a], excess[b]));
    Int2ObjectOpenHashMap<Postings> activeIndex = new Int2ObjectOpenHashMap<>();
    Int2ObjectOpenHashMap<Postings> passiveIndex = new Int2ObjectOpenHashMap<>();
    for (int set : order) {
      visit++;
      Probe probe = new Probe(set, excess[order[0]], connected, matches);
      probe.search(activeIndex);
      if (active.test(set)) {
        probe.search(passiveIndex);
      }
      index(set, active.test(set) ? activeIndex : passiveIndex);
    }
  }

  /** Later sets have at least this excess, so the overlap with any of them is at least that too. */
  private void index(int set, Int2ObjectOpenHashMap<Postings> index) {
    if (excess[set] <= 0) {
      index.computeIfAbsent(NO_OVERLAP, unused -> new Postings()).add(set);
    }
    int[] difference = sets.commonDifference(set);
    for (int i = 0; i < prefix(set, excess[set]); i++) {
      index.computeIfAbsent(difference[i], unused -> new Postings()).add(set);
    }
  }

  private int prefix(int set, double overlap) {
    return sets.commonDifference(set).length - (int) Math.max(1, Math.ceil(overlap)) + 1;
  }

  /** One set's search among the sets before it. */
  private final class Probe {
    private final int set;
    private final int prefix;
    private final DisjointSets connected;
    private final Matches matches;

    Probe(int set, double leastExcess, DisjointSets connected, Matches matches) {
      this.set = set;
      this.connected = connected;
      this.matches = matches;
      long mostDistance =
          (long) sets.size(set) * (Profile.WHOLE - thresholds[set]) / thresholds[set];
      double overlap =
          Math.max(
              (excess[set] + leastExcess) / 2, (double) (sets.differenceSize(set) - mostDistance));
      prefix = prefix(set, overlap);
    }

    void search(Int2ObjectOpenHashMap<Postings> index) {
      if (index.isEmpty()) {
        return;
      }
      scan(index.get(NO_OVERLAP), 0);
      int[] difference = sets.commonDifference(set);
      for (int i = 0; i < prefix; i++) {
        scan(index.get(difference[i]), difference.length - i);
      }
    }

    /** A set first met here can overlap in no more than {@code mostOverlap} elements. */
    private void scan(@Nullable Postings postings, int mostOverlap) {
      if (postings == null) {
        return;
      }
      double mostExcess = 2 * mostOverlap - excess[set];
      int root = connected.find(set);
      int i = 0;
      while (i < postings.size && excess[postings.sets[i]] <= mostExcess) {
        int other = postings.sets[i];
        if (connected.find(other) == root) {
          i = postings.passRun(i, root, connected);
          continue;
        }
        if (lastVisit[other] != visit) {
          lastVisit[other] = visit;
          compare(other);
          root = connected.find(set);
        }
        i++;
      }
    }

    private void compare(int other) {
      int threshold = Math.max(thresholds[set], thresholds[other]);
      long sizes = (long) sets.size(set) + sets.size(other);
      int least = sets.leastDistance(set, other);
      if (MatchRules.reaches(sizes - least, sizes + least, threshold)) {
        int distance = sets.distance(set, other);
        if (MatchRules.reaches(sizes - distance, sizes + distance, threshold)) {
          int shared = (int) ((sizes - distance) / 2);
          matches.add(Math.min(set, other), Math.max(set, other), shared, shared + distance);
        }
      }
    }
  }

  /** Sets in ascending order of excess, with short cuts over runs that are connected. */
  private static final class Postings {
    private int[] sets = new int[2];
    private int[] runEnds = new int[2];
    private int size;

    void add(int set) {
      if (size == sets.length) {
        sets = Arrays.copyOf(sets, 2 * size);
        runEnds = Arrays.copyOf(runEnds, 2 * size);
      }
      sets[size] = set;
      runEnds[size] = size + 1;
      size++;
    }

    /** The first position after {@code start} whose set is outside the root's component. */
    int passRun(int start, int root, DisjointSets connected) {
      int end = runEnds[start];
      while (end < size && connected.find(sets[end]) == root) {
        end = runEnds[end];
      }
      runEnds[start] = end;
      return end;
    }
  }
}
