package dev.nearkin.pipelines.ledger;

import dev.nearkin.pipelines.table.RemovalRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass over the removals in force, in encounter order. For one thread. */
public final class Removals implements AutoCloseable {
  private final Rows<Mark> rows;
  private @Nullable Mark ahead;

  /** What most readers need of a removal. */
  public record Mark(
      long ordinal,
      long rule,
      String state,
      long standInOrdinal,
      String standIn,
      String standInVersion) {}

  private record Ending(long ordinal, long rule, String state, @Nullable Instant ended) {}

  private Removals(Snapshot state) {
    rows = state.scan(Table.REMOVALS, 0, Mark.class);
  }

  public static Removals scan(Snapshot state) {
    return new Removals(state);
  }

  /** Whether a rule has ever been applied. It reads no file. */
  public static boolean exist(Snapshot state) {
    return !state.manifest().filesOf(Table.REMOVALS, 0).isEmpty();
  }

  /** How many removals lapsed in the change that made this state. */
  public static int lapsedWith(Snapshot state) {
    Manifest manifest = state.manifest();
    List<TableFile> written =
        manifest.filesOf(Table.REMOVALS, 0).stream()
            .filter(file -> file.change() == manifest.number())
            .toList();
    Instant now = Instant.parse(manifest.change().time());
    return (int)
        state
            .scan(Table.REMOVALS, written, Ending.class)
            .count(row -> row.state().equals(RemovalRow.LAPSED) && now.equals(row.ended()));
  }

  /** How many lapsed in the changes from one state to a later one. */
  public static int lapsedBetween(Snapshot before, Snapshot after) {
    return IntStream.rangeClosed(before.manifest().number() + 1, after.manifest().number())
        .map(number -> lapsedWith(after.workspace().snapshot(number)))
        .sum();
  }

  /** Limits the pass to the ordinals from {@code first} to {@code last}. */
  public Removals within(long first, long last) {
    rows.within(first, last);
    return this;
  }

  /** The next removal, or null at the end. Not to be mixed with {@link #find}. */
  public @Nullable Mark next() {
    Mark mark = rows.next();
    while (mark != null && !mark.state().equals(RemovalRow.ACTIVE)) {
      mark = rows.next();
    }
    return mark;
  }

  /** The removal of a document, or null if it is kept. The ordinals asked for must ascend. */
  public @Nullable Mark find(long ordinal) {
    if (ahead == null || ahead.ordinal() < ordinal) {
      rows.within(ordinal, Long.MAX_VALUE);
      ahead = next();
    }
    return ahead != null && ahead.ordinal() == ordinal ? ahead : null;
  }

  @Override
  public void close() {
    rows.close();
  }
}
