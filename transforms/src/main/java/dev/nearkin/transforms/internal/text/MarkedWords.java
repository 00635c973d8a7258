package dev.nearkin.transforms.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.algorithm.Change;
import dev.nearkin.transforms.internal.text.Segment.Op;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Two texts aligned, with a mark on each word: shared, only here, or moved. */
public final class MarkedWords {
  /** Fewer equal words in a row may stand in both texts by chance. */
  private static final int FEWEST_MOVED = 6;

  private static final int NONE = -1;

  final Side a;
  final Side b;

  /** The ranges whose words are not equal. Those that differ only in spacing have no marks. */
  final List<Change> changes;

  /** One text, and the mark of each word. */
  record Side(CutText text, List<Op> marks) {
    Side(CutText text) {
      this(text, new ArrayList<>(Collections.nCopies(text.size(), Op.SAME)));
    }

    /** The stretches of equally marked words in a range. */
    List<Segment> segments(int from, int to) {
      List<Segment> segments = new ArrayList<>();
      int start = from;
      for (int end = from + 1; end <= to; end++) {
        if (end == to || marks.get(end) != marks.get(start)) {
          segments.add(new Segment(marks.get(start), text.slice(start, end)));
          start = end;
        }
      }
      return segments;
    }

    private BitSet codePoints(Set<Op> wanted) {
      BitSet found = new BitSet();
      int at = 0;
      for (Segment segment : segments(0, text.size())) {
        int end = at + segment.text().codePointCount(0, segment.text().length());
        found.set(at, end, wanted.contains(segment.op()));
        at = end;
      }
      return found;
    }

    private void mark(int from, int to, Op op) {
      Collections.fill(marks.subList(from, to), op);
    }

    /** Whether enough words for a move have this mark, from here on. */
    private boolean isAll(int from, Op op) {
      int to = from + FEWEST_MOVED;
      return to <= text.size()
          && Collections.frequency(marks.subList(from, to), op) == FEWEST_MOVED;
    }

    /** A hash of the words of the shortest move from here. */
    private long phrase(int from) {
      long hash = 0;
      for (String word : text.words.subList(from, from + FEWEST_MOVED)) {
        hash = Hashes.mix(hash + word.hashCode());
      }
      return hash;
    }
  }

  public MarkedWords(String first, String second) {
    a = new Side(new CutText(first));
    b = new Side(new CutText(second));
    changes = Alignment.changes(a.text.words, b.text.words);
    for (Change change : changes) {
      String removed = a.text.slice(change.startOriginal, change.endOriginal);
      String added = b.text.slice(change.startRevised, change.endRevised);
      // Beside a digit, spacing can make another number: "1, 500" is not "1,500".
      if (!isSameButForSpacing(removed, added)
          || removed.codePoints().anyMatch(Character::isDigit)) {
        a.mark(change.startOriginal, change.endOriginal, Op.REMOVED);
        b.mark(change.startRevised, change.endRevised, Op.ADDED);
      }
    }
    markMoves();
  }

  /** The code points of the first text's words that have one of these marks. */
  public BitSet inFirst(Op... marks) {
    return a.codePoints(Set.of(marks));
  }

  public BitSet inSecond(Op... marks) {
    return b.codePoints(Set.of(marks));
  }

  static boolean isSameButForSpacing(String one, String other) {
    return Arrays.equals(canonical(one), canonical(other));
  }

  /** Pairs runs of removed words with equal runs of added ones. An edit in them stays marked. */
  private void markMoves() {
    // For each phrase, a chain of the added words that start it. Each is tried once.
    Long2IntOpenHashMap first = new Long2IntOpenHashMap();
    first.defaultReturnValue(NONE);
    int[] next = new int[b.text.size()];
    for (int j = b.text.size() - 1; j >= 0; j--) {
      if (b.isAll(j, Op.ADDED)) {
        next[j] = first.put(b.phrase(j), j);
      }
    }
    for (int i = 0; i < a.text.size(); i++) {
      while (a.isAll(i, Op.REMOVED) && first.get(a.phrase(i)) != NONE) {
        int j = first.get(a.phrase(i));
        first.put(a.phrase(i), next[j]);
        int length = equalFrom(i, j);
        if (length >= FEWEST_MOVED) {
          a.mark(i, i + length, Op.MOVED_OUT);
          b.mark(j, j + length, Op.MOVED_IN);
        }
      }
    }
  }

  private int equalFrom(int i, int j) {
    int length = 0;
    while (i + length < a.text.size()
        && j + length < b.text.size()
        && a.marks.get(i + length) == Op.REMOVED
        && b.marks.get(j + length) == Op.ADDED
        && a.text.words.get(i + length).equals(b.text.words.get(j + length))) {
      length++;
    }
    return length;
  }

  private static byte[] canonical(String text) {
    return CanonicalText.of(text.getBytes(UTF_8));
  }
}
