package dev.nearkin.pipelines.jobs.overlay;

import dev.nearkin.pipelines.query.Custodians;
import dev.nearkin.pipelines.query.Custody;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.ThreadBuild;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that not every overlay has: those of custody if there are custodians or a thread
 * build, and those of threads if there is a build.
 */
final class MailColumns implements AutoCloseable {
  private static final List<String> OF_CUSTODY =
      List.of("Custodian", "All Custodians", "All Paths/Locations");

  private final @Nullable Custodians custodians;
  private final @Nullable ThreadColumns threads;

  /** Refuses a thread build that is out of date. */
  MailColumns(Slice slice, LongSet leftOut) {
    Optional<ThreadBuild> build = ThreadBuild.of(slice);
    if (build.isPresent()) {
      custodians = new Custodians(slice, leftOut);
      threads = new ThreadColumns(build.get(), leftOut, custodians);
    } else {
      custodians = Custodians.existIn(slice) ? new Custodians(slice, leftOut) : null;
      threads = null;
    }
  }

  List<String> names() {
    List<String> names = new ArrayList<>(custodians == null ? List.of() : OF_CUSTODY);
    names.addAll(threads == null ? List.of() : ThreadColumns.NAMES);
    return names;
  }

  /** The ordinals asked for must ascend. */
  List<String> cells(long ordinal) {
    if (custodians == null) {
      return List.of();
    }
    Custody custody = custodians.find(ordinal);
    List<String> cells = new ArrayList<>();
    // A DAT file cannot hold a line break, and no row is found by these values.
    Stream.of(custody.custodian(), custody.copies().custodians(), custody.copies().paths())
        .forEach(cell -> cells.add(cell.replace('\r', ' ').replace('\n', ' ')));
    cells.addAll(threads == null ? List.of() : threads.cells(ordinal, custody.headOrdinal()));
    return cells;
  }

  @Override
  public void close() {
    if (custodians != null) {
      custodians.close();
    }
    if (threads != null) {
      threads.close();
    }
  }
}
