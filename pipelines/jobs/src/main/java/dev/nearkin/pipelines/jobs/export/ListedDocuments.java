package dev.nearkin.pipelines.jobs.export;

import dev.nearkin.pipelines.read.inputs.SavedListing;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.DocumentId;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The live documents that a listing names in its column {@code id}. Without a column {@code domain}
 * or {@code version}, a row names that id in all of them.
 *
 * @param unknown how many distinct rows name no live document
 */
public record ListedDocuments(long[] ordinals, long unknown) {
  private static final String ANY = "\0";

  private record Named(long ordinal, boolean deleted, String domain, String id, String version) {}

  public static ListedDocuments read(String path, Snapshot state) {
    // From each way to read a row to the row.
    Long2LongMap rows = new Long2LongOpenHashMap();
    SavedListing.forEachRow(
        path,
        "id",
        row -> {
          List<String> domains = readings(row.get("domain"));
          List<String> ids = readings(row.get("id"));
          List<String> versions = readings(row.get("version"));
          long asWritten = new DocumentId(domains.get(0), ids.get(0), versions.get(0)).key();
          forEachKey(domains, ids, versions, key -> rows.put(key, asWritten));
        });
    LongSet unknown = new LongOpenHashSet(rows.values());
    LongArrayList ordinals = new LongArrayList();
    state
        .scan(Table.DOCUMENTS, 0, Named.class)
        .forEach(
            each -> !each.deleted,
            each ->
                forEachKey(
                    List.of(each.domain, ANY),
                    List.of(each.id),
                    List.of(each.version, ANY),
                    key -> {
                      if (rows.containsKey(key)) {
                        ordinals.add(each.ordinal);
                        unknown.remove(rows.get(key));
                      }
                    }));
    return new ListedDocuments(ordinals.toLongArray(), unknown.size());
  }

  /** CSV has an apostrophe before what a spreadsheet would take for a formula. */
  private static List<String> readings(@Nullable String cell) {
    if (cell == null) {
      return List.of(ANY);
    }
    return cell.matches("(?s)'\\s*[-=+@＝＋－＠].+") ? List.of(cell, cell.substring(1)) : List.of(cell);
  }

  private static void forEachKey(
      List<String> domains, List<String> ids, List<String> versions, LongConsumer action) {
    for (String domain : domains) {
      for (String id : ids) {
        versions.forEach(version -> action.accept(new DocumentId(domain, id, version).key()));
      }
    }
  }
}
