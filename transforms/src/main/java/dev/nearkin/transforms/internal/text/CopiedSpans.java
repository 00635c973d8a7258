package dev.nearkin.transforms.internal.text;

import dev.nearkin.transforms.model.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds where in its source each copied passage of a text came from, and whether it was altered.
 *
 * <p>A passage grows from a shared run, in both directions and across small edits, so that an
 * amount that was changed or a "not" that was dropped lies inside it. It is altered if its facts
 * differ from those of its stretch of the source.
 */
public final class CopiedSpans {
  /** An edit has at most so many tokens on each side, and three equal ones after it. */
  private static final int LONGEST_EDIT = 8;

  /** After an edit this short, two equal tokens will do, or one that ends a text. */
  private static final int SHORT_EDIT = 3;

  private final ComparedText text;
  private final ComparedText source;

  /** Only so many places of a repeated run are tried, or a long table would cost its square. */
  private final int mostPlaces;

  /** A token of the text, and the one of the source that it stands for. */
  private record Pair(int at, int from) {}

  public CopiedSpans(ComparedText text, ComparedText source) {
    this.text = text;
    this.source = source;
    mostPlaces = Math.max(64, (1 << 20) / (text.tokens() + 1));
  }

  /** In the text's order, without overlaps. Every covered token is in one. */
  public List<Span> spans() {
    List<Span> spans = new ArrayList<>();
    int free = 0;
    for (int start = 0; start < text.runs().length; start++) {
      int from = start + text.run() > free ? bestPlace(start) : ComparedText.NOWHERE;
      if (from != ComparedText.NOWHERE) {
        int taken = Math.max(0, free - start);
        Pair seed = new Pair(start + taken, from + taken);
        Pair first = grow(seed, -1, free);
        Pair last = grow(seed, 1, free);
        spans.add(
            new Span(
                text.start(first.at),
                text.end(last.at),
                source.start(first.from),
                source.end(last.from),
                !text.facts(first.at, last.at).equals(source.facts(first.from, last.from))));
        free = last.at + 1;
      }
    }
    return spans;
  }

  /** The most tokens in a row that both have, or 0 if they share no run. */
  public int longestRun() {
    int longest = 0;
    for (int start = 0; start < text.runs().length && start + longest < text.tokens(); start++) {
      int place = source.firstPlace(text.runs()[start]);
      for (int tried = 0; place != ComparedText.NOWHERE && tried < mostPlaces; tried++) {
        // A longer one has an equal run that ends one token further on.
        int ahead = Math.max(0, longest + 1 - text.run());
        if (start + ahead < text.runs().length
            && place + ahead < source.runs().length
            && text.runs()[start + ahead] == source.runs()[place + ahead]) {
          longest = Math.max(longest, equalTokens(start, place));
        }
        place = source.nextPlace(place);
      }
    }
    return longest;
  }

  /** The place of a run in the source from which the two agree longest. */
  private int bestPlace(int start) {
    int best = ComparedText.NOWHERE;
    int longest = text.run() - 1;
    int place = source.firstPlace(text.runs()[start]);
    for (int tried = 0; place != ComparedText.NOWHERE && tried < mostPlaces; tried++) {
      int equal = equalTokens(start, place);
      best = equal > longest ? place : best;
      longest = Math.max(longest, equal);
      place = source.nextPlace(place);
    }
    return best;
  }

  private int equalTokens(int at, int from) {
    int equal =
        Arrays.mismatch(text.hashes(), at, text.tokens(), source.hashes(), from, source.tokens());
    return equal < 0 ? text.tokens() - at : equal;
  }

  /** The last pair of a passage in the direction of {@code step}, not before {@code free}. */
  private Pair grow(Pair seed, int step, int free) {
    Pair edge = seed;
    for (Pair next = seed; next != null; next = resume(edge, step, free)) {
      int more = equalFrom(next.at, next.from, step, free, Integer.MAX_VALUE) - 1;
      edge = new Pair(next.at + step * more, next.from + step * more);
    }
    // A changed amount at either end has no equal tokens beyond it.
    if (edge.at + step >= free
        && text.isNumberBeside(edge.at + step, edge.at)
        && source.isNumberBeside(edge.from + step, edge.from)) {
      edge = new Pair(edge.at + step, edge.from + step);
    }
    return edge;
  }

  /** Where the two agree again after the smallest edit beyond an edge, or null. */
  private @Nullable Pair resume(Pair edge, int step, int free) {
    for (int size = 1; size <= 2 * LONGEST_EDIT; size++) {
      for (int own = Math.max(0, size - LONGEST_EDIT); own <= Math.min(size, LONGEST_EDIT); own++) {
        int at = edge.at + step * (own + 1);
        int from = edge.from + step * (size - own + 1);
        int equal = equalFrom(at, from, step, free, 3);
        boolean isShort = Math.max(own, size - own) <= SHORT_EDIT;
        if (equal == 3
            || (isShort && equal == 2)
            || (isShort && equal == 1 && !areInside(at + step, from + step, 0))) {
          return new Pair(at, from);
        }
      }
    }
    return null;
  }

  private int equalFrom(int at, int from, int step, int free, int most) {
    int equal = 0;
    while (equal < most
        && areInside(at + step * equal, from + step * equal, free)
        && text.hashes()[at + step * equal] == source.hashes()[from + step * equal]) {
      equal++;
    }
    return equal;
  }

  private boolean areInside(int at, int from, int free) {
    return at >= free && at < text.tokens() && from >= 0 && from < source.tokens();
  }
}
