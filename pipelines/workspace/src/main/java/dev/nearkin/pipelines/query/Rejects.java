package dev.nearkin.pipelines.query;

import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.table.RejectRow;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The records that did not become documents, in the files as they were last read and in the last
 * collection that a pipeline delivered.
 */
public final class Rejects {
  private record FileColumns(long ordinal, List<Integer> files) {}

  private Rejects() {}

  /** One at a time, in encounter order. */
  public static void forEach(Snapshot state, Consumer<RejectRow> action) {
    visit(state, source -> true, action);
  }

  /** How many are in what the runs after this one have read. */
  public static long countSince(Snapshot state, int run) {
    return visit(state, source -> source.run() > run, reject -> {});
  }

  public static long count(Snapshot state) {
    return visit(state, source -> true, reject -> {});
  }

  /** How many are in the files that these inputs stand for, whichever run read them. */
  public static long count(Snapshot state, List<String> inputs) {
    Predicate<String> covered = Inputs.covering(inputs);
    return visit(
        state,
        source ->
            !source.isCollection() && covered.test(source.path()) && !Inputs.isGone(source.path()),
        reject -> {});
  }

  /** Whether the files that these inputs stand for, as last read, gave no document. */
  public static boolean areAll(Snapshot state, List<String> inputs) {
    Predicate<String> covered = Inputs.covering(inputs);
    BitSet files = new BitSet();
    state
        .scan(Table.SOURCES)
        .toList(source -> source.isCurrent() && covered.test(source.path()))
        .forEach(source -> files.set((int) source.number()));
    try (Rows<FileColumns> documents = state.scan(Table.DOCUMENTS, 0, FileColumns.class)) {
      for (FileColumns document : documents) {
        if (document.files().stream().anyMatch(files::get)) {
          return false;
        }
      }
    }
    return true;
  }

  private static long visit(
      Snapshot state, Predicate<SourceRow> wanted, Consumer<RejectRow> action) {
    long count = 0;
    try (Rows<RejectRow> rejects = state.scan(Table.REJECTS);
        Rows<SourceRow> sources = state.scan(Table.SOURCES)) {
      int file = -1;
      boolean counts = false;
      for (RejectRow reject : rejects) {
        if (SourceFile.numberOf(reject.ordinal()) != file) {
          file = SourceFile.numberOf(reject.ordinal());
          SourceRow source = sources.find(file);
          counts = source != null && isLatest(state, source) && wanted.test(source);
        }
        if (counts) {
          count++;
          action.accept(reject);
        }
      }
    }
    return count;
  }

  private static boolean isLatest(Snapshot state, SourceRow source) {
    if (!source.isCollection()) {
      return source.isCurrent();
    }
    try (Rows<SourceRow> sources = state.scan(Table.SOURCES)) {
      for (SourceRow later : sources.within(source.number() + 1, Long.MAX_VALUE)) {
        if (later.isCollection()) {
          return false;
        }
      }
    }
    return true;
  }
}
