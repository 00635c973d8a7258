package dev.nearkin.pipelines.resolve;

import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.transforms.internal.sketch.BucketKeys;
import dev.nearkin.transforms.model.DocumentId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The latest rows of a state's documents, by id and by ordinal. Immutable.
 *
 * @param files the oldest change first
 */
record DocumentIndex(Map<TableFile, FileIndex> files) {
  /** Changes with the layout, and with the columns of a row. */
  private static final String KIND =
      "ids2-" + Integer.toHexString(Table.DOCUMENTS.rowType().schemaHash());

  static DocumentIndex of(Snapshot state, @Nullable DocumentIndex earlier) {
    return new DocumentIndex(
        FileIndex.ofEach(
            state,
            Table.DOCUMENTS,
            KIND,
            earlier == null ? Map.of() : earlier.files,
            DocumentRow.class,
            (row, index) -> {
              index.addValue(Table.DOCUMENTS.encode(row));
              index.addHash(hash(row.domain(), row.id()));
              index.addHash(BucketKeys.ordinal(row.ordinal()));
            }));
  }

  /** The live documents of a domain, whoever may read them. */
  static Predicate<DocumentRow> liveIn(String domain) {
    return row -> !row.deleted() && row.domain().equals(domain);
  }

  /** Those of them that a requester with these principals may read. */
  static Predicate<DocumentRow> readableBy(String domain, Collection<String> principals) {
    Set<String> requester = new HashSet<>(principals);
    return liveIn(domain)
        .and(
            row -> {
              List<String> readers = row.readers();
              return readers == null || readers.stream().anyMatch(requester::contains);
            });
  }

  /** The visible versions of an id, in order. The list may be changed. */
  List<DocumentRow> versions(String domain, String id, Predicate<DocumentRow> visible) {
    List<DocumentRow> rows = new ArrayList<>(latest(hash(domain, id)).values());
    rows.removeIf(row -> !row.id().equals(id) || !visible.test(row));
    rows.sort(Comparator.comparing(DocumentRow::version));
    return rows;
  }

  Optional<DocumentRow> at(long ordinal) {
    return Optional.ofNullable(latest(BucketKeys.ordinal(ordinal)).get(ordinal));
  }

  /** By ordinal. A row that is not under this hash may be among them, and may be out of date. */
  private Map<Long, DocumentRow> latest(long hash) {
    Map<Long, DocumentRow> latest = new HashMap<>();
    for (FileIndex file : files.values()) {
      file.find(
          hash,
          value -> {
            DocumentRow row = Table.DOCUMENTS.rowType().decode(value);
            latest.put(row.ordinal(), row);
          });
    }
    return latest;
  }

  private static long hash(String domain, String id) {
    return new DocumentId(domain, id, "").key();
  }
}
