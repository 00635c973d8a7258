package dev.nearkin.pipelines.query.verify;

import dev.nearkin.pipelines.query.DocumentName;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Generation;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.OnBridge;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A generation's live results as they are stored, in about 40 bytes each. A document's index is its
 * place among them. A generation that lags is judged as of its own last run.
 */
final class LiveResults {
  private record Seen(
      long ordinal,
      boolean deleted,
      String domain,
      int tokens,
      long exactPivotOrdinal,
      long textPivotOrdinal,
      long nearPivotOrdinal) {}

  /** The columns of an edge that the checks need. */
  record Link(
      long bOrdinal,
      long aOrdinal,
      boolean deleted,
      String a,
      String b,
      String method,
      double score,
      double threshold,
      boolean conflict,
      boolean bridge) {}

  private record Signed(long ordinal, long family) {}

  private static final int MOST_NAMED = 200;

  private final Slice slice;
  private final LongArrayList ordinals = new LongArrayList();
  private final IntArrayList domains = new IntArrayList();
  private final IntArrayList tokens = new IntArrayList();
  private final LongArrayList pivots = new LongArrayList();
  private final boolean copiesMayBeApart;
  private int named;

  LiveResults(Slice slice) {
    this.slice = slice;
    Generation generation = slice.state().manifest().generation(slice.generation());
    // Format 1 did not count the chunks.
    copiesMayBeApart =
        generation.run() > 1
            && slice.profile().onBridge() == OnBridge.ATTACH
            && (generation.counts().get(Counts.CHUNKS_SIGNED) > 0
                || slice.scan(Table.SIGNATURES, Signed.class).count(row -> row.family != 0) > 0);
    Map<String, Integer> domainNumbers = new HashMap<>();
    try (Rows<Seen> results = slice.scan(Table.RESULTS, Seen.class)) {
      for (Seen row : results) {
        if (!row.deleted()) {
          ordinals.add(row.ordinal());
          int domain = domainNumbers.computeIfAbsent(row.domain(), unused -> domainNumbers.size());
          domains.add(domain);
          tokens.add(row.tokens());
          pivots.add(row.exactPivotOrdinal());
          pivots.add(row.textPivotOrdinal());
          pivots.add(row.nearPivotOrdinal());
        }
      }
    }
  }

  Slice slice() {
    return slice;
  }

  /**
   * Equal chunks of one parent start in groups of their own. A later copy is a bridge between
   * those, so they stay apart with the copies that join them, even once the chunks have gone.
   */
  boolean copiesMayBeApart() {
    return copiesMayBeApart;
  }

  int size() {
    return ordinals.size();
  }

  /** Negative if no live result has this ordinal. */
  int indexOf(long ordinal) {
    return Arrays.binarySearch(ordinals.elements(), 0, ordinals.size(), ordinal);
  }

  long ordinal(int index) {
    return ordinals.getLong(index);
  }

  /** A number that stands for the document's domain. */
  int domain(int index) {
    return domains.getInt(index);
  }

  int tokens(int index) {
    return tokens.getInt(index);
  }

  /** The pivot's ordinal, which stands for the group. */
  long pivot(int index, Level level) {
    return pivots.getLong(index * Level.VERIFIED.size() + level.ordinal());
  }

  void forEachLiveEdge(Consumer<Link> action) {
    slice.scan(Table.EDGES, Link.class).forEach(edge -> !edge.deleted(), action);
  }

  /** A document's id for a message. A look-up is slow, so only the first faults get one. */
  String name(int index) {
    DocumentName row = null;
    if (++named <= MOST_NAMED) {
      try (Rows<DocumentName> results = slice.scan(Table.RESULTS, DocumentName.class)) {
        row = results.find(ordinal(index));
      }
    }
    return row == null
        ? "the document with ordinal " + ordinal(index)
        : "\"" + row.identity() + "\"";
  }
}
