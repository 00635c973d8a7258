package dev.nearkin.transforms.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.algorithm.Change;
import dev.nearkin.transforms.internal.text.Segment.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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
    return new WordDiff().compare(new Side(a), new Side(b));
  }

  private List<Segment> compare(Side a, Side b) {
    int nextA = 0;
    int nextB = 0;
    for (Change change : Alignment.changes(a.words, b.words)) {
      String removed = a.slice(change.startOriginal, change.endOriginal);
      String added = b.slice(change.startRevised, change.endRevised);
      if (!Arrays.equals(canonical(removed), canonical(added))) {
        addShared(a.spaceBefore(nextA), b, nextB, change.startRevised);
        add(Op.REMOVED, removed);
        add(Op.ADDED, added);
        nextA = change.endOriginal;
        nextB = change.endRevised;
      }
    }
    addShared(a.spaceBefore(nextA), b, nextB, b.words.size());
    add(Op.SAME, b.spaceBefore(b.words.size()));
    flush();
    return segments;
  }

  private void addShared(String spaceInA, Side b, int from, int to) {
    // Without this, a word removed from the very start would run into the next.
    if (from < to && pendingOp != Op.SAME && from == 0 && b.spaceBefore(0).isEmpty()) {
      add(Op.REMOVED, spaceInA);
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

  private static byte[] canonical(String text) {
    return CanonicalText.of(text.getBytes(UTF_8));
  }

  /** One text, cut into words. */
  private static final class Side {
    final List<String> words = new ArrayList<>();
    private final byte[] text;

    /** Where each word's leading white space starts, and last of all where the last word ends. */
    private int[] cuts = new int[64];

    Side(String source) {
      text = source.getBytes(UTF_8);
      int start = SpacedWords.skipBlanks(text, 0);
      while (start < text.length) {
        int end = SpacedWords.end(text, start);
        words.add(new String(text, start, end - start, UTF_8));
        if (words.size() == cuts.length) {
          cuts = Arrays.copyOf(cuts, 2 * cuts.length);
        }
        cuts[words.size()] = end;
        start = SpacedWords.skipBlanks(text, end);
      }
    }

    String slice(int from, int to) {
      return new String(text, cuts[from], cuts[to] - cuts[from], UTF_8);
    }

    String spaceBefore(int word) {
      return new String(
          text, cuts[word], SpacedWords.skipBlanks(text, cuts[word]) - cuts[word], UTF_8);
    }
  }
}
