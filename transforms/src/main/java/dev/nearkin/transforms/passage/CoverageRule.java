package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.text.ComparedText;
import dev.nearkin.transforms.internal.text.CopiedSpans;
import dev.nearkin.transforms.internal.text.TextRules;
import dev.nearkin.transforms.model.Coverage;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Span;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.display.DisplayData;

/**
 * How coverage is counted, and how much of it is asked for.
 *
 * @param run how many tokens in a row two texts must share
 * @param least in basis points; 0 asks for one shared run
 */
@Internal
public record CoverageRule(TextRules text, int run, int least) implements Serializable {
  public static final int USUAL_RUN = 8;

  public CoverageRule {
    if (run < 2 || run > 64) {
      throw new IllegalArgumentException("a run must have from 2 to 64 tokens, but it is " + run);
    }
  }

  public static CoverageRule of(Profile profile, double share) {
    return new CoverageRule(TextRules.of(profile), USUAL_RUN, 0).withShare(share);
  }

  public CoverageRule withRun(int tokens) {
    return new CoverageRule(text, tokens, least);
  }

  CoverageRule withShare(double share) {
    if (!(share >= 0 && share <= 1)) {
      throw new IllegalArgumentException("the coverage must be from 0 to 1, but it is " + share);
    }
    return new CoverageRule(text, run, (int) Math.round(share * Profile.WHOLE));
  }

  /** How many of a text's tokens must be covered. */
  int needed(int tokens) {
    return (int) Math.max(1, ((long) least * tokens + Profile.WHOLE - 1) / Profile.WHOLE);
  }

  public ComparedText read(Document document) {
    return new ComparedText(document.utf8(), text, run);
  }

  /** The coverage of a document by a source, if it is enough. */
  public Optional<Coverage> measure(Document document, Document source, ComparedText sourceText) {
    ComparedText own = read(document);
    int covered = own.coveredBy(sourceText);
    if (covered < needed(own.tokens())) {
      return Optional.empty();
    }
    CopiedSpans copied = new CopiedSpans(own, sourceText);
    List<Span> spans = copied.spans();
    return Optional.of(
        new Coverage(
            document.ordinal(),
            document.id(),
            source.ordinal(),
            source.id(),
            own.tokens(),
            (double) covered / own.tokens(),
            copied.longestRun(),
            spans.stream().anyMatch(Span::altered),
            spans));
  }

  void display(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("run", run).withLabel("Tokens in a run"))
        .add(DisplayData.item("coverage", (double) least / Profile.WHOLE).withLabel("Coverage"));
  }
}
