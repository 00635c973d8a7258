package dev.nearkin.pipelines.jobs.tables;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.read.natives.Part;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.shuffle.Spread;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import dev.nearkin.transforms.passage.Corpus;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** A workspace's live documents. Each pass and each look-up reads them from the tables. */
public final class StoredCorpus implements Corpus {
  private static final int PARTS_A_SHARD = 2;

  private final Selection selection;
  private final PCollection<Range> ranges;

  /**
   * Which documents are searched.
   *
   * @param domain null for every domain
   * @param mail whether they are only the emails and attachments, with their families and headers
   */
  public record Selection(SnapshotRef state, @Nullable String domain, long mostBytes, boolean mail)
      implements Serializable {
    public Selection(SnapshotRef state, @Nullable String domain, long mostBytes) {
      this(state, domain, mostBytes, false);
    }

    public static Selection ofMail(SnapshotRef state) {
      return new Selection(state, null, Long.MAX_VALUE, true);
    }
  }

  /** The ordinals from {@code first} to {@code last}, both included. */
  private record Range(long first, long last) {}

  private record Stored(
      long ordinal,
      boolean deleted,
      String domain,
      String id,
      String version,
      long textKey,
      int textBytes) {}

  private record Grouped(long ordinal, long nearPivotOrdinal) {}

  /** Reads documents by ascending ordinals. */
  private static final class Reader implements AutoCloseable {
    private final Rows<Stored> rows;
    private final StoredTexts.Cursor firstTexts;

    /** The texts of replaced documents, which lie elsewhere in the table. */
    private final StoredTexts.Cursor laterTexts;

    private final @Nullable Rows<DocumentRow> mail;

    Reader(Snapshot state, Selection selection) {
      mail = selection.mail ? state.scan(Table.DOCUMENTS) : null;
      rows = state.scan(Table.DOCUMENTS, 0, Stored.class);
      firstTexts = StoredTexts.open(state);
      laterTexts = StoredTexts.open(state);
    }

    /** Null if it is not selected. */
    @Nullable Document read(Stored row) {
      Supplier<byte[]> text =
          () -> (row.textKey == row.ordinal ? firstTexts : laterTexts).find(row.textKey);
      if (mail != null) {
        return MailDocuments.of(requireNonNull(mail.find(row.ordinal)), text);
      }
      DocumentId id = new DocumentId(row.domain, row.id, row.version);
      return new Document(
          id, row.ordinal, row.textKey, text.get(), null, false, Kind.DOCUMENT, null);
    }

    @Override
    public void close() {
      if (mail != null) {
        mail.close();
      }
      rows.close();
      firstTexts.close();
      laterTexts.close();
    }
  }

  public StoredCorpus(Pipeline pipeline, Selection selection) {
    this.selection = selection;
    List<KV<Integer, Range>> numbered = new ArrayList<>();
    for (Range range : cut(selection.state.open(), PARTS_A_SHARD * Shuffle.shards(pipeline))) {
      numbered.add(KV.of(numbered.size(), range));
    }
    Coder<KV<Integer, Range>> coder =
        KvCoder.of(VarIntCoder.of(), CodecCoder.ofRecord(Range.class));
    ranges =
        pipeline.apply("Ranges", Create.of(numbered).withCoder(coder)).apply(new SpreadRanges());
  }

  /** A transform of its own, which keeps the names of its steps apart from a reading's. */
  private static final class SpreadRanges
      extends PTransform<PCollection<KV<Integer, Range>>, PCollection<Range>> {
    private static final long serialVersionUID = 1L;

    @Override
    public PCollection<Range> expand(PCollection<KV<Integer, Range>> numbered) {
      return Spread.of("Parts", numbered);
    }
  }

  @Override
  public Elements<Part> parts(String name) {
    Selection chosen = selection;
    return Elements.of(ranges).as(range -> reader -> scan(chosen, range, reader));
  }

  @Override
  public <T> Elements<Found<T>> lookUp(String name, Blocks<T> requests, Codec<T> codec) {
    Selection chosen = selection;
    return requests
        .each(name + ".Requests")
        .<T>scatter(name + ".Ask", codec, (block, out) -> block.forEach(out::addByOrdinal))
        .group(name)
        .as(shard -> reader -> answer(chosen, shard, reader));
  }

  /** Ranges with about equal shares of the text, cut where a file of texts starts. */
  private static List<Range> cut(Snapshot state, int parts) {
    TextFiles files = new TextFiles(state.manifest().filesOf(Table.TEXTS, 0));
    long all = IntStream.range(0, files.size()).mapToLong(i -> files.get(i).bytes()).sum();
    List<Range> ranges = new ArrayList<>();
    long first = 0;
    long before = 0;
    for (int i = 0; i < files.size(); i++) {
      TableFile file = files.get(i);
      if (i > 0 && before + file.bytes() / 2 > all * (ranges.size() + 1.0) / parts) {
        ranges.add(new Range(first, file.firstKey() - 1));
        first = file.firstKey();
      }
      before += file.bytes();
    }
    ranges.add(new Range(first, Long.MAX_VALUE));
    return ranges;
  }

  private static void scan(Selection selection, Range range, ObjLongConsumer<Document> out) {
    Snapshot state = selection.state.open();
    Slice slice = new Slice(state, selection.state.generation(), selection.domain);
    try (Reader reader = new Reader(state, selection);
        Rows<Grouped> results = slice.scan(Table.RESULTS, Grouped.class)) {
      for (Stored row : reader.rows.within(range.first, range.last)) {
        if (!row.deleted && slice.includes(row.domain) && row.textBytes <= selection.mostBytes) {
          Document document = reader.read(row);
          if (document != null) {
            long group =
                selection.mail ? 0 : requireNonNull(results.find(row.ordinal)).nearPivotOrdinal;
            out.accept(document, group);
          }
        }
      }
    }
  }

  private static <T> void answer(
      Selection selection, Shard<T> shard, BiConsumer<Document, List<T>> out) {
    try (Reader reader = new Reader(selection.state.open(), selection)) {
      shard.forEachGroupInOrder(
          (ordinal, requests) ->
              out.accept(
                  requireNonNull(reader.read(requireNonNull(reader.rows.find(ordinal)))),
                  requests));
    }
  }
}
