package dev.nearkin.pipelines.jobs.export;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.Document;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes documents as JSONL from the workspace alone, with the fields that it keeps. */
final class StoredRecords {
  private static final long TEXT_BYTES_AT_ONCE = 32 << 20;
  private static final ObjectMapper JSON = new ObjectMapper();

  private StoredRecords() {}

  /** The ordinals must ascend. */
  static void write(Snapshot state, List<Long> ordinals, OutputStream out) throws IOException {
    List<DocumentRow> batch = new ArrayList<>();
    long bytes = 0;
    try (Rows<DocumentRow> rows = state.scan(Table.DOCUMENTS)) {
      for (long ordinal : ordinals) {
        DocumentRow row = requireNonNull(rows.find(ordinal));
        batch.add(row);
        bytes += row.textBytes();
        if (bytes > TEXT_BYTES_AT_ONCE) {
          flush(state, batch, out);
          bytes = 0;
        }
      }
    }
    flush(state, batch, out);
  }

  private static void flush(Snapshot state, List<DocumentRow> batch, OutputStream out)
      throws IOException {
    Map<Long, Document> documents = state.withTexts(batch);
    for (DocumentRow row : batch) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      fields.put("id", row.id());
      fields.put("domain", row.domain().isEmpty() ? null : row.domain());
      fields.put("version", row.version().isEmpty() ? null : row.version());
      fields.put("source", row.source());
      fields.put("title", row.title());
      fields.put("custodian", row.custodian());
      fields.put("location", row.location());
      fields.put("kind", row.kind());
      fields.put("parent", row.parent());
      fields.put("readers", row.readers());
      fields.put("weight", row.weight());
      fields.put("quality", row.quality());
      fields.put("modified", row.modified() == null ? null : row.modified().toString());
      fields.put("signed", row.signed());
      fields.put("hold", row.hold());
      fields.put("text", requireNonNull(documents.get(row.ordinal())).text());
      fields.values().removeIf(Objects::isNull);
      out.write(JSON.writeValueAsBytes(fields));
      out.write('\n');
    }
    batch.clear();
  }
}
