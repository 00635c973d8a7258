package dev.nearkin.transforms.score;

import dev.nearkin.transforms.model.Fingerprint;
import dev.nearkin.transforms.model.History;
import dev.nearkin.transforms.model.Level;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The replaced documents that will leave their near group, because their new text belongs to
 * another: that of the first unchanged document that has it, or else of the first replaced one.
 */
final class Leavers {
  private record Text(String domain, ByteBuffer digest) {}

  private Leavers() {}

  /** Their positions in {@code members}, which is in encounter order. */
  static BitSet among(List<Fingerprint> members) {
    Map<Text, IntArrayList> holders = new HashMap<>();
    for (int i = 0; i < members.size(); i++) {
      Fingerprint print = members.get(i);
      byte[] digest = print.textDigest();
      if (digest != null) {
        Text text = new Text(print.id().domain(), ByteBuffer.wrap(digest));
        holders.computeIfAbsent(text, unused -> new IntArrayList()).add(i);
      }
    }
    BitSet leavers = new BitSet();
    holders.values().forEach(copies -> mark(members, copies, leavers));
    return leavers;
  }

  private static void mark(List<Fingerprint> members, IntArrayList copies, BitSet leavers) {
    Fingerprint first = members.get(copies.getInt(0));
    IntPredicate replaced = copy -> members.get(copy).is(History.Fate.REPLACED);
    int owner =
        IntStream.concat(
                copies.intStream().filter(copy -> !members.get(copy).isFresh()),
                copies.intStream().filter(replaced))
            .findFirst()
            .orElse(-1);
    if (owner >= 0
        && copies.intStream().anyMatch(copy -> MatchRules.comparable(first, members.get(copy)))) {
      long group = members.get(owner).earlierGroup(Level.NEAR);
      copies
          .intStream()
          .filter(replaced.and(copy -> members.get(copy).earlierGroup(Level.NEAR) != group))
          .forEach(leavers::set);
    }
  }
}
