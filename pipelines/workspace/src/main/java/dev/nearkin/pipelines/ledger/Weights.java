package dev.nearkin.pipelines.ledger;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.WeightRow;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The weights that people set, in one state. Immutable. */
public final class Weights {
  private final List<WeightRow> rows;
  private final ScopeIndex<WeightRow> index = new ScopeIndex<>();

  private Weights(List<WeightRow> rows) {
    this.rows = rows;
    rows.forEach(row -> index.add(scopeOf(row), row));
  }

  public static Weights of(Snapshot state) {
    Map<Scope, WeightRow> latest = new LinkedHashMap<>();
    for (WeightRow row : state.scan(Table.WEIGHTS).toList(any -> true)) {
      latest.remove(scopeOf(row));
      if (row.weight() != null) {
        latest.put(scopeOf(row), row);
      }
    }
    return new Weights(List.copyOf(latest.values()));
  }

  /**
   * Commits a weight for these scopes, and returns the new state.
   *
   * @param weight null to take back what was set on them
   */
  public static Snapshot set(
      Snapshot base, String user, List<Scope> scopes, @Nullable Double weight) {
    if (weight != null && !Double.isFinite(weight)) {
      throw new UsageException("A weight must be a number, such as 2 or 0.5.");
    }
    Change change = Change.begin("weight", user);
    long entry = LedgerWriter.last(base, Table.WEIGHTS);
    List<WeightRow> rows = new ArrayList<>();
    for (Scope scope : new LinkedHashSet<>(scopes)) {
      rows.add(
          new WeightRow(
              ++entry,
              scope.domain(),
              scope.id(),
              scope.version(),
              scope.prefix(),
              weight,
              user,
              Instant.parse(change.time())));
    }
    if (rows.isEmpty()) {
      return base;
    }
    Snapshot from = base.begin();
    return from.workspace()
        .commit(LedgerWriter.add(from, from.manifest().next(change), Table.WEIGHTS, rows));
  }

  /** The oldest first. */
  public List<WeightRow> all() {
    return rows;
  }

  /** The latest weight that was set for a document, or else its own, or else 0. */
  public double weigh(DocumentRow document) {
    Double weight = document.weight();
    long latest = 0;
    for (WeightRow row : index.covering(document.identity())) {
      if (row.entry() > latest) {
        latest = row.entry();
        weight = row.weight();
      }
    }
    // The sum turns -0.0 into 0.0, which sorts apart from it.
    return weight == null ? 0 : weight + 0.0;
  }

  private static Scope scopeOf(WeightRow row) {
    return new Scope(row.domain(), row.id(), row.version(), row.prefix());
  }
}
