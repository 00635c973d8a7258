package dev.nearkin.transforms.thread;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Finds the message that another quotes, by their sampled keys. A key weighs one over the number of
 * messages that wrote it, so a signature counts for little. A source must give much of the weight
 * of one level of the quotation, or have much of its own weight there. The work for each key is
 * bounded, however many messages share it or their subject.
 */
final class QuotedSources {
  static final int NONE = -1;

  private static final int MOST_HOLDERS = 4;
  private static final double LEAST_SHARE = 0.5;
  private static final double LEAST_SHARE_ELSEWHERE = 0.75;
  private static final double LEAST_SHARE_AGAINST_HEADERS = 0.9;
  private static final int FEWEST_KEYS_ELSEWHERE = 4;
  private static final int FEWEST_KEYS_IN_COMMON = 3;

  /** Dates without a zone or a time can put a reply this long before what it quotes. */
  private static final long CLOCK_ERROR = Duration.ofDays(1).toMillis();

  private final List<Message> messages;

  /** Each key that several messages wrote, with a writer's topic, above that one's number. */
  private final long[] inTopic;

  /**
   * For each key of a sender's own words, the message that wrote it, or else minus the number of
   * those that did.
   */
  private final Int2IntOpenHashMap writers;

  /** The weight of each message's own words. */
  private final float[] ownWeights;

  /** The first to quote each key that nobody in the collection wrote. */
  private final Int2IntOpenHashMap firstQuoter = new Int2IntOpenHashMap();

  /**
   * What a message's quotations say.
   *
   * @param source the message that it quotes most directly, or {@link #NONE}
   * @param level how deeply it quotes that one
   * @param sibling an earlier one that quotes the same missing message, or {@link #NONE}
   * @param quotedKeys how many of its keys are quoted
   */
  record Found(int source, int level, int sibling, int quotedKeys) {}

  /** The evidence that one message is quoted so many levels down. */
  private record Candidate(int level, int message) {}

  QuotedSources(List<Message> messages) {
    this.messages = messages;
    int keys = messages.stream().mapToInt(each -> each.first().ownKeys()).sum();
    writers = new Int2IntOpenHashMap(keys);
    writers.defaultReturnValue(NONE);
    for (int number = 0; number < messages.size(); number++) {
      EmailSketch each = messages.get(number).first();
      for (int i = 0, own = each.ownKeys(); i < own; i++) {
        int before = writers.put(each.keys()[i], number);
        if (before != NONE) {
          writers.put(each.keys()[i], Math.min(before, NONE) - 1);
        }
      }
    }
    ownWeights = new float[messages.size()];
    LongArrayList salted = new LongArrayList();
    for (int number = 0; number < messages.size(); number++) {
      EmailSketch each = messages.get(number).first();
      for (int i = 0, own = each.ownKeys(); i < own; i++) {
        int writer = writers.get(each.keys()[i]);
        ownWeights[number] += weight(writer);
        if (writer < NONE) {
          salted.add(entry(each.keys()[i] ^ each.topic(), number));
        }
      }
    }
    inTopic = salted.toLongArray();
    LongArrays.radixSort(inTopic);
  }

  /** Must be called for the messages in their order. */
  Found find(int number) {
    EmailSketch reply = messages.get(number).first();
    Map<Candidate, Double> weights = new HashMap<>();
    Map<Candidate, Double> elsewhere = new HashMap<>();
    Map<Integer, Integer> siblings = new TreeMap<>();
    double[] ofLevel = new double[Byte.MAX_VALUE + 1];
    int quoted = 0;
    int unwritten = 0;
    for (int i = 0; i < reply.keys().length; i++) {
      int key = reply.keys()[i];
      int level = reply.levels()[i];
      if (level == 0) {
        continue;
      }
      quoted++;
      int writer = writers.get(key);
      double weight = weight(writer);
      ofLevel[level] += weight;
      if (writer == NONE) {
        unwritten++;
        int first = firstQuoter.computeIfAbsent(key ^ reply.topic(), unused -> number);
        if (first != number) {
          siblings.merge(first, 1, Integer::sum);
        }
      } else if (writer < 0) {
        if (!vote(key ^ reply.topic(), level, number, weight, weights)
            && reply.quotedTopic() != 0) {
          vote(key ^ reply.quotedTopic(), level, number, weight, weights);
        }
      } else if (mayPrecede(writer, number)) {
        int topic = messages.get(writer).first().topic();
        boolean near = topic == reply.topic() || (topic != 0 && topic == reply.quotedTopic());
        (near ? weights : elsewhere).merge(new Candidate(level, writer), weight, Double::sum);
      }
    }
    weights
        .entrySet()
        .removeIf(
            each ->
                each.getValue()
                    < LEAST_SHARE
                        * Math.min(
                            ofLevel[each.getKey().level], ownWeights[each.getKey().message]));
    // Under another subject, a signature that was seen only once must not be enough.
    elsewhere.forEach(
        (candidate, weight) -> {
          if (weight >= FEWEST_KEYS_ELSEWHERE
              && weight >= LEAST_SHARE_ELSEWHERE * ownWeights[candidate.message]) {
            weights.put(candidate, weight);
          }
        });
    weights.entrySet().removeIf(each -> headersRefute(reply, each.getKey(), each.getValue()));
    Candidate nearest =
        weights.keySet().stream()
            .min(
                Comparator.comparingInt(Candidate::level)
                    .thenComparing(each -> -weights.getOrDefault(each, 0.0))
                    .thenComparingInt(each -> each.message < number ? -each.message : each.message))
            .orElse(new Candidate(0, NONE));
    int least = Math.max(FEWEST_KEYS_IN_COMMON, unwritten / 2);
    int sibling =
        siblings.entrySet().stream()
            .filter(each -> each.getValue() >= least)
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(NONE);
    return new Found(nearest.message, nearest.level, sibling, quoted);
  }

  /**
   * Whether the reply's headers name another message at that level. Servers do rewrite ids, so a
   * source that is quoted nearly whole stands, but not one that only has the same signature.
   */
  private boolean headersRefute(EmailSketch reply, Candidate source, double weight) {
    return source.level <= reply.replies().ancestors().length
        && messages.get(source.message).first().replies().own().length > 0
        && weight < LEAST_SHARE_AGAINST_HEADERS * ownWeights[source.message];
  }

  private static float weight(int writer) {
    return writer < NONE ? -1f / writer : 1;
  }

  /** Gives a weight to the latest earlier messages that wrote a key. Returns whether any did. */
  private boolean vote(
      int salted, int level, int reply, double weight, Map<Candidate, Double> weights) {
    int found = Arrays.binarySearch(inTopic, entry(salted, reply));
    int end = found >= 0 ? found : -found - 1;
    int at = end;
    while (at > Math.max(0, end - MOST_HOLDERS) && inTopic[at - 1] >> Integer.SIZE == salted) {
      weights.merge(new Candidate(level, (int) inTopic[--at]), weight, Double::sum);
    }
    return at < end;
  }

  private boolean mayPrecede(int source, int reply) {
    Long sent = messages.get(source).sent();
    Long answered = messages.get(reply).sent();
    return source < reply
        || (source > reply && (sent == null || answered == null || sent - answered <= CLOCK_ERROR));
  }

  private static long entry(int key, int message) {
    return (long) key << Integer.SIZE | message;
  }
}
