package dev.nearkin.pipelines.resolve;

import dev.nearkin.pipelines.ledger.Labels;
import dev.nearkin.pipelines.ledger.Weights;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.Profile;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What resolving needs of one state. Immutable. */
record View(
    Snapshot state, Profile profile, Labels labels, Weights weights, DocumentIndex documents) {

  /** Reuses those parts of an earlier view whose files have not changed. */
  static View of(Snapshot state, @Nullable View earlier) {
    Manifest manifest = state.manifest();
    return new View(
        state,
        Settings.of(manifest, manifest.activeGeneration()).profile(),
        earlier != null && earlier.shares(Table.LABELS, manifest)
            ? earlier.labels
            : Labels.of(state),
        earlier != null && earlier.shares(Table.WEIGHTS, manifest)
            ? earlier.weights
            : Weights.of(state),
        DocumentIndex.of(state, earlier == null ? null : earlier.documents));
  }

  /** The documents that the hits name and the requester may read, each once, in their order. */
  List<DocumentRow> readable(String domain, Collection<String> principals, List<String> hits) {
    Predicate<DocumentRow> visible = DocumentIndex.readableBy(domain, principals);
    Map<Long, DocumentRow> found = new LinkedHashMap<>();
    for (String hit : hits) {
      // A literal id wins only if it is readable, or the answer would reveal that it exists.
      List<DocumentRow> rows = documents.versions(domain, hit, visible);
      for (int at = hit.indexOf('@', 1); at > 0 && rows.isEmpty(); at = hit.indexOf('@', at + 1)) {
        String version = hit.substring(at + 1);
        rows = documents.versions(domain, hit.substring(0, at), visible);
        rows.removeIf(row -> !row.version().equals(version));
      }
      rows.forEach(row -> found.putIfAbsent(row.ordinal(), row));
    }
    return List.copyOf(found.values());
  }

  private boolean shares(Table<?> table, Manifest other) {
    return state.manifest().filesOf(table, 0).equals(other.filesOf(table, 0));
  }
}
