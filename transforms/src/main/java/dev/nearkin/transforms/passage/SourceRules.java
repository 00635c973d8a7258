package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.codec.Codec;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;

/**
 * Decides, from the runs that a text shares with other documents, which of those are compared with
 * it.
 *
 * <p>A shared run vouches for the tokens within its reach. A document is compared if the runs that
 * it shares vouch for enough of them. The most common runs are not followed to their sources unless
 * they are enough by themselves: every document is assumed to have them. So a passage that a
 * million documents have pairs none of them that have more than that.
 *
 * @param containment whether sources must be longer, and one is enough; otherwise all are wanted
 */
record SourceRules(CoverageRule rule, boolean containment) implements Serializable {
  /** Winnowing takes one of so many runs. With runs of 8, every shared stretch of 20 has one. */
  static final int WINDOW = 13;

  /** How far a sampled run vouches on each side. Beyond the window, it allows for close edits. */
  private static final int SAMPLED_REACH = 60;

  /** The same for a run that is too common to follow, which says less about any one source. */
  private static final int COMMON_REACH = 28;

  private static final int SHORTEST_CONTAINED = 20;

  /** A text of at most so many runs' length is sought by all its runs, since a sample may miss. */
  private static final int SHORT_TEXT_RUNS = 12;

  /**
   * A text follows its rarest lists of sources whole, up to so many entries and more for each hit.
   */
  private static final int ENTRIES = 2_048;

  private static final int ENTRIES_A_HIT = 16;

  // The limits of containment, without which texts made of common passages would cost the square.
  private static final int MOST_CUT_LISTS = 2;
  private static final int CUT_ENTRIES = 64;
  private static final int TOKENS_COMPARED = 4_096;
  private static final int FEWEST_COMPARED = 6;
  private static final int MOST_COMPARED = 32;

  /**
   * A sought run that some sources have. Its key is the ordinal of the text.
   *
   * @param list a hash of all its sources, which the runs of one passage mostly share
   */
  record Hit(long hash, int tokens, int place, int sources, long list) {
    static final Codec<Hit> CODEC =
        new Codec<>(
            (each, out) ->
                out.writeLong(each.hash)
                    .writeInt(each.tokens)
                    .writeInt(each.place)
                    .writeInt(each.sources)
                    .writeLong(each.list),
            in -> new Hit(in.readLong(), in.readInt(), in.readInt(), in.readInt(), in.readLong()));
  }

  /**
   * The runs of a text that have one list of sources, which is empty until it has been followed.
   *
   * @param needed the tokens that such runs must vouch for, beyond those of the assumed runs
   * @param most how many sources to take
   */
  record Probe(long ordinal, int tokens, int[] places, int needed, int most, long[] sources) {
    static final Codec<Probe> CODEC =
        new Codec<>(
            (each, out) ->
                out.writeLong(each.ordinal)
                    .writeInt(each.tokens)
                    .writeInts(each.places)
                    .writeInt(each.needed)
                    .writeInt(each.most)
                    .writeLongs(each.sources),
            in ->
                new Probe(
                    in.readLong(),
                    in.readInt(),
                    in.readInts(),
                    in.readInt(),
                    in.readInt(),
                    in.readLongs()));
  }

  /** What one source shares with a text, read in the order of the text. */
  private static final class Tally {
    private int runs;
    private int vouched;
    private int end;

    long rank() {
      return (long) vouched << Integer.SIZE | runs;
    }
  }

  boolean seeks(int tokens) {
    return !containment || tokens >= SHORTEST_CONTAINED;
  }

  boolean isSampled(int tokens) {
    return containment && tokens > Math.max(SHORT_TEXT_RUNS * rule.run(), 2 * SHORTEST_CONTAINED);
  }

  /** The fewest tokens of a source: for a container, a tenth more. */
  int shortestSource(int tokens) {
    return containment ? tokens + (tokens + 9) / 10 : 0;
  }

