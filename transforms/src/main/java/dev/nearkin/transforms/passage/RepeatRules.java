package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.shuffle.KeyFilter;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.text.TextRules;
import dev.nearkin.transforms.internal.text.TokenRuns;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * Narrows the texts down to the stretches in which a repeated passage can lie.
 *
 * <p>A window is a run of the fewest tokens that a passage has, and is common if enough groups have
 * it. Every window of a passage is common, and so is the shorter run that winnowing samples from
 * it. A passage at its full length starts with a window that does not always follow the same token.
 */
record RepeatRules(TextRules text, int tokens, int groups) implements Serializable {
  /** Equal stretches travel as one, until so many tokens and documents are waiting. */
  private static final int MOST_WAITING = 1 << 20;

  RepeatRules {
    if (tokens < 8 || tokens > 1_000) {
      throw new IllegalArgumentException(
          "a passage's fewest tokens must be from 8 to 1,000, but they are " + tokens);
    }
    if (groups < 2) {
      throw new IllegalArgumentException("a passage needs at least 2 groups, but has " + groups);
    }
  }

  /** Leaves out most sightings of a run after enough groups, such as a million of one footer. */
  private final class Sightings {
    private static final int SLOTS = 1 << 14;

    /** In turn: a recent run, and a bit for each of its groups. Groups may share a bit. */
    private final long[] recent = new long[2 * SLOTS];

    void add(long run, long group, long before, ShardWriter<Sighting> out) {
      long key = run + before;
      int slot = 2 * ((int) key & (SLOTS - 1));
      long seen = recent[slot] == key ? recent[slot + 1] : 0;
      if (Long.bitCount(seen) < groups) {
        recent[slot] = key;
        recent[slot + 1] = seen | 1L << HashCommon.murmurHash3(group);
        out.add(run, new Sighting(group, before));
      }
    }
  }

  /** A stretch and the documents in which it has been seen so far. */
  private record Waiting(
      long[] tokens,
      Long2ObjectOpenHashMap<IntArrayList> starts,
      LongArrayList ordinals,
      LongArrayList groups,
      IntArrayList places) {}

  void sightSamples(Corpus.Part part, ShardWriter<Sighting> out) {
    TokenRuns reader = new TokenRuns(text.ignoreAccents());
    Sightings sightings = new Sightings();
    part.forEach(
        (document, group) -> {
          reader.read(document.utf8());
          long[] runs = reader.runs(sampleTokens(), seed(document));
          int last = -1;
          for (int place : Winnowing.choices(runs, tokens - sampleTokens() + 1)) {
            if (place != last) {
              sightings.add(runs[place], group, 0, out);
            }
            last = place;
          }
        });
  }

  void sightWindows(KeyFilter commonSamples, Corpus.Part part, ShardWriter<Sighting> out) {
    TokenRuns reader = new TokenRuns(text.ignoreAccents());
    Sightings sightings = new Sightings();
    part.forEach(
        (document, group) -> {
          reader.read(document.utf8());
          long[] runs = reader.runs(sampleTokens(), seed(document));
          int[] samples = Winnowing.choices(runs, tokens - sampleTokens() + 1);
          long[] windows = reader.runs(tokens, seed(document));
          boolean common = false;
          for (int i = 0; i < samples.length; i++) {
            if (i == 0 || samples[i] != samples[i - 1]) {
              common = commonSamples.mayContain(runs[samples[i]]);
            }
            if (common) {
              sightings.add(windows[i], group, i == 0 ? 0 : reader.tokens()[i - 1], out);
            }
          }
        });
  }

  /** Gives each common run, and also its complement if a passage can start with it. */
  void keepCommon(Shard<Sighting> shard, LongConsumer keys) {
    shard.forEachGroup(
        groups,
        (run, sightings) -> {
          LongOpenHashSet distinct = new LongOpenHashSet();
          long before = sightings.get(0).before();
          boolean starts = before == 0;
          for (Sighting each : sightings) {
            starts |= each.before() != before;
            if (distinct.size() < groups) {
              distinct.add(each.group());
            }
          }
          if (distinct.size() == groups) {
            keys.accept(run);
            if (starts) {
              keys.accept(~run);
            }
          }
        });
  }

  void cutStretches(KeyFilter common, Corpus.Part part, ShardWriter<Stretch> out) {
    TokenRuns reader = new TokenRuns(text.ignoreAccents());
    Long2ObjectOpenHashMap<Waiting> waiting = new Long2ObjectOpenHashMap<>();
    long[] size = {0};
    part.forEach(
        (document, group) -> {
          reader.read(document.utf8());
          long[] windows = reader.runs(tokens, seed(document));
          for (int end = 0, start = 0; start < windows.length; start = ++end) {
            long hash = 0;
            for (; end < windows.length && common.mayContain(windows[end]); end++) {
              hash = HashCommon.murmurHash3(hash + windows[end]);
            }
            if (end > start) {
              Waiting stretch = waiting.get(hash);
              if (stretch == null) {
                stretch = waiting(reader.tokens(), windows, start, end, common);
                waiting.put(hash, stretch);
                size[0] += stretch.tokens.length;
              }
              stretch.ordinals.add(document.ordinal());
              stretch.groups.add(group);
              stretch.places.add(start);
              size[0]++;
            }
          }
          if (size[0] > MOST_WAITING) {
            send(waiting, out);
            size[0] = 0;
          }
        });
    send(waiting, out);
  }

  private Waiting waiting(long[] all, long[] windows, int start, int end, KeyFilter common) {
    Long2ObjectOpenHashMap<IntArrayList> starts = new Long2ObjectOpenHashMap<>(2);
    for (int i = start; i < end; i++) {
      if (common.mayContain(~windows[i])) {
        starts.computeIfAbsent(windows[i], unused -> new IntArrayList(1)).add(i - start);
      }
    }
    return new Waiting(
        Arrays.copyOfRange(all, start, end + tokens - 1),
        starts,
        new LongArrayList(1),
        new LongArrayList(1),
        new IntArrayList(1));
  }

  private static void send(Long2ObjectOpenHashMap<Waiting> waiting, ShardWriter<Stretch> out) {
    for (Waiting each : waiting.values()) {
      each.starts.forEach(
          (window, starts) -> {
            int first = starts.getInt(0);
            out.add(
                window,
                new Stretch(
                    first == 0 ? 0 : each.tokens[first - 1],
                    Arrays.copyOfRange(each.tokens, first, each.tokens.length),
                    shifted(starts, -first),
                    each.ordinals.toLongArray(),
                    each.groups.toLongArray(),
                    shifted(each.places, first)));
          });
    }
    waiting.clear();
  }

  private static int[] shifted(IntArrayList places, int by) {
    int[] shifted = places.toIntArray();
    Arrays.setAll(shifted, i -> shifted[i] + by);
    return shifted;
  }

  /** Long enough to be rare by chance, and short enough that few of a text's runs are sampled. */
  private int sampleTokens() {
    return Math.min(CoverageRule.USUAL_RUN, tokens / 2);
  }

  private static long seed(Document document) {
    return DocumentId.keyOfDomain(document.id().domain());
  }
}
