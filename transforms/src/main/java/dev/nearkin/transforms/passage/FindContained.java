package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.shuffle.KeyFilter;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.text.TokenRuns;
import dev.nearkin.transforms.model.Coverage;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Profile;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;

/**
 * Finds the documents that stand inside longer ones of their domain. A document of 20 tokens or
 * more is contained in one that is at least a tenth longer if 0.9 of its tokens lie in runs of 8
 * that the other has too. It gives one container for each, the same on every runner.
 *
 * <p>Sampled runs propose, and every coverage is counted on the texts. It can miss a long document
 * that is edited every few words, or one that is nearly all a passage that a hundred longer ones
 * have in several wordings.
 *
 * <pre>{@code
 * PCollection<Coverage> contained = documents.apply(FindContained.with(profile).withCoverage(0.95));
 * }</pre>
 */
public final class FindContained extends PTransform<PCollection<Document>, PCollection<Coverage>> {
  private static final long serialVersionUID = 1L;

  private final CoverageRule rule;

  private FindContained(CoverageRule rule) {
    this.rule = rule;
  }

  /** Reads tokens and facts as this profile does. */
  public static FindContained with(Profile profile) {
    return new FindContained(CoverageRule.of(profile, 0.9));
  }

  /** Sets how many tokens in a row two documents must share: from 2 to 64. */
  public FindContained withRun(int tokens) {
    return new FindContained(rule.withRun(tokens));
  }

  /** Sets the least coverage, which is rounded to whole basis points. */
  public FindContained withCoverage(double share) {
    return new FindContained(rule.withShare(share));
  }

  @Override
  public PCollection<Coverage> expand(PCollection<Document> documents) {
    return in(PackedCorpus.of("Pack", documents));
  }

  /** The same steps, for documents that are in a store. */
  @Internal
  public PCollection<Coverage> in(Corpus corpus) {
    SourceRules rules = new SourceRules(rule, true);
    Shared<KeyFilter> ofShort =
        KeyFilter.of(
            "ShortTexts", corpus.parts("Short"), (part, keys) -> shortRuns(rules, part, keys));
    Shuffle<Posting> postings =
        corpus
            .parts("Sample")
            .scatter(
                "SampleRuns",
                Posting.CODEC,
                (part, out) -> post(rules, ofShort.get(out), part, out),
                ofShort.view());
    return new SourceSearch(rules)
        .find(postings, corpus, corpus)
        .each("Containers")
        .<Coverage>scatter(
            "ByDocument", SourceSearch.COVERAGE, (block, out) -> block.forEach(out::add))
        .gather(
            "ChooseContainer",
            Coverage.coder(),
            (shard, out) -> shard.forEachGroup(1, (ordinal, found) -> out.accept(best(found))));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    rule.display(builder);
  }

  private static Coverage best(List<Coverage> found) {
    return Collections.min(
        found,
        Comparator.comparingDouble(Coverage::share)
            .reversed()
            .thenComparing(Coverage::altered)
            .thenComparingLong(Coverage::sourceOrdinal));
  }

  private static void shortRuns(SourceRules rules, Corpus.Part part, LongConsumer keys) {
    TokenRuns text = new TokenRuns(rules.rule().text().ignoreAccents());
    part.forEach(
        (document, group) -> {
          int tokens = text.read(document.utf8());
          if (rules.seeks(tokens) && !rules.isSampled(tokens)) {
            for (long run : runs(rules, text, document)) {
              keys.accept(run);
            }
          }
        });
  }

  /** Posts each document's sampled runs, and those that it may share with a short document. */
  private static void post(
      SourceRules rules, KeyFilter ofShort, Corpus.Part part, ShardWriter<Posting> out) {
    TokenRuns text = new TokenRuns(rules.rule().text().ignoreAccents());
    part.forEach(
        (document, group) -> {
          int tokens = text.read(document.utf8());
          if (!rules.seeks(tokens)) {
            return;
          }
          long[] runs = runs(rules, text, document);
          boolean[] sought = new boolean[runs.length];
          if (rules.isSampled(tokens)) {
            for (int place : Winnowing.choices(runs, SourceRules.WINDOW)) {
              sought[place] = true;
            }
          } else {
            Arrays.fill(sought, true);
          }
          for (int i = 0; i < runs.length; i++) {
            if (sought[i] || ofShort.mayContain(runs[i])) {
              int place = sought[i] ? i : Posting.NOT_SOUGHT;
              out.add(runs[i], new Posting(document.ordinal(), tokens, place, true));
            }
          }
        });
  }

  private static long[] runs(SourceRules rules, TokenRuns text, Document document) {
    return text.runs(rules.rule().run(), DocumentId.keyOfDomain(document.id().domain()));
  }
}
