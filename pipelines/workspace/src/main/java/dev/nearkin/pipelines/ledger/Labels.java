package dev.nearkin.pipelines.ledger;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.LabelRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.standin.LabelIndex;
import dev.nearkin.transforms.standin.PairLabel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The labels that people gave and did not withdraw, in one state. Immutable. */
public final class Labels {
  /** For each pair, the oldest first. */
  private final Map<Set<DocumentId>, List<LabelRow>> byPair = new HashMap<>();

  private final Set<Long> withdrawn = new HashSet<>();

  /** A label that is in force, with its two live documents in encounter order. */
  public record InForce(LabelRow row, DocumentRow a, DocumentRow b) {
    public Label label() {
      return Label.parse(row.label());
    }
  }

  private record Identity(
      long ordinal, boolean deleted, String domain, String id, String version) {}

  private Labels() {}

  public static Labels of(Snapshot state) {
    Labels labels = new Labels();
    state
        .scan(Table.LABELS)
        .forEach(row -> row.origin().equals(LabelOrigin.PERSON.key()), labels::add);
    return labels;
  }

  /** A new label on two documents as they are now. It gets its entry number when it is appended. */
  public static LabelRow row(
      DocumentRow a, DocumentRow b, Label label, LabelOrigin origin, Change by) {
    checkPair(a.identity(), b.identity());
    return new LabelRow(
        0,
        Instant.parse(by.time()),
        by.user(),
        origin.key(),
        label.key(),
        false,
        a.domain(),
        a.id(),
        a.version(),
        a.textHash(),
        a.sourceDigest(),
        b.id(),
        b.version(),
        b.textHash(),
        b.sourceDigest(),
        null);
  }

  /** Refuses two documents that cannot have a label. */
  public static void checkPair(DocumentId a, DocumentId b) {
    if (!a.domain().equals(b.domain())) {
      throw new UsageException(
          "\"%s\" is in the domain \"%s\" and \"%s\" in \"%s\". A label cannot link two domains."
              .formatted(a.id(), a.domain(), b.id(), b.domain()));
    }
    if (a.equals(b)) {
      throw new UsageException("Both names stand for \"" + a + "\". Name two different documents.");
    }
  }

  /** Writes rows into a change that the caller commits, and numbers them. */
  public static Draft append(Snapshot base, Draft draft, List<LabelRow> rows) {
    if (rows.isEmpty()) {
      return draft;
    }
    long entry = LedgerWriter.last(new Snapshot(base.workspace(), draft.build()), Table.LABELS);
    List<LabelRow> numbered = new ArrayList<>();
    for (LabelRow row : rows) {
      numbered.add(row.withEntry(++entry));
    }
    return LedgerWriter.add(base, draft, Table.LABELS, numbered);
  }

  public boolean isEmpty() {
    return byPair.isEmpty();
  }

  /** The latest label by a person on these two, unless the content of either has changed. */
  public Optional<Label> between(DocumentRow a, DocumentRow b) {
    return rowBetween(a, b).map(row -> Label.parse(row.label()));
  }

  /** What {@link #between} says about standing in. */
  public PairLabel pairLabelOf(DocumentRow a, DocumentRow b) {
    return between(a, b).map(Label::pairLabel).orElse(PairLabel.NONE);
  }

  /** Whether the two have a label, whatever their content is now. */
  boolean mention(DocumentId a, DocumentId b) {
    return !byPair.isEmpty() && byPair.containsKey(pair(a, b));
  }

  /** Whether a later entry took back this label by a person. */
  public boolean isWithdrawn(LabelRow row) {
    return withdrawn.contains(row.entry());
  }

  /** The row behind {@link #between}. */
  public Optional<LabelRow> rowBetween(DocumentRow a, DocumentRow b) {
    return rowsBetween(a, b).stream().reduce((earlier, later) -> later);
  }

  /** That row, after those that it replaces. */
  public List<LabelRow> rowsBetween(DocumentRow a, DocumentRow b) {
    return byPair.getOrDefault(pair(a.identity(), b.identity()), List.of()).stream()
        .filter(row -> row.isAbout(a, b))
        .toList();
  }

  /** Every label that is in force in a state, in the order of the ledger. */
  public List<InForce> inForce(Snapshot state) {
    Map<DocumentId, DocumentRow> documents = labelledDocuments(state);
    List<InForce> all = new ArrayList<>();
    for (List<LabelRow> rows : byPair.values()) {
      DocumentRow a = documents.get(rows.get(0).identityA());
      DocumentRow b = documents.get(rows.get(0).identityB());
      if (a != null && b != null) {
        boolean inOrder = a.ordinal() < b.ordinal();
        rowBetween(a, b)
            .ifPresent(row -> all.add(new InForce(row, inOrder ? a : b, inOrder ? b : a)));
      }
    }
    all.sort(Comparator.comparingLong(each -> each.row().entry()));
    return all;
  }

  /** What the labels in force mean for dedup. */
  public LabelIndex labelIndex(Snapshot state) {
    LabelIndex labelIndex = new LabelIndex();
    for (InForce each : inForce(state)) {
      PairLabel pairLabel = each.label().pairLabel();
      labelIndex.put(each.a().ordinal(), each.b().ordinal(), pairLabel);
      if (pairLabel == PairLabel.DISTINCT) {
        labelIndex.separateTexts(each.a().domain(), each.a().textHash(), each.b().textHash());
      }
    }
    return labelIndex;
  }

  private Map<DocumentId, DocumentRow> labelledDocuments(Snapshot state) {
    Set<DocumentId> wanted = new HashSet<>();
    byPair.keySet().forEach(wanted::addAll);
    Map<DocumentId, DocumentRow> found = new HashMap<>();
    if (wanted.isEmpty()) {
      return found;
    }
    try (Rows<Identity> names = state.scan(Table.DOCUMENTS, 0, Identity.class);
        Rows<DocumentRow> rows = state.scan(Table.DOCUMENTS)) {
      for (Identity name : names) {
        DocumentId id = new DocumentId(name.domain(), name.id(), name.version());
        DocumentRow row = !name.deleted() && wanted.contains(id) ? rows.find(name.ordinal()) : null;
        if (row != null) {
          found.put(id, row);
        }
      }
    }
    return found;
  }

  private void add(LabelRow row) {
    Set<DocumentId> pair = pair(row.identityA(), row.identityB());
    List<LabelRow> rows = byPair.computeIfAbsent(pair, unused -> new ArrayList<>());
    if (!row.withdrawal()) {
      rows.add(row);
      return;
    }
    Long named = row.withdraws();
    for (int i = rows.size() - 1; i >= 0; i--) {
      if (named == null ? rows.get(i).hasContentOf(row) : rows.get(i).entry() == named) {
        withdrawn.add(rows.remove(i).entry());
        break;
      }
    }
    if (rows.isEmpty()) {
      byPair.remove(pair);
    }
  }

  private static Set<DocumentId> pair(DocumentId a, DocumentId b) {
    return a.equals(b) ? Set.of(a) : Set.of(a, b);
  }
}
