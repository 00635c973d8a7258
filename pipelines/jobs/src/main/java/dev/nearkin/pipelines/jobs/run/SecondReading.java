package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.table.DocumentRow;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a second reading of unchanged files may change about one identity. It must not undo what has
 * happened since the first: a deletion, a replacement, or protections that another file gave.
 *
 * <p>A record from a new or changed file wins over it. Only the file that a document was last read
 * from can change its content, unless {@code --sync} finds that it has gone from there. A different
 * document with the same id is rejected.
 *
 * @param stored the live document, or its deletion record
 * @param records the identity's records from unchanged files, in encounter order
 */
record SecondReading(AdmissionRules rules, DocumentRow stored, List<IncomingRecord> records) {

  /**
   * The incoming row, or null if there is none. Records with its content add their files to it, and
   * the others are ignored or rejected.
   *
   * @param changed the row from new or changed files, which always wins, or null
   */
  @Nullable DocumentRow mergeWith(@Nullable DocumentRow changed, Consumer<Admission> out) {
    List<IncomingRecord> deciding = changed != null || stored.deleted() ? List.of() : deciding();
    DocumentRow merged =
        changed != null ? changed : IncomingRecord.merge(deciding, rules.run(), out);
    Set<IncomingRecord> decided = new HashSet<>(deciding);
    for (IncomingRecord other : select(each -> !decided.contains(each))) {
      DocumentRow row = other.row();
      DocumentRow winner = merged == null ? stored : merged;
      if (winner.deleted() || !row.hasContentOf(winner)) {
        boolean rejected = clashes(row, changed != null);
        out.accept(rejected ? other.losingTo(winner) : new Admission(Verdict.IGNORED, row));
        continue;
      }
      Set<Integer> files = new TreeSet<>(row.files());
      if (merged != null) {
        files.addAll(merged.files());
        out.accept(new Admission(Verdict.IGNORED, row));
      }
      winner = changed == null ? winner.protectedAs(row) : winner;
      if (winner.extras() == null) {
        winner = winner.withExtras(row.extras()).withSourceBytes(row.sourceBytes());
        winner = winner.withHeaders(row.headers());
      }
      merged = winner.withFiles(List.copyOf(files), rules.run());
    }
    return merged;
  }

  /** Whether the document's own record now lacks a file that could be read the first time. */
  boolean lostAFile() {
    List<IncomingRecord> deciding = deciding();
    return !deciding.isEmpty() && isOwn(deciding.get(0)) && deciding.get(0).fallsShortOf(stored);
  }

  /**
   * The incoming row with its protections. A stored hold or {@code signed} mark always stays. The
   * stored readers may be another file's, so only readers that were never read before change them.
   */
  DocumentRow protect(DocumentRow incoming) {
    DocumentRow row = incoming.protectedAs(stored);
    List<IncomingRecord> deciding = deciding();
    if (!deciding.isEmpty() && !isOwn(deciding.get(0)) && !row.hasContentOf(stored)) {
      return row; // Another file's document takes the id of one that has gone.
    }
    Rereads rereads = rules.rereads();
    List<IncomingRecord> unseen =
        select(each -> rereads.hasUnseenReaders(each.ordinal()) && each.row().hasContentOf(row));
    List<IncomingRecord> restricting =
        unseen.stream().filter(each -> each.row().readers() != null).toList();
    if (!restricting.isEmpty()) {
      IncomingRecord last = restricting.get(restricting.size() - 1);
      // A reject of another file may be older than the stored readers, so it can only narrow them.
      return rereads.hasOtherReaders(last.ordinal()) || isOwn(last)
          ? row.withReadersOf(last.row())
          : row.withReadersOfBoth(last.row(), stored);
    }
    boolean lifted = stored.files().size() == 1 && unseen.stream().anyMatch(this::isOwn);
    return lifted || stored.readers() == null ? row : row.withReadersOf(stored);
  }

  /**
   * The records that may change the stored content and metadata: those of its own file. Once {@code
   * --sync} covers all its files, others may, and those with its content come first.
   */
  private List<IncomingRecord> deciding() {
    List<IncomingRecord> own = select(this::isOwn);
    if (!own.isEmpty() || !rules.swept().containsAll(stored.files())) {
      return own;
    }
    List<IncomingRecord> alike = select(each -> each.row().hasContentOf(stored));
    return alike.isEmpty() ? records : alike;
  }

  /**
   * Whether a record that lost is a different document with the same id, and not just an older
   * state of the stored one: it was a reject before, or its file used to have the stored content.
   */
  private boolean clashes(DocumentRow row, boolean lostToChangedFile) {
    Rereads rereads = rules.rereads();
    // A new reader may take another text from the native that both files name.
    boolean readOtherwise =
        stored.extras() == null
            && row.sourceDigest() != null
            && Arrays.equals(row.sourceDigest(), stored.sourceDigest());
    boolean hadStoredContent =
        !readOtherwise && stored.files().contains(rereads.earlierFile(row.ordinal()));
    return !stored.deleted()
        && !row.hasContentOf(stored)
        && (rereads.wasRejected(row.ordinal()) || (!lostToChangedFile && hadStoredContent));
  }

  /** Whether a record is from the file that the stored document was last read from. */
  private boolean isOwn(IncomingRecord record) {
    return record.place().sharesFileWith(stored.source());
  }

  private List<IncomingRecord> select(Predicate<IncomingRecord> wanted) {
    return records.stream().filter(wanted).toList();
  }
}
