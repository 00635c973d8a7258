package dev.nearkin.transforms.concept.propose;

import dev.nearkin.transforms.concept.model.Ground;
import dev.nearkin.transforms.concept.model.Grounds;
import dev.nearkin.transforms.concept.model.Proposal;
import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * For each document, the most alike of the earlier documents that one method found for it. That
 * bounds the work by the number of documents, and still connects a cluster of any size, since each
 * member reaches back to another. Merging shortlists gives the same however they were divided.
 */
final class Shortlists {
  private final Ground ground;
  private final int length;
  private final Long2ObjectOpenHashMap<Shortlist> byDocument = new Long2ObjectOpenHashMap<>();

  Shortlists(Ground ground) {
    this.ground = ground;
    // An embedding's cosine is exact and settles the match, so more of them are worth having.
    length = ground == Ground.EMBEDDING ? 32 : 4;
  }

  void offer(long one, long other, double score) {
    long later = Math.max(one, other);
    Shortlist list = byDocument.get(later);
    if (list == null) {
      list = new Shortlist(length + 1);
      byDocument.put(later, list);
    }
    list.offer(Math.min(one, other), score);
  }

  /** Packs them for {@link #unpack}, each under its document's ordinal. */
  void pack(BiConsumer<Long, ByteWriter> out) {
    ByteWriter packed = new ByteWriter();
    byDocument.forEach(
        (later, list) -> {
          packed.clear();
          packed.writeEnum(ground).writeInt(list.size);
          for (int i = 0; i < list.size; i++) {
            packed.writeLong(list.earlier[i]).writeDouble(list.scores[i]);
          }
          out.accept(later, packed);
        });
  }

  static void unpack(long later, ByteReader in, Map<Ground, Shortlists> into) {
    Shortlists lists = into.computeIfAbsent(Ground.values()[in.readByte()], Shortlists::new);
    for (int left = in.readInt(); left > 0; left--) {
      lists.offer(later, in.readLong(), in.readDouble());
    }
  }

  void forEach(Consumer<Proposal> out) {
    byDocument.forEach(
        (later, list) -> {
          for (int i = 0; i < Math.min(list.size, length); i++) {
            Grounds grounds =
                ground == Ground.EMBEDDING
                    ? Grounds.ofEmbedding(list.scores[i])
                    : Grounds.of(ground);
            // MinHash promises only the nearest few; each other method has a rule that was cut.
            boolean cut = i == 0 && list.size > length && ground != Ground.MINHASH;
            out.accept(
                new Proposal(
                    list.earlier[i],
                    later,
                    cut ? grounds.and(Grounds.of(Ground.CROWDED)) : grounds));
          }
        });
  }

  /** The best first, and of equals the earliest. It holds one too many, to show an overflow. */
  private static final class Shortlist {
    private final long[] earlier;
    private final double[] scores;
    private int size;

    Shortlist(int capacity) {
      earlier = new long[capacity];
      scores = new double[capacity];
    }

    void offer(long ordinal, double score) {
      int at = size;
      while (at > 0
          && (score > scores[at - 1] || (score == scores[at - 1] && ordinal < earlier[at - 1]))) {
        at--;
      }
      if (at == earlier.length || (at > 0 && earlier[at - 1] == ordinal)) {
        return;
      }
      size = Math.min(size + 1, earlier.length);
      System.arraycopy(earlier, at, earlier, at + 1, size - 1 - at);
      System.arraycopy(scores, at, scores, at + 1, size - 1 - at);
      earlier[at] = ordinal;
      scores[at] = score;
    }
  }
}
