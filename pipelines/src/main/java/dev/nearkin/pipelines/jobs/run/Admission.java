package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import org.apache.beam.sdk.coders.Coder;

/**
 * A verdict and the row that it is about.
 *
 * @param first for a rejected repeat, the source of the record that was admitted; otherwise empty
 */
record Admission(Verdict verdict, DocumentRow row, String first) {
  private static final Verdict[] VERDICTS = Verdict.values();

  static final Codec<Admission> CODEC = new Codec<>(Admission::write, Admission::read);

  Admission(Verdict verdict, DocumentRow row) {
    this(verdict, row, "");
  }

  static Coder<Admission> coder() {
    return CodecCoder.of(Admission.class, CODEC);
  }

  /** Whether an earlier result of this document, if there is one, no longer holds. */
  boolean revises() {
    return verdict.removes() || (verdict.needsComparing() && row.textKey() != row.ordinal());
  }

  private void write(ByteWriter out) {
    Table.DOCUMENTS.rowType().encode(row, out.writeEnum(verdict));
    out.writeString(first);
  }

  private static Admission read(ByteReader in) {
    return new Admission(
        VERDICTS[in.readByte()], Table.DOCUMENTS.rowType().decode(in), in.readString());
  }
}
