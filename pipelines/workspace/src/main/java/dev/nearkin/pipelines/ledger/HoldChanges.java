package dev.nearkin.pipelines.ledger;

import dev.nearkin.pipelines.table.HoldRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Commits holds and their release. Each call is one change, all or nothing. */
public record HoldChanges(Snapshot base, String user) {
  /**
   * What a call did.
   *
   * @param holds those that it added or released; with none, nothing was committed
   */
  public record Done(Snapshot state, List<HoldRow> holds) {}

  /** Adds a hold on each scope that has none for this reason, and restores what they cover. */
  public Done add(List<Scope> scopes, String reason) {
    Change change = Change.begin("hold", user);
    Holds holds = Holds.of(base);
    long entry = LedgerWriter.last(base, Table.HOLDS);
    List<HoldRow> rows = new ArrayList<>();
    for (Scope scope : new LinkedHashSet<>(scopes)) {
      if (holds.at(scope).stream().noneMatch(hold -> hold.reason().equals(reason))) {
        rows.add(
            new HoldRow(
                ++entry,
                scope.domain(),
                scope.id(),
                scope.version(),
                scope.prefix(),
                reason,
                user,
                Instant.parse(change.time()),
                null,
                null));
      }
    }
    return commit(change, rows);
  }

  /**
   * Releases the holds on these scopes. An id also releases those on its versions. A wider hold
   * stays in force.
   *
   * @param reason null for every reason
   */
  public Done release(List<Scope> scopes, @Nullable String reason) {
    Change change = Change.begin("release", user);
    Set<Scope> named = new HashSet<>(scopes);
    List<HoldRow> rows =
        Holds.of(base).all().stream()
            .filter(hold -> reason == null || hold.reason().equals(reason))
            .filter(
                hold ->
                    named.contains(Scope.of(hold))
                        || (!hold.prefix() && named.contains(Scope.ofId(hold.domain(), hold.id()))))
            .map(hold -> hold.asReleased(user, Instant.parse(change.time())))
            .toList();
    return commit(change, rows);
  }

  private Done commit(Change change, List<HoldRow> rows) {
    if (rows.isEmpty()) {
      return new Done(base, rows);
    }
    Snapshot from = base.begin();
    Draft draft = LedgerWriter.add(from, from.manifest().next(change), Table.HOLDS, rows);
    return new Done(from.workspace().commit(Restoration.after(from, draft)), rows);
  }
}
