package dev.nearkin.transforms.internal.text;

import com.github.difflib.algorithm.Change;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts two texts into short rows that stand level with each other. A row ends at a line break that
 * both have, or when it has grown long, so the sides never drift apart.
 */
public final class SideBySide {
  /** From this many bytes, a row ends with its sentence or with a line of either text. */
  private static final int LONG_ROW = 200;

  private static final int LONGEST_ROW = 400;

  private final MarkedWords words;
  private final CutText a;
  private final CutText b;
  private final List<Pair> rows = new ArrayList<>();

  /** The words at which the open row starts. */
  private int startA;

  private int startB;

  /** One row. Joined, the rows of a side are its own text, but for the white space at its end. */
  public record Pair(List<Segment> a, List<Segment> b) {}

  private SideBySide(MarkedWords words) {
    this.words = words;
    a = words.a.text();
    b = words.b.text();
  }

  public static List<Pair> of(String a, String b) {
    return new SideBySide(new MarkedWords(a, b)).cut();
  }

  private List<Pair> cut() {
    int i = 0;
    int j = 0;
    for (Change change : words.changes) {
      while (i < change.startOriginal) {
        endRowIfDue(i++, j++);
      }
      endRowIfDue(i, j);
      // A change of several lines is laid out a line of each side at a time.
      boolean severalLines = false;
      while (i < change.endOriginal || j < change.endRevised) {
        i = endOfLine(a, i, change.endOriginal);
        j = endOfLine(b, j, change.endRevised);
        severalLines |= i < change.endOriginal || j < change.endRevised;
        if (severalLines) {
          endRow(i, j);
        }
      }
    }
    while (i < a.size()) {
      endRowIfDue(i++, j++);
    }
    endRow(i, j);
    return rows;
  }

  private static int endOfLine(CutText text, int from, int limit) {
    int end = Math.min(from + 1, limit);
    while (end < limit && !text.startsLine(end) && text.bytes(from, end) < LONGEST_ROW) {
      end++;
    }
    return end;
  }

  private void endRowIfDue(int i, int j) {
    int size = Math.max(a.bytes(startA, i), b.bytes(startB, j));
    boolean pause =
        a.startsLine(i) || b.startsLine(j) || (i > 0 && a.words.get(i - 1).endsWith("."));
    if ((a.startsLine(i) && b.startsLine(j)) || size >= (pause ? LONG_ROW : LONGEST_ROW)) {
      endRow(i, j);
    }
  }

  private void endRow(int i, int j) {
    if (i > startA || j > startB) {
      rows.add(new Pair(words.a.segments(startA, i), words.b.segments(startB, j)));
    }
    startA = i;
    startB = j;
  }
}
