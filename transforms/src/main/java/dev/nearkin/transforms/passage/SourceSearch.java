package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.Either;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.text.ComparedText;
import dev.nearkin.transforms.model.Coverage;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.passage.SourceRules.Hit;
import dev.nearkin.transforms.passage.SourceRules.Probe;
import java.io.Serializable;

/** The steps that containment and overlap share: from postings to verified coverages. */
record SourceSearch(SourceRules rules) implements Serializable {
  static final Codec<Coverage> COVERAGE = Codec.ofRecord(Coverage.class);

  /** The coverages of {@code texts} by {@code sources}, each under the text's ordinal. */
  Blocks<Coverage> find(Shuffle<Posting> postings, Corpus texts, Corpus sources) {
    // By run: each text learns how many sources have its run, and the sources are listed.
    Elements<Shard<Either<Hit, RunSources>>> counted =
        postings
            .group("CountSources")
            .pack("CountSources", Either.codec(Hit.CODEC, RunSources.CODEC), this::count)
            .each("Counted");
    // By text: its hits, of which it chooses those to follow.
    Shuffle<Probe> probes =
        counted
            .<Hit>scatter(
                "Hits",
                Hit.CODEC,
                (block, out) ->
                    block.forEach((key, each) -> each.accept(hit -> out.add(key, hit), list -> {})))
            .relay(
                "ChooseProbes",
                Probe.CODEC,
                (shard, out) ->
                    shard.forEachGroup(
                        1,
                        (ordinal, hits) ->
                            rules.chooseProbes(
                                ordinal, hits, (probe, run) -> out.add(run, probe))));
    // By run again: the probes meet the lists.
    Blocks<Probe> followed =
        counted
            .<RunSources>scatter(
                "Lists",
                RunSources.CODEC,
                (block, out) ->
                    block.forEach(
                        (key, each) -> each.accept(hit -> {}, list -> out.add(key, list))))
            .join(probes)
            .group("Follow")
            .pack("Follow", Probe.CODEC, this::follow);
    // By text: it chooses its sources, and travels to each.
    Blocks<Document> sent =
        texts.lookUp("Texts", followed, Probe.CODEC).pack("SendTexts", Document.CODEC, this::send);
    return sources.lookUp("Sources", sent, Document.CODEC).pack("Measure", COVERAGE, this::measure);
  }

  private void count(Shard<Posting> shard, ShardWriter<Either<Hit, RunSources>> out) {
    shard.forEachGroup(
        2,
        (run, postings) -> {
          RunSources sources = RunSources.of(postings);
          long list = sources.hash();
          boolean hit = false;
          for (Posting each : postings) {
            int count = sources.count(rules.shortestSource(each.tokens()));
            if (count > 0 && each.place() != Posting.NOT_SOUGHT) {
              out.add(
                  each.ordinal(),
                  Either.ofLeft(new Hit(run, each.tokens(), each.place(), count, list)));
              hit = true;
            }
          }
          if (hit) {
            out.add(run, Either.ofRight(sources));
          }
        });
  }

  private void follow(Shard<Either<RunSources, Probe>> shard, ShardWriter<Probe> out) {
    Either.forEachKey(
        shard,
        2,
        (run, lists, probes) ->
            probes.forEach(probe -> out.add(probe.ordinal(), rules.follow(probe, lists.get(0)))));
  }

  private void send(Corpus.Found<Probe> found, ShardWriter<Document> out) {
    found.forEach(
        (text, probes) -> {
          for (long source : rules.chooseSources(probes)) {
            out.add(source, text);
          }
        });
  }

  private void measure(Corpus.Found<Document> found, ShardWriter<Coverage> out) {
    found.forEach(
        (source, texts) -> {
          ComparedText sourceText = rules.rule().read(source);
          for (Document text : texts) {
            String domain = text.id().domain();
            if (domain.equals(source.id().domain()) || (!rules.containment() && domain.isEmpty())) {
              rules
                  .rule()
                  .measure(text, source, sourceText)
                  .ifPresent(coverage -> out.add(text.ordinal(), coverage));
            }
          }
        });
  }
}
