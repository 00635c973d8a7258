package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.KeyFilter;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.text.ComparedText;
import dev.nearkin.transforms.internal.text.TextRules;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Passage;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Result;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Finds boilerplate: every run of 20 tokens or more that stands in 10 or more groups of one domain.
 * A passage is given at its full length: a run is left out if a longer one around it is in as many
 * documents. Nothing is missed, and the counts are exact.
 *
 * <pre>{@code
 * PCollection<Passage> repeated =
 *     documents.apply(FindRepeatedPassages.with(profile).groupedAs(found.results()));
 * }</pre>
 */
public final class FindRepeatedPassages
    extends PTransform<PCollection<Document>, PCollection<Passage>> {
  private static final long serialVersionUID = 1L;

  private final RepeatRules rules;
  private final transient @Nullable PCollection<Result> results;

  private FindRepeatedPassages(RepeatRules rules, @Nullable PCollection<Result> results) {
    this.rules = rules;
    this.results = results;
  }

  /** Reads tokens as this profile does. Each document counts as a group. */
  public static FindRepeatedPassages with(Profile profile) {
    return new FindRepeatedPassages(new RepeatRules(TextRules.of(profile), 20, 10), null);
  }

  /** Counts the near groups of these results, so that the copies of one document count once. */
  public FindRepeatedPassages groupedAs(PCollection<Result> found) {
    return new FindRepeatedPassages(rules, found);
  }

  /** Sets the fewest tokens of a passage: from 8 to 1,000. */
  public FindRepeatedPassages withTokens(int fewest) {
    return new FindRepeatedPassages(new RepeatRules(rules.text(), fewest, rules.groups()), results);
  }

  /** Sets the fewest groups in which a passage must stand: 2 or more. */
  public FindRepeatedPassages withGroups(int fewest) {
    return new FindRepeatedPassages(new RepeatRules(rules.text(), rules.tokens(), fewest), results);
  }

  @Override
  public PCollection<Passage> expand(PCollection<Document> documents) {
    return in(
        results == null
            ? PackedCorpus.of("Pack", documents)
            : PackedCorpus.of("Pack", documents, results),
        true);
  }

  /** The same steps, for documents that are in a store, which needs no copy of their texts. */
  @Internal
  public PCollection<Passage> in(Corpus corpus, boolean withTexts) {
    RepeatRules chosen = rules;
    // The filters let some keys through that they were not given, which costs only work.
    // By sampled run: the groups that have it.
    Shared<KeyFilter> commonSamples =
        KeyFilter.of(
            "CommonSamples",
            corpus
                .parts("Samples")
                .scatter("SightSamples", Sighting.CODEC, chosen::sightSamples)
                .group("CountSamples"),
            chosen::keepCommon);
    // By window of the fewest tokens, if its sample is common: the groups, and the tokens before.
    Shared<KeyFilter> commonWindows =
        KeyFilter.of(
            "CommonWindows",
            corpus
                .parts("Windows")
                .<Sighting>scatter(
                    "SightWindows",
                    Sighting.CODEC,
                    (part, out) -> chosen.sightWindows(commonSamples.get(out), part, out),
                    commonSamples.view())
                .group("CountWindows"),
            chosen::keepCommon);
    // By window with which a passage can start: the tokens from there on, while they are common.
    Blocks<Repeat> repeats =
        corpus
            .parts("Stretches")
            .<Stretch>scatter(
                "CutStretches",
                Stretch.CODEC,
                (part, out) -> chosen.cutStretches(commonWindows.get(out), part, out),
                commonWindows.view())
            .group("FindRepeats")
            .pack(
                "FindRepeats",
                Repeat.CODEC,
                (shard, out) ->
                    shard.forEachGroup(
                        1, (window, all) -> new RepeatTree(chosen, all).forEach(out::add)));
    // By first document: the passages that take their text from it.
    return corpus
        .lookUp("FirstDocuments", repeats, Repeat.CODEC)
        .apply(
            "Quote",
            Passage.coder(),
            (found, out) ->
                found.forEach((first, all) -> quote(chosen.text(), withTexts, first, all, out)));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("tokens", rules.tokens()).withLabel("Fewest tokens"))
        .add(DisplayData.item("groups", rules.groups()).withLabel("Fewest groups"));
  }

  private static void quote(
      TextRules rules,
      boolean withTexts,
      Document first,
      List<Repeat> repeats,
      Consumer<Passage> out) {
    ComparedText text = new ComparedText(first.utf8(), rules, 1);
    int[] codePoints = withTexts ? first.text().codePoints().toArray() : new int[0];
    for (Repeat each : repeats) {
      int start = text.start(each.place());
      int end = text.end(each.place() + each.tokens() - 1);
      long id = HashCommon.murmurHash3(each.hash() + DocumentId.keyOfDomain(first.id().domain()));
      out.accept(
          new Passage(
              HexFormat.of().toHexDigits(id),
              each.documents(),
              each.groups(),
              each.tokens(),
              withTexts ? new String(codePoints, start, end - start) : "",
              first.ordinal(),
              first.id(),
              start,
              end));
    }
  }
}
