package dev.nearkin.pipelines.query;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.TextRow;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.Document;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** A live document with its metadata and its text, ready to be compared directly. */
public record StoredDocument(DocumentRow row, Document document) {

  /** Those of these documents that are live, by ordinal, in one pass over each table. */
  public static Map<Long, StoredDocument> fetch(Snapshot state, Collection<Long> ordinals) {
    List<DocumentRow> rows = new ArrayList<>();
    try (Rows<DocumentRow> documents = state.scan(Table.DOCUMENTS)) {
      for (long ordinal : new TreeSet<>(ordinals)) {
        DocumentRow row = documents.find(ordinal);
        if (row != null && !row.deleted()) {
          rows.add(row);
        }
      }
    }
    rows.sort(Comparator.comparingLong(DocumentRow::textKey));
    Map<Long, StoredDocument> fetched = new HashMap<>();
    try (Rows<TextRow> texts = state.scan(Table.TEXTS)) {
      for (DocumentRow row : rows) {
        byte[] text = row.textBytes() == 0 ? new byte[0] : text(texts, row);
        fetched.put(row.ordinal(), new StoredDocument(row, row.toDocument(text)));
      }
    }
    return fetched;
  }

  private static byte[] text(Rows<TextRow> texts, DocumentRow row) {
    TextRow text = texts.find(row.textKey());
    if (text == null) {
      throw new NearkinException(
          "The text of \"" + row.identity() + "\" is missing. To see more: nearkin verify");
    }
    return text.text();
  }
}
