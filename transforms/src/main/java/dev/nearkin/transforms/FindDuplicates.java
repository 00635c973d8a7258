package dev.nearkin.transforms;

import dev.nearkin.transforms.bucket.BucketSignatures;
import dev.nearkin.transforms.cluster.ClusterGraph;
import dev.nearkin.transforms.cluster.MarkBridges;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.DocumentTexts;
import dev.nearkin.transforms.internal.shuffle.PackedPrints;
import dev.nearkin.transforms.internal.shuffle.TextSource;
import dev.nearkin.transforms.model.Candidate;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Edge;
import dev.nearkin.transforms.model.Fingerprint;
import dev.nearkin.transforms.model.Membership;
import dev.nearkin.transforms.model.OnBridge;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Result;
import dev.nearkin.transforms.normalize.NormalizeText;
import dev.nearkin.transforms.pivot.AssignPivots;
import dev.nearkin.transforms.pivot.RunNumber;
import dev.nearkin.transforms.score.ScorePairs;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Groups documents at the {@code exact}, {@code text} and {@code near} levels, and gives each group
 * an id and a pivot. Every match is verified, and no result depends on the runner or its
 * parallelism. The collection must be bounded and in the global window. Two documents with one
 * ordinal, or with one identity and different contents, are refused by name. An identity that comes
 * twice with the same content, under two ordinals, gives two results.
 *
 * <pre>{@code
 * Duplicates found = documents.apply(FindDuplicates.with(Profile.defaults().withThreshold(0.85)));
 * found.results().apply(...);
 * found.edges().apply(...);
 * }</pre>
 */
public final class FindDuplicates extends PTransform<PCollection<Document>, Duplicates> {
  private static final long serialVersionUID = 1L;

  private final Profile profile;
  private final transient @Nullable PCollection<Result> earlierResults;
  private final transient @Nullable PCollection<Edge> earlierEdges;
  private final boolean deletesAbsent;
  private final transient @Nullable StoredRun stored;

  /** The state that earlier runs left. */
  @Internal
  public interface Earlier {
    /**
     * Adds the histories of these fingerprints, and the fingerprints of every member of a group
     * that they or a deletion may change.
     */
    PCollection<Fingerprint> reopen(PCollection<Fingerprint> fresh);
  }

  private record StoredRun(int number, TextSource texts, @Nullable Earlier earlier) {}

  private FindDuplicates(
      Profile profile,
      @Nullable PCollection<Result> earlierResults,
      @Nullable PCollection<Edge> earlierEdges,
      boolean deletesAbsent,
      @Nullable StoredRun stored) {
    this.profile = profile;
    this.earlierResults = earlierResults;
    this.earlierEdges = earlierEdges;
    this.deletesAbsent = deletesAbsent;
    this.stored = stored;
  }

  /** Finds the matches that this profile describes. */
  public static FindDuplicates with(Profile profile) {
    return new FindDuplicates(profile, null, null, false, null);
  }

  /**
   * Keeps the ids and pivots of what an earlier run found with the same profile, and gives the
   * results and edges of the whole collection.
   *
   * <p>The input should have the earlier documents too, since results hold no text. A document is
   * known by its identity: it keeps its earlier ordinal, and replaces the earlier one if its
   * content differs. New documents come after all earlier ones, in the order of their ordinals, and
   * get new ordinals unless theirs are all higher. An earlier document that is absent stays; if its
   * text is needed, the pipeline fails and names it.
   */
  public FindDuplicates continuing(Duplicates earlier) {
    return new FindDuplicates(profile, earlier.results(), earlier.edges(), deletesAbsent, null);
  }

  /** The same from results alone. The edges that it gives are only those that this run verified. */
  public FindDuplicates continuing(PCollection<Result> earlier) {
    return new FindDuplicates(profile, earlier, null, deletesAbsent, null);
  }

  /**
   * When continuing, deletes the earlier documents that the input lacks. Their groups may split.
   */
  public FindDuplicates deletingAbsent() {
    return new FindDuplicates(profile, earlierResults, earlierEdges, true, null);
  }

  /** Reads texts again from a store, and gives results for the groups that this run reopens. */
  @Internal
  public FindDuplicates inRun(int number, TextSource texts, @Nullable Earlier state) {
    return new FindDuplicates(profile, null, null, false, new StoredRun(number, texts, state));
  }

  @Override
  public Duplicates expand(PCollection<Document> documents) {
    PCollection<Fingerprint> fresh =
        documents
            .apply(NormalizeText.with(profile))
            .setCoder(CodecCoder.of(Fingerprint.class, Fingerprint.CODEC));
    if (stored != null) {
      Earlier earlier = stored.earlier;
      PCollection<Fingerprint> prints = earlier == null ? fresh : earlier.reopen(fresh);
      return group(prints, stored.texts, RunNumber.of(stored.number), earlier != null);
    }
    TextSource texts = new DocumentTexts(documents);
    if (earlierResults == null) {
      return group(fresh, texts, RunNumber.of(1), false);
    }
    Continuation past = new Continuation(profile, fresh, earlierResults, deletesAbsent);
    Duplicates found = group(past.toCompare(), texts, past.run(), true);
    return Duplicates.of(
        past.allResults(found.results()),
        earlierEdges == null ? found.edges() : past.allEdges(found.edges(), earlierEdges));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    profile.display(builder);
  }

  /** What no user sees has a compact coder, which is quicker than that of its schema. */
  private Duplicates group(
      PCollection<Fingerprint> prints, TextSource texts, RunNumber run, boolean continues) {
    PackedPrints packed = PackedPrints.of(prints);
    BucketSignatures buckets = BucketSignatures.with(profile).packedAs(packed);
    Coder<Edge> edgeCoder = stored == null ? Edge.coder() : CodecCoder.of(Edge.class, Edge.CODEC);
    PCollection<Edge> edges =
        prints
            .apply(stored == null && !continues ? buckets : buckets.ofDistinctDocuments())
            .setCoder(CodecCoder.of(Candidate.class, Candidate.CODEC))
            .apply(ScorePairs.with(profile, texts))
            .setCoder(edgeCoder);
    PCollection<Membership> members =
        edges
            .apply(
                continues
                    ? ClusterGraph.continuing(packed, profile.onBridge())
                    : ClusterGraph.create())
            .setCoder(CodecCoder.of(Membership.class, Membership.CODEC));
    PCollection<Result> results =
        members
            .apply(AssignPivots.with(profile, packed, texts, run))
            .setCoder(stored == null ? Result.coder() : CodecCoder.of(Result.class, Result.CODEC));
    boolean mayBridge = continues && profile.onBridge() == OnBridge.ATTACH;
    return Duplicates.of(
        results, mayBridge ? edges.apply(new MarkBridges(members)).setCoder(edgeCoder) : edges);
  }
}
