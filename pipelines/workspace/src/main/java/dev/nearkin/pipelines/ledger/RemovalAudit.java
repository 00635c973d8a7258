package dev.nearkin.pipelines.ledger;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.RemovalRow;
import dev.nearkin.pipelines.table.RuleRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.text.Sentences;
import dev.nearkin.transforms.internal.text.TextPatch;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.standin.Attachments;
import dev.nearkin.transforms.standin.ComparisonSet;
import dev.nearkin.transforms.standin.DedupDocument;
import dev.nearkin.transforms.standin.LabelIndex;
import dev.nearkin.transforms.standin.PairLabel;
import dev.nearkin.transforms.standin.PlanContained;
import dev.nearkin.transforms.standin.Reason;
import dev.nearkin.transforms.standin.StandInMatch;
import dev.nearkin.transforms.standin.StandInRules;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds removals against a state, and says why those that no longer hold do not. */
public final class RemovalAudit {
  /** How many removals are in memory at once. */
  static final int BATCH = 50_000;

  private static final long TEXT_BYTES_AT_ONCE = 64 << 20;
  private static final byte[] NO_BYTES = {};

  private final Snapshot state;
  private final Holds holds;
  private final Labels labels;
  private final LabelIndex labelIndex;
  private final Profile profile;
  private final DedupDocuments stored;
  private final Map<Long, RuleRow> rules = new HashMap<>();
  private @Nullable Attachments attachments;

  private record Pair(RemovalRow removal, DocumentRow removed, DocumentRow standIn) {
    boolean hasOtherTexts() {
      return removed.textHash() != removal.textHash()
          || standIn.textHash() != removal.standInTextHash();
    }
  }

  /** Which removals have their texts compared again. */
  enum Depth {
    /** Those whose first comparison may no longer hold. */
    CHANGED,
    /** All, since the profile is another. */
    NEW_PROFILE,
    /** All, as proof. One of format 1 is not held to facts that its release did not look for. */
    PROOF
  }

  /** Takes a removal that holds, with its row and diff made anew from its documents' new texts. */
  interface Revised extends BiConsumer<RemovalRow, TextPatch> {}

  private record KindView(long ordinal, boolean deleted, String kind) {}

  RemovalAudit(Snapshot state) {
    this.state = state;
    holds = Holds.of(state);
    stored = new DedupDocuments(state);
    labels = Labels.of(state);
    labelIndex = labels.labelIndex(state);
    profile = Settings.of(state.manifest(), state.manifest().activeGeneration()).profile();
    state.scan(Table.RULES).toList(any -> true).forEach(rule -> rules.put(rule.rule(), rule));
  }

  /** Checks every removal in force, with a new comparison of its two texts. */
  public static void all(Snapshot state, BiConsumer<RemovalRow, String> broken) {
    if (!Removals.exist(state)) {
      return;
    }
    RemovalAudit audit = new RemovalAudit(state);
    LongSet removed = new LongOpenHashSet();
    LongSet identities = new LongOpenHashSet();
    inBatches(
        state,
        RemovalRow::isActive,
        batch -> {
          for (RemovalRow row : batch) {
            identities.add(row.identity().key());
            if (!removed.add(row.ordinal())) {
              broken.accept(row, "it is removed twice");
            }
          }
          audit.check(batch, Depth.PROOF, broken, (row, diff) -> {});
        });
    try (Rows<RemovalRow> rows = state.scan(Table.REMOVALS)) {
      for (RemovalRow row : rows) {
        if (row.isActive() && removed.contains(row.standInOrdinal())) {
          broken.accept(row, "its stand-in is removed too");
        } else if (row.isActive() && row.email() != null && !identities.contains(emailKey(row))) {
          broken.accept(row, Reason.EMAIL_STAYS.words());
        }
      }
    }
  }

  static void inBatches(
      Snapshot state, Predicate<RemovalRow> wanted, Consumer<List<RemovalRow>> action) {
    List<RemovalRow> batch = new ArrayList<>();
    try (Rows<RemovalRow> rows = state.scan(Table.REMOVALS)) {
      for (RemovalRow row : rows) {
        if (wanted.test(row) && batch.add(row) && batch.size() == BATCH) {
          action.accept(batch);
          batch = new ArrayList<>();
        }
      }
    }
    action.accept(batch);
  }

