package dev.nearkin.pipelines.query;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** An overlay has one row for each id: of several versions, that of the last one encountered. */
public final class UniqueIds {
  private UniqueIds() {}

  /** The ordinals of the documents that get no row. It refuses an id that two domains have. */
  public static LongSet acrossDomains(Slice slice) {
    return earlierVersions(slice, document -> List.of(document.id()));
  }

  /** The same for a listing, which has a column for the domain. */
  static LongSet withinDomains(Slice slice) {
    return earlierVersions(slice, document -> List.of(document.domain(), document.id()));
  }

  private static LongSet earlierVersions(Slice slice, Function<DocumentName, List<String>> key) {
    LongSet repeated = repeatedHashes(slice);
    LongSet earlier = new LongOpenHashSet();
    if (repeated.isEmpty()) {
      return earlier;
    }
    Map<List<String>, DocumentName> latest = new HashMap<>();
    forEachLive(
        slice,
        document -> {
          DocumentName before =
              repeated.contains(hash(document)) ? latest.put(key.apply(document), document) : null;
          if (before == null) {
            return;
          }
          if (!before.domain().equals(document.domain())) {
            throw new UsageException(
                ("An overlay needs unique ids, but \"%s\" is in the domains \"%s\" and \"%s\"."
                        + " Write one for each: nearkin overlay --to FILE --domain DOMAIN")
                    .formatted(document.id(), before.domain(), document.domain()));
          }
          earlier.add(before.ordinal());
        });
    return earlier;
  }

  /** The hashes of ids that occur twice, found with 8 bytes of memory for each document. */
  private static LongSet repeatedHashes(Slice slice) {
    LongArrayList hashes = new LongArrayList();
    forEachLive(slice, document -> hashes.add(hash(document)));
    hashes.unstableSort(null);
    LongSet repeated = new LongOpenHashSet();
    for (int i = 1; i < hashes.size(); i++) {
      if (hashes.getLong(i) == hashes.getLong(i - 1)) {
        repeated.add(hashes.getLong(i));
      }
    }
    return repeated;
  }

  private static void forEachLive(Slice slice, Consumer<DocumentName> action) {
    try (Rows<DocumentName> documents = slice.scan(Table.DOCUMENTS, DocumentName.class)) {
      for (DocumentName document : documents) {
        if (!document.deleted() && slice.includes(document.domain())) {
          action.accept(document);
        }
      }
    }
  }

  private static long hash(DocumentName document) {
    return Hashing.komihash5_0().hashCharsToLong(document.id());
  }
}
