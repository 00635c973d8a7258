package dev.nearkin.pipelines.ledger;

import dev.nearkin.pipelines.table.DiffRow;
import dev.nearkin.pipelines.table.EventRow;
import dev.nearkin.pipelines.table.RemovalRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Level;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Undoes removals, in the commit of the change that calls for it, so that no state has a removed
 * document without a live, kept stand-in. It makes a few passes over the removals, and looks
 * closely only at those that the change may have touched.
 *
 * <p>If a file is read again and the two documents still match, the removal stays and its diff is
 * made anew.
 */
public final class Restoration {
  private final Snapshot base;
  private final Draft draft;
  private final Snapshot next;
  private final Change change;

  private final Predicate<RemovalRow> rolledBack;

  /**
   * Why each lapses, by the removed document's first ordinal, which a fresh start does not change.
   */
  private final Long2ObjectMap<String> lapses = new Long2ObjectOpenHashMap<>();

  /** Those that hold although their files were read otherwise, by first ordinal. */
  private final Long2ObjectMap<RemovalRow> revised = new Long2ObjectOpenHashMap<>();

  /** After a fresh start, the new ordinals by the keys of their identities. */
  private @Nullable Long2LongMap places;

  private record Key(long ordinal) {}

  private record Identity(
      long ordinal, boolean deleted, String domain, String id, String version) {}

  private record Placed(long ordinal, boolean deleted, String nearGroup) {}

  private Restoration(Snapshot base, Draft draft, Predicate<RemovalRow> rolledBack) {
    this.rolledBack = rolledBack;
    this.base = base;
    this.draft = draft;
    next = new Snapshot(base.workspace(), draft.build());
    change = next.manifest().change();
  }

  /**
   * Adds to a change, which must be complete otherwise, the end of each removal that no longer
   * holds after it, with an event. Without removals it reads nothing.
   */
  public static Draft after(Snapshot base, Draft draft) {
    return Removals.exist(base) ? new Restoration(base, draft, row -> false).lapse() : draft;
  }

  /** Commits the end of some removals. Returns {@code base} if none of them is in force. */
  public static Snapshot rollBack(Snapshot base, String user, Predicate<RemovalRow> chosen) {
    if (base.scan(Table.REMOVALS).count(chosen.and(RemovalRow::isActive)) == 0) {
      return base;
    }
    Snapshot from = base.begin();
    Draft draft = from.manifest().next(Change.begin("rollback", user));
    return from.workspace().commit(new Restoration(from, draft, chosen).write());
  }

  private Draft lapse() {
    Manifest before = base.manifest();
    List<TableFile> written = new ArrayList<>(next.manifest().filesOf(Table.DOCUMENTS, 0));
    Set<TableFile> earlier = new HashSet<>(before.filesOf(Table.DOCUMENTS, 0));
    // Only a fresh start drops files of documents, and it gives each a new ordinal.
    boolean fresh = !new HashSet<>(written).containsAll(earlier);
    written.removeAll(earlier);
    LongSet changed = new LongOpenHashSet();
    if (fresh) {
      places = findPlaces();
    } else {
      next.scan(Table.DOCUMENTS, written, Key.class).forEach(row -> changed.add(row.ordinal()));
    }
    boolean newProfile = !before.active().profile().equals(next.manifest().active().profile());
    RemovalAudit audit = new RemovalAudit(next);
    Predicate<RemovalRow> suspect =
        row ->
            fresh
                || newProfile
                || changed.contains(row.ordinal())
                || changed.contains(row.standInOrdinal())
                || audit.isTouchedByLedger(row)
                || (!changed.isEmpty() && audit.isTouchedByAttachments(row));
    RemovalAudit.inBatches(
        base,
        row -> row.isActive() && suspect.test(row),
        batch ->
            check(
                audit,
                batch,
                newProfile ? RemovalAudit.Depth.NEW_PROFILE : RemovalAudit.Depth.CHANGED));
    return lapses.isEmpty() && revised.isEmpty() && !fresh ? draft : write();
  }

  /** A diff is replaced with its removal's row, so that it always fits the stand-in's text. */
  private void check(RemovalAudit audit, List<RemovalRow> batch, RemovalAudit.Depth depth) {
    List<DiffRow> diffs = new ArrayList<>();
    audit.check(
        batch.stream().map(this::moved).toList(),
        depth,
        this::end,
        (row, diff) -> {
          revised.put(row.firstOrdinal(), row);
          diffs.add(
              new DiffRow(
                  row.firstOrdinal(),
                  row.rule(),
                  diff.starts(),
                  diff.lengths(),
                  diff.insertions()));
        });
    diffs.sort(Comparator.comparingLong(DiffRow::firstOrdinal));
    LedgerWriter.add(base, draft, Table.DIFFS, diffs);
  }

  private void end(RemovalRow row, String cause) {
    lapses.put(row.firstOrdinal(), cause);
  }

