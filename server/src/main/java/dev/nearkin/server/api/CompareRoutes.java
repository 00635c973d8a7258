package dev.nearkin.server.api;

import dev.nearkin.pipelines.concepts.query.ConceptScorer;
import dev.nearkin.pipelines.concepts.query.Posterior;
import dev.nearkin.pipelines.ledger.DedupDocuments;
import dev.nearkin.pipelines.ledger.Labels;
import dev.nearkin.pipelines.query.DocumentName;
import dev.nearkin.pipelines.query.Explanation;
import dev.nearkin.pipelines.query.FactChange;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.LabelRow;
import dev.nearkin.server.access.Permission;
import dev.nearkin.transforms.internal.text.Fact;
import dev.nearkin.transforms.internal.text.Segment;
import dev.nearkin.transforms.internal.text.SideBySide;
import dev.nearkin.transforms.internal.text.WordDiff;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.score.Comparison;
import dev.nearkin.transforms.standin.DedupDocument;
import dev.nearkin.transforms.standin.ExtraKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Compares two documents. */
record CompareRoutes(LatestState latest) {
  private static final int MOST_CHARACTERS = 1_000_000;
  private static final int MOST_FACTS = 50;
  private static final int CONTEXT = 40;

  List<Route> all() {
    return List.of(
        Route.get(
            "/compare", Permission.VIEW, this::compare, "a", "a_version", "b", "b_version", "rows"),
        Route.get(
            "/compare/facts",
            Permission.VIEW,
            this::facts,
            "a",
            "a_version",
            "b",
            "b_version",
            "offset",
            "limit"));
  }

  private Object compare(Call call) {
    Slice slice = latest.slice(call);
    Explanation explanation = explain(slice, call);
    Comparison comparison = explanation.comparison();
    Document a = explanation.a().document();
    Document b = explanation.b().document();
    String textA = a.text();
    String textB = b.text();
    Level level = comparison.level();
    List<LabelRow> labels =
        Labels.of(slice.state()).rowsBetween(explanation.a().row(), explanation.b().row());
    DedupDocuments stored = new DedupDocuments(slice.state());
    DedupDocument first = stored.of(explanation.a().row(), a.utf8());
    DedupDocument second = stored.of(explanation.b().row(), b.utf8());
    boolean inRows = call.flag("rows");
    List<Segment> diff = inRows ? List.of() : WordDiff.of(textA, textB);
    return Json.object(
        "a",
        describe(explanation.a().row(), call),
        "b",
        describe(explanation.b().row(), call),
        "level",
        level == null ? null : level.key(),
        "score",
        comparison.jaccard(),
        "threshold",
        comparison.threshold(),
        "shared_shingles",
        comparison.shared(),
        "total_shingles",
        comparison.total(),
        "conflict",
        comparison.conflict(),
        "explanation",
        comparison.reason(),
        "label",
        labels.isEmpty() ? null : labels.get(labels.size() - 1).label(),
        "labels",
        labels.stream().map(LabelRoutes::describe).toList(),
        "model",
        ConceptScorer.of(slice).score(a, b).map(CompareRoutes::describe).orElse(null),
        "facts",
        explanation.facts().changes().stream()
            .limit(MOST_FACTS)
            .map(change -> describe(change, textA, textB))
            .toList(),
        "total_facts",
        explanation.facts().changes().size(),
        "moved_facts",
        explanation.facts().moved(),
        "extras",
        explanation.extras().sentences(a.id().toString(), b.id().toString()),
        "only_in_a",
        describe(first.wordsLackedBy(second), explanation.extras().onlyInA()),
        "only_in_b",
        describe(second.wordsLackedBy(first), explanation.extras().onlyInB()),
        "extras_known",
        explanation.extras().known(),
        "a_coverage",
        explanation.aByB().share(),
        "b_coverage",
        explanation.bByA().share(),
        "diff",
        cut(diff),
        "truncated",
        diff.stream().mapToLong(each -> each.text().length()).sum() > MOST_CHARACTERS,
        "rows",
        inRows
            ? SideBySide.of(textA, textB).stream().map(CompareRoutes::describe).toList()
            : List.of());
  }

  private Object facts(Call call) {
    PageOfRows<FactChange> pager = new PageOfRows<>(call);
    Explanation explanation = explain(latest.slice(call), call);
    explanation.facts().changes().forEach(pager);
    String textA = explanation.a().document().text();
    String textB = explanation.b().document().text();
    return pager.toJson(change -> describe(change, textA, textB));
  }

  static Explanation explain(Slice slice, Call call) {
    List<DocumentName> pair = call.pair(slice);
    return Explanation.of(slice, pair.get(0), pair.get(1));
  }

  static Object describe(DocumentRow row, Call call) {
    return Json.object(
        "id", row.id(),
        "version", row.version(),
        "source", call.ifForEveryDomain(row.source()),
        "title", row.title(),
        "bytes", row.textBytes(),
        "unreadable", row.unreadable());
  }

  private static Object describe(Posterior posterior) {
    return Json.object(
        "posterior", posterior.probability(),
        "threshold", posterior.threshold(),
        "contributions", posterior.contributions());
  }

  private static Object describe(FactChange change, String a, String b) {
    return Json.object("a", passage(a, change.inA()), "b", passage(b, change.inB()));
  }

  private static Object describe(String lostWords, List<ExtraKind> extras) {
    return Json.object(
        "words", lostWords, "extras", extras.stream().map(ExtraKind::words).toList());
  }

  private static Object describe(SideBySide.Pair row) {
    return Json.object(
        "a",
        row.a().stream().map(CompareRoutes::describe).toList(),
        "b",
        row.b().stream().map(CompareRoutes::describe).toList());
  }

  private static Object describe(Segment segment) {
    return Json.object("op", segment.op().name().toLowerCase(Locale.ROOT), "text", segment.text());
  }

  private static List<Object> cut(List<Segment> segments) {
    List<Object> diff = new ArrayList<>();
    int room = MOST_CHARACTERS;
    for (int i = 0; i < segments.size() && room > 0; i++) {
      Segment segment = segments.get(i);
      String text = segment.text().substring(0, boundary(segment.text(), room));
      diff.add(describe(new Segment(segment.op(), text)));
      room -= segment.text().length();
    }
    return diff;
  }

  /** Some facts as they are written, with the words around them. */
  private static @Nullable Object passage(String text, List<Fact> facts) {
    if (facts.isEmpty()) {
      return null;
    }
    int start = facts.get(0).start();
    int end = facts.get(facts.size() - 1).end();
    int from = text.offsetByCodePoints(0, start);
    int to = text.offsetByCodePoints(from, end - start);
    return Json.object(
        "before", text.substring(boundary(text, from - CONTEXT), from),
        "text", text.substring(from, to),
        "after", text.substring(to, boundary(text, to + CONTEXT)));
  }

  /** The nearest place in a text that is not within a character. */
  private static int boundary(String text, int wanted) {
    int at = Math.max(0, Math.min(wanted, text.length()));
    return at > 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
  }
}
