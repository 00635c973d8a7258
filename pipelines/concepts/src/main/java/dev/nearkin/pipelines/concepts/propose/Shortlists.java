package dev.nearkin.pipelines.concepts.propose;

import dev.nearkin.pipelines.concepts.model.PairReason;
import dev.nearkin.pipelines.concepts.model.PairReasons;
import dev.nearkin.pipelines.concepts.model.Proposal;
import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.Shard;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * For each document, the most alike of the earlier documents that one method found for it. That
 * bounds the work by the number of documents, and still connects a cluster of any size, since each
 * member lists an earlier one. The best member of each near group goes first, so that copies cannot
 * fill a list. Merged shortlists are the same however the work was divided.
 */
final class Shortlists {
  private final PairReason reason;
  private final int length;
  private final Long2ObjectOpenHashMap<List<Entry>> byDocument = new Long2ObjectOpenHashMap<>();

  /** An earlier document, with its near group. */
  private record Entry(long ordinal, long near, double score) {}

  /** One document's list, to merge with those that other workers found for it. */
  record Part(PairReason reason, List<Entry> entries) {
    static final Codec<Part> CODEC = new Codec<>(Part::write, Part::read);

    private static final PairReason[] REASONS = PairReason.values();

    private void write(ByteWriter out) {
      out.writeEnum(reason).writeInt(entries.size());
      entries.forEach(
          each -> out.writeLong(each.ordinal).writeLong(each.near).writeDouble(each.score));
    }

    private static Part read(ByteReader in) {
      Part part = new Part(REASONS[in.readByte()], new ArrayList<>());
      for (int left = in.readInt(); left > 0; left--) {
        part.entries.add(new Entry(in.readLong(), in.readLong(), in.readDouble()));
      }
      return part;
    }
  }

  Shortlists(PairReason reason) {
    this.reason = reason;
    // An embedding's cosine is exact and settles the match, so more of them are worth having.
    length = reason == PairReason.EMBEDDING ? 32 : 4;
  }

  void offer(PairEnd one, PairEnd other, double score) {
    PairEnd earlier = one.ordinal() < other.ordinal() ? one : other;
    offer(Math.max(one.ordinal(), other.ordinal()), earlier.ordinal(), earlier.near(), score);
  }

  /** A list has the best first, and of equals the earliest. */
  private void offer(long later, long ordinal, long near, double score) {
    List<Entry> list = byDocument.get(later);
    if (list == null) {
      list = new ArrayList<>(length);
      byDocument.put(later, list);
    }
    int at = list.size();
    while (at > 0 && beats(ordinal, score, list.get(at - 1))) {
      at--;
    }
    if (at > 0 && list.get(at - 1).ordinal == ordinal) {
      return;
    }
    if (at < length || (!hasGroup(list, at, near) && groupsBefore(list, at) <= length)) {
      list.add(at, new Entry(ordinal, near, score));
      trim(list);
    }
  }

  /** Gives each list under its document's ordinal. */
  void forEachPart(Shard.RecordReader<Part> out) {
    byDocument.forEach((later, list) -> out.read(later, new Part(reason, list)));
  }

  void merge(long later, Part part) {
    part.entries.forEach(each -> offer(later, each.ordinal, each.near, each.score));
  }

  void forEach(Consumer<Proposal> out) {
    byDocument.forEach((later, list) -> propose(later, list, out));
  }

  /** Whether a list overflowed. One of MinHash never does: it only seeks the nearest few. */
  boolean isCrowded() {
    return reason != PairReason.MINHASH
        && byDocument.values().stream().anyMatch(list -> groupsBefore(list, list.size()) > length);
  }

  /**
   * Proposes the best of each near group, and fills spare places with other members, since the
   * estimates may have ranked them wrongly.
   */
  private void propose(long later, List<Entry> list, Consumer<Proposal> out) {
    int groups = groupsBefore(list, list.size());
    int forGroups = length;
    int spare = length - groups;
    for (int i = 0; i < list.size(); i++) {
      Entry each = list.get(i);
      int places = hasGroup(list, i, each.near) ? spare-- : forGroups--;
      if (places > 0) {
        PairReasons reasons =
            reason == PairReason.EMBEDDING
                ? PairReasons.ofEmbedding(each.score)
                : PairReasons.of(reason);
        out.accept(new Proposal(each.ordinal, later, reasons));
      }
    }
  }

  /**
   * Past its length, a list keeps only the best member of each near group. It keeps one group more
   * than it can propose, to show that it overflowed.
   */
  private void trim(List<Entry> list) {
    for (int i = list.size() - 1; i >= length; i--) {
      if (hasGroup(list, i, list.get(i).near)) {
        list.remove(i);
      }
    }
    if (groupsBefore(list, list.size()) > length + 1) {
      list.remove(list.size() - 1);
    }
  }

  private static boolean beats(long ordinal, double score, Entry other) {
    return score > other.score || (score == other.score && ordinal < other.ordinal);
  }

  private static boolean hasGroup(List<Entry> list, int end, long near) {
    for (int i = 0; i < end; i++) {
      if (list.get(i).near == near) {
        return true;
      }
    }
    return false;
  }

  private int groupsBefore(List<Entry> list, int end) {
    int groups = Math.max(0, end - length);
    for (int i = 0; i < Math.min(end, length); i++) {
      groups += hasGroup(list, i, list.get(i).near) ? 0 : 1;
    }
    return groups;
  }
}
