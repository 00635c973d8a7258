package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.RejectRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteSpan;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.model.Fingerprint;
import org.jspecify.annotations.Nullable;

/**
 * A verdict and the row that it is about. The row stays encoded, since most steps only pass it on.
 *
 * @param encodedRow of the rejects table if it is rejected, and otherwise of the documents table
 * @param encodedPrint empty, unless the document's text was fingerprinted as this run read it
 * @param lostReaders whether the stored document had readers, and this row has none
 */
record Admission(
    Verdict verdict,
    long ordinal,
    long textKey,
    ByteSpan encodedRow,
    ByteSpan encodedPrint,
    boolean lostReaders) {
  private static final Verdict[] VERDICTS = Verdict.values();

  static final Codec<Admission> CODEC = new Codec<>(Admission::write, Admission::read);

  Admission(Verdict verdict, DocumentRow row) {
    this(verdict, row, false);
  }

  Admission(Verdict verdict, DocumentRow row, boolean lostReaders) {
    this(
        verdict,
        row.ordinal(),
        row.textKey(),
        Table.DOCUMENTS.encode(row),
        ByteSpan.EMPTY,
        lostReaders);
  }

  static Admission rejected(RejectRow row) {
    return new Admission(
        Verdict.REJECTED,
        row.ordinal(),
        row.ordinal(),
        Table.REJECTS.encode(row),
        ByteSpan.EMPTY,
        false);
  }

  /** A record as it was read, whose identity is new. */
  static Admission added(IdentityRecord.Read record) {
    long ordinal = record.encodedRow().reader().readLong();
    return new Admission(
        Verdict.ADDED, ordinal, ordinal, record.encodedRow(), record.encodedPrint(), false);
  }

  DocumentRow row() {
    return Table.DOCUMENTS.rowType().decode(encodedRow.reader());
  }

  @Nullable Fingerprint print() {
    return encodedPrint.length() == 0 ? null : Fingerprint.CODEC.read(encodedPrint.reader());
  }

  /** With the fingerprint of the record that its text is from. */
  Admission withPrintOf(IdentityRecord.Read record) {
    Fingerprint read = Fingerprint.CODEC.read(record.encodedPrint().reader());
    byte[] own = Fingerprint.CODEC.encode(read.of(ordinal, read.id(), null));
    return new Admission(verdict, ordinal, textKey, encodedRow, ByteSpan.of(own), lostReaders);
  }

  /** Whether an earlier result of this document, if there is one, no longer holds. */
  boolean revises() {
    return verdict.removes() || (verdict.needsComparing() && textKey != ordinal);
  }

  /** Admissions are kept under their ordinals. */
  void addTo(ShardWriter<Admission> out) {
    out.add(ordinal, this);
  }

  private void write(ByteWriter out) {
    out.writeEnum(verdict).writeLong(ordinal).writeLong(textKey);
    out.writeSpan(encodedRow).writeSpan(encodedPrint).writeBoolean(lostReaders);
  }

  private static Admission read(ByteReader in) {
    return new Admission(
        VERDICTS[in.readByte()],
        in.readLong(),
        in.readLong(),
        in.readSpan(),
        in.readSpan(),
        in.readBoolean());
  }
}
