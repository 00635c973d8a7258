package dev.nearkin.transforms.internal.text;

import com.github.difflib.algorithm.Change;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.algorithm.myers.MyersDiff;
import com.github.difflib.patch.DeltaType;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Aligns two lists of words with bounded work. Myers' algorithm finds the fewest changes while they
 * are few. Beyond that, the lists are first cut at phrases that occur once in each, as in a
 * patience diff, and what is still too unlike counts as replaced.
 */
public final class Alignment {
  private static final int MOST_EDITS = 1000;
  private static final long COMPARISONS = 50_000_000;
  private static final int PHRASE_WORDS = 3;
  private static final int ABSENT = -1;
  private static final int REPEATED = -2;

  private final List<String> a;
  private final List<String> b;
  private final List<Change> changes = new ArrayList<>();

  /** Word comparisons left, reckoned at their worst: one pass over both lists for each edit. */
  private long budget;

  private Alignment(List<String> a, List<String> b) {
    this.a = a;
    this.b = b;
  }

  /** The ranges that differ, in order. */
  public static List<Change> changes(List<String> a, List<String> b) {
    Alignment alignment = new Alignment(a, b);
    alignment.budget = COMPARISONS;
    if (!alignment.alignExactly(0, a.size(), 0, b.size())) {
      alignment.budget = COMPARISONS;
      alignment.alignBetweenPhrases();
    }
    return alignment.changes;
  }

  private boolean alignExactly(int fromA, int toA, int fromB, int toB) {
    int size = toA - fromA + toB - fromB;
    List<Change> found;
    try {
      found =
          new MyersDiff<String>()
              .computeDiff(a.subList(fromA, toA), b.subList(fromB, toB), new Meter(size));
    } catch (TooUnlike e) {
      return false;
    }
    List<Change> ordered = new ArrayList<>(found);
    ordered.sort(Comparator.comparingInt(change -> change.startOriginal));
    for (Change change : ordered) {
      addChange(
          fromA + change.startOriginal,
          fromA + change.endOriginal,
          fromB + change.startRevised,
          fromB + change.endRevised);
    }
    return true;
  }

  private void alignBetweenPhrases() {
    int[] partners = partners();
    int fromA = 0;
    int fromB = 0;
    for (int i : longestRisingRun(partners)) {
      alignOrReplace(fromA, i, fromB, partners[i]);
      fromA = i + 1;
      fromB = partners[i] + 1;
    }
    alignOrReplace(fromA, a.size(), fromB, b.size());
  }

  private void alignOrReplace(int fromA, int toA, int fromB, int toB) {
    int i = fromA;
    int j = fromB;
    while (i < toA && j < toB && a.get(i).equals(b.get(j))) {
      i++;
      j++;
    }
    int endA = toA;
    int endB = toB;
    while (i < endA && j < endB && a.get(endA - 1).equals(b.get(endB - 1))) {
      endA--;
      endB--;
    }
    if ((i < endA || j < endB) && (budget < 0 || !alignExactly(i, endA, j, endB))) {
      addChange(i, endA, j, endB);
    }
  }

  private void addChange(int fromA, int toA, int fromB, int toB) {
    changes.add(new Change(DeltaType.CHANGE, fromA, toA, fromB, toB));
  }

  /** For each word of a that starts a phrase found once in each list, its place in b. */
  private int[] partners() {
    Long2IntOpenHashMap inA = placesOfPhrases(a);
    Long2IntOpenHashMap inB = placesOfPhrases(b);
    int[] partners = new int[a.size()];
    Arrays.fill(partners, ABSENT);
    for (int i = 0; i + PHRASE_WORDS <= a.size(); i++) {
      long phrase = phrase(a, i);
      int j = inB.get(phrase);
      if (j >= 0 && inA.get(phrase) == i && a.get(i).equals(b.get(j))) {
        partners[i] = j;
      }
    }
    return partners;
  }

  private static Long2IntOpenHashMap placesOfPhrases(List<String> words) {
    Long2IntOpenHashMap places = new Long2IntOpenHashMap(words.size());
    places.defaultReturnValue(ABSENT);
    for (int i = 0; i + PHRASE_WORDS <= words.size(); i++) {
      long phrase = phrase(words, i);
      if (places.put(phrase, i) != ABSENT) {
        places.put(phrase, REPEATED);
      }
    }
    return places;
  }

  private static long phrase(List<String> words, int from) {
    long hash = 0;
    for (int i = from; i < from + PHRASE_WORDS; i++) {
      hash = Hashes.mix(hash + words.get(i).hashCode());
    }
    return hash;
  }

  /** The indexes of a longest increasing subsequence of the partners. */
  private static int[] longestRisingRun(int[] partners) {
    int[] lastIndex = new int[partners.length];
    int[] lastPartner = new int[partners.length];
    int[] earlier = new int[partners.length];
    int longest = 0;
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] != ABSENT) {
        int place = -1 - Arrays.binarySearch(lastPartner, 0, longest, partners[i]);
        earlier[i] = place == 0 ? ABSENT : lastIndex[place - 1];
        lastIndex[place] = i;
        lastPartner[place] = partners[i];
        longest = Math.max(longest, place + 1);
      }
    }
    int[] run = new int[longest];
    for (int place = longest - 1; place >= 0; place--) {
      run[place] = place == longest - 1 ? lastIndex[place] : earlier[run[place + 1]];
    }
    return run;
  }

  /** Charges each of Myers' steps to the budget. It throws, since the library has no other stop. */
  private final class Meter implements DiffAlgorithmListener {
    private final int size;

    Meter(int size) {
      this.size = size;
    }

    @Override
    public void diffStart() {}

    @Override
    public void diffStep(int edits, int most) {
      budget -= size;
      if (edits > MOST_EDITS || budget < 0) {
        throw new TooUnlike();
      }
    }

    @Override
    public void diffEnd() {}
  }

  private static final class TooUnlike extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooUnlike() {
      super(null, null, false, false);
    }
  }
}
