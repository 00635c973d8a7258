package dev.nearkin.transforms.score;

import dev.nearkin.transforms.internal.graph.DisjointSets;
import dev.nearkin.transforms.model.Edge;
import dev.nearkin.transforms.model.Fingerprint;
import dev.nearkin.transforms.model.History;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Levels;
import dev.nearkin.transforms.model.Method;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Connects the documents of a bucket that have equal digests, with a star from the first. */
final class CopyLinker {
  /** Levels with smaller sets of copies come first, so that their edges serve the larger sets. */
  private static final List<Level> BY_TEXT = List.of(Level.EXACT, Level.NEAR, Level.TEXT);

  private final List<Fingerprint> members;
  private final Method method;
  private final boolean alone;
  private final Consumer<Edge> out;
  private final Map<Level, DisjointSets> connected = new EnumMap<>(Level.class);

  /** Edges from one earlier group to another. They keep neither whole, so they count only later. */
  private final List<Crossing> crossings = new ArrayList<>();

  private record Crossing(Level level, int first, int second) {}

  /**
   * Whom each round links. Only its own edges keep a group that lost a member whole, and a replaced
   * member may yet leave it for another.
   */
  private enum Round {
    UNCHANGED_WITHIN_GROUPS,
    WITHIN_GROUPS,
    ALL;

    boolean takes(Fingerprint print, Level level) {
      return this == ALL
          || (print.groupLostMember(level) && (this == WITHIN_GROUPS || !print.isFresh()));
    }
  }

  private record Copies(String domain, ByteBuffer digest, long earlierGroup) {}

  private CopyLinker(List<Fingerprint> members, Method method, boolean alone, Consumer<Edge> out) {
    this.alone = alone;
    this.members = members;
    this.method = method;
    this.out = out;
  }

  /**
   * @param members in encounter order
   * @param alone whether there may be no bucket of their text beside this one
   */
  static void link(List<Fingerprint> members, Method method, boolean alone, Consumer<Edge> out) {
    CopyLinker linker = new CopyLinker(members, method, alone, out);
    List<Level> levels = method == Method.EXACT ? List.of(Level.EXACT) : BY_TEXT;
    boolean anyLoss =
        members.stream().anyMatch(each -> levels.stream().anyMatch(each::groupLostMember));
    for (Round round : anyLoss ? EnumSet.allOf(Round.class) : EnumSet.of(Round.ALL)) {
      if (round == Round.ALL) {
        linker.crossings.forEach(
            each -> linker.connected(each.level).unite(each.first, each.second));
      }
      for (Level level : levels) {
        linker.copies(level, round).forEach(copies -> linker.star(level, round, copies));
      }
    }
  }

  private List<IntArrayList> copies(Level level, Round round) {
    Map<Copies, IntArrayList> sets = new LinkedHashMap<>();
    for (int i = 0; i < members.size(); i++) {
      Fingerprint print = members.get(i);
      byte[] digest = level == Level.EXACT ? print.sourceDigest() : print.textDigest();
      if (digest != null && (level != Level.NEAR || print.near()) && round.takes(print, level)) {
        long group = round == Round.ALL ? -1 : print.earlierGroup(level);
        Copies key = new Copies(print.id().domain(), ByteBuffer.wrap(digest), group);
        sets.computeIfAbsent(key, unused -> new IntArrayList()).add(i);
      }
    }
    return new ArrayList<>(sets.values());
  }

  /**
   * Links each copy to the first. Chunks of the first one's parent may not be compared with it, so
   * they link to the first copy that may.
   */
  private void star(Level level, Round round, IntArrayList copies) {
    int first = copies.getInt(0);
    int firstComparable =
        copies.intStream().skip(1).filter(copy -> comparable(first, copy)).findFirst().orElse(-1);
    for (int i = 1; i < copies.size() && firstComparable >= 0; i++) {
      int copy = copies.getInt(i);
      int hub = comparable(first, copy) ? first : firstComparable;
      connect(level, round, Math.min(hub, copy), Math.max(hub, copy));
    }
  }

  private void connect(Level level, Round round, int first, int second) {
    Fingerprint a = members.get(first);
    Fingerprint b = members.get(second);
    if (a.ordinal() == b.ordinal()
        || !needsEdge(level, a, b)
        || !connected(level).unite(first, second)) {
      return;
    }
    if (method == Method.EXACT && !alone && MatchRules.equalAt(Level.TEXT, a, b)) {
      return; // The bucket of their text digest emits this edge.
    }
    Levels levels = Levels.NONE;
    for (Level each : Level.VERIFIED) {
      if (needsEdge(each, a, b)) {
        levels = levels.with(each);
        if (round == Round.ALL || a.earlierGroup(each) == b.earlierGroup(each)) {
          connected(each).unite(first, second);
        } else {
          crossings.add(new Crossing(each, first, second));
        }
      }
    }
    out.accept(
        new Edge(
            a.ordinal(),
            a.id(),
            b.ordinal(),
            b.id(),
            MatchRules.equalAt(Level.EXACT, a, b) ? Method.EXACT : Method.TEXT,
            levels,
            1,
            1,
            List.of(),
            a.conflictsWith(b),
            false));
  }

  /** Whether the two match at a level, and no earlier run has settled that. */
  private static boolean needsEdge(Level level, Fingerprint a, Fingerprint b) {
    boolean settled = a.is(History.Fate.SETTLED) && b.is(History.Fate.SETTLED);
    return MatchRules.equalAt(level, a, b)
        && (!settled
            || (a.groupLostMember(level) && a.earlierGroup(level) == b.earlierGroup(level)));
  }

  private boolean comparable(int a, int b) {
    return MatchRules.comparable(members.get(a), members.get(b));
  }

  private DisjointSets connected(Level level) {
    return connected.computeIfAbsent(level, unused -> IntactGroups.of(members, level));
  }
}
