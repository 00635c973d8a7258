package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.model.Document;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.ObjLongConsumer;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.values.PCollection;

/**
 * Documents that a search reads several times, and looks up by ordinal. They are a collection of
 * the pipeline, or stay in a store.
 */
@Internal
public interface Corpus {
  /** Some documents, for one worker. */
  interface Part {
    /** Gives each with a number for its near group. */
    void forEach(ObjLongConsumer<Document> reader);
  }

  /** Some of the documents that were asked for. */
  interface Found<T> {
    /** Gives each with all the requests for it, which come in no order. */
    void forEach(BiConsumer<Document, List<T>> reader);
  }

  /** A collection's documents, each a group of its own. */
  static Corpus of(String name, PCollection<Document> documents) {
    return PackedCorpus.of(name, documents);
  }

  /** Every document, once. */
  Elements<Part> parts(String name);

  /** Takes requests, whose keys are ordinals, to their documents. */
  <T> Elements<Found<T>> lookUp(String name, Blocks<T> requests, Codec<T> codec);
}
