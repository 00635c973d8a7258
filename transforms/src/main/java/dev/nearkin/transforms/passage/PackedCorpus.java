package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.Either;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.internal.shuffle.KeyFilter;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Result;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.beam.sdk.values.PCollection;

/** A collection's documents. A look-up shuffles only those that were asked for. */
final class PackedCorpus implements Corpus {
  private static final Codec<Grouped> CODEC =
      new Codec<>(
          (each, out) -> Document.CODEC.write(each.document, out.writeLong(each.group)),
          in -> new Grouped(in.readLong(), Document.CODEC.read(in)));

  private final Blocks<Grouped> blocks;

  private record Grouped(long group, Document document) {}

  private PackedCorpus(Blocks<Grouped> blocks) {
    this.blocks = blocks;
  }

  /** Each document is a group of its own. */
  static Corpus of(String name, PCollection<Document> documents) {
    return new PackedCorpus(
        Blocks.pack(
            name,
            documents,
            CODEC,
            (each, out) -> out.add(each.ordinal(), new Grouped(each.ordinal(), each))));
  }

  /** A document without a result is a group of its own. */
  static Corpus of(String name, PCollection<Document> documents, PCollection<Result> results) {
    Shuffle<Long> pivots =
        Shuffle.scatter(
            name + ".Pivots",
            results,
            Codec.LONG,
            (each, out) ->
                out.add(
                    each.id().key(),
                    new DocumentId(each.id().domain(), each.near().group(), "").key()));
    return new PackedCorpus(
        Shuffle.<Document, Document>scatter(
                name + ".ById",
                documents,
                Document.CODEC,
                (each, out) -> out.add(each.id().key(), each))
            .join(pivots)
            .group(name)
            .pack(
                name,
                CODEC,
                (shard, out) ->
                    Either.forEachKey(
                        shard,
                        1,
                        (key, found, groups) -> {
                          long group = groups.isEmpty() ? key : groups.get(0);
                          found.forEach(each -> out.add(each.ordinal(), new Grouped(group, each)));
                        })));
  }

  @Override
  public Elements<Part> parts(String name) {
    return blocks
        .each(name)
        .as(
            block ->
                reader -> block.forEach((key, each) -> reader.accept(each.document, each.group)));
  }

  @Override
  public <T> Elements<Found<T>> lookUp(String name, Blocks<T> requests, Codec<T> codec) {
    Elements<Shard<T>> asked = requests.each(name + ".Requests");
    Shared<KeyFilter> wanted =
        KeyFilter.of(
            name + ".Wanted",
            asked,
            (block, keys) -> block.forEach((ordinal, request) -> keys.accept(ordinal)));
    return blocks
        .as(Grouped::document)
        .each(name + ".All")
        .scatter(
            name + ".Documents",
            Document.CODEC,
            (block, out) -> block.forEach(wanted.get(out)::mayContain, out::add),
            wanted.view())
        .join(asked.scatter(name + ".Ask", codec, (block, out) -> block.forEach(out::add)))
        .group(name)
        .as(shard -> reader -> answer(shard, reader));
  }

  private static <T> void answer(
      Shard<Either<Document, T>> shard, BiConsumer<Document, List<T>> reader) {
    Either.forEachKey(
        shard,
        2,
        (ordinal, found, requests) -> {
          if (found.stream().distinct().count() > 1) {
            throw new IllegalArgumentException(
                "%s have one ordinal, %d. Give each document its own id and ordinal."
                    .formatted(found, ordinal));
          }
          if (!requests.isEmpty()) {
            reader.accept(found.get(0), requests);
          }
        });
  }
}
