package dev.nearkin.pipelines.query.verify;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.transforms.model.Level;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks the groups against the digests in {@code signatures}. */
final class DigestCheck {
  private record Digests(
      long ordinal,
      byte @Nullable [] sourceDigest,
      byte @Nullable [] textDigest,
      boolean near,
      long family) {}

  private DigestCheck() {}

  static void run(LiveResults live, Consumer<String> fault) {
    for (Level level : Level.VERIFIED) {
      // Hashes of domain and digest; 0 for a document that has none at this level.
      long[] keys = new long[live.size()];
      long[] families = new long[live.size()];
      BitSet excluded = new BitSet();
      try (Rows<Digests> signatures = live.slice().scan(Table.SIGNATURES, Digests.class)) {
        for (Digests row : signatures) {
          int index = live.indexOf(row.ordinal());
          if (index < 0) {
            continue;
          }
          byte[] digest = level == Level.EXACT ? row.sourceDigest() : row.textDigest();
          excluded.set(index, level == Level.NEAR ? !row.near() : digest == null);
          families[index] = row.family();
          if (digest != null && !excluded.get(index)) {
            keys[index] = Hashing.komihash5_0(live.domain(index)).hashBytesToLong(digest) | 1;
          }
        }
      }
      checkMembers(live, level, keys, excluded, fault);
      if (!live.copiesMayBeApart()) {
        checkCopies(live, level, keys, families, fault);
      }
    }
  }

  private static void checkMembers(
      LiveResults live, Level level, long[] keys, BitSet excluded, Consumer<String> fault) {
    for (int i = 0; i < live.size(); i++) {
      int pivot = live.indexOf(live.pivot(i, level));
      if (pivot >= 0
          && pivot != i
          && (excluded.get(i)
              || excluded.get(pivot)
              || (level != Level.NEAR && keys[i] != keys[pivot]))) {
        fault.accept(
            "The %s group of %s has %s, which cannot match it."
                .formatted(level.key(), live.name(pivot), live.name(i)));
      }
    }
  }

  private static void checkCopies(
      LiveResults live, Level level, long[] keys, long[] families, Consumer<String> fault) {
    int[] order = IntStream.range(0, keys.length).filter(i -> keys[i] != 0).toArray();
    IntArrays.mergeSort(order, (a, b) -> Long.compare(keys[a], keys[b]));
    int end;
    for (int start = 0; start < order.length; start = end) {
      int first = order[start];
      end = start + 1;
      while (end < order.length && keys[order[end]] == keys[first]) {
        end++;
      }
      // Chunks of one parent are not compared, unless a copy from elsewhere links them.
      if (families[first] != 0
          && Arrays.stream(order, start, end).allMatch(i -> families[i] == families[first])) {
        continue;
      }
      for (int i = start + 1; i < end; i++) {
        if (live.pivot(order[i], level) != live.pivot(first, level)) {
          fault.accept(
              "The digests of %s and %s are equal, but their %s groups differ."
                  .formatted(live.name(first), live.name(order[i]), level.key()));
        }
      }
    }
  }
}
