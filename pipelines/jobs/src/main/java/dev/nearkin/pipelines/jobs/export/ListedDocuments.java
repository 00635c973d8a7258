package dev.nearkin.pipelines.jobs.export;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.inputs.SavedListing;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.DocumentId;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the documents that a listing names in its column {@code id}. Without a column {@code
 * domain} or {@code version}, a row names that id in all of them.
 */
final class ListedDocuments {
  private static final String ANY = "\0";

  private record Named(long ordinal, boolean deleted, String domain, String id, String version) {}

  private ListedDocuments() {}

  /**
   * The ordinals of the live ones.
   *
   * @throws UsageException if a row names no document, not even a deleted one, since the document
   *     that it meant would be exported
   */
  static LongList read(String path, Snapshot state) {
    LongSet wanted = new LongOpenHashSet();
    SavedListing.forEachRow(path, "id", (place, row) -> wanted.addAll(keys(row)));
    LongSet found = new LongOpenHashSet();
    LongList ordinals = new LongArrayList();
    state
        .scan(Table.DOCUMENTS, 0, Named.class)
        .forEach(
            each -> {
              LongList keys =
                  keys(List.of(each.domain, ANY), List.of(each.id), List.of(each.version, ANY));
              keys.retainAll(wanted);
              found.addAll(keys);
              if (!keys.isEmpty() && !each.deleted) {
                ordinals.add(each.ordinal);
              }
            });
    SavedListing.forEachRow(
        path,
        "id",
        (place, row) -> {
          if (keys(row).longStream().noneMatch(found::contains)) {
            throw new UsageException(
                "%s: no document has the id \"%s\"%s%s, so nothing was exported. Correct the row or remove it. A spreadsheet may have changed it, as from 007 to 7; JSONL keeps every id as it is."
                    .formatted(place, row.get("id"), words(row, "version"), words(row, "domain")));
          }
        });
    return ordinals;
  }

  private static String words(Map<String, String> row, String column) {
    return row.containsKey(column) ? " and the %s \"%s\"".formatted(column, row.get(column)) : "";
  }

  /** CSV has an apostrophe before what a spreadsheet would take for a formula. */
  private static List<String> readings(@Nullable String cell) {
    if (cell == null) {
      return List.of(ANY);
    }
    return cell.matches("(?s)'\\s*[-=+@＝＋－＠].+") ? List.of(cell, cell.substring(1)) : List.of(cell);
  }

  /** One for each way to read a row. */
  private static LongList keys(Map<String, String> row) {
    return keys(readings(row.get("domain")), readings(row.get("id")), readings(row.get("version")));
  }

  private static LongList keys(List<String> domains, List<String> ids, List<String> versions) {
    LongList keys = new LongArrayList();
    for (String domain : domains) {
      for (String id : ids) {
        versions.forEach(version -> keys.add(new DocumentId(domain, id, version).key()));
      }
    }
    return keys;
  }
}
