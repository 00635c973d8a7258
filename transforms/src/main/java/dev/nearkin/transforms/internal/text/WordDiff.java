package dev.nearkin.transforms.internal.text;

import com.github.difflib.algorithm.Change;
import dev.nearkin.transforms.internal.text.Segment.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Shows a person how two texts differ, word by word. */
public final class WordDiff {
  private final List<Segment> segments = new ArrayList<>();
  private final StringBuilder pending = new StringBuilder();
  private Op pendingOp = Op.SAME;

  private WordDiff() {}

  /**
   * The stretches of both texts in reading order, each word with the white space before it. Shared
   * words have the white space of {@code b}. Where texts are too unlike to align at a bounded cost,
   * a whole passage is given as removed and added.
   */
  public static List<Segment> of(String a, String b) {
    CutText first = new CutText(a);
    CutText second = new CutText(b);
    return new WordDiff()
        .join(
            first,
            second,
            Alignment.changes(first.words, second.words),
            change -> {
              String removed = first.slice(change.startOriginal, change.endOriginal);
              String added = second.slice(change.startRevised, change.endRevised);
              return MarkedWords.isSameButForSpacing(removed, added)
                  ? List.of()
                  : List.of(new Segment(Op.REMOVED, removed), new Segment(Op.ADDED, added));
            });
  }

  /** The same, but it tells moved words from the edits among them, and marks a respaced number. */
  public static List<Segment> withMoves(String a, String b) {
    MarkedWords words = new MarkedWords(a, b);
    return new WordDiff()
        .join(
            words.a.text(),
            words.b.text(),
            words.changes,
            change ->
                Stream.concat(
                        words.a.segments(change.startOriginal, change.endOriginal).stream(),
                        words.b.segments(change.startRevised, change.endRevised).stream())
                    .filter(segment -> segment.op() != Op.SAME)
                    .toList());
  }

  /** A change for which {@code shown} gives nothing counts as shared. */
  private List<Segment> join(
      CutText a, CutText b, List<Change> changes, Function<Change, List<Segment>> shown) {
    int nextA = 0;
    int nextB = 0;
    for (Change change : changes) {
      List<Segment> differing = shown.apply(change);
      if (!differing.isEmpty()) {
        addShared(a.spaceBefore(nextA), b, nextB, change.startRevised);
        differing.forEach(segment -> add(segment.op(), segment.text()));
        nextA = change.endOriginal;
        nextB = change.endRevised;
      }
    }
    addShared(a.spaceBefore(nextA), b, nextB, b.size());
    add(Op.SAME, b.spaceBefore(b.size()));
    flush();
    return segments;
  }

  private void addShared(String spaceInA, CutText b, int from, int to) {
    // Without this, a word removed from the very start would run into the next.
    if (from < to && pendingOp != Op.SAME && from == 0 && b.spaceBefore(0).isEmpty()) {
      add(pendingOp, spaceInA);
    }
    add(Op.SAME, b.slice(from, to));
  }

  private void add(Op op, String text) {
    if (!text.isEmpty() && op != pendingOp) {
      flush();
      pendingOp = op;
    }
    pending.append(text);
  }

  private void flush() {
    if (pending.length() > 0) {
      segments.add(new Segment(pendingOp, pending.toString()));
      pending.setLength(0);
    }
  }
}
