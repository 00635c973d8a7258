package dev.nearkin.pipelines.jobs.run;

import static dev.nearkin.pipelines.jobs.run.AdmissionRules.Fact.ABSENT;
import static dev.nearkin.pipelines.jobs.run.AdmissionRules.Fact.FILE_LOST;
import static dev.nearkin.pipelines.jobs.run.AdmissionRules.Fact.FRESH;
import static dev.nearkin.pipelines.jobs.run.AdmissionRules.Fact.HELD;
import static dev.nearkin.pipelines.jobs.run.AdmissionRules.Fact.IN_OTHER_FILE;
import static dev.nearkin.pipelines.jobs.run.AdmissionRules.Fact.NOT_STORED;
import static dev.nearkin.pipelines.jobs.run.AdmissionRules.Fact.OF_COLLECTION;
import static dev.nearkin.pipelines.jobs.run.AdmissionRules.Fact.READ;
import static dev.nearkin.pipelines.jobs.run.AdmissionRules.Fact.REREAD;
import static dev.nearkin.pipelines.jobs.run.AdmissionRules.Fact.SAME_CONTENT;
import static dev.nearkin.pipelines.jobs.run.AdmissionRules.Fact.SYNCED;
import static dev.nearkin.pipelines.jobs.run.AdmissionRules.Fact.UNREAD;
import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.transforms.model.DocumentId;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides what becomes of one identity. Its records are merged into one incoming row, and then the
 * first rule of {@link #TABLE} whose facts all hold applies. If none does, no row is written.
 * {@code docs/growing.md} explains the outcomes to users.
 *
 * @param ofCollection whether the records are a pipeline's documents, which have no protections
 * @param superseded the earlier numbers of the files that this run reads again, changed or not
 * @param swept with {@code --sync}, the files whose documents have gone unless this run reads them
 * @param recut with {@code --reread}, the unchanged files, whose documents have gone unless this
 *     run reads them
 * @param rereads none in a fresh run, to which every file is new
 * @param ledgerHolds whether the ledger has a hold on an identity; serializable in a pipeline
 */
record AdmissionRules(
    int run,
    boolean fresh,
    boolean ofCollection,
    Set<Integer> superseded,
    Set<Integer> swept,
    Set<Integer> recut,
    Rereads rereads,
    Predicate<DocumentId> ledgerHolds)
    implements Serializable {

  private static final List<Rule> TABLE =
      List.of(
          when(READ, NOT_STORED).then(Verdict.ADDED, Content.NEW, Protection.INCOMING),
          when(READ, FRESH, HELD).then(Verdict.ADDED, Content.NEW_AND_OLD, Protection.KEEP_HOLD),
          when(READ, FRESH).then(Verdict.ADDED, Content.NEW, Protection.INCOMING),
          when(REREAD, FILE_LOST).then(Verdict.RETAINED, Content.RETAINED, Protection.REREAD),
          when(REREAD, SAME_CONTENT).then(Verdict.UPDATED, Content.SAME, Protection.REREAD),
          when(REREAD).then(Verdict.REPLACED, Content.REPLACED, Protection.REREAD),
          when(READ, OF_COLLECTION, SAME_CONTENT)
              .then(Verdict.UPDATED, Content.SAME, Protection.STORED),
          when(READ, OF_COLLECTION).then(Verdict.REPLACED, Content.REPLACED, Protection.KEEP_ALL),
          when(READ, SAME_CONTENT).then(Verdict.UPDATED, Content.SAME, Protection.INCOMING),
          when(READ).then(Verdict.REPLACED, Content.REPLACED, Protection.KEEP_HOLD),
          when(ABSENT, FRESH, HELD).then(Verdict.CARRIED, Content.CARRIED, Protection.STORED),
          when(ABSENT, SYNCED, UNREAD).then(Verdict.SPARED, Content.STORED, Protection.STORED),
          when(ABSENT, SYNCED, IN_OTHER_FILE)
              .then(Verdict.REFILED, Content.SAME, Protection.STORED),
          when(ABSENT, SYNCED, HELD).then(Verdict.HELD, Content.STORED, Protection.STORED),
          when(ABSENT, SYNCED).then(Verdict.DELETED, Content.NONE, Protection.STORED));

  enum Fact {
    /** There is an incoming row. */
    READ,
    /** There is an incoming row, and it is from unchanged files only: see {@link SecondReading}. */
    REREAD,
    /** The document is stored, and there is no incoming row. */
    ABSENT,
    /** The identity is new, or was deleted. */
    NOT_STORED,
    SAME_CONTENT,
    /** A file that the document was made from can no longer be read. */
    FILE_LOST,
    /** The run starts again. */
    FRESH,
    /** The run takes a pipeline's collection, which says nothing of protections or metadata. */
    OF_COLLECTION,
    /** The stored document is held, by the ledger or by its own field. */
    HELD,
    /** One of the stored document's files is swept, or is recut and it is no record. */
    SYNCED,
    /** The stored document is also in a file that is neither. */
    IN_OTHER_FILE,
    /** Its record was rejected or its container is damaged, so it may still be there. */
    UNREAD
  }

  private enum Content {
    /** The incoming content, as a new document. */
    NEW,
    /** The same, with the stored texts as its earlier ones. */
    NEW_AND_OLD,
    /** The incoming content, in the stored document's place. */
    REPLACED,
    /** The stored content, with the files that have it now. */
    SAME,
    /** The same, although the incoming content differs. */
    RETAINED,
    /** The stored content, without the files that a fresh start forgets. */
    CARRIED,
    STORED,
    NONE
  }

  /** Where {@code readers}, {@code signed} and {@code hold} come from. */
  private enum Protection {
    INCOMING,
    /** As incoming, but a stored hold stays, or the old text could be erased. */
    KEEP_HOLD,
    /** The stored ones, on the incoming row. */
    KEEP_ALL,
    /** As {@link SecondReading#protect} says. */
    REREAD,
    STORED
  }

  private record Rule(List<Fact> facts, Verdict verdict, Content content, Protection protection) {}

  private record Condition(List<Fact> facts) {
    Rule then(Verdict verdict, Content content, Protection protection) {
      return new Rule(facts, verdict, content, protection);
    }
  }

  /** Each part is null if there is none: a live document, a row, a reading that alone gave it. */
  private record Case(
      @Nullable DocumentRow stored,
      @Nullable DocumentRow incoming,
      @Nullable SecondReading reread,
      boolean unread) {}

  private static Condition when(Fact... facts) {
    return new Condition(List.of(facts));
  }

  /** Whether a rule applies to a stored document even if this run reads no record of it. */
  boolean concerns(DocumentId id, List<Integer> files, boolean hold) {
    return fresh
        ? hold || ledgerHolds.test(id)
        : files.stream().anyMatch(file -> swept.contains(file) || recut.contains(file));
  }

  /**
   * @param stored the live document, or failing that a deletion record
   * @param records this run's records with the identity, in encounter order
   * @param unread see {@link Fact#UNREAD}
   */
  void decide(
      @Nullable DocumentRow stored,
      List<IncomingRecord> records,
      boolean unread,
      Consumer<Admission> out) {
    Predicate<IncomingRecord> isReread = each -> stored != null && rereads.has(each.ordinal());
    List<IncomingRecord> changed = records.stream().filter(isReread.negate()).toList();
    DocumentRow incoming = IncomingRecord.merge(changed, run, out);
    SecondReading second = null;
    if (stored != null && changed.size() < records.size()) {
      second = new SecondReading(this, stored, records.stream().filter(isReread).toList());
      incoming = second.mergeWith(incoming, out);
    }
    DocumentRow live = stored == null || stored.deleted() ? null : stored;
    Case known = new Case(live, incoming, changed.isEmpty() ? second : null, unread);
    for (Rule rule : TABLE) {
      if (rule.facts.stream().allMatch(fact -> isTrue(fact, known))) {
        out.accept(apply(rule, known));
        return;
      }
    }
  }

  private boolean isTrue(Fact fact, Case known) {
    DocumentRow stored = known.stored;
    DocumentRow incoming = known.incoming;
    if (stored == null) {
      return fact == NOT_STORED || (fact == READ && incoming != null);
    }
    return switch (fact) {
      case READ -> incoming != null;
      case REREAD -> incoming != null && known.reread != null;
      case ABSENT -> incoming == null;
      case NOT_STORED -> false;
      case SAME_CONTENT -> incoming != null && incoming.hasContentOf(stored);
      case FILE_LOST -> known.reread != null && known.reread.lostAFile();
      case FRESH -> fresh;
      case OF_COLLECTION -> ofCollection;
      case HELD -> stored.hold() || ledgerHolds.test(stored.identity());
      case SYNCED -> !fresh && stored.files().stream().anyMatch(file -> hasLeft(stored, file));
      case IN_OTHER_FILE -> !stored.files().stream().allMatch(file -> hasLeft(stored, file));
      case UNREAD -> known.unread;
    };
  }

  /** Whether a document that this run did not read is no longer in one of its files. */
  private boolean hasLeft(DocumentRow stored, int file) {
    return swept.contains(file) || (recut.contains(file) && !stored.isRecord());
  }

  private Admission apply(Rule rule, Case known) {
    // A rule reads only the rows that its facts guarantee, so either can stand for a missing other.
    DocumentRow incoming = requireNonNull(known.incoming == null ? known.stored : known.incoming);
    DocumentRow stored = known.stored == null ? incoming : known.stored;
    DocumentRow row =
        switch (rule.protection) {
          case INCOMING -> incoming;
          case KEEP_HOLD -> incoming.heldIf(stored.hold());
          case KEEP_ALL -> incoming.protectedAs(stored).withReadersOf(stored);
          case REREAD -> requireNonNull(known.reread).protect(incoming);
          case STORED -> stored;
        };
    row =
        switch (rule.content) {
          case NEW, STORED -> row;
          case NEW_AND_OLD -> row.keepingTextsOf(stored);
          case REPLACED -> row.following(stored);
          case SAME -> row.following(stored).withFiles(files(stored, known.incoming), run);
          case RETAINED ->
              row.withContentOf(stored).following(stored).withFiles(files(stored, incoming), run);
          case CARRIED -> row.restarted(run);
          case NONE -> row.asDeletionRecord(run);
        };
    boolean unchanged = rule.verdict == Verdict.UPDATED && row.hasMetadataOf(stored);
    boolean lostReaders = stored.readers() != null && row.readers() == null && !row.deleted();
    return new Admission(unchanged ? Verdict.UNCHANGED : rule.verdict, row, lostReaders);
  }

  /** The files that have a stored document's content after this run. */
  private List<Integer> files(DocumentRow stored, @Nullable DocumentRow incoming) {
    Set<Integer> files = new TreeSet<>(stored.files());
    files.removeIf(file -> hasLeft(stored, file));
    if (incoming != null) {
      files.removeIf(superseded::contains);
      files.addAll(incoming.files());
    }
    return List.copyOf(files);
  }
}
