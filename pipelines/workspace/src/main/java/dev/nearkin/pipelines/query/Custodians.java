package dev.nearkin.pipelines.query;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.HeldBlocks;
import dev.nearkin.transforms.model.DocumentId;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.text.Normalizer;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each document the custodians and paths of every copy of its whole family. An archive that
 * is no attachment counts as a folder here, so each of its members heads a family. With a thread
 * build, the copies of one message are copies too, whatever their formats.
 *
 * <p>As in {@link FamilyCopies}, memory holds only numbers, and none for a document without family
 * or copy. Names and paths wait in temporary files. For one thread.
 */
public final class Custodians implements AutoCloseable {
  /** Every copy's row repeats the list, so without a limit the output grows with its square. */
  private static final int MOST_PATHS = 100;

  private static final int BYTES_IN_MEMORY = 8 << 20;
  private static final int NONE = -1;
  private static final String SEPARATOR = "; ";
  private static final Codec<Entry> ENTRY = Codec.ofRecord(Entry.class);
  private static final Codec<Custody.Copies> COPIES = Codec.ofRecord(Custody.Copies.class);

  private final FamilyCopies families;
  private final Rows<DocumentRow> documents;
  private final HeldBlocks entries = new HeldBlocks(BYTES_IN_MEMORY);
  private final HeldBlocks summaries = new HeldBlocks(BYTES_IN_MEMORY);
  private final Long2IntMap entryOfHead = new Long2IntOpenHashMap();
  private final Long2IntMap summaryOfSet = new Long2IntOpenHashMap();

  /** What one document adds to the copies of its family. */
  private record Entry(long ordinal, boolean head, String id, String custodian, String path) {}

  private record RunView(long ordinal, int run, String domain) {}

  private record CustodianView(
      long ordinal, boolean deleted, String domain, @Nullable String custodian) {}

