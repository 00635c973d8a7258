package dev.nearkin.pipelines.concepts.group;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.concepts.model.ConceptDocument;
import dev.nearkin.pipelines.concepts.model.DecidedPair;
import dev.nearkin.pipelines.concepts.model.Quality;
import dev.nearkin.transforms.cluster.ClusterGraph;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.Either;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Edge;
import dev.nearkin.transforms.model.Membership;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.jspecify.annotations.Nullable;

/**
 * Brings together the documents that a match, a near group or an earlier group connects, and lets
 * {@link ConceptGrouping} form the groups within each such set. {@link ClusterGraph} finds the
 * sets.
 *
 * @param edges the pairs that match, with the bridges marked
 */
public record Components(PCollection<ConceptMember> members, PCollection<DecidedPair> edges) {
  private static final Codec<Either<ConceptDocument, DecidedPair>> DOCUMENT_OR_MATCH =
      Either.codec(ConceptDocument.CODEC, DecidedPair.CODEC);

  /** Holds exactly one of the two, since a step has only one output. */
  private record MemberOrMatch(@Nullable ConceptMember member, @Nullable DecidedPair match) {}

  public static Components group(
      PCollection<ConceptDocument> documents,
      PCollection<Quality> qualities,
      PCollection<DecidedPair> pairs,
      BuildSequence sequence) {
    // The shuffles hold, in order:
    // 1. a pair of ordinals for each link, for one worker;
    // 2. each document, its component, its quality and its matches, under its ordinal;
    // 3. the documents and matches, under their component.
    PCollection<Membership> connected =
        PCollectionList.of(
                Step.apply("GroupLinks", documents, Edge.coder(), Components::linkGroups))
            .and(Step.apply("MatchLinks", pairs, Edge.coder(), Components::linkMatch))
            .apply("Links", Flatten.pCollections())
            .apply("Connect", ClusterGraph.create());
    Shuffle<Long> components =
        Shuffle.scatter(
            "Components",
            connected,
            Codec.LONG,
            (each, out) -> out.add(each.ordinal(), each.component()));
    Shuffle<Quality> rated =
        Shuffle.scatter(
            "Qualities.Send",
            qualities,
            Quality.CODEC,
            (each, out) -> out.add(each.ordinal(), each));
    Shuffle<ConceptDocument> byOrdinal =
        Shuffle.scatter(
            "Documents",
            documents,
            ConceptDocument.CODEC,
            (each, out) -> out.add(each.ordinal(), each));
    PCollection<MemberOrMatch> grouped =
        byOrdinal
            .join(Shuffle.scatter("Matches", pairs, DecidedPair.CODEC, Components::sendMatch))
            .join(components.join(rated))
            .relay(
                "ToComponents",
                DOCUMENT_OR_MATCH,
                (shard, out) ->
                    Either.forEachKey(
                        shard, 1, (ordinal, own, about) -> route(ordinal, own, about, out)))
            .gather(
                "FormGroups",
                CodecCoder.ofRecord(MemberOrMatch.class),
                (shard, out) ->
                    Either.forEachKey(
                        shard,
                        1,
                        (key, members, matches) ->
                            emit(new ConceptGrouping(members, matches, sequence), out)));
    return new Components(
        Step.select(
            "Members", grouped, CodecCoder.ofRecord(ConceptMember.class), MemberOrMatch::member),
        Step.select(
            "Edges", grouped, CodecCoder.ofRecord(DecidedPair.class), MemberOrMatch::match));
  }

  private static void linkGroups(ConceptDocument document, Consumer<Edge> out) {
    link(document.id(), document.ordinal(), document.near().group(), out);
    if (document.earlier() != null) {
      link(document.id(), document.ordinal(), document.earlier().pivot(), out);
    }
  }

  private static void linkMatch(DecidedPair decided, Consumer<Edge> out) {
    if (decided.match() != null) {
      link(decided.pair().a(), decided.pair().ordinalA(), decided.pair().ordinalB(), out);
    }
  }

  private static void link(DocumentId id, long one, long other, Consumer<Edge> out) {
    if (one != other) {
      // Only the ordinals are read, and an earlier pivot may have no identity any more.
      out.accept(Edge.between(id, one, id, other, 1));
    }
  }

  private static void sendMatch(DecidedPair decided, ShardWriter<DecidedPair> out) {
    if (decided.match() != null) {
      out.add(decided.pair().ordinalB(), decided);
    }
  }

  /** Sends a document and its matches to its component, which is itself if it has none. */
  private static void route(
      long ordinal,
      List<Either<ConceptDocument, DecidedPair>> own,
      List<Either<Long, Quality>> about,
      ShardWriter<Either<ConceptDocument, DecidedPair>> out) {
    long component = ordinal;
    double quality = 0;
    for (Either<Long, Quality> each : about) {
      component = each.left() == null ? component : each.left();
      quality = each.right() == null ? quality : each.right().value();
    }
    for (Either<ConceptDocument, DecidedPair> each : own) {
      ConceptDocument document = each.left();
      boolean unrated = document != null && Double.isNaN(document.quality());
      out.add(
          component, unrated ? Either.ofLeft(requireNonNull(document).withQuality(quality)) : each);
    }
  }

  private static void emit(ConceptGrouping grouping, Consumer<MemberOrMatch> out) {
    grouping.members().forEach(member -> out.accept(new MemberOrMatch(member, null)));
    grouping.matches().forEach(match -> out.accept(new MemberOrMatch(null, match)));
  }
}
