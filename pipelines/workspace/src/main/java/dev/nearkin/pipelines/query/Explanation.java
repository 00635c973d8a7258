package dev.nearkin.pipelines.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.settings.PassageSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.transforms.internal.text.ComparedText;
import dev.nearkin.transforms.internal.text.CopiedSpans;
import dev.nearkin.transforms.internal.text.Segment;
import dev.nearkin.transforms.internal.text.TextRules;
import dev.nearkin.transforms.internal.text.WordDiff;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Span;
import dev.nearkin.transforms.score.Comparison;
import java.util.List;
import java.util.Map;

/**
 * Why two documents match or do not. It comes from their stored texts and extras alone, and reads
 * no group or edge.
 *
 * @param facts the first places where their facts differ; empty without a conflict
 * @param diff both texts, word by word
 */
public record Explanation(
    StoredDocument a,
    StoredDocument b,
    Comparison comparison,
    List<FactChange> facts,
    ExtrasDifference extras,
    List<Segment> diff,
    Covered aByB,
    Covered bByA) {

  /**
   * The share of one text that lies in runs that the other has too, and where those stand.
   *
   * @param tooShort whether either is shorter than a run, so that even equal texts share none
   */
  public record Covered(double share, List<Span> spans, boolean tooShort) {
    static Covered of(ComparedText text, ComparedText source, int run) {
      return new Covered(
          (double) text.coveredBy(source) / Math.max(1, text.tokens()),
          new CopiedSpans(text, source).spans(),
          Math.min(text.tokens(), source.tokens()) < run);
    }
  }

  /** Explains two live documents under the slice's profile. */
  public static Explanation of(Slice slice, DocumentName a, DocumentName b) {
    Map<Long, StoredDocument> stored =
        StoredDocument.fetch(slice.state(), List.of(a.ordinal(), b.ordinal()));
    return of(
        slice, requireNonNull(stored.get(a.ordinal())), requireNonNull(stored.get(b.ordinal())));
  }

  private static Explanation of(Slice slice, StoredDocument a, StoredDocument b) {
    Profile profile = slice.profile();
    Document first = a.document();
    Document second = b.document();
    Comparison comparison = Comparison.of(profile, first, second);
    int run = new PassageSettings(Settings.of(slice.state().manifest(), slice.generation())).run();
    ComparedText textA = new ComparedText(first.utf8(), TextRules.of(profile), run);
    ComparedText textB = new ComparedText(second.utf8(), TextRules.of(profile), run);
    return new Explanation(
        a,
        b,
        comparison,
        comparison.conflict()
            ? FactChange.between(first.utf8(), second.utf8(), TextRules.of(profile))
            : List.of(),
        ExtrasDifference.of(slice.state(), a, b),
        WordDiff.of(new String(first.utf8(), UTF_8), new String(second.utf8(), UTF_8)),
        Covered.of(textA, textB, run),
        Covered.of(textB, textA, run));
  }
}
