package dev.nearkin.pipelines.search;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.jspecify.annotations.Nullable;

/**
 * A short passage of a text, on one line, cut where a word that was searched for starts or ends.
 */
public record Snippet(List<Part> parts) {
  private static final int LENGTH = 120;
  private static final int LEAD = 30;
  private static final int MOST_HITS = 1000;

  /** Some of the passage, and whether it is a word that was searched for. */
  public record Part(String text, boolean hit) {}

  private record Hit(String term, int start, int end) {}

  /** The first of the passages that have the most of the terms, or else the text's opening. */
  static Snippet of(String text, Set<String> terms) throws IOException {
    List<Hit> hits = hits(text, terms);
    int first = 0;
    long most = 0;
    for (Hit hit : hits) {
      long distinct =
          hits.stream()
              .filter(each -> each.start >= hit.start && each.end <= hit.start + LENGTH - LEAD)
              .map(Hit::term)
              .distinct()
              .count();
      first = distinct > most ? hit.start : first;
      most = Math.max(most, distinct);
    }
    int at = boundary(text, Math.max(0, first - LEAD), -1);
    int end = boundary(text, Math.min(text.length(), at + LENGTH), 1);
    List<Part> parts = new ArrayList<>();
    String opening = at > 0 ? "..." : "";
    for (Hit hit : hits) {
      if (hit.start >= at && hit.end <= end) {
        parts.add(new Part(opening + oneLine(text, at, hit.start), false));
        parts.add(new Part(oneLine(text, hit.start, hit.end), true));
        opening = "";
        at = hit.end;
      }
    }
    parts.add(
        new Part(opening + oneLine(text, at, end) + (end < text.length() ? "..." : ""), false));
    return new Snippet(parts.stream().filter(part -> !part.text.isEmpty()).toList());
  }

  /** The passage with these marks around each hit. */
  public String marked(String before, String after) {
    return parts.stream()
        .map(part -> part.hit ? before + part.text + after : part.text)
        .collect(Collectors.joining())
        .strip();
  }

  /** The terms of a text, as the index has them. */
  static Set<String> termsOf(String text) throws IOException {
    return hits(text, null).stream().map(Hit::term).collect(Collectors.toSet());
  }

  private static List<Hit> hits(String text, @Nullable Set<String> terms) throws IOException {
    List<Hit> hits = new ArrayList<>();
    try (TokenStream tokens = SearchIndex.ANALYZER.tokenStream(SearchIndex.TEXT, text)) {
      CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
      OffsetAttribute offsets = tokens.addAttribute(OffsetAttribute.class);
      tokens.reset();
      while (hits.size() < MOST_HITS && tokens.incrementToken()) {
        if (terms == null || terms.contains(term.toString())) {
          hits.add(new Hit(term.toString(), offsets.startOffset(), offsets.endOffset()));
        }
      }
      tokens.end();
    }
    return hits;
  }

  /** Moves a cut out to white space if there is some close by, and never splits a character. */
  private static int boundary(String text, int cut, int step) {
    for (int at = cut; Math.abs(at - cut) < LEAD / 2; at += step) {
      if (at <= 0 || at >= text.length() || Character.isWhitespace(text.charAt(at))) {
        return at;
      }
    }
    return Character.isLowSurrogate(text.charAt(cut)) ? cut + step : cut;
  }

  private static String oneLine(String text, int start, int end) {
    return text.substring(start, end).replaceAll("\\s+", " ");
  }
}