  /**
   * Refuses a thread build that is out of date.
   *
   * @param leftOut the ordinals of earlier versions, from {@link UniqueIds}
   */
  public Custodians(Slice slice, LongSet leftOut) {
    Long2LongMap messages = copiesOfMessages(slice);
    families = new FamilyCopies(slice, leftOut, Custodians::isPartOfItsParent, messages);
    documents = slice.state().scan(Table.DOCUMENTS);
    try {
      summarize();
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  /** Whether a live document of the slice has a custodian. */
  public static boolean existIn(Slice slice) {
    return slice
            .scan(Table.DOCUMENTS, CustodianView.class)
            .count(row -> row.custodian != null && !row.deleted && slice.includes(row.domain))
        > 0;
  }

  /** The last version of each live document, in encounter order. */
  public static void forEach(Slice slice, Consumer<Custody> action) {
    LongSet leftOut = UniqueIds.withinDomains(slice);
    try (Custodians custodians = new Custodians(slice, leftOut)) {
      custodians.families.forEachDocument(row -> action.accept(custodians.of(row)));
    }
  }

  /** Of a live document that is not left out. The ordinals asked for must ascend. */
  public Custody find(long ordinal) {
    return of(requireNonNull(documents.find(ordinal)));
  }

  /** Whether other documents belong to this one. */
  public boolean hasMembers(DocumentId head) {
    return families.hasMembers(head);
  }

  /** By ordinal, for each email whose message has several copies: the ordinal of the first. */
  private static Long2LongMap copiesOfMessages(Slice slice) {
    Long2LongMap firsts = new Long2LongOpenHashMap();
    ThreadBuild.of(slice)
        .map(Custodians::requireCurrent)
        .ifPresent(
            build ->
                build.forEachEmail(
                    email -> {
                      Long first = email.duplicateOfOrdinal();
                      if (first != null) {
                        firsts.put(email.ordinal(), first.longValue());
                        firsts.put(first.longValue(), first.longValue());
                      }
                    }));
    return firsts;
  }

  /** A change in another domain does not count, and must not show. */
  private static ThreadBuild requireCurrent(ThreadBuild build) {
    Slice slice = build.slice();
    if (!build.hasEveryRun()
        && slice
                .scan(Table.DOCUMENTS, RunView.class)
                .count(row -> row.run > build.row().run() && slice.includes(row.domain))
            > 0) {
      throw new UsageException(
          "Documents have changed since the threads were built. Build them again first.",
          "To do so: nearkin threads build");
    }
    return build;
  }

  private Custody of(DocumentRow row) {
    Entry own = entryOf(row);
    long head = families.headOf(row);
    Entry top = !own.head && entryOfHead.containsKey(head) ? entry(entryOfHead.get(head)) : own;
    String custodian = own.custodian.isEmpty() ? top.custodian : own.custodian;
    Custody.Copies copies =
        families.isAlone(row)
            ? sum(Stream.of(own))
            : COPIES.decode(summaries.get(summaryOfSet.get(families.setOf(head))));
    return new Custody(row.identity(), top.ordinal, custodian, own.path, copies);
  }

  /** Chains the entries of each set of copies, and then sums up one chain at a time. */
  private void summarize() {
    IntArrayList previous = new IntArrayList();
    Long2IntMap lastOfSet = new Long2IntOpenHashMap();
    lastOfSet.defaultReturnValue(NONE);
    families.forEachDocument(
        row -> {
          if (families.isAlone(row)) {
            return;
          }
          Entry entry = entryOf(row);
          long head = families.headOf(row);
          if (entry.head) {
            entryOfHead.put(head, previous.size());
          }
          previous.add(lastOfSet.put(families.setOf(head), previous.size()));
          entries.add(ENTRY.encode(entry));
        });
    for (Long2IntMap.Entry set : lastOfSet.long2IntEntrySet()) {
      IntStream chain = IntStream.iterate(set.getIntValue(), at -> at != NONE, previous::getInt);
      summaryOfSet.put(set.getLongKey(), summaryOfSet.size());
      summaries.add(COPIES.encode(sum(chain.sorted().mapToObj(this::entry))));
    }
  }

  private static Custody.Copies sum(Stream<Entry> inOrder) {
    Sum sum = new Sum();
    inOrder.forEachOrdered(sum::add);
    return sum.copies();
  }

  private Entry entry(int number) {
    return ENTRY.decode(entries.get(number));
  }

  private static Entry entryOf(DocumentRow row) {
    String location = row.location();
    String path = location != null ? location : row.isRecord() ? row.source() : row.id();
    String custodian = row.custodian();
    return new Entry(
        row.ordinal(), !isPartOfItsParent(row), row.id(), custodian == null ? "" : custodian, path);
  }

  private static boolean isPartOfItsParent(DocumentRow row) {
    return row.parent() != null && (row.kind().equals(DocumentRow.ATTACHMENT) || row.isRecord());
  }

  @Override
  public void close() {
    documents.close();
    entries.close();
    summaries.close();
  }

  private static final class Sum {
    private final Set<String> custodians = new TreeSet<>();
    private final Set<String> paths = new LinkedHashSet<>();
    private @Nullable Entry first;
    private int heads;
    private int notShown;

    void add(Entry entry) {
      // macOS writes the accents of a folder's name apart from their letters.
      Stream.of(Normalizer.normalize(entry.custodian, Normalizer.Form.NFC).split(";"))
          .map(String::strip)
          .filter(name -> !name.isEmpty())
          .forEach(custodians::add);
      if (first == null || (entry.head && !first.head)) {
        first = entry;
      }
      if (!entry.head) {
        return;
      }
      heads++;
      if (paths.size() < MOST_PATHS) {
        paths.add(entry.path);
      } else if (!paths.contains(entry.path)) {
        notShown++;
      }
    }

    /** If a family's head is missing, its first member stands for it. */
    Custody.Copies copies() {
      Entry start = requireNonNull(first);
      String shown = heads == 0 ? start.path : String.join(SEPARATOR, paths);
      return new Custody.Copies(
          Math.max(1, heads),
          start.id,
          String.join(SEPARATOR, custodians),
          notShown == 0 ? shown : shown + SEPARATOR + "and " + notShown + " more");
    }
  }
}
