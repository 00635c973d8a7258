package dev.nearkin.transforms.thread;

import dev.nearkin.transforms.internal.text.Sentences;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;

/**
 * The inclusive messages of a thread, and which of them may cover another. A cover has every run of
 * characters that lies within a sentence of the covered text. So in a long thread only those with
 * its rarest sampled run are proposed, or with its rarest attachment if that is rarer.
 */
final class CoverCandidates<T> {
  /** So few are all proposed, and need no index. */
  private static final int FEW = 12;

  /** Only a text with nothing rare in it has more. If they all fail, it stays inclusive. */
  private static final int MOST = 64;

  private static final int BITS_OF_A_CHARACTER = 8;
  private static final int RUN = Long.SIZE / BITS_OF_A_CHARACTER;
  private static final int ONE_RUN_IN = 8;

  private final List<Entry<T>> all = new ArrayList<>();
  private int indexed;

  /** For each key a linked list, the last added first. */
  private final Int2IntOpenHashMap heads = new Int2IntOpenHashMap();

  private final IntArrayList holders = new IntArrayList();
  private final IntArrayList nexts = new IntArrayList();
  private final IntArrayList lengths = new IntArrayList();

  private record Entry<T>(T message, Sentences text, long[] attachments) {}

  CoverCandidates() {
    heads.defaultReturnValue(-1);
  }

  void add(T message, Sentences text, long[] attachments) {
    all.add(new Entry<>(message, text, attachments));
  }

  /** The last added first. */
  List<T> mayCover(Sentences text, long[] attachments) {
    List<T> found = new ArrayList<>();
    IntArrayList keys = new IntArrayList();
    if (all.size() > FEW) {
      for (int sentence = 0; sentence < text.count(); sentence++) {
        sample(text.characters(), text.start(sentence), text.start(sentence + 1), keys::add);
      }
      LongStream.of(attachments).forEach(each -> keys.add(Long.hashCode(each)));
    }
    if (keys.isEmpty()) {
      for (int i = all.size() - 1; i >= 0 && found.size() < MOST; i--) {
        found.add(all.get(i).message);
      }
      return found;
    }
    indexTheRest();
    int rarest = heads.get(keys.getInt(0));
    for (int i = 1; i < keys.size() && rarest >= 0; i++) {
      int head = heads.get(keys.getInt(i));
      rarest = head < 0 || lengths.getInt(head) < lengths.getInt(rarest) ? head : rarest;
    }
    for (int at = rarest; at >= 0 && found.size() < MOST; at = nexts.getInt(at)) {
      found.add(all.get(holders.getInt(at)).message);
    }
    return found;
  }

  private void indexTheRest() {
    for (; indexed < all.size(); indexed++) {
      String characters = all.get(indexed).text.characters();
      sample(characters, 0, characters.length(), this::post);
      LongStream.of(all.get(indexed).attachments).forEach(each -> post(Long.hashCode(each)));
    }
  }

  private void post(int key) {
    int head = heads.get(key);
    if (head < 0 || holders.getInt(head) != indexed) {
      heads.put(key, holders.size());
      holders.add(indexed);
      nexts.add(head);
      lengths.add(head < 0 ? 1 : lengths.getInt(head) + 1);
    }
  }

  /** Whether a run is sampled depends on the run alone. */
  private static void sample(String characters, int from, int to, IntConsumer keys) {
    long window = 0;
    for (int at = from; at < to; at++) {
      window = window << BITS_OF_A_CHARACTER | (characters.charAt(at) & 0xFF);
      int key = (int) (HashCommon.mix(window) >>> Integer.SIZE);
      if (at - from >= RUN - 1
          && Integer.compareUnsigned(key, (int) ((1L << 32) / ONE_RUN_IN)) < 0) {
        keys.accept(key);
      }
    }
  }
}
