package dev.nearkin.pipelines.concepts.propose;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.concepts.model.ConceptDocument;
import dev.nearkin.pipelines.concepts.model.ConceptRules;
import dev.nearkin.pipelines.concepts.model.Idf;
import dev.nearkin.pipelines.concepts.model.PairReason;
import dev.nearkin.pipelines.concepts.model.PairReasons;
import dev.nearkin.pipelines.concepts.model.Proposal;
import dev.nearkin.pipelines.concepts.model.Quality;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.ByDomain;
import dev.nearkin.transforms.internal.shuffle.Either;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.internal.shuffle.Scatter;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.internal.shuffle.TextSource;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * The first half of a build: one pass over the texts, which yields each domain's IDF and the pairs
 * to compare.
 *
 * @param byDocument records under the ordinal of each pair's later document, for {@link #merge}
 */
public record Proposals(
    PCollection<Idf> idf,
    Shuffle<Either<Shortlists.Part, Proposal>> byDocument,
    PCollection<Quality> qualities) {
  /**
   * Runs every method that is switched on.
   *
   * @param given pairs to compare whatever the methods find
   * @param vectors null without the embedding method
   */
  public static Proposals find(
      ConceptRules rules,
      PCollection<ConceptDocument> documents,
      TextSource texts,
      PCollection<Proposal> given,
      @Nullable PCollection<Embedded> vectors) {
    // The shuffles hold, in order: ordinals under their domain; sketches (and vectors) under their
    // buckets; and the proposed pairs under their later document.
    ByDomain<DomainBlocks> domainBlocks = DomainBlocks.of(documents, rules.recentWindow());
    Elements<Shard<Either<Shortlists.Part, Either<Idf, Quality>>>> found =
        texts
            .lookUp(
                "Sketch", requests(documents, domainBlocks), BucketEntry.CODEC, new Sketcher(rules))
            .group("SearchBuckets")
            .pack(
                "SearchBuckets",
                BucketSearch.FINDINGS,
                (shard, out) -> BucketSearch.search(rules, shard, out))
            .each("Findings");
    Shuffle<Shortlists.Part> shortlists =
        found.scatter(
            "Shortlists",
            Shortlists.Part.CODEC,
            (block, out) ->
                block.forEach(
                    (later, each) -> each.accept(part -> out.add(later, part), other -> {})));
    if (vectors != null) {
      shortlists =
          shortlists.and(NeighbourSearch.in(vectors, domainBlocks, rules.embeddingCosine()));
    }
    Shuffle<Proposal> pairs =
        Shuffle.scatter("GivenPairs", given, Proposal.CODEC, Proposals::send)
            .and(
                Shuffle.scatter(
                    "NearExamples",
                    documents,
                    Proposal.CODEC,
                    (document, out) -> sendExample(document, domainBlocks, out),
                    domainBlocks.view()));
    return new Proposals(
        found.apply(
            "Idf",
            Idf.coder(),
            (block, out) ->
                block.forEach(
                    (key, each) ->
                        each.accept(part -> {}, other -> other.accept(out, quality -> {})))),
        shortlists.join(pairs),
        found.apply(
            "Qualities",
            CodecCoder.ofRecord(Quality.class),
            (block, out) ->
                block.forEach(
                    (key, each) ->
                        each.accept(part -> {}, other -> other.accept(idf -> {}, out)))));
  }

  /** Turns the proposals of each later document, with each pair once, into records. */
  public <V> Shuffle<V> merge(Codec<V> codec, Scatter<Collection<Proposal>, V> scatter) {
    return byDocument.relay(
        "MergeProposals",
        codec,
        (shard, out) ->
            Either.forEachKey(
                shard, 1, (later, parts, pairs) -> scatter.write(merge(later, parts, pairs), out)));
  }

  private static Collection<Proposal> merge(
      long later, List<Shortlists.Part> parts, List<Proposal> pairs) {
    TreeMap<Long, Proposal> byEarlier = new TreeMap<>();
    Consumer<Proposal> add =
        proposal ->
            byEarlier.merge(
                proposal.a(),
                proposal,
                (x, y) -> new Proposal(x.a(), later, x.reasons().and(y.reasons())));
    pairs.forEach(add);
    Map<PairReason, Shortlists> lists = new EnumMap<>(PairReason.class);
    parts.forEach(part -> lists.computeIfAbsent(part.reason(), Shortlists::new).merge(later, part));
    lists.values().forEach(each -> each.forEach(add));
    if (lists.values().stream().anyMatch(Shortlists::isCrowded)) {
      add.accept(new Proposal(byEarlier.lastKey(), later, PairReasons.of(PairReason.CROWDED)));
    }
    return byEarlier.values();
  }

  private static TextSource.Requests<Sketcher.Request> requests(
      PCollection<ConceptDocument> documents, ByDomain<DomainBlocks> domainBlocks) {
    PCollection<Sketcher.Request> requests =
        Step.apply(
            "Place",
            documents,
            CodecCoder.ofRecord(Sketcher.Request.class),
            (document, out) -> {
              if (document.part() != ConceptDocument.Part.EXCLUDED) {
                DomainBlocks blocks = requireNonNull(domainBlocks.get(document.id().domain(), out));
                out.accept(Sketcher.Request.of(document, blocks));
              }
            },
            domainBlocks.view());
    return new TextSource.Requests<>(
        requests, Sketcher.Request.CODEC, each -> OptionalLong.of(each.textKey()));
  }

  private static void sendExample(
      ConceptDocument document, ByDomain<DomainBlocks> domainBlocks, ShardWriter<Proposal> out) {
    if (document.near().partner() >= 0
        && document.part() != ConceptDocument.Part.EXCLUDED
        && requireNonNull(domainBlocks.get(document.id().domain(), out)).samples(document.id())) {
      send(
          new Proposal(
              document.near().partner(), document.ordinal(), PairReasons.of(PairReason.NEAR)),
          out);
    }
  }

  private static void send(Proposal proposal, ShardWriter<Proposal> out) {
    out.add(proposal.b(), proposal);
  }
}
