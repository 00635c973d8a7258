package dev.nearkin.transforms.thread;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the message that another quotes, by their sampled keys. A key that many messages have, such
 * as a signature's, counts for little. Under another subject it takes several keys of one message
 * alone. The work for each key is bounded, however many messages share it or their subject.
 */
final class QuotedSources {
  static final int NONE = -1;

  private static final int MOST_HOLDERS = 4;
  private static final double LEAST_WEIGHT = 0.25;
  private static final int FEWEST_KEYS_ELSEWHERE = 4;
  private static final int FEWEST_KEYS_IN_COMMON = 3;

  /** Dates without a zone or a time can put a reply this long before what it quotes. */
  private static final long CLOCK_ERROR = Duration.ofDays(1).toMillis();

  private final List<Message> messages;

  /** Each key of a sender's own words, with its topic, above the number of its message. */
  private final long[] inTopic;

  /** The same without the topic. */
  private final long[] anywhere;

  /** The first to quote each key that nobody in the collection wrote. */
  private final Int2LongOpenHashMap firstQuoter = new Int2LongOpenHashMap();

  /**
   * What a message's quotations say.
   *
   * @param source the message that it quotes most directly, or {@link #NONE}
   * @param sibling an earlier one that quotes the same missing message, or {@link #NONE}
   * @param quotedKeys how many of its keys are quoted
   */
  record Found(int source, int sibling, int quotedKeys) {}

  /** The evidence that one message is quoted so many levels down. */
  private record Candidate(int level, int message) {}

  QuotedSources(List<Message> messages) {
    this.messages = messages;
    LongArrayList salted = new LongArrayList();
    LongArrayList plain = new LongArrayList();
    for (int number = 0; number < messages.size(); number++) {
      Sketch each = messages.get(number).first();
      for (int i = 0; i < each.keys().length && each.levels()[i] == 0; i++) {
        salted.add(entry(each.keys()[i] ^ each.topic(), number));
        plain.add(entry(each.keys()[i], number));
      }
    }
    inTopic = salted.toLongArray();
    anywhere = plain.toLongArray();
    LongArrays.radixSort(inTopic);
    LongArrays.radixSort(anywhere);
  }

  /** Must be called for the messages in their order. */
  Found find(int number) {
    Sketch reply = messages.get(number).first();
    Map<Candidate, Double> weights = new HashMap<>();
    Map<Candidate, Double> elsewhere = new HashMap<>();
    Map<Integer, Integer> siblings = new TreeMap<>();
    int quoted = 0;
    int unwritten = 0;
    for (int i = 0; i < reply.keys().length; i++) {
      int key = reply.keys()[i];
      int level = reply.levels()[i];
      if (level == 0) {
        continue;
      }
      quoted++;
      if (vote(inTopic, key ^ reply.topic(), level, number, Integer.MAX_VALUE, weights)
          || (reply.quotedTopic() != 0
              && vote(
                  inTopic, key ^ reply.quotedTopic(), level, number, Integer.MAX_VALUE, weights))
          || vote(anywhere, key, level, number, 1, elsewhere)) {
        continue;
      }
      unwritten++;
      long first = firstQuoter.computeIfAbsent(key ^ reply.topic(), unused -> entry(level, number));
      int deeper = level - (int) (first >> Integer.SIZE);
      if ((int) first != number && deeper > 0) {
        // That one may also have written it, between quotations that have no marks.
        elsewhere.merge(new Candidate(deeper, (int) first), 1.0, Double::sum);
      }
      if ((int) first != number) {
        siblings.merge((int) first, 1, Integer::sum);
      }
    }
    weights.values().removeIf(weight -> weight < LEAST_WEIGHT);
    elsewhere.forEach(
        (candidate, keys) -> {
          if (keys >= FEWEST_KEYS_ELSEWHERE && isMuchOf(keys, candidate.message, reply)) {
            weights.merge(candidate, keys, Double::sum);
          }
        });
    int least = Math.max(FEWEST_KEYS_IN_COMMON, unwritten / 2);
    return new Found(
        weights.keySet().stream()
            .min(
                Comparator.comparingInt(Candidate::level)
                    .thenComparing(each -> -weights.getOrDefault(each, 0.0))
                    .thenComparingInt(each -> each.message < number ? -each.message : each.message))
            .map(Candidate::message)
            .orElse(NONE),
        siblings.entrySet().stream()
            .filter(each -> each.getValue() >= least)
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(NONE),
        quoted);
  }

  /** Under another subject, a signature that was seen only once must not be enough. */
  private boolean isMuchOf(double keys, int source, Sketch reply) {
    Sketch written = messages.get(source).first();
    long own =
        IntStream.range(0, written.levels().length).filter(i -> written.levels()[i] == 0).count();
    return written.topic() == reply.topic() || keys >= 0.75 * own;
  }

  /**
   * Gives a key's weight to the nearest messages that wrote it, unless more than {@code most} did.
   * Returns whether any other did.
   */
  private boolean vote(
      long[] index, int key, int level, int reply, int most, Map<Candidate, Double> weights) {
    int start = place(index, entry(key, 0));
    if (start == index.length || (int) (index[start] >> Integer.SIZE) != key) {
      return false;
    }
    int end = place(index, entry(key, Integer.MAX_VALUE));
    int here = place(index, entry(key, reply));
    boolean own = here < end && (int) index[here] == reply;
    int holders = end - start - (own ? 1 : 0);
    int last = holders == 1 ? end : here;
    for (int at = Math.max(start, here - MOST_HOLDERS); at < last && holders <= most; at++) {
      int source = (int) index[at];
      if (source < reply || (source > reply && mayPrecede(source, reply))) {
        weights.merge(new Candidate(level, source), 1.0 / holders, Double::sum);
      }
    }
    return holders > 0;
  }

  private boolean mayPrecede(int later, int earlier) {
    Long sent = messages.get(later).sent();
    Long answered = messages.get(earlier).sent();
    return sent == null || answered == null || sent - answered <= CLOCK_ERROR;
  }

  private static int place(long[] index, long entry) {
    int found = Arrays.binarySearch(index, entry);
    return found >= 0 ? found : -found - 1;
  }

  private static long entry(int key, int message) {
    return (long) key << Integer.SIZE | message;
  }
}