  /** Gives the probe of each list to follow, with the hash of one of its runs. */
  void chooseProbes(long ordinal, List<Hit> hits, ObjLongConsumer<Probe> out) {
    int tokens = hits.get(0).tokens;
    if (vouch(hits, new BitSet(tokens)) < rule.needed(tokens)) {
      return;
    }
    List<List<Hit>> lists = byList(hits);
    int whole = 0;
    long entries = ENTRIES + (long) ENTRIES_A_HIT * hits.size();
    for (; whole < lists.size() && lists.get(whole).get(0).sources <= entries; whole++) {
      entries -= lists.get(whole).get(0).sources;
    }
    BitSet assumed = new BitSet(tokens);
    int needed = rule.needed(tokens);
    int followed = lists.size();
    while (followed > whole) {
      int left = needed - vouch(lists.get(followed - 1), assumed);
      if (left <= 0) {
        break;
      }
      needed = left;
      followed--;
    }
    if (containment && followed > whole) {
      // The common runs alone are enough, so any source that is seen may be a container.
      needed = 0;
      followed = Math.min(followed, whole + MOST_CUT_LISTS);
    }
    for (int i = 0; i < followed; i++) {
      int[] places = lists.get(i).stream().mapToInt(Hit::place).toArray();
      int most = containment && i >= whole ? CUT_ENTRIES : Integer.MAX_VALUE;
      out.accept(
          new Probe(ordinal, tokens, places, needed, most, new long[0]), lists.get(i).get(0).hash);
    }
  }

  Probe follow(Probe probe, RunSources sources) {
    long[] found = sources.shortest(shortestSource(probe.tokens), probe.most);
    return new Probe(probe.ordinal, probe.tokens, probe.places, probe.needed, probe.most, found);
  }

  /** The ordinals of the documents that a text is compared with, from its followed probes. */
  long[] chooseSources(List<Probe> probes) {
    int tokens = probes.get(0).tokens;
    Map<Integer, long[]> byPlace = new TreeMap<>();
    probes.forEach(each -> Arrays.stream(each.places).forEach(at -> byPlace.put(at, each.sources)));
    Long2ObjectOpenHashMap<Tally> tallies = new Long2ObjectOpenHashMap<>();
    int reach = reach(tokens, 0);
    int[] places = byPlace.keySet().stream().mapToInt(Integer::intValue).toArray();
    List<long[]> lists = List.copyOf(byPlace.values());
    for (int first = 0, next = 1; first < places.length; first = next++) {
      // Neighbouring runs with one list are counted together.
      while (next < places.length
          && Arrays.equals(lists.get(next), lists.get(first))
          && places[next] - places[next - 1] <= rule.run() + 2 * reach) {
        next++;
      }
      int start = Math.max(0, places[first] - reach);
      int end = Math.min(tokens, places[next - 1] + rule.run() + reach);
      for (long source : lists.get(first)) {
        Tally tally = tallies.computeIfAbsent(source, unused -> new Tally());
        tally.runs += next - first;
        tally.vouched += end - Math.max(tally.end, start);
        tally.end = end;
      }
    }
    int needed = probes.get(0).needed;
    tallies.values().removeIf(tally -> tally.vouched < needed);
    long[] sources = tallies.keySet().toLongArray();
    if (!containment) {
      return sources;
    }
    long[] ranks = Arrays.stream(sources).map(each -> -tallies.get(each).rank()).toArray();
    LongArrays.quickSort(ranks, sources);
    int most = Math.max(FEWEST_COMPARED, Math.min(MOST_COMPARED, TOKENS_COMPARED / tokens));
    // Sources that tie are often copies of each other, or share only the common runs.
    int tied = needed == 0 ? 2 : most / 2;
    return IntStream.range(0, sources.length)
        .filter(i -> i < tied || ranks[i] != ranks[i - tied])
        .limit(most)
        .mapToLong(i -> sources[i])
        .toArray();
  }

  /** The hits of each list of sources, the shortest list first. */
  private static List<List<Hit>> byList(List<Hit> hits) {
    Map<Long, List<Hit>> lists = new LinkedHashMap<>();
    hits.stream()
        .sorted(Comparator.comparingInt(Hit::sources).thenComparingInt(Hit::place))
        .forEach(hit -> lists.computeIfAbsent(hit.list, unused -> new ArrayList<>()).add(hit));
    return List.copyOf(lists.values());
  }

  /** Marks the tokens that some hits vouch for, and returns how many of them are new. */
  private int vouch(List<Hit> hits, BitSet marked) {
    int added = 0;
    for (Hit hit : hits) {
      int reach = reach(hit.tokens, hit.sources);
      int end = Math.min(hit.tokens, hit.place + rule.run() + reach);
      for (int at = marked.nextClearBit(Math.max(0, hit.place - reach)); at < end; at++) {
        added += marked.get(at) ? 0 : 1;
        marked.set(at);
      }
    }
    return added;
  }

  private int reach(int tokens, int sources) {
    if (!isSampled(tokens)) {
      return 0;
    }
    return sources > ENTRIES ? COMMON_REACH : SAMPLED_REACH;
  }
}
