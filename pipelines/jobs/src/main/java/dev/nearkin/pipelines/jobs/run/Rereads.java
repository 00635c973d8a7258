package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.read.source.SourceFile;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files that a run reads again although they have not changed. See {@link SecondReading}.
 *
 * @param earlier by a file's number in this run, the number that it had before
 * @param otherReaders the numbers of those whose readers now come from another column
 * @param rejected the earlier ordinals of their records that were rejected with a readable id
 * @param lostFrom by earlier number, the ordinal from which a file could not be read
 */
record Rereads(
    Map<Integer, Integer> earlier,
    Set<Integer> otherReaders,
    Set<Long> rejected,
    Map<Integer, Long> lostFrom)
    implements Serializable {
  static final Rereads NONE = new Rereads(Map.of(), Set.of(), Set.of(), Map.of());

  /** These two may have an entry for each file, and every worker holds them. */
  Rereads {
    earlier = new Int2IntOpenHashMap(earlier);
    otherReaders = new IntOpenHashSet(otherReaders);
  }

  /** These, and those of other files. */
  Rereads and(Rereads other) {
    return new Rereads(
        both(earlier, other.earlier),
        both(otherReaders, other.otherReaders),
        both(rejected, other.rejected),
        both(lostFrom, other.lostFrom));
  }

  static <K, V> Map<K, V> both(Map<K, V> first, Map<K, V> second) {
    Map<K, V> both = new LinkedHashMap<>(first);
    both.putAll(second);
    return both;
  }

  private static <T> Set<T> both(Set<T> first, Set<T> second) {
    return Stream.concat(first.stream(), second.stream()).collect(Collectors.toSet());
  }

  boolean isEmpty() {
    return earlier.isEmpty();
  }

  boolean has(long ordinal) {
    return earlier.containsKey(SourceFile.numberOf(ordinal));
  }

  /** The number that this record's file had before, or -1. */
  int earlierFile(long ordinal) {
    return earlier.getOrDefault(SourceFile.numberOf(ordinal), -1);
  }

  /** Whether this record's readers are read for the first time. */
  boolean hasUnseenReaders(long ordinal) {
    return hasOtherReaders(ordinal) || wasRejected(ordinal);
  }

  boolean hasOtherReaders(long ordinal) {
    return otherReaders.contains(SourceFile.numberOf(ordinal));
  }

  /** Whether the earlier reading made a reject of this record. */
  boolean wasRejected(long ordinal) {
    int file = earlierFile(ordinal);
    long before = SourceFile.moved(ordinal, file);
    return rejected.contains(before) || before >= lostFrom.getOrDefault(file, Long.MAX_VALUE);
  }
}
