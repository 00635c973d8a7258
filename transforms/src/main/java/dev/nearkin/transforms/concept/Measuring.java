package dev.nearkin.transforms.concept;

import dev.nearkin.transforms.concept.model.ConceptRules;
import dev.nearkin.transforms.concept.model.Features;
import dev.nearkin.transforms.concept.model.Grounds;
import dev.nearkin.transforms.concept.model.Idf;
import dev.nearkin.transforms.concept.model.MeasuredPair;
import dev.nearkin.transforms.concept.model.Proposal;
import dev.nearkin.transforms.concept.model.Subject;
import dev.nearkin.transforms.concept.model.WeightedTerms;
import dev.nearkin.transforms.concept.propose.Proposals;
import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.ByDomain;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.internal.shuffle.TextSource;
import dev.nearkin.transforms.internal.text.TermReader;
import dev.nearkin.transforms.internal.text.Terms;
import dev.nearkin.transforms.model.NearkinOptions;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Compares the texts of the proposed pairs. Each pair is measured where its later document is, and
 * a text travels at most once to each such place.
 */
final class Measuring {
  private static final int SUBJECT = 0;
  private static final int PAIRS = 1;
  private static final int WANTED = 2;

  /** Neighbours in encounter order tend to have the same candidates, so they share a place. */
  private static final int NEIGHBOURHOOD_BITS = 8;

  private Measuring() {}

  /**
   * A document whose text is needed.
   *
   * @param places where it is needed
   * @param pairs those of which it is the later document, encoded
   */
  private record Request(Subject subject, int[] places, byte[] pairs) {
    static final Codec<Request> CODEC =
        new Codec<>(
            (each, out) -> {
              Subject.CODEC.write(each.subject, out);
              out.writeInts(each.places).writeBytes(each.pairs);
            },
            in -> new Request(Subject.CODEC.read(in), in.readInts(), in.readBytes()));
  }

  private record Arrival(Subject subject, WeightedTerms terms) {}

  static PCollection<MeasuredPair> of(
      ConceptRules rules, Proposals proposals, PCollection<Subject> subjects, TextSource texts) {
    int places = subjects.getPipeline().getOptions().as(NearkinOptions.class).getShuffleShards();
    PCollection<Request> requests =
        proposals
            .byDocument()
            .relay(
                "MergeProposals",
                (shard, out) -> Proposals.merge(shard, pairs -> ask(pairs, places, out)))
            .and(
                Shuffle.scatter(
                    "ToRequests",
                    subjects,
                    (subject, out) ->
                        Subject.CODEC.write(subject, out.to(subject.ordinal()).writeByte(SUBJECT))))
            .gather(
                "Requests",
                CodecCoder.of(Request.class, Request.CODEC),
                (shard, out) ->
                    shard.forEachGroup(2, (key, records) -> request(records, places, out)));
    ByDomain<Idf> idf = new ByDomain<>("Idf.View", proposals.idf(), Idf::domain);
    return texts
        .lookUp(
            "Terms",
            new TextSource.Requests<>(requests, Request.CODEC, each -> each.subject.textKey()),
            new SendTerms(rules.ignoreNumbers(), places))
        .gather(
            "Measure", MeasuredPair.coder(), (shard, out) -> measure(shard, idf, out), idf.view());
  }

  private static int placeOf(long ordinal, int places) {
    return Math.floorMod(HashCommon.murmurHash3(ordinal >>> NEIGHBOURHOOD_BITS), places);
  }

  private static void ask(Collection<Proposal> pairs, int places, ShardWriter out) {
    ByteWriter encoded = new ByteWriter();
    long later = pairs.iterator().next().b();
    for (Proposal pair : pairs) {
      Proposal.CODEC.write(pair, encoded);
      out.to(pair.a()).writeByte(WANTED).writeInt(placeOf(later, places));
    }
    out.to(later).writeByte(PAIRS).writeBytes(encoded.array(), 0, encoded.size());
  }

  private static void request(List<ByteReader> records, int places, Consumer<Request> out) {
    Subject subject = null;
    byte[] pairs = {};
    BitSet wanted = new BitSet();
    for (ByteReader in : records) {
      switch (in.readByte()) {
        case SUBJECT -> subject = Subject.CODEC.read(in);
        case PAIRS -> pairs = in.readBytes();
        default -> wanted.set(in.readInt());
      }
    }
    if (subject != null) {
      if (pairs.length > 0) {
        wanted.set(placeOf(subject.ordinal(), places));
      }
      out.accept(new Request(subject, wanted.stream().toArray(), pairs));
    }
  }

  private static void measure(Shard shard, ByDomain<Idf> idf, Step.Output<MeasuredPair> out) {
    Long2ObjectOpenHashMap<Arrival> documents = new Long2ObjectOpenHashMap<>();
    List<byte[]> pairs = new ArrayList<>();
    shard.forEach(
        (ordinal, in) -> {
          pairs.add(in.readBytes());
          Subject subject = Subject.CODEC.read(in);
          Idf known = idf.get(subject.id().domain(), out);
          Idf weights = known == null ? Idf.empty(subject.id().domain()) : known;
          documents.put(ordinal, new Arrival(subject, weights.weigh(Terms.read(in))));
        });
    for (byte[] encoded : pairs) {
      for (ByteReader in = new ByteReader(encoded); in.hasMore(); ) {
        Proposal pair = Proposal.CODEC.read(in);
        Arrival a = documents.get(pair.a());
        Arrival b = documents.get(pair.b());
        if (a != null && mayCompare(a.subject, b.subject, pair.grounds())) {
          Features features = Features.of(a.terms, b.terms);
          // An edge of the build before lapses with the content of either document.
          boolean unchanged = a.subject.isUnchanged() && b.subject.isUnchanged();
          Grounds grounds = unchanged ? pair.grounds() : pair.grounds().withoutEarlier();
          out.accept(MeasuredPair.of(a.subject, b.subject, grounds, features));
        }
      }
    }
  }

  private static boolean mayCompare(Subject a, Subject b, Grounds grounds) {
    return a.id().domain().equals(b.id().domain())
        && (grounds.isLabelled()
            || (a.part() != Subject.Part.EXCLUDED && b.part() != Subject.Part.EXCLUDED));
  }

  private static final class SendTerms implements TextSource.Answer<Request, ShardWriter> {
    private static final long serialVersionUID = 1L;
    private static final byte[] NO_PAIRS = {};

    private final boolean ignoreNumbers;
    private final int places;
    private transient @Nullable TermReader reader;

    SendTerms(boolean ignoreNumbers, int places) {
      this.ignoreNumbers = ignoreNumbers;
      this.places = places;
    }

    @Override
    public void use(Request request, byte[] text, ShardWriter out) {
      if (reader == null) {
        reader = new TermReader(ignoreNumbers);
      }
      Terms terms = reader.read(text).terms();
      long ordinal = request.subject.ordinal();
      for (int place : request.places) {
        ByteWriter record = out.to(place, ordinal);
        record.writeBytes(place == placeOf(ordinal, places) ? request.pairs : NO_PAIRS);
        Subject.CODEC.write(request.subject, record);
        terms.write(record);
      }
    }
  }
}
