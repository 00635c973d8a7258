package dev.nearkin.pipelines.jobs.deletable;

import dev.nearkin.pipelines.ledger.Holds;
import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.query.Rejects;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A current source whose documents are all removed, as far as the workspace knows.
 *
 * @param copies its removed documents, in encounter order
 */
record RemovedFile(SourceRow source, List<RemovedCopy> copies) {
  /** Other formats are ZIP files too, and there the way the members are put together matters. */
  private static final Set<String> ARCHIVES = Set.of("zip", "tar", "tgz", "7z");

  /**
   * What a search found.
   *
   * @param files in encounter order
   * @param partlyRemoved how many other files have a removed document
   */
  record Found(List<RemovedFile> files, long partlyRemoved) {}

  static Found find(Slice slice) {
    Snapshot state = slice.state();
    BitSet withRemoved = new BitSet();
    BitSet staying = new BitSet();
    markSources(slice, withRemoved, staying);
    Rejects.forEach(state, reject -> staying.set(SourceFile.numberOf(reject.ordinal())));
    Map<Integer, RemovedFile> files = new TreeMap<>();
    long partlyRemoved = 0;
    try (Rows<SourceRow> sources = state.scan(Table.SOURCES)) {
      for (SourceRow source : sources) {
        int number = (int) source.number();
        if (!source.isCurrent() || !withRemoved.get(number)) {
          continue;
        }
        // A load file is all that ties its texts, natives and images together.
        if (staying.get(number) || source.linkedFiles() != null) {
          partlyRemoved++;
        } else {
          files.put(number, new RemovedFile(source, new ArrayList<>()));
        }
      }
    }
    RemovedCopy.forEach(
        state,
        row -> row.files().stream().anyMatch(files::containsKey),
        (row, copy) ->
            row.files().stream()
                .map(files::get)
                .filter(Objects::nonNull)
                .forEach(file -> file.copies.add(copy)));
    return new Found(List.copyOf(files.values()), partlyRemoved);
  }

  /** The removal of the document that the file itself is, if it has one. */
  @Nullable RemovedCopy own() {
    return copies.stream()
        .filter(copy -> source.name().equals(copy.looseName()))
        .findFirst()
        .orElse(null);
  }

  boolean isLossless() {
    return copies.stream().allMatch(RemovedCopy::lossless);
  }

  boolean isArchive() {
    return isArchive(source.name());
  }

  private static boolean isArchive(String name) {
    return ARCHIVES.contains(Compression.extension(name));
  }

  private static void markSources(Slice slice, BitSet withRemoved, BitSet staying) {
    Snapshot state = slice.state();
    Holds holds = Holds.of(state);
    LongSet standIns = new LongOpenHashSet();
    try (Removals removals = Removals.scan(state)) {
      for (Removals.Mark mark = removals.next(); mark != null; mark = removals.next()) {
        standIns.add(mark.standInOrdinal());
      }
    }
    try (Rows<DocumentRow> rows = state.scan(Table.DOCUMENTS);
        Removals removals = Removals.scan(state)) {
      for (DocumentRow row : rows) {
        if (row.deleted()) {
          continue;
        }
        boolean removed = slice.includes(row.domain()) && removals.find(row.ordinal()) != null;
        boolean needed = holds.keep(row) || row.signed() || standIns.contains(row.ordinal());
        boolean unreadableMember = row.unreadable() != null && !row.isLooseFile();
        if (removed) {
          row.files().forEach(withRemoved::set);
        }
        if (needed || unreadableMember || !(removed || onlyWrapsItsMembers(row))) {
          row.files().forEach(staying::set);
        }
      }
    }
  }

  /** An archive is a document too, but one that adds nothing to its members. */
  private static boolean onlyWrapsItsMembers(DocumentRow row) {
    return row.isLooseFile()
        && isArchive(row.id())
        && row.textBytes() == 0
        && row.unreadable() == null;
  }
}