  static long emailKey(RemovalRow attachment) {
    return new DocumentId(
            attachment.domain(), requireNonNull(attachment.email()), attachment.version())
        .key();
  }

  /** Whether a hold or a label may bear on a removal. */
  boolean isTouchedByLedger(RemovalRow row) {
    return dependsOnLabel(row)
        || holds.cover(row.identity())
        || labels.mention(row.identity(), row.standInIdentity())
        || labelIndex.ofTexts(row.domain(), row.textHash(), row.standInTextHash())
            != PairLabel.NONE;
  }

  /** Whether the attachments of either document may have changed. */
  boolean isTouchedByAttachments(RemovalRow row) {
    return attachments().digestOf(row.identity()) != row.attachments()
        || attachments().digestOf(row.standInIdentity()) != row.attachments();
  }

  /** Whether an attachment's email is removed is left to the caller. */
  void check(
      List<RemovalRow> batch, Depth depth, BiConsumer<RemovalRow, String> broken, Revised revised) {
    Map<Long, DocumentRow> live = documents(batch);
    List<Pair> toCompare = new ArrayList<>();
    long bytes = 0;
    for (RemovalRow row : batch) {
      DocumentRow removed = live.get(row.ordinal());
      DocumentRow standIn = live.get(row.standInOrdinal());
      if (removed == null || standIn == null) {
        broken.accept(row, removed == null ? "it was deleted" : "its stand-in was deleted");
        continue;
      }
      Pair pair = new Pair(row, removed, standIn);
      String fault = faultWithoutTexts(pair);
      if (fault != null) {
        broken.accept(row, fault);
      } else if (depth != Depth.CHANGED || dependsOnLabel(row) || wasReadAgain(pair)) {
        toCompare.add(pair);
        bytes += (long) removed.textBytes() + standIn.textBytes();
      }
      if (bytes > TEXT_BYTES_AT_ONCE) {
        compare(toCompare, depth, broken, revised);
        toCompare.clear();
        bytes = 0;
      }
    }
    compare(toCompare, depth, broken, revised);
  }

  private boolean dependsOnLabel(RemovalRow row) {
    return row.method().equals(StandInMatch.LABEL)
        || (row.conflict() && !ruleOf(row).allowConflicts());
  }

  /** Whether a later reading or release has seen more than the first comparison did. */
  private boolean wasReadAgain(Pair pair) {
    return pair.hasOtherTexts() || (isOfFormatOne(pair) && pair.removed().extras() != null);
  }

  private boolean isOfFormatOne(Pair pair) {
    return ruleOf(pair.removal()).lossless() == null;
  }

  private @Nullable String faultWithoutTexts(Pair pair) {
    RemovalRow row = pair.removal();
    if (!pair.removed().hasContent(row.textHash(), row.sourceDigest())) {
      return "its content changed";
    }
    if (!pair.standIn().hasContent(row.standInTextHash(), row.standInSourceDigest())) {
      return "its stand-in's content changed";
    }
    if (pair.removed().kinshipWith(pair.standIn()) != row.kinship()) {
      return "its kind or parent changed, or its stand-in's did";
    }
    if (pairLabelOf(pair) == PairLabel.DISTINCT) {
      return Reason.LABELLED.words();
    }
    DedupDocument removed = asDedupDocument(pair.removed());
    DedupDocument standIn = asDedupDocument(pair.standIn());
    Reason obstacle = removed.protectionFrom(standIn);
    // A removal of format 1 stands until its document has been read again.
    if (obstacle == null && (removed.extras().areKnown() || !isOfFormatOne(pair))) {
      obstacle = removed.extrasLackedBy(standIn);
    }
    return obstacle == null ? null : obstacle.words();
  }

