package dev.nearkin.pipelines.query;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.pipelines.ledger.DedupDocuments;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.transforms.model.DocumentId;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongMaps;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells which families are copies of an earlier one. A family is a document without a parent, its
 * head, and all below it. Each family is summed up in two hashes, one of its members' bytes and one
 * of their texts and extras, and it is a copy if an earlier head gave either.
 *
 * <p>Only hashes are held: for each document with a parent, each head of several, and each head in
 * a group of several.
 */
public final class FamilyCopies {
  /** Parents that a load file gives may form a cycle. Such a family has no head. */
  private static final int DEEPEST = 64;

  private final Slice slice;
  private final LongSet leftOut;
  private final DedupDocuments stored;
  private final Long2LongOpenHashMap parents = new Long2LongOpenHashMap();
  private final LongSet parentKeys = new LongOpenHashSet();
  private final LongSet copiedHeads = new LongOpenHashSet();

  /** Disjoint sets of the heads that have copies: for each, one nearer to its set's root. */
  private final Long2LongOpenHashMap sets = new Long2LongOpenHashMap();

  private record ParentView(
      long ordinal, boolean deleted, String domain, String id, @Nullable String parent) {}

  private record SizeView(long ordinal, int exactSize, int textSize) {}

  /**
   * @param leftOut the ordinals of documents without a row, so that the rest have unique ids
   */
  public FamilyCopies(Slice slice, LongSet leftOut) {
    this(slice, leftOut, row -> true, Long2LongMaps.EMPTY_MAP);
  }

  /**
   * @param follows whether a document with a parent belongs to that one's family
   * @param messages by ordinal, a third key for the emails that have one
   */
  FamilyCopies(
      Slice slice, LongSet leftOut, Predicate<DocumentRow> follows, Long2LongMap messages) {
    this.slice = slice;
    this.leftOut = leftOut;
    stored = new DedupDocuments(slice.state());
    findParents(follows);
    findCopies(messages);
  }

  public boolean isInACopy(String domain, String id) {
    return copiedHeads.contains(headOf(key(domain, id)));
  }

  boolean hasMembers(DocumentId head) {
    return parentKeys.contains(key(head.domain(), head.id()));
  }

  /** Whether it has no parent, no child and no copy. */
  boolean isAlone(DocumentRow row) {
    long key = key(row.domain(), row.id());
    return !parents.containsKey(key) && !parentKeys.contains(key) && !sets.containsKey(key);
  }

  /** The key that a head shares with its copies, and with the copies of those. */
  long setOf(long head) {
    long at = head;
    while (sets.getOrDefault(at, at) != at) {
      long grandparent = sets.get(sets.get(at));
      sets.put(at, grandparent);
      at = grandparent;
    }
    return at;
  }

  private void findParents(Predicate<DocumentRow> follows) {
    try (Rows<ParentView> rows = slice.scan(Table.DOCUMENTS, ParentView.class);
        Rows<DocumentRow> whole = slice.state().scan(Table.DOCUMENTS)) {
      for (ParentView row : rows) {
        if (row.parent != null
            && !row.deleted
            && takesPart(row.ordinal, row.domain)
            && follows.test(requireNonNull(whole.find(row.ordinal)))) {
          parents.put(key(row.domain, row.id), key(row.domain, row.parent));
          parentKeys.add(key(row.domain, row.parent));
        }
      }
    }
  }

  private void findCopies(Long2LongMap messages) {
    Long2LongOpenHashMap bytesBelow = new Long2LongOpenHashMap();
    Long2LongOpenHashMap textsBelow = new Long2LongOpenHashMap();
    if (!parents.isEmpty()) {
      forEachDocument(
          row -> {
            if (!isHead(row)) {
              long head = headOf(row);
              bytesBelow.addTo(head, hashOfBytes(row));
              textsBelow.addTo(head, hashOfText(row));
            }
          });
    }
    Long2LongMap seen = new Long2LongOpenHashMap();
    try (Rows<SizeView> results = slice.scan(Table.RESULTS, SizeView.class)) {
      forEachDocument(
          row -> {
            if (!isHead(row)) {
              return;
            }
            long head = headOf(row);
            if (messages.containsKey(row.ordinal())) {
              join(head, start(row).putLong(messages.get(row.ordinal())).getAsLong(), seen);
            }
            SizeView sizes = results.find(row.ordinal());
            if (sizes == null || (sizes.exactSize < 2 && sizes.textSize < 2)) {
              return;
            }
            long bytes =
                start(row).putLong(hashOfBytes(row)).putLong(bytesBelow.get(head)).getAsLong();
            long texts =
                start(row).putLong(hashOfText(row)).putLong(textsBelow.get(head)).getAsLong();
            join(head, bytes, seen);
            join(head, texts, seen);
          });
    }
  }

  /** Makes a head a copy of the first one that gave this hash, if that was another. */
  private void join(long head, long hash, Long2LongMap seen) {
    long first = seen.computeIfAbsent(hash, (long unused) -> head);
    if (first != head) {
      copiedHeads.add(head);
      long root = setOf(first);
      sets.put(root, root);
      sets.put(setOf(head), root);
    }
  }

  private boolean isHead(DocumentRow row) {
    return row.parent() == null || !parents.containsKey(key(row.domain(), row.id()));
  }

  long headOf(DocumentRow row) {
    return headOf(key(row.domain(), row.id()));
  }

  /** A document of unknown content is like no other. An empty attachment is like any other. */
  private long hashOfBytes(DocumentRow row) {
    byte[] digest = row.sourceDigest();
    if (digest == null) {
      boolean emptyFile = row.unreadable() == null && !row.isRecord();
      return emptyFile ? start(row).getAsLong() : row.identity().key();
    }
    HashStream64 hash = start(row).putByteArray(digest);
    // A load file's row has a text and fields beside its native's bytes.
    return row.isRecord() ? withTextAndExtras(hash, row) : hash.getAsLong();
  }

  private long hashOfText(DocumentRow row) {
    return row.unreadable() == null && row.textBytes() > 0 && stored.extrasOf(row).areKnown()
        ? withTextAndExtras(start(row), row)
        : hashOfBytes(row);
  }

  private long withTextAndExtras(HashStream64 hash, DocumentRow row) {
    List<String> extras = stored.extrasOf(row).digests();
    if (extras != null) {
      extras.stream().sorted().forEach(hash::putString);
    }
    return hash.putLong(row.textHash()).putInt(row.textBytes()).getAsLong();
  }

  private static HashStream64 start(DocumentRow row) {
    return Hashing.komihash5_0().hashStream().putString(row.domain()).putBoolean(row.signed());
  }

  private long headOf(long document) {
    long head = document;
    for (int depth = 0; depth < DEEPEST && parents.containsKey(head); depth++) {
      head = parents.get(head);
    }
    return head;
  }

  void forEachDocument(Consumer<DocumentRow> action) {
    try (Rows<DocumentRow> rows = slice.state().scan(Table.DOCUMENTS)) {
      for (DocumentRow row : rows) {
        if (!row.deleted() && takesPart(row.ordinal(), row.domain())) {
          action.accept(row);
        }
      }
    }
  }

  private boolean takesPart(long ordinal, String domain) {
    return slice.includes(domain) && !leftOut.contains(ordinal);
  }

  /** A parent is named without a version. */
  private static long key(String domain, String id) {
    return new DocumentId(domain, id, "").key();
  }
}
