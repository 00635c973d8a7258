package dev.nearkin.transforms.passage;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * Finds the repeated passages that start with one window. It sorts what follows each of the
 * window's places, and walks the tree of their common prefixes from the leaves up (Kasai and
 * others, "Linear-time longest-common-prefix computation in suffix arrays", 2001). A prefix is at
 * its full length if no one token after it, and none before it, is in all its documents.
 */
final class RepeatTree {
  private static final long PRIME = (1L << 61) - 1;
  private static final long BASE = 0x1E3779B97F4A7C15L;

  /** Longer common prefixes are found by halving, or a text of one word would cost its square. */
  private static final int DIRECTLY_COMPARED = 256;

  private final RepeatRules rules;
  private final List<Suffix> suffixes = new ArrayList<>();
  private final LongArrayList powers = LongArrayList.of(1);

  /** The tokens of a stretch from one of its starts, and the hash of each prefix of the stretch. */
  private record Suffix(Stretch stretch, int start, long[] prefixes) {
    int length() {
      return stretch.tokens().length - start;
    }

    long token(int index) {
      return stretch.tokens()[start + index];
    }
  }

  /** Takes a passage, with the ordinal of its first document. */
  interface Output {
    void add(long ordinal, Repeat repeat);
  }

  /** A prefix of {@code example}, and the places that have it. */
  private static final class Node {
    private final Suffix example;
    private final int length;
    private Places places = new Places();
    private int mostWithNextToken;

    Node(Suffix example, int length) {
      this.example = example;
      this.length = length;
    }

    /** Moves the fewer places to the more, so that each moves a logarithmic number of times. */
    void adopt(Node child) {
      mostWithNextToken = Math.max(mostWithNextToken, child.places.documents.size());
      boolean smaller = places.added.size() < child.places.added.size();
      places = smaller ? child.places.addAll(places) : places.addAll(child.places);
    }
  }

  /** Where a prefix stands. */
  private static final class Places {
    private final List<Suffix> added = new ArrayList<>(1);
    private final LongOpenHashSet documents = new LongOpenHashSet(2);
    private final LongOpenHashSet groups = new LongOpenHashSet(2);
    private final Long2ObjectOpenHashMap<LongOpenHashSet> byTokenBefore =
        new Long2ObjectOpenHashMap<>(2);
    private int mostWithTokenBefore;
    private long firstOrdinal = Long.MAX_VALUE;
    private int firstPlace = Integer.MAX_VALUE;

    void add(Suffix suffix) {
      added.add(suffix);
      Stretch stretch = suffix.stretch;
      long before = suffix.start == 0 ? stretch.before() : suffix.token(-1);
      for (int i = 0; i < stretch.ordinals().length; i++) {
        long ordinal = stretch.ordinals()[i];
        int place = stretch.places()[i] + suffix.start;
        documents.add(ordinal);
        groups.add(stretch.groups()[i]);
        if (before != 0) {
          LongOpenHashSet same =
              byTokenBefore.computeIfAbsent(before, unused -> new LongOpenHashSet(2));
          same.add(ordinal);
          mostWithTokenBefore = Math.max(mostWithTokenBefore, same.size());
        }
        if (ordinal < firstOrdinal || (ordinal == firstOrdinal && place < firstPlace)) {
          firstOrdinal = ordinal;
          firstPlace = place;
        }
      }
    }

    Places addAll(Places other) {
      other.added.forEach(this::add);
      return this;
    }
  }

  RepeatTree(RepeatRules rules, List<Stretch> stretches) {
    this.rules = rules;
    for (Stretch stretch : stretches) {
      long[] tokens = stretch.tokens();
      long[] prefixes = new long[tokens.length + 1];
      for (int i = 0; i < tokens.length; i++) {
        prefixes[i + 1] = reduce(times(prefixes[i], BASE) + (tokens[i] >>> 4));
      }
      while (powers.size() <= tokens.length) {
        powers.add(times(powers.topLong(), BASE));
      }
      for (int start : stretch.starts()) {
        suffixes.add(new Suffix(stretch, start, prefixes));
      }
    }
  }

  void forEach(Output out) {
    suffixes.sort(this::compare);
    Deque<Node> open = new ArrayDeque<>();
    open.push(new Node(suffixes.get(0), 0));
    for (int i = 0; i < suffixes.size(); i++) {
      Suffix suffix = suffixes.get(i);
      if (suffix.length() > open.element().length) {
        open.push(new Node(suffix, suffix.length()));
      }
      open.element().places.add(suffix);
      int shared = i + 1 < suffixes.size() ? commonPrefix(suffix, suffixes.get(i + 1)) : 0;
      while (open.element().length > shared) {
        Node closed = open.pop();
        report(closed, out);
        if (open.element().length < shared) {
          open.push(new Node(suffix, shared));
        }
        open.element().adopt(closed);
      }
    }
  }

  private void report(Node node, Output out) {
    Places places = node.places;
    int documents = places.documents.size();
    if (node.length >= rules.tokens()
        && places.groups.size() >= rules.groups()
        && documents > Math.max(node.mostWithNextToken, places.mostWithTokenBefore)) {
      long hash = hash(node.example, node.length);
      out.add(
          places.firstOrdinal,
          new Repeat(hash, places.firstPlace, node.length, documents, places.groups.size()));
    }
  }

  private int compare(Suffix a, Suffix b) {
    int shared = commonPrefix(a, b);
    return shared == Math.min(a.length(), b.length())
        ? Integer.compare(a.length(), b.length())
        : Long.compare(a.token(shared), b.token(shared));
  }

  private int commonPrefix(Suffix a, Suffix b) {
    int most = Math.min(a.length(), b.length());
    int least = Math.min(most, DIRECTLY_COMPARED);
    int mismatch =
        Arrays.mismatch(
            a.stretch.tokens(),
            a.start,
            a.start + least,
            b.stretch.tokens(),
            b.start,
            b.start + least);
    if (mismatch >= 0) {
      return mismatch;
    }
    while (least < most) {
      int middle = (least + most + 1) >>> 1;
      if (hash(a, middle) == hash(b, middle)) {
        least = middle;
      } else {
        most = middle - 1;
      }
    }
    return least;
  }

  /** A polynomial of the first tokens, modulo {@link #PRIME}. */
  private long hash(Suffix suffix, int length) {
    long before = times(suffix.prefixes[suffix.start], powers.getLong(length));
    return reduce(suffix.prefixes[suffix.start + length] + PRIME - before);
  }

  private static long times(long a, long b) {
    long low = a * b;
    return reduce((Math.multiplyHigh(a, b) << 3 | low >>> 61) + (low & PRIME));
  }

  private static long reduce(long belowTwice) {
    return belowTwice >= PRIME ? belowTwice - PRIME : belowTwice;
  }
}
