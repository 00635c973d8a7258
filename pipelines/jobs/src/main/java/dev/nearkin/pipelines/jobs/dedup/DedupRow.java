package dev.nearkin.pipelines.jobs.dedup;

import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.standin.DedupDocument;

/** What travels with a document: its row, and the id of its group. */
public record DedupRow(DocumentRow row, String group) {
  public static DedupRow of(DedupDocument member) {
    ByteReader in = new ByteReader(member.payload());
    return new DedupRow(Table.DOCUMENTS.rowType().decode(in), in.readString());
  }

  byte[] encode() {
    ByteWriter out = new ByteWriter();
    Table.DOCUMENTS.rowType().encode(row, out);
    return out.writeString(group).toArray();
  }
}
