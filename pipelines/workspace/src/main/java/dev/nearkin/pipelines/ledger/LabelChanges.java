package dev.nearkin.pipelines.ledger;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.LabelRow;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** Commits what a person decides about pairs. Each call is one change, all or nothing. */
public record LabelChanges(Snapshot base, String user) {
  /** A label for the documents with these ordinals. */
  public record Decision(long a, long b, Label label) {}

  /** Which of a pair's labels to take back. */
  public enum Which {
    /** The one that holds, whoever gave it. */
    LATEST,
    /** The user's own latest, even if another has replaced it. */
    OWN,
    ALL
  }

  /** The labels that were taken back, and the one that holds now. */
  public record Withdrawn(Snapshot state, List<LabelRow> labels, Optional<LabelRow> holding) {}

  /** Adds labels, each of which replaces any earlier one on its pair. Returns the new state. */
  public Snapshot add(List<Decision> decisions) {
    Change change = Change.begin("label", user);
    TreeSet<Long> ordinals = new TreeSet<>();
    decisions.forEach(each -> ordinals.addAll(List.of(each.a(), each.b())));
    Map<Long, DocumentRow> found = LiveDocuments.at(base, ordinals);
    return commit(
        change,
        decisions.stream()
            .map(
                each ->
                    Labels.row(
                        live(found, each.a()),
                        live(found, each.b()),
                        each.label(),
                        LabelOrigin.PERSON,
                        change))
            .toList());
  }

  /**
   * Takes back the label on a pair, so that the one before it holds again. Without one, nothing.
   */
  public Snapshot withdraw(long a, long b) {
    return withdraw(a, b, Which.LATEST).state();
  }

  /** Takes back some of a pair's labels. The latest of the others holds. */
  public Withdrawn withdraw(long a, long b, Which which) {
    Change change = Change.begin("label", user);
    Map<Long, DocumentRow> found = LiveDocuments.at(base, new TreeSet<>(List.of(a, b)));
    List<LabelRow> all = Labels.of(base).rowsBetween(live(found, a), live(found, b));
    List<LabelRow> open =
        all.stream().filter(row -> which != Which.OWN || row.user().equals(user)).toList();
    List<LabelRow> taken =
        which == Which.ALL || open.isEmpty() ? open : List.of(open.get(open.size() - 1));
    Instant now = Instant.parse(change.time());
    return new Withdrawn(
        commit(
            change,
            taken.stream()
                .map(row -> row.asWithdrawal(now, user).withWithdraws(row.entry()))
                .toList()),
        taken,
        all.stream().filter(row -> !taken.contains(row)).reduce((earlier, later) -> later));
  }

  private Snapshot commit(Change change, List<LabelRow> rows) {
    if (rows.isEmpty()) {
      return base;
    }
    Snapshot from = base.begin();
    Draft draft = Labels.append(from, from.manifest().next(change), rows);
    return from.workspace().commit(Restoration.after(from, draft));
  }

  private static DocumentRow live(Map<Long, DocumentRow> found, long ordinal) {
    DocumentRow row = found.get(ordinal);
    if (row == null) {
      throw new UsageException("One of the documents has been deleted, so no label was changed.");
    }
    return row;
  }
}
