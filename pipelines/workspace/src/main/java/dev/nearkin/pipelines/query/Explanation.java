package dev.nearkin.pipelines.query;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.settings.PassageSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.transforms.internal.text.ComparedText;
import dev.nearkin.transforms.internal.text.CopiedSpans;
import dev.nearkin.transforms.internal.text.TextRules;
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
 * @param facts every place where their facts differ; empty without a conflict
 */
public record Explanation(
    StoredDocument a,
    StoredDocument b,
    Comparison comparison,
    FactChange.All facts,
    ExtrasDifference extras,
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
            ? FactChange.between(first, second, TextRules.of(profile))
            : new FactChange.All(List.of(), 0),
        ExtrasDifference.of(slice.state(), a, b),
        Covered.of(textA, textB, run),
        Covered.of(textB, textA, run));
  }
}
