package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.read.decode.Sha256;
import dev.nearkin.pipelines.table.TextHash;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.internal.shuffle.KeyOnly;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import dev.nearkin.transforms.model.Profile;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Stores a pipeline's documents as {@link StoreBatch} stores a file's records. A file of texts
 * holds one range of keys, so the documents are first sorted into ranges, and each range is a
 * batch. A document's position is its rank in the whole collection, wherever the ranges are cut.
 */
record StoreCollection(SnapshotRef baseRef, int run, Profile profile, CollectionSource source)
    implements Serializable {
  private static final long MOST_DOCUMENTS = 1L << Integer.SIZE;
  private static final Codec<Boolean> SAMPLED =
      new Codec<>((sampled, out) -> out.writeBoolean(sampled), in -> in.readBoolean());

  /** The positions from {@code first} up to {@code end}. */
  private record Positions(long first, long end) {}

  /** Orders the documents of one ordinal by all that makes them differ. */
  private record Tie(
      int index,
      DocumentId id,
      long textHash,
      byte @Nullable [] digest,
      boolean unreadable,
      Kind kind,
      @Nullable String parent) {
    static final Comparator<Tie> ORDER =
        Comparator.<Tie, String>comparing(tie -> tie.id.domain())
            .thenComparing(tie -> tie.id.id())
            .thenComparing(tie -> tie.id.version())
            .thenComparingLong(Tie::textHash)
            .thenComparing((a, b) -> Arrays.compare(a.digest, b.digest))
            .thenComparing(Tie::unreadable)
            .thenComparing(Tie::kind)
            .thenComparing(Tie::parent, Comparator.nullsFirst(Comparator.naturalOrder()));

    static Tie of(int index, Document each) {
      return new Tie(
          index,
          each.id(),
          TextHash.of(each.utf8()),
          each.sourceDigest(),
          each.unreadable(),
          each.kind(),
          each.parent());
    }
  }

  /** Two shuffles: each document's range, to count the ranges; and the documents, by range. */
  PCollection<StoredBatch> of(PCollection<Document> documents) {
    int shards = Shuffle.shards(documents.getPipeline());
    Elements<Shard<Document>> packed =
        Blocks.pack("Pack", documents, Document.CODEC, (each, out) -> out.add(each.ordinal(), each))
            .each("Packed");
    // Whatever waits for a side input is kept meanwhile, so the counting waits without the texts.
    Elements<Shard<Boolean>> ordinals =
        packed
            .pack(
                "Ordinals",
                SAMPLED,
                (block, out) ->
                    block.forEach(
                        (ordinal, each) -> out.add(ordinal, OrdinalRanges.isSampled(each))))
            .each("AllOrdinals");
    Shared<OrdinalRanges> ranges =
        ordinals
            .pack("Sample", KeyOnly.CODEC, StoreCollection::sample)
            .share("Ranges", sample -> OrdinalRanges.of(sample, shards));
    Shared<Map<Long, Positions>> positions =
        ordinals
            .scatter(
                "ToCount",
                KeyOnly.CODEC,
                (block, out) ->
                    block.forEach(
                        (ordinal, unused) ->
                            out.add(ranges.get(out).numberOf(ordinal), KeyOnly.KEY)),
                ranges.view())
            .group("CountRanges")
            .pack("CountRanges", Codec.LONG, StoreCollection::count)
            .share("Positions", StoreCollection::positions);
    return packed
        .scatter(
            "ByRange",
            Document.CODEC,
            (block, out) ->
                block.forEach(
                    (ordinal, each) -> out.add(ranges.get(out).numberOf(ordinal), ordinal, each)),
            ranges.view())
        .gather(
            "Store",
            StoredBatch.coder(),
            (range, out) -> store(range, positions.get(out).get(range.number()), out),
            positions.view());
  }

  private static void sample(Shard<Boolean> ordinals, ShardWriter<KeyOnly> out) {
    ordinals.forEach(
        (ordinal, sampled) -> {
          if (sampled) {
            out.add(ordinal, KeyOnly.KEY);
          }
        });
  }

  private static void count(Shard<KeyOnly> ranges, ShardWriter<Long> out) {
    Long2LongOpenHashMap sizes = new Long2LongOpenHashMap();
    ranges.forEach((range, unused) -> sizes.addTo(range, 1));
    sizes.forEach((range, size) -> out.add(range, size));
  }

  private static Map<Long, Positions> positions(Shard<Long> sizes) {
    Map<Long, Positions> byRange = new HashMap<>();
    long[] total = {0};
    sizes.forEachGroupInOrder(
        (range, size) -> {
          byRange.put(range, new Positions(total[0], total[0] + size.get(0)));
          total[0] += size.get(0);
        });
    if (total[0] > MOST_DOCUMENTS) {
      throw new UsageException(
          "One update takes at most 2^32 documents, and this has %d. Deliver them in several."
              .formatted(total[0]));
    }
    return byRange;
  }

  private void store(
      Shard<Document> range, @Nullable Positions counted, Consumer<StoredBatch> out) {
    if (counted == null) {
      throw changedMeanwhile();
    }
    Sha256 sha256 = new Sha256();
    long[] next = {counted.first};
    try (StoredBatchBuilder builder =
        new StoredBatchBuilder(baseRef, run, profile, EarlierReadings.NONE, Rereads.NONE, out)) {
      range.forEachGroupInOrder(
          (ordinal, tied) ->
              forEachInOrder(tied, each -> source.deliver(each, next[0]++, sha256, builder)));
      if (next[0] != counted.end) {
        throw changedMeanwhile();
      }
      builder.finish();
    }
  }

  /** A long list decodes each document when it is asked, so the sort holds no text. */
  private static void forEachInOrder(List<Document> tied, Consumer<Document> action) {
    if (tied.size() == 1) {
      action.accept(tied.get(0));
      return;
    }
    IntStream.range(0, tied.size())
        .mapToObj(index -> Tie.of(index, tied.get(index)))
        .sorted(Tie.ORDER)
        .forEachOrdered(tie -> action.accept(tied.get(tie.index)));
  }

  private static NearkinException changedMeanwhile() {
    return new NearkinException(
        "The collection gave other documents when the runner repeated a step, so nothing was changed. Make it the same in every attempt, for example with Reshuffle.");
  }
}
