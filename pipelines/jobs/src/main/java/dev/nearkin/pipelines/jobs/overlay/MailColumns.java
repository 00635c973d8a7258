package dev.nearkin.pipelines.jobs.overlay;

import dev.nearkin.pipelines.query.Custodians;
import dev.nearkin.pipelines.query.Custody;
import dev.nearkin.pipelines.query.Slice;
import it.unimi.dsi.fastutil.longs.Long2LongMaps;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns that an overlay has only if there are custodians. */
final class MailColumns implements AutoCloseable {
  private static final List<String> OF_CUSTODY =
      List.of("Custodian", "All Custodians", "All Paths/Locations");

  private final @Nullable Custodians custodians;

  MailColumns(Slice slice, LongSet leftOut) {
    custodians =
        Custodians.existIn(slice) ? new Custodians(slice, leftOut, Long2LongMaps.EMPTY_MAP) : null;
  }

  List<String> names() {
    return custodians == null ? List.of() : OF_CUSTODY;
  }

  /** The ordinals asked for must ascend. */
  List<String> cells(long ordinal) {
    if (custodians == null) {
      return List.of();
    }
    Custody custody = custodians.find(ordinal);
    // A DAT file cannot hold a line break, and no row is found by these values.
    return Stream.of(custody.custodian(), custody.copies().custodians(), custody.copies().paths())
        .map(cell -> cell.replace('\r', ' ').replace('\n', ' '))
        .toList();
  }

  @Override
  public void close() {
    if (custodians != null) {
      custodians.close();
    }
  }
}