  private void compare(
      List<Pair> pairs, Depth depth, BiConsumer<RemovalRow, String> broken, Revised revised) {
    if (pairs.isEmpty()) {
      return;
    }
    Map<Long, Document> documents =
        state.withTexts(
            pairs.stream().flatMap(pair -> Stream.of(pair.removed(), pair.standIn())).toList());
    ComparisonSet.Maker maker = new ComparisonSet.Maker(profile);
    for (Pair pair : pairs) {
      RemovalRow row = pair.removal();
      RuleRow rule = ruleOf(row);
      Level level = Level.valueOf(rule.level().toUpperCase(Locale.ROOT));
      // A posterior stays what the model of that time made of these two contents.
      double posterior = row.method().equals(StandInMatch.POSTERIOR) ? row.score() : 0;
      Document standIn = requireNonNull(documents.get(row.standInOrdinal()));
      Document removed = requireNonNull(documents.get(row.ordinal()));
      boolean excused =
          depth == Depth.PROOF && isOfFormatOne(pair) && !row.conflict() && !wasReadAgain(pair);
      StandInMatch match =
          row.method().equals(StandInMatch.CONTAINED)
              ? PlanContained.judge(
                  profile,
                  stored.of(pair.standIn(), standIn.utf8()),
                  Sentences.of(standIn.utf8()),
                  stored.of(pair.removed(), removed.utf8()),
                  pairLabelOf(pair))
              : maker
                  .of(
                      new StandInRules(
                          profile, level, rule.threshold(), rule.allowConflicts() || excused),
                      List.of(standIn, removed))
                  .judge(0, 1, pairLabelOf(pair), (a, b) -> posterior);
      if (!match.standsIn()) {
        broken.accept(row, match.reason().words());
      } else if (Boolean.TRUE.equals(rule.lossless())
          && !stored
              .of(pair.removed(), removed.utf8())
              .wordsLackedBy(stored.of(pair.standIn(), standIn.utf8()))
              .isEmpty()) {
        broken.accept(row, Reason.NOT_COVERED.words());
      } else if (depth != Depth.PROOF
          && (pair.hasOtherTexts() || (match.conflict() && !row.conflict()))) {
        revised.accept(
            row.withTextHash(pair.removed().textHash())
                .withStandInTextHash(pair.standIn().textHash())
                .withMethod(match.method())
                .withScore(match.score())
                .withConflict(match.conflict()),
            TextPatch.between(standIn.utf8(), removed.utf8()));
      }
    }
  }

  private PairLabel pairLabelOf(Pair pair) {
    PairLabel own = labels.pairLabelOf(pair.removed(), pair.standIn());
    return own != PairLabel.NONE
        ? own
        : labelIndex.ofTexts(
            pair.removal().domain(), pair.removed().textHash(), pair.standIn().textHash());
  }

  private RuleRow ruleOf(RemovalRow row) {
    return requireNonNull(rules.get(row.rule()));
  }

  private DedupDocument asDedupDocument(DocumentRow row) {
    return stored
        .of(row, NO_BYTES)
        .with(DedupDocument.Mark.EMAIL_REMOVED)
        .withIf(DedupDocument.Mark.HELD, holds.keep(row))
        .withAttachments(attachments().digestOf(row.identity()));
  }

  private Attachments attachments() {
    if (attachments == null) {
      Attachments all = new Attachments();
      try (Rows<KindView> kinds = state.scan(Table.DOCUMENTS, 0, KindView.class);
          Rows<DocumentRow> rows = state.scan(Table.DOCUMENTS)) {
        for (KindView each : kinds) {
          if (!each.deleted() && each.kind().equals(DocumentRow.ATTACHMENT)) {
            DocumentRow row = requireNonNull(rows.find(each.ordinal()));
            all.add(row.toDocument(NO_BYTES), stored.extrasOf(row));
          }
        }
      }
      attachments = all;
    }
    return attachments;
  }

  private Map<Long, DocumentRow> documents(List<RemovalRow> batch) {
    SortedSet<Long> ordinals = new TreeSet<>();
    batch.forEach(row -> Collections.addAll(ordinals, row.ordinal(), row.standInOrdinal()));
    return LiveDocuments.at(state, ordinals);
  }
}
