package dev.nearkin.pipelines.table;

import dev.nearkin.transforms.model.Coverage;
import dev.nearkin.transforms.model.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Turns coverages into rows, and their spans back. */
public final class CoverageRows {
  private static final int SPAN_NUMBERS = 5;

  private CoverageRows() {}

  public static CoverageRow of(Coverage coverage) {
    List<Integer> spans = new ArrayList<>();
    for (Span each : coverage.spans()) {
      Collections.addAll(spans, each.start(), each.end(), each.sourceStart(), each.sourceEnd());
      spans.add(each.altered() ? 1 : 0);
    }
    return new CoverageRow(
        coverage.ordinal(),
        coverage.sourceOrdinal(),
        coverage.source().domain(),
        coverage.id().id(),
        coverage.id().version(),
        coverage.source().id(),
        coverage.source().version(),
        coverage.tokens(),
        coverage.share(),
        coverage.longestRun(),
        coverage.altered(),
        spans);
  }

  public static List<Span> spans(CoverageRow row) {
    List<Span> spans = new ArrayList<>();
    for (int at = 0; at < row.spans().size(); at += SPAN_NUMBERS) {
      List<Integer> of = row.spans().subList(at, at + SPAN_NUMBERS);
      spans.add(new Span(of.get(0), of.get(1), of.get(2), of.get(3), of.get(4) == 1));
    }
    return spans;
  }
}
