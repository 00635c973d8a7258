package dev.nearkin.transforms.score;

import dev.nearkin.transforms.internal.shuffle.DocumentTexts;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.TextSource;
import dev.nearkin.transforms.internal.shuffle.WithText;
import dev.nearkin.transforms.model.Candidate;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Edge;
import dev.nearkin.transforms.model.Method;
import dev.nearkin.transforms.model.Profile;
import it.unimi.dsi.fastutil.HashCommon;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;

/**
 * Verifies candidates, by their full digests or by the exact Jaccard similarity of their shingles.
 * Every edge is a true match. A bucket gives enough edges to connect its matches, never one for
 * every pair.
 *
 * <pre>{@code
 * PCollection<Edge> edges = candidates.apply(ScorePairs.with(profile, documents));
 * }</pre>
 */
public final class ScorePairs extends PTransform<PCollection<Candidate>, PCollection<Edge>> {
  private static final long serialVersionUID = 1L;
  private final Profile profile;
  private final transient TextSource texts;

  private ScorePairs(Profile profile, TextSource texts) {
    this.profile = profile;
    this.texts = texts;
  }

  /**
   * Takes the candidates' texts from the documents that they were made from. A missing one fails.
   */
  public static ScorePairs with(Profile profile, PCollection<Document> documents) {
    return with(profile, new DocumentTexts(documents));
  }

  @Internal
  public static ScorePairs with(Profile profile, TextSource texts) {
    return new ScorePairs(profile, texts);
  }

  @Override
  public PCollection<Edge> expand(PCollection<Candidate> candidates) {
    // One shuffle: the candidates under their bucket. Those proposed by a band carry their text,
    // and those with equal digests need none. A text is smaller than its 64-bit shingles, and an
    // edge's evidence needs it.
    return texts
        .answerAll(
            "FetchTexts",
            new TextSource.Requests<>(
                candidates,
                Candidate.CODEC,
                each ->
                    TextSource.keyIf(each.method() == Method.JACCARD, each.document().textKey())),
            WithText.codec(Candidate.CODEC),
            ScorePairs::send)
        .gather("Verify", Edge.coder(), new VerifyShard(profile));
  }

  private static void send(Candidate candidate, byte[] text, ShardWriter<WithText<Candidate>> out) {
    boolean takesPart =
        candidate.method() != Method.JACCARD || candidate.document().signature().length > 0;
    if (takesPart && candidate.side() != Candidate.Side.NONE) {
      // A user's bucket may have the number of one of ours.
      int kind =
          2 * candidate.method().ordinal() + (candidate.side() == Candidate.Side.PROPOSED ? 1 : 0);
      long key = HashCommon.murmurHash3(candidate.bucket()) + kind;
      out.addAlike(key, new WithText<>(candidate, text));
    }
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    profile.display(builder);
  }
}
