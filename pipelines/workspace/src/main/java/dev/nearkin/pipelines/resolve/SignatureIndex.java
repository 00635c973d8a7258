package dev.nearkin.pipelines.resolve;

import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteSpan;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.internal.sketch.BandPlan;
import dev.nearkin.transforms.internal.sketch.BucketKeys;
import dev.nearkin.transforms.model.Fingerprint;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The ordinals of the active generation's signatures, under the keys by which a run brings
 * documents together. Each has its size and sketch, which spare most texts from being read.
 * Immutable.
 */
record SignatureIndex(BandPlan plan, Map<TableFile, FileIndex> files) {
  private static final byte[] NO_SIGNATURE = {};

  private record Signed(
      long ordinal,
      String domain,
      byte @Nullable [] sourceDigest,
      byte @Nullable [] textDigest,
      int shingles,
      byte[] signature) {}

  static SignatureIndex of(Snapshot state, BandPlan plan, @Nullable SignatureIndex earlier) {
    return new SignatureIndex(
        plan,
        FileIndex.ofEach(
            state,
            Table.SIGNATURES,
            "bands1-" + plan.bands() + "-" + plan.rows() + "-" + plan.planes(),
            earlier == null ? Map.of() : earlier.files,
            Signed.class,
            (row, index) -> {
              ByteWriter value = new ByteWriter().writeLong(row.ordinal).writeInt(row.shingles);
              value.writeLongs(
                  row.signature.length == 0 ? new long[0] : plan.sketch(row.signature));
              index.addValue(new ByteSpan(value.array(), 0, value.size()));
              BucketKeys.of(row.domain)
                  .all(plan, row.sourceDigest, row.textDigest, row.signature, index::addHash);
            }));
  }

  /**
   * The ordinals of all that a run would compare with this document. Others may be among them, such
   * as those of deleted documents and of replaced texts.
   */
  LongSet candidates(Fingerprint print) {
    LongSet found = new LongOpenHashSet();
    BucketKeys keys = BucketKeys.of(print.id().domain());
    for (FileIndex file : files.values()) {
      keys.all(
          plan,
          print.sourceDigest(),
          print.textDigest(),
          NO_SIGNATURE,
          digest -> file.find(digest, value -> found.add(value.readLong())));
    }
    if (print.signature().length > 0) {
      long[] sketch = plan.sketch(print.signature());
      Consumer<ByteReader> addIfClose =
          value -> {
            long ordinal = value.readLong();
            boolean sizesClose = plan.sizesClose(print.shingles(), value.readInt());
            long[] other = value.readLongs();
            if (sizesClose && other.length > 0 && plan.sketchesClose(sketch, 0, other, 0)) {
              found.add(ordinal);
            }
          };
      for (FileIndex file : files.values()) {
        keys.all(plan, null, null, print.signature(), band -> file.find(band, addIfClose));
      }
    }
    return found;
  }
}
