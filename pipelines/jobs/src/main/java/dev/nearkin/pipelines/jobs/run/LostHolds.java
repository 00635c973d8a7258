package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.ledger.Holds;
import dev.nearkin.pipelines.ledger.Scope;
import dev.nearkin.pipelines.table.HoldRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.DamagedException;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.DocumentId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Refuses a fresh start that cannot read the stored documents, if its inputs lack a held one.
 *
 * <p>It goes by the ledger's holds, so it misses a document that only its own hold field holds. A
 * held document keeps only the text in the inputs, and no hold can be released before that run.
 */
final class LostHolds {
  private record Identity(long ordinal, boolean deleted, String domain, String id, String version) {
    DocumentId document() {
      return new DocumentId(domain, id, version);
    }
  }

  private LostHolds() {}

  static void refuse(Snapshot base, Snapshot next) {
    Holds holds = Holds.of(base);
    if (holds.all().isEmpty()) {
      return;
    }
    List<String> lost = find(base, holds, new HashSet<>(held(next, Table.DOCUMENTS, holds)));
    if (!lost.isEmpty()) {
      throw new NearkinException(
          "The stored documents are damaged and the inputs lack %s%s, so nothing was changed. Add the inputs that have what is held, or restore %s from a backup. Failing that, start another workspace, with -w."
              .formatted(
                  lost.get(0),
                  lost.size() > 1 ? ", and " + (lost.size() - 1) + " more" : "",
                  base.workspace().resolve(Table.DOCUMENTS.name())));
    }
  }

  /** The results name every document too. Without them, each hold must still cover one. */
  private static List<String> find(Snapshot base, Holds holds, Set<DocumentId> kept) {
    try {
      return held(base, Table.RESULTS, holds).stream()
          .filter(document -> !kept.contains(document))
          .map(document -> describe("\"" + document + "\"", holds.covering(document).get(0)))
          .toList();
    } catch (DamagedException alsoDamaged) {
      Set<HoldRow> met = new HashSet<>();
      kept.forEach(document -> met.addAll(holds.covering(document)));
      return holds.all().stream()
          .filter(hold -> !met.contains(hold))
          .map(hold -> describe(Scope.of(hold).toString(), hold))
          .toList();
    }
  }

  private static List<DocumentId> held(Snapshot state, Table<?> table, Holds holds) {
    return state
        .scan(table, state.manifest().activeGeneration(), Identity.class)
        .toList(row -> !row.deleted() && holds.cover(row.document()))
        .stream()
        .map(Identity::document)
        .toList();
  }

  private static String describe(String what, HoldRow hold) {
    return what
        + ", which is under hold"
        + (hold.reason().isEmpty() ? "" : " for " + hold.reason());
  }
}
