package dev.nearkin.transforms.internal.shuffle;

import dev.nearkin.transforms.internal.codec.Codec;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A Bloom filter of at most 64 MB that every worker can test against. It says yes to some keys that
 * it was never given, so it is for uses in which that only costs work.
 */
public final class KeyFilter {
  private static final int MOST_WORDS = 8 << 20;
  private static final int FEWEST_PARTS = 64;
  private static final int WORDS_IN_A_PART = 16 << 10;

  private final long[] words;

  /** Some words of a filter that has {@code size} of them. Its key is where they start. */
  private record Part(int size, long[] words) {}

  private KeyFilter(int size) {
    words = new long[size];
  }

  /** A filter of any keys, which one shuffle brings together. */
  public static <T> Shared<KeyFilter> of(String name, Elements<T> input, KeySet.Keys<T> keys) {
    return collect(
        name,
        input.scatter(name + ".Keys", KeyOnly.CODEC, KeySet.marking(keys)).group(name),
        (shard, out) -> shard.forEach((key, mark) -> out.accept(key)),
        MOST_WORDS);
  }

  /**
   * A filter of ordinals that come from one worker, and so need no shuffle. It is held while the
   * largest groups are, so it stays within 8 MB unless the run has over 64 shards.
   */
  public static <T> Shared<KeyFilter> ofOrdinals(
      String name, Elements<T> input, KeySet.Keys<T> keys) {
    long words = (long) WORDS_IN_A_PART * Math.max(FEWEST_PARTS, input.shards());
    return collect(name, input, keys, HashCommon.nextPowerOfTwo((int) Math.min(MOST_WORDS, words)));
  }

  public boolean mayContain(long key) {
    long hash = HashCommon.murmurHash3(key);
    return (words[word(hash)] & bits(hash)) == bits(hash);
  }

  private static <T> Shared<KeyFilter> collect(
      String name, Elements<T> input, KeySet.Keys<T> keys, int mostWords) {
    return input
        .pack(name + ".Filter", Codec.ofRecord(Part.class), new Collect<>(keys, mostWords))
        .share(name + ".Shared", KeyFilter::merge);
  }

  /** A word's place is the low bits of a hash, so a filter can be repeated to a larger size. */
  private static KeyFilter merge(Shard<Part> shard) {
    IdentityHashMap<Part, Integer> starts = new IdentityHashMap<>();
    shard.forEach((start, part) -> starts.put(part, (int) start));
    KeyFilter all = new KeyFilter(starts.keySet().stream().mapToInt(Part::size).max().orElse(1));
    starts.forEach(
        (part, start) -> {
          for (int at = start; at < all.words.length; at += part.size) {
            for (int i = 0; i < part.words.length; i++) {
              all.words[at + i] |= part.words[i];
            }
          }
        });
    return all;
  }

  private void add(long key) {
    long hash = HashCommon.murmurHash3(key);
    words[word(hash)] |= bits(hash);
  }

  private int word(long hash) {
    return (int) (hash >>> Integer.SIZE) & words.length - 1;
  }

  /** A key's five bits, in one word so that a test is one memory access. Shifts are modulo 64. */
  private static long bits(long hash) {
    return 1L << hash
        | 1L << (hash >> 6)
        | 1L << (hash >> 12)
        | 1L << (hash >> 18)
        | 1L << (hash >> 24);
  }

  /** Makes a filter of the keys of a bundle, with about two words for each. */
  private static final class Collect<T> implements Scatter<T, Part> {
    private final KeySet.Keys<T> keys;
    private final int mostWords;

    /** The keys, until they are known to need the largest filter. */
    private LongArrayList waiting = new LongArrayList();

    private transient @Nullable KeyFilter largest;

    Collect(KeySet.Keys<T> keys, int mostWords) {
      this.keys = keys;
      this.mostWords = mostWords;
    }

    @Override
    public void startBundle() {
      waiting = new LongArrayList();
      largest = null;
    }

    @Override
    public void write(T element, ShardWriter<Part> out) {
      keys.of(element, this::add);
    }

    @Override
    public void finishBundle(ShardWriter<Part> out) {
      long[] words = (largest == null ? fill() : largest).words;
      largest = null;
      for (int start = 0; start < words.length; start += WORDS_IN_A_PART) {
        int end = Math.min(words.length, start + WORDS_IN_A_PART);
        out.add(start, new Part(words.length, Arrays.copyOfRange(words, start, end)));
      }
    }

    private void add(long key) {
      if (largest != null) {
        largest.add(key);
        return;
      }
      waiting.add(key);
      if (waiting.size() == mostWords / 4) {
        largest = fill();
      }
    }

    private KeyFilter fill() {
      KeyFilter filter = new KeyFilter(HashCommon.nextPowerOfTwo(2 * waiting.size() + 1));
      waiting.forEach(filter::add);
      waiting = new LongArrayList();
      return filter;
    }
  }
}
