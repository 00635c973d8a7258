package dev.nearkin.pipelines.query;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.EdgeRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.Document;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** A pair with the stored texts of its two documents. */
public record PairTexts(EdgeRow edge, String a, String b) {
  private static final int PAIRS_AT_ONCE = 20_000;
  private static final long TEXT_BYTES_AT_ONCE = 32 << 20;

  /**
   * Adds the texts to pairs, a batch at a time and in the same order.
   *
   * @param pairs hands each pair to the consumer that it is given
   */
  public static void forEach(
      Snapshot state, Consumer<Consumer<EdgeRow>> pairs, Consumer<PairTexts> action) {
    List<EdgeRow> batch = new ArrayList<>();
    pairs.accept(
        edge -> {
          batch.add(edge);
          if (batch.size() == PAIRS_AT_ONCE) {
            join(state, batch, action);
            batch.clear();
          }
        });
    join(state, batch, action);
  }

  private static void join(Snapshot state, List<EdgeRow> edges, Consumer<PairTexts> action) {
    Map<Long, DocumentRow> rows = new HashMap<>();
    try (Rows<DocumentRow> stored = state.scan(Table.DOCUMENTS)) {
      edges.stream()
          .flatMapToLong(edge -> LongStream.of(edge.aOrdinal(), edge.bOrdinal()))
          .sorted()
          .distinct()
          .forEach(ordinal -> rows.put(ordinal, requireNonNull(stored.find(ordinal))));
    }
    for (int start = 0, end = 0; start < edges.size(); start = end) {
      List<DocumentRow> needed = new ArrayList<>();
      for (long bytes = 0; end < edges.size() && bytes < TEXT_BYTES_AT_ONCE; end++) {
        for (long ordinal : List.of(edges.get(end).aOrdinal(), edges.get(end).bOrdinal())) {
          DocumentRow row = requireNonNull(rows.get(ordinal));
          needed.add(row);
          bytes += row.textBytes();
        }
      }
      Map<Long, Document> texts = state.withTexts(needed);
      for (EdgeRow edge : edges.subList(start, end)) {
        action.accept(
            new PairTexts(
                edge,
                requireNonNull(texts.get(edge.aOrdinal())).text(),
                requireNonNull(texts.get(edge.bOrdinal())).text()));
      }
    }
  }
}
