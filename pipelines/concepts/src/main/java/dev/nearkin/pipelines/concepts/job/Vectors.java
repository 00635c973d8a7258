package dev.nearkin.pipelines.concepts.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.concepts.embed.OnnxEmbedder;
import dev.nearkin.pipelines.concepts.embed.TextSample;
import dev.nearkin.pipelines.concepts.model.ConceptDocument;
import dev.nearkin.pipelines.concepts.propose.Embedded;
import dev.nearkin.pipelines.concepts.propose.Embedder;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.StoredTexts;
import dev.nearkin.pipelines.jobs.tables.TableSink;
import dev.nearkin.pipelines.jobs.tables.WriteRows;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.VectorRow;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.internal.shuffle.TextSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/**
 * The vector of each original: the stored one, or one that is computed now.
 *
 * @param computed rows for a {@link TableSink}, of those that were not stored
 */
record Vectors(PCollection<Embedded> all, Shuffle<TableSink.Entry> computed) {
  private static final float[] MISSING = {};
  private static final int TEXTS_AT_ONCE = 256;

  private record Sample(ConceptDocument document, String text) {}

  /** A new vector, and its share of the time that its batch took. */
  private record Computed(ConceptDocument document, byte[] packed, long millis) {
    Embedded embedded() {
      return new Embedded(document, Embedded.unpack(packed));
    }
  }

  static Vectors of(
      ConceptPlan plan, OnnxEmbedder embedder, PCollection<Segments.Range> ranges, TableSink sink) {
    String model = embedder.files().name();
    PCollection<Embedded> stored =
        Step.apply(
            "ReadVectors", ranges, Embedded.coder(), (range, out) -> read(plan, model, range, out));
    TextSource.Requests<Embedded> missing =
        new TextSource.Requests<>(
            stored,
            Embedded.CODEC,
            each -> TextSource.keyIf(each.vector().length == 0, each.document().textKey()));
    PCollection<Computed> computed =
        StoredTexts.of(plan.snapshot())
            .lookUp(
                "TextsToEmbed",
                missing,
                Codec.ofRecord(Sample.class),
                (each, text, out) ->
                    out.add(
                        each.document().ordinal(),
                        new Sample(each.document(), TextSample.of(new String(text, UTF_8)))))
            .gather(
                "Embed",
                CodecCoder.ofRecord(Computed.class),
                (shard, out) -> embed(embedder, shard, out));
    PCollection<Embedded> kept =
        Step.select(
            "StoredVectors",
            stored,
            Embedded.coder(),
            each -> each.vector().length > 0 ? each : null);
    PCollection<Embedded> fresh =
        Step.select("NewVectors", computed, Embedded.coder(), Computed::embedded);
    return new Vectors(
        PCollectionList.of(kept).and(fresh).apply("AllVectors", Flatten.pCollections()),
        Shuffle.scatter(
            "VectorRows",
            computed,
            TableSink.CODEC,
            new WriteRows<>(
                sink,
                (each, counter, out) -> {
                  ConceptDocument document = each.document;
                  VectorRow row =
                      new VectorRow(document.ordinal(), document.textHash(), model, each.packed);
                  sink.add(Table.VECTORS, row.ordinal(), row, out);
                  counter.add(ConceptCounts.EMBEDDED, 1);
                  counter.add(ConceptCounts.EMBEDDING_MILLIS, each.millis);
                })));
  }

  private static void read(
      ConceptPlan plan, String model, Segments.Range range, Consumer<Embedded> out) {
    try (Rows<VectorRow> vectors = plan.snapshot().open().scan(Table.VECTORS)) {
      new ScanConceptDocuments(plan)
          .documents(
              range,
              document -> {
                if (document.part() == ConceptDocument.Part.ORIGINAL) {
                  VectorRow row = vectors.find(document.ordinal());
                  boolean fits =
                      row != null
                          && row.textHash() == document.textHash()
                          && row.model().equals(model);
                  out.accept(
                      new Embedded(
                          document,
                          fits ? Embedded.unpack(requireNonNull(row).vector()) : MISSING));
                }
              });
    }
  }

  private static void embed(Embedder embedder, Shard<Sample> shard, Consumer<Computed> out) {
    List<ConceptDocument> documents = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    Runnable flush =
        () -> {
          long began = System.nanoTime();
          List<float[]> vectors = embedder.embed(texts);
          long millis = (System.nanoTime() - began) / 1_000_000;
          for (int i = 0; i < vectors.size(); i++) {
            out.accept(
                new Computed(documents.get(i), Embedded.pack(vectors.get(i)), i == 0 ? millis : 0));
          }
          documents.clear();
          texts.clear();
        };
    shard.forEach(
        (ordinal, sample) -> {
          texts.add(sample.text);
          documents.add(sample.document);
          if (texts.size() == TEXTS_AT_ONCE) {
            flush.run();
          }
        });
    flush.run();
  }
}
