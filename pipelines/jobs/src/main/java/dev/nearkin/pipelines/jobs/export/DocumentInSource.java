package dev.nearkin.pipelines.jobs.export;

import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.TextHash;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.internal.codec.Codec;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What an export knows about one document in one source.
 *
 * @param readers a hash of the set of its readers, or {@link #EVERYONE}
 */
record DocumentInSource(
    Fate fate,
    int source,
    long identity,
    long ordinal,
    long textHash,
    byte @Nullable [] sourceDigest,
    long readers,
    boolean signed,
    boolean hold) {

  static final Codec<DocumentInSource> CODEC = Codec.ofRecord(DocumentInSource.class);

  private static final long EVERYONE = 0;

  /**
   * An identity that was deleted and came back has two fates, and the later in this list counts.
   */
  enum Fate {
    /** The source may or may not still hold it. */
    DELETED,
    /** The source has it, but it must not be exported from there. */
    WITHHELD,
    KEPT,
    /** Removed by dedup. Only one of its sources gets this fate, so that it is counted once. */
    REMOVED,
    /** Beside its other fate, tells a source that it holds a document that must not get out. */
    LISTED
  }

  static DocumentInSource of(Fate fate, int source, DocumentRow row) {
    return new DocumentInSource(
        fate,
        source,
        row.identity().key(),
        row.ordinal(),
        row.textHash(),
        row.sourceDigest(),
        hashOf(row.readers()),
        row.signed(),
        row.hold());
  }

  DocumentInSource as(Fate other, int inSource) {
    return new DocumentInSource(
        other, inSource, identity, ordinal, textHash, sourceDigest, readers, signed, hold);
  }

  boolean isRestricted() {
    return readers != EVERYONE;
  }

  boolean isProtected() {
    return isRestricted() || signed || hold;
  }

  boolean hasContentOf(SourceRecord record) {
    return Arrays.equals(sourceDigest, record.sourceDigest())
        && textHash == TextHash.of(record.text());
  }

  /** Whether a record has the document's present readers, signed mark and hold. */
  boolean isProtectedBy(SourceRecord record) {
    return (!isRestricted() || readers == hashOf(record.readers()))
        && (!signed || record.signed())
        && (!hold || record.hold());
  }

  private static long hashOf(@Nullable List<String> readers) {
    if (readers == null) {
      return EVERYONE;
    }
    ByteWriter names = new ByteWriter();
    new TreeSet<>(readers).forEach(names::writeString);
    return TextHash.of(names.toArray()) | 1;
  }
}
