package dev.nearkin.server.api;

import dev.nearkin.transforms.internal.text.MarkedWords;
import dev.nearkin.transforms.internal.text.Segment.Op;
import dev.nearkin.transforms.model.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** A text with its copied passages marked, and the edits within those. */
final class CopiedText {
  private final int[] codePoints;
  private final Mark[] marks;

  /** Where passages overlap, the later of these counts. */
  private enum Mark {
    OTHER,
    COPIED,
    ALTERED,
    EDITED
  }

  CopiedText(String text) {
    codePoints = text.codePoints().toArray();
    marks = new Mark[codePoints.length];
    Arrays.fill(marks, Mark.OTHER);
  }

  static void mark(CopiedText inner, CopiedText container, List<Span> spans) {
    for (Span span : spans) {
      Mark mark = span.altered() ? Mark.ALTERED : Mark.COPIED;
      MarkedWords words =
          new MarkedWords(
              inner.slice(span.start(), span.end()),
              container.slice(span.sourceStart(), span.sourceEnd()));
      inner.mark(span.start(), span.end(), mark, words.inFirst(Op.REMOVED));
      container.mark(span.sourceStart(), span.sourceEnd(), mark, words.inSecond(Op.ADDED));
    }
  }

  /** The whole text, cut where its mark changes. */
  List<Object> parts() {
    List<Object> parts = new ArrayList<>();
    int from = 0;
    for (int to = 1; to <= marks.length; to++) {
      if (to == marks.length || marks[to] != marks[from]) {
        parts.add(
            Json.object(
                "mark", marks[from].name().toLowerCase(Locale.ROOT), "text", slice(from, to)));
        from = to;
      }
    }
    return parts;
  }

  private void mark(int from, int to, Mark usual, BitSet edited) {
    boolean inMargin = false;
    for (int at = from; at < to; at++) {
      int each = codePoints[at];
      // The marks that a reply puts before the lines that it quotes are no edit.
      inMargin = each == '\n' || (inMargin && (each == '>' || Character.isWhitespace(each)));
      Mark mark = edited.get(at - from) && !inMargin ? Mark.EDITED : usual;
      marks[at] = mark.compareTo(marks[at]) > 0 ? mark : marks[at];
    }
  }

  private String slice(int from, int to) {
    return new String(codePoints, from, to - from);
  }
}