  private Long2LongMap findPlaces() {
    LongSet wanted = new LongOpenHashSet();
    forEachInForce(
        row -> {
          wanted.add(row.identity().key());
          wanted.add(row.standInIdentity().key());
        });
    Long2LongMap found = new Long2LongOpenHashMap();
    try (Rows<Identity> rows = next.scan(Table.DOCUMENTS, 0, Identity.class)) {
      for (Identity row : rows) {
        long key = new DocumentId(row.domain(), row.id(), row.version()).key();
        if (!row.deleted() && wanted.contains(key)) {
          found.put(key, row.ordinal());
        }
      }
    }
    return found;
  }

  /** A document that has gone keeps its old ordinal, which no other ever gets. */
  private RemovalRow moved(RemovalRow row) {
    return places == null || !row.isActive()
        ? row
        : row.movedTo(
            places.getOrDefault(row.identity().key(), row.ordinal()),
            places.getOrDefault(row.standInIdentity().key(), row.standInOrdinal()));
  }

  /** An attachment comes back with its email, and may be an email itself. */
  private void restoreAttachments() {
    // By the first ordinal of each attachment that would stay removed, the key of its email.
    Long2LongMap emails = new Long2LongOpenHashMap();
    forEachInForce(
        row -> {
          if (row.email() != null && !isEnding(row)) {
            emails.put(row.firstOrdinal(), RemovalAudit.emailKey(row));
          }
        });
    for (int known = -1; known < lapses.size() && !emails.isEmpty(); ) {
      known = lapses.size();
      LongSet restored = new LongOpenHashSet();
      forEachInForce(
          row -> {
            if (isEnding(row)) {
              restored.add(row.identity().key());
            }
          });
      for (Long2LongMap.Entry attachment : emails.long2LongEntrySet()) {
        if (restored.contains(attachment.getLongValue())) {
          lapses.put(attachment.getLongKey(), "its email is no longer removed");
        }
      }
    }
  }

  private Draft write() {
    restoreAttachments();
    boolean rewritesAll = places != null;
    if (rewritesAll) {
      draft.withoutFiles(file -> file.table().equals(Table.REMOVALS.name()));
    }
    RemovalAudit.inBatches(
        base, row -> rewritesAll || isEnding(row) || isRevised(row), this::write);
    return draft;
  }

  private void write(List<RemovalRow> batch) {
    Instant now = Instant.parse(change.time());
    List<RemovalRow> rows = new ArrayList<>();
    List<RemovalRow> ended = new ArrayList<>();
    for (RemovalRow stored : batch) {
      RemovalRow row = isRevised(stored) ? revised.get(stored.firstOrdinal()) : moved(stored);
      if (isEnding(row)) {
        String cause = lapses.get(row.firstOrdinal());
        row =
            cause == null
                ? row.asEnded(RemovalRow.ROLLED_BACK, now, change.user(), "it was rolled back")
                : row.asEnded(RemovalRow.LAPSED, now, change.user(), cause);
        ended.add(row);
      }
      rows.add(row);
    }
    Comparator<RemovalRow> byKey =
        Comparator.comparingLong(RemovalRow::ordinal).thenComparingLong(RemovalRow::rule);
    rows.sort(byKey);
    ended.sort(byKey);
    LedgerWriter.add(base, draft, Table.REMOVALS, rows);
    LedgerWriter.add(base, draft, Table.EVENTS, events(ended));
    Labels.append(
        base,
        draft,
        ended.stream()
            .map(row -> Rules.labelOf(row, change).asWithdrawal(now, change.user()))
            .toList());
  }

  /** A deleted document has its event already, and a rollback is no surprise. */
  private List<EventRow> events(List<RemovalRow> ended) {
    List<EventRow> events = new ArrayList<>();
    Manifest manifest = next.manifest();
    try (Rows<Placed> results =
        next.scan(Table.RESULTS, manifest.activeGeneration(), Placed.class)) {
      for (RemovalRow row : ended) {
        Placed placed = row.state().equals(RemovalRow.LAPSED) ? results.find(row.ordinal()) : null;
        if (placed != null && !placed.deleted()) {
          String cause =
              "%s no longer stands in for it (%s): %s"
                  .formatted(row.standInIdentity(), row.action(), row.cause());
          events.add(
              new EventRow(
                  manifest.run(),
                  row.ordinal(),
                  "restored",
                  Level.NEAR.key(),
                  row.domain(),
                  row.id(),
                  row.version(),
                  placed.nearGroup(),
                  null,
                  cause));
        }
      }
    }
    return events;
  }

  private boolean isRevised(RemovalRow row) {
    return row.isActive() && revised.containsKey(row.firstOrdinal());
  }

  private boolean isEnding(RemovalRow row) {
    return row.isActive() && (rolledBack.test(row) || lapses.containsKey(row.firstOrdinal()));
  }

  private void forEachInForce(Consumer<RemovalRow> action) {
    base.scan(Table.REMOVALS).forEach(RemovalRow::isActive, action);
  }
}
