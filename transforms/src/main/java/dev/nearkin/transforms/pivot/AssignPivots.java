package dev.nearkin.transforms.pivot;

import static java.util.Objects.requireNonNull;

import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.DocumentTexts;
import dev.nearkin.transforms.internal.shuffle.Either;
import dev.nearkin.transforms.internal.shuffle.KeyFilter;
import dev.nearkin.transforms.internal.shuffle.PackedPrints;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.TextSource;
import dev.nearkin.transforms.internal.shuffle.WithText;
import dev.nearkin.transforms.internal.text.Shingler;
import dev.nearkin.transforms.internal.text.TextRules;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Fingerprint;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Membership;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Result;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;

/**
 * Gives one result for each fingerprint, with its group's id, size and pivot at every level. The
 * pivot is the first member encountered; at {@code near}, the first of the median size. A document
 * without a membership is a group of its own.
 *
 * <pre>{@code
 * PCollection<Result> results = members.apply(AssignPivots.with(profile, prints, documents));
 * }</pre>
 */
public final class AssignPivots extends PTransform<PCollection<Membership>, PCollection<Result>> {
  private static final long serialVersionUID = 1L;

  private final Profile profile;
  private final transient Supplier<PackedPrints> prints;
  private final transient TextSource texts;
  private final RunNumber run;
  private final boolean hasClusters;

  private AssignPivots(
      Profile profile,
      Supplier<PackedPrints> prints,
      TextSource texts,
      RunNumber run,
      boolean hasClusters) {
    this.profile = profile;
    this.prints = prints;
    this.texts = texts;
    this.run = run;
    this.hasClusters = hasClusters;
  }

  /**
   * The documents give the texts from which each member's similarity with its pivot comes. A
   * missing one fails, as does a component of two domains.
   */
  public static AssignPivots with(
      Profile profile, PCollection<Fingerprint> prints, PCollection<Document> documents) {
    return new AssignPivots(
        profile,
        () -> PackedPrints.of(prints),
        new DocumentTexts(documents),
        RunNumber.of(1),
        false);
  }

  /** For the memberships of one {@code ClusterGraph}, as it gave them. */
  @Internal
  public static AssignPivots with(
      Profile profile, PackedPrints prints, TextSource texts, RunNumber run) {
    return new AssignPivots(profile, () -> prints, texts, run, true);
  }

  @Override
  public PCollection<Result> expand(PCollection<Membership> memberships) {
    RunNumber thisRun = run;
    TextRules textRules = TextRules.of(profile);
    long digest = profile.digest();
    PackedPrints all = prints.get();
    // Only documents with a membership are shuffled: under their ordinal to meet their
    // fingerprint, and then with their text under their cluster.
    PackedPrints.Selection<Membership> matched =
        all.select(
            "Matched",
            hasClusters
                ? Blocks.pack(
                    "PackMemberships",
                    memberships,
                    Membership.CODEC,
                    (member, out) -> out.add(member.ordinal(), member))
                : Clusters.assign(memberships),
            Membership.CODEC);
    PCollection<PlacedPrint> members =
        matched
            .joined()
            .gather(
                "JoinFingerprints",
                CodecCoder.of(PlacedPrint.class, PlacedPrint.CODEC),
                AssignPivots::join);
    Blocks<Result> placed =
        texts
            .answerAll(
                "FetchTexts",
                new TextSource.Requests<>(
                    members,
                    PlacedPrint.CODEC,
                    each -> TextSource.keyIf(each.needsText(), each.print().textKey())),
                WithText.codec(PlacedPrint.CODEC),
                (each, text, out) -> out.addAlike(each.cluster(), new WithText<>(each, text)))
            .group("ChoosePivots")
            .pack(
                "ChoosePivots",
                Result.CODEC,
                (shard, out) -> place(shard, textRules, digest, thisRun.get(out), out),
                Shared.views(run.last()));
    Shared<KeyFilter> taken = matched.ordinals();
    return all.blocks()
        .join(placed)
        .each("Results")
        .apply(
            "Results",
            Result.coder(),
            (block, out) ->
                block.forEach(
                    (ordinal, each) -> {
                      Fingerprint print = each.left();
                      if (print == null) {
                        out.counted("results").accept(requireNonNull(each.right()));
                      } else if (!taken.get(out).mayContain(ordinal)) {
                        out.counted("results").accept(alone(print, digest, thisRun.get(out)));
                      }
                    }),
            Shared.views(taken, run.last()));
  }

  /** Of a cluster's members with one set of shingles, only the first in a shard needs its text. */
  private static void join(
      Shard<Either<Fingerprint, Membership>> shard, Consumer<PlacedPrint> out) {
    LongOpenHashSet sets = new LongOpenHashSet();
    PackedPrints.join(
        shard,
        (print, memberships) -> {
          boolean needsText = false;
          for (Membership each : memberships) {
            needsText |=
                each.needsText()
                    && sets.add(HashCommon.murmurHash3(each.cluster()) ^ print.setDigest());
          }
          out.accept(new PlacedPrint(print, memberships, needsText));
        });
  }

  private static void place(
      Shard<WithText<PlacedPrint>> shard,
      TextRules rules,
      long profile,
      int run,
      ShardWriter<Result> out) {
    Shingler shingler = new Shingler(rules);
    shard.forEachGroup(
        1,
        (cluster, members) ->
            new ClusterResults(members, shingler, run)
                .forEach(profile, result -> out.add(result.document().ordinal(), result)));
  }

  private static Result alone(Fingerprint print, long profile, int run) {
    return new Result(
        print,
        PivotAssignment.untouched(print, Level.EXACT, run),
        PivotAssignment.untouched(print, Level.TEXT, run),
        PivotAssignment.untouched(print, Level.NEAR, run),
        profile);
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    profile.display(builder);
  }
}
