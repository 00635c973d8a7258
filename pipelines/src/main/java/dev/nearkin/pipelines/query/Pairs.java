package dev.nearkin.pipelines.query;

import dev.nearkin.pipelines.table.EdgeRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** The live edges. */
public final class Pairs {
  private Pairs() {}

  /** One at a time, in the encounter order of the later document. */
  public static void forEach(Slice slice, Consumer<EdgeRow> action) {
    LongPredicate deleted = slice.deletedUnseen();
    try (Rows<EdgeRow> edges = slice.scan(Table.EDGES, EdgeRow.class)) {
      for (EdgeRow edge : edges) {
        if (!edge.deleted()
            && slice.includes(edge.domain())
            && !deleted.test(edge.aOrdinal())
            && !deleted.test(edge.bOrdinal())) {
          action.accept(edge);
        }
      }
    }
  }
}
