package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.ListViews;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;

/**
 * Decides, from the runs that a text shares with other documents, which of those are compared with
 * it.
 *
 * <p>A shared run vouches for the tokens within its reach. A document is compared if the runs that
 * it shares vouch for enough of them. Common runs are not followed to their sources while the rest
 * are still needed to reach that: every document is assumed to have them. So a passage that a
 * million documents have pairs none of them by itself.
 *
 * @param containment whether sources must be longer, and one is enough; otherwise all are wanted
 */
record SourceRules(CoverageRule rule, boolean containment) implements Serializable {
  /** Winnowing takes one of so many runs. With runs of 8, every shared stretch of 20 has one. */
  static final int WINDOW = 13;

  /** How far a sampled run vouches on each side. Beyond the window, it allows for close edits. */
  private static final int SAMPLED_REACH = 28;

  private static final int SHORTEST_CONTAINED = 20;

  /** A text of at most so many runs' length is sought by all its runs, since a sample may miss. */
  private static final int SHORT_TEXT_RUNS = 8;

  /** A run with no more sources than this is always followed. */
  private static final int FEW_SOURCES = 16;

  // The limits of containment, without which texts made of common passages would cost the square.
  private static final int MOST_SOURCES = 64;
  private static final int MOST_CUT_LISTS = 2;
  private static final int MOST_COMPARED = 6;
  private static final int MOST_TIED = 2;

  /** A sought run that some sources have. Its key is the ordinal of the text. */
  record Hit(long hash, int tokens, int place, int sources) {
    static final Codec<Hit> CODEC =
        new Codec<>(
            (each, out) ->
                out.writeLong(each.hash)
                    .writeInt(each.tokens)
                    .writeInt(each.place)
                    .writeInt(each.sources),
            in -> new Hit(in.readLong(), in.readInt(), in.readInt(), in.readInt()));
  }

  /**
   * A run that is followed to its sources, which are empty until it has been.
   *
   * @param needed the tokens that such runs must vouch for, beyond those of the assumed runs
   */
  record Probe(long ordinal, int tokens, int place, int needed, long[] sources) {
    static final Codec<Probe> CODEC =
        new Codec<>(
            (each, out) ->
                out.writeLong(each.ordinal)
                    .writeInt(each.tokens)
                    .writeInt(each.place)
                    .writeInt(each.needed)
                    .writeLongs(each.sources),
            in ->
                new Probe(in.readLong(), in.readInt(), in.readInt(), in.readInt(), in.readLongs()));
  }

  /** What one source shares with a text, read in the order of the text. */
  private static final class Tally {
    private int runs;
    private int vouched;
    private int end;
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

  /** Gives the hash and the probe of each hit to follow. */
  void chooseProbes(long ordinal, List<Hit> unordered, ObjLongConsumer<Probe> out) {
    int tokens = unordered.get(0).tokens;
    BitSet assumed = new BitSet(tokens);
    unordered.forEach(hit -> assumed.set(start(hit.place, tokens), end(hit.place, tokens)));
    if (assumed.cardinality() < rule.needed(tokens)) {
      return;
    }
    assumed.clear();
    List<Hit> hits = new ArrayList<>(unordered);
    hits.sort(Comparator.comparingInt(Hit::sources).reversed().thenComparingInt(Hit::place));
    int needed = rule.needed(tokens);
    int next = 0;
    for (; next < hits.size() && hits.get(next).sources > FEW_SOURCES; next++) {
      int left = needed - unassumed(hits.get(next), assumed);
      if (left <= 0) {
        break;
      }
      needed = left;
      assumed.set(start(hits.get(next).place, tokens), end(hits.get(next).place, tokens));
    }
    // A source may have a run although the run's list was cut before it.
    int cutEnd = next;
    for (; cutEnd < hits.size() && hits.get(cutEnd).sources > mostSources(); cutEnd++) {
      needed = Math.max(0, needed - unassumed(hits.get(cutEnd), assumed));
      assumed.set(start(hits.get(cutEnd).place, tokens), end(hits.get(cutEnd).place, tokens));
    }
    for (Hit hit : hits.subList(Math.max(next, cutEnd - MOST_CUT_LISTS), hits.size())) {
      out.accept(new Probe(ordinal, tokens, hit.place, needed, new long[0]), hit.hash);
    }
  }

  Probe follow(Probe probe, RunSources sources) {
    long[] found = sources.shortest(shortestSource(probe.tokens), mostSources());
    return new Probe(probe.ordinal, probe.tokens, probe.place, probe.needed, found);
  }

  /** The ordinals of the documents that a text is compared with, from its followed probes. */
  long[] chooseSources(List<Probe> probes) {
    Long2ObjectOpenHashMap<Tally> tallies = new Long2ObjectOpenHashMap<>();
    for (Probe probe : ListViews.sortedBy(probes, Probe::place)) {
      int end = end(probe.place, probe.tokens);
      for (long source : probe.sources) {
        Tally tally = tallies.computeIfAbsent(source, unused -> new Tally());
        tally.runs++;
        tally.vouched += end - Math.max(tally.end, start(probe.place, probe.tokens));
        tally.end = end;
      }
    }
    int needed = probes.get(0).needed;
    tallies.values().removeIf(tally -> tally.vouched < needed);
    long[] sources = tallies.keySet().toLongArray();
    if (!containment) {
      return sources;
    }
    long[] ranks = Arrays.stream(sources).map(each -> -tallies.get(each).runs).toArray();
    LongArrays.quickSort(ranks, sources);
    // Sources that tie are mostly copies of each other.
    return IntStream.range(0, sources.length)
        .filter(i -> i < MOST_TIED || ranks[i] != ranks[i - MOST_TIED])
        .limit(MOST_COMPARED)
        .mapToLong(i -> sources[i])
        .toArray();
  }

  private int mostSources() {
    return containment ? MOST_SOURCES : Integer.MAX_VALUE;
  }

  private int unassumed(Hit hit, BitSet assumed) {
    int start = start(hit.place, hit.tokens);
    int end = end(hit.place, hit.tokens);
    return end - start - assumed.get(start, end).cardinality();
  }

  private int start(int place, int tokens) {
    return Math.max(0, place - (isSampled(tokens) ? SAMPLED_REACH : 0));
  }

  private int end(int place, int tokens) {
    return Math.min(tokens, place + rule.run() + (isSampled(tokens) ? SAMPLED_REACH : 0));
  }
}
