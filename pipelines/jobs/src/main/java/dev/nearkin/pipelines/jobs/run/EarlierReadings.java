package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.DamagedException;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds what is stored from the files of some names, without a scan of all documents: a document
 * keeps the ordinal of its first reading, which starts with that file's number.
 *
 * @param numbers by name, the numbers that a file has had
 */
record EarlierReadings(Map<String, Set<Integer>> numbers) {
  static final EarlierReadings NONE = new EarlierReadings(Map.of());

  /**
   * The readings without the names, so that a worker can hold those of a million files.
   *
   * @param pairs ascending, each a file's number in this run and then one that it had
   */
  record ByNumber(long[] pairs) implements Serializable {
    EarlierReadings of(List<SourceFile> files) {
      Map<String, Set<Integer>> numbers = new HashMap<>();
      for (SourceFile file : files) {
        int found = Arrays.binarySearch(pairs, file.ordinal(0));
        for (int i = found < 0 ? -found - 1 : found;
            i < pairs.length && SourceFile.numberOf(pairs[i]) == file.number();
            i++) {
          numbers.computeIfAbsent(file.name(), unused -> new HashSet<>()).add((int) pairs[i]);
        }
      }
      return new EarlierReadings(numbers);
    }
  }

  /** Those of the files that a run reads. */
  static EarlierReadings of(RunPlan plan) {
    if (plan.start() == RunPlan.Start.EMPTY) {
      return NONE;
    }
    Set<String> names =
        plan.sources().toRead().stream().map(SourceFile::name).collect(Collectors.toSet());
    try {
      return of(plan.baseRef().open(), names);
    } catch (DamagedException damage) {
      if (plan.start().isFresh()) {
        return NONE; // A fresh start is the remedy for a damaged table.
      }
      throw damage;
    }
  }

  static EarlierReadings of(Snapshot state, Set<String> names) {
    Map<String, Set<Integer>> numbers = new HashMap<>();
    int lowest = state.manifest().nextSource();
    try (Rows<SourceRow> sources = state.scan(Table.SOURCES)) {
      for (SourceRow row : sources) {
        lowest = Math.min(lowest, (int) row.number());
        if (names.contains(row.name())) {
          numbers.computeIfAbsent(row.name(), unused -> new HashSet<>()).add((int) row.number());
        }
      }
    }
    // Held documents outlive their sources in a fresh start.
    for (DocumentRow held :
        state
            .scan(Table.DOCUMENTS)
            .within(0, SourceFile.moved(0, lowest) - 1)
            .toList(row -> names.contains(row.source()))) {
      numbers
          .computeIfAbsent(held.source(), unused -> new HashSet<>())
          .add(SourceFile.numberOf(held.ordinal()));
    }
    return new EarlierReadings(numbers);
  }

  ByNumber byNumber(List<SourceFile> files) {
    return new ByNumber(
        files.stream()
            .flatMapToLong(
                file ->
                    numbers.getOrDefault(file.name(), Set.of()).stream().mapToLong(file::ordinal))
            .sorted()
            .toArray());
  }

  boolean has(String name) {
    return numbers.containsKey(name);
  }

  /** By name, the first {@code most} wanted rows, of which deletion records may be some. */
  Map<String, List<DocumentRow>> documents(
      Snapshot state, Collection<String> names, Predicate<DocumentRow> wanted, int most) {
    Map<Integer, String> nameByNumber = new TreeMap<>();
    for (String name : names) {
      numbers.getOrDefault(name, Set.of()).forEach(number -> nameByNumber.put(number, name));
    }
    Map<String, List<DocumentRow>> found = new HashMap<>();
    try (Rows<DocumentRow> rows = state.scan(Table.DOCUMENTS)) {
      nameByNumber.forEach(
          (number, name) -> {
            List<DocumentRow> ofName = found.computeIfAbsent(name, unused -> new ArrayList<>());
            rows.within(SourceFile.moved(0, number), SourceFile.moved(-1, number));
            for (DocumentRow row; ofName.size() < most && (row = rows.next()) != null; ) {
              if (wanted.test(row)) {
                ofName.add(row);
              }
            }
          });
    }
    return found;
  }
}
