package dev.nearkin.pipelines.table;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a {@link DocumentRow} can do beyond giving its columns. */
public sealed interface DocumentRowMethods permits DocumentRow {

  /** One value of {@link DocumentRow#kind}. */
  String ATTACHMENT = "attachment";

  /** How the source of a record ends: with its line or row. */
  Pattern LINE = Pattern.compile(":[0-9]+\\z");

  /** Whether it is a record or a load file's row, and not a file or something within one. */
  default boolean isRecord() {
    return LINE.matcher(row().source()).find() && !row().id().startsWith(row().source() + "/");
  }

  /** Whether it is a whole file of an input, and not within an archive, an email or a mailbox. */
  default boolean isLooseFile() {
    return !isRecord() && row().id().equals(row().source());
  }

  /** The size of its file, or of its text if it has no file or that size is not known. */
  default long bytes() {
    Long size = row().sourceBytes();
    return size == null ? row().textBytes() : size;
  }

  /** Its share of a total, in which a file within another document has been counted with that. */
  default long bytesInATotal() {
    return row().parent() != null && !isRecord() ? 0 : bytes();
  }

  default DocumentId identity() {
    return new DocumentId(row().domain(), row().id(), row().version());
  }

  /**
   * Whether the two have the same content, so that one can replace the other with no new
   * comparison.
   */
  default boolean hasContentOf(DocumentRow other) {
    return row().textHash() == other.textHash()
        && Arrays.equals(row().sourceDigest(), other.sourceDigest())
        && (row().unreadable() == null) == (other.unreadable() == null)
        && row().kind().equals(other.kind())
        && Objects.equals(row().parent(), other.parent());
  }

  /**
   * Whether it has the content that the ledger recorded. A file's content is its bytes, whichever
   * text a reader takes from them.
   */
  default boolean hasContent(long textHash, byte @Nullable [] sourceDigest) {
    return Arrays.equals(row().sourceDigest(), sourceDigest)
        && (row().textHash() == textHash || isFileWithDigest());
  }

  /** Whether it is a live file, or something within one, whose bytes could be read. */
  default boolean isFileWithDigest() {
    return row().sourceDigest() != null && !isRecord();
  }

  /** Whether the two agree in all that is not compared. */
  default boolean hasMetadataOf(DocumentRow other) {
    return Objects.equals(row().readers(), other.readers())
        && Objects.equals(row().weight(), other.weight())
        && Objects.equals(row().quality(), other.quality())
        && Objects.equals(row().modified(), other.modified())
        && row().signed() == other.signed()
        && row().hold() == other.hold()
        && Objects.equals(row().title(), other.title())
        && Objects.equals(row().custodian(), other.custodian())
        && Objects.equals(row().location(), other.location())
        && Objects.equals(row().headers(), other.headers())
        && Objects.equals(row().extras(), other.extras());
  }

  /**
   * The {@link RemovalRow#kinship} of a removal of this document: a hash of both kinds and parents.
   */
  default long kinshipWith(DocumentRow standIn) {
    HashStream64 hash = Hashing.komihash5_0().hashStream();
    for (DocumentRow each : List.of(row(), standIn)) {
      hash.putString(each.kind()).putString(each.parent() == null ? "" : each.parent());
    }
    return hash.getAsLong();
  }

  /**
   * This row as the next state of an earlier one, whose ordinal it keeps, and its stored text too
   * if the content is the same.
   */
  default DocumentRow following(DocumentRow earlier) {
    DocumentRow next = row().withOrdinal(earlier.ordinal());
    if (hasContentOf(earlier)) {
      return next.withTextKey(earlier.textKey())
          .withTextRun(earlier.textRun())
          .withEarlierTexts(earlier.earlierTexts());
    }
    List<Long> replaced = new ArrayList<>(earlier.earlierTexts());
    replaced.add(earlier.textKey());
    return next.withEarlierTexts(replaced);
  }

  default DocumentRow withFiles(List<Integer> files, int run) {
    return row().withFiles(files).withRun(run);
  }

  /** This row after a fresh start, which forgets every source file. */
  default DocumentRow restarted(int run) {
    return withFiles(List.of(), run).withTextRun(run);
  }

  /** This row with its own ordinal, but with the earlier texts of the row that it replaces. */
  default DocumentRow keepingTextsOf(DocumentRow earlier) {
    return row().withEarlierTexts(following(earlier).earlierTexts());
  }

  /** This row, signed or under hold if a repeat of it is. */
  default DocumentRow protectedAs(DocumentRow repeat) {
    return heldIf(repeat.hold()).withSigned(row().signed() || repeat.signed());
  }

  default DocumentRow heldIf(boolean held) {
    return row().withHold(row().hold() || held);
  }

  default DocumentRow withReadersOf(DocumentRow other) {
    return row().withReaders(other.readers());
  }

  /** This row, readable only by those who may read both of these. */
  default DocumentRow withReadersOfBoth(DocumentRow one, DocumentRow other) {
    List<String> ones = one.readers();
    List<String> others = other.readers();
    if (ones == null || others == null) {
      return withReadersOf(others == null ? one : other);
    }
    return row().withReaders(ones.stream().filter(others::contains).toList());
  }

  /**
   * This row with another's stored text, its extras, and all that {@link #hasContentOf} compares.
   */
  default DocumentRow withContentOf(DocumentRow other) {
    return row()
        .withTextKey(other.textKey())
        .withTextRun(other.textRun())
        .withTextBytes(other.textBytes())
        .withTextHash(other.textHash())
        .withEarlierTexts(other.earlierTexts())
        .withSourceDigest(other.sourceDigest())
        .withExtras(other.extras())
        .withHeaders(other.headers())
        .withSourceBytes(other.sourceBytes())
        .withUnreadable(other.unreadable())
        .withKind(other.kind())
        .withParent(other.parent());
  }

  /** This row with what was read from an identical file. Its text's key is left to the caller. */
  default DocumentRow withReadingOf(DocumentRow identical) {
    return row()
        .withTextBytes(identical.textBytes())
        .withTextHash(identical.textHash())
        .withExtras(identical.extras())
        .withHeaders(identical.headers())
        .withUnreadable(identical.unreadable())
        .withSigned(row().signed() || identical.signed());
  }

  default DocumentRow withoutEarlierTexts() {
    return row().withEarlierTexts(List.of());
  }

  /** This document's identity and source. It starts from an empty row, so no content can stay. */
  default DocumentRow asDeletionRecord(int run) {
    return DocumentRow.EMPTY
        .withOrdinal(row().ordinal())
        .withRun(run)
        .withDeleted(true)
        .withDomain(row().domain())
        .withId(row().id())
        .withVersion(row().version())
        .withSource(row().source())
        .withTextKey(row().textKey())
        .withTextRun(row().textRun())
        .withKind(row().kind());
  }

  default Document toDocument(byte[] text) {
    return new Document(
        identity(),
        row().ordinal(),
        row().textKey(),
        text,
        row().sourceDigest(),
        row().unreadable() != null,
        Kind.valueOf(row().kind().toUpperCase(Locale.ROOT)),
        row().parent());
  }

  private DocumentRow row() {
    return (DocumentRow) this;
  }
}
