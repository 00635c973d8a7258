package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.shuffle.KeyFilter;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.text.TokenRuns;
import dev.nearkin.transforms.model.Coverage;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Profile;
import java.util.function.ObjLongConsumer;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Finds the documents that hold the items of a reference, such as a test set. It gives every pair
 * in which half of the item's tokens lie in runs of 8 that the document has too, and misses none.
 * An item with a domain is sought in that domain, and any other in all. The reference may be large.
 *
 * <pre>{@code
 * PCollection<Coverage> hits = documents.apply(FindOverlaps.with(profile, testSet));
 * // Any shared run of 13 tokens:
 * documents.apply(FindOverlaps.with(profile, testSet).withRun(13).withCoverage(0));
 * }</pre>
 */
public final class FindOverlaps extends PTransform<PCollection<Document>, PCollection<Coverage>> {
  private static final long serialVersionUID = 1L;

  private final CoverageRule rule;
  private final transient PCollection<Document> reference;

  private FindOverlaps(CoverageRule rule, PCollection<Document> reference) {
    this.rule = rule;
    this.reference = reference;
  }

  /** Seeks these items, and reads tokens and facts as this profile does. */
  public static FindOverlaps with(Profile profile, PCollection<Document> reference) {
    return new FindOverlaps(CoverageRule.of(profile, 0.5), reference);
  }

  /** Sets how many tokens in a row must be shared: from 2 to 64. A shorter item is never found. */
  public FindOverlaps withRun(int tokens) {
    return new FindOverlaps(rule.withRun(tokens), reference);
  }

  /** Sets the least coverage of an item, in whole basis points. With 0, one shared run will do. */
  public FindOverlaps withCoverage(double share) {
    return new FindOverlaps(rule.withShare(share), reference);
  }

  @Override
  public PCollection<Coverage> expand(PCollection<Document> documents) {
    return in(PackedCorpus.of("Pack", documents));
  }

  /** The same steps, for documents that are in a store. */
  @Internal
  public PCollection<Coverage> in(Corpus corpus) {
    CoverageRule chosen = rule;
    Corpus items = PackedCorpus.of("PackItems", reference);
    Shared<KeyFilter> ofItems =
        KeyFilter.of(
            "ItemRuns",
            items.parts("Items"),
            (part, keys) -> forEachRun(chosen, part, null, false, (each, run) -> keys.accept(run)));
    // Every run of an item is posted, and of the documents only those that an item may have.
    Shuffle<Posting> sought =
        items
            .parts("Sought")
            .scatter(
                "PostItems",
                Posting.CODEC,
                (part, out) ->
                    forEachRun(chosen, part, null, false, (each, run) -> out.add(run, each)));
    Shuffle<Posting> offered =
        corpus
            .parts("Offered")
            .scatter(
                "PostDocuments",
                Posting.CODEC,
                (part, out) ->
                    forEachRun(
                        chosen, part, ofItems.get(out), true, (each, run) -> out.add(run, each)),
                ofItems.view());
    return new SourceSearch(new SourceRules(rule, false))
        .find(sought.and(offered), items, corpus)
        .each("Overlaps")
        .apply(
            "Overlaps",
            Coverage.coder(),
            (block, out) -> block.forEach((key, each) -> out.accept(each)));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    rule.display(builder);
  }

  private static void forEachRun(
      CoverageRule rule,
      Corpus.Part part,
      @Nullable KeyFilter wanted,
      boolean offered,
      ObjLongConsumer<Posting> out) {
    TokenRuns text = new TokenRuns(rule.text().ignoreAccents());
    part.forEach(
        (document, group) -> {
          int tokens = text.read(document.utf8());
          long[] runs = text.runs(rule.run(), 0);
          for (int i = 0; i < runs.length; i++) {
            if (wanted == null || wanted.mayContain(runs[i])) {
              int place = offered ? Posting.NOT_SOUGHT : i;
              out.accept(new Posting(document.ordinal(), tokens, place, offered), runs[i]);
            }
          }
        });
  }
}
