package dev.nearkin.transforms.score;

import dev.nearkin.transforms.internal.graph.DisjointSets;
import dev.nearkin.transforms.internal.sketch.BandPlan;
import dev.nearkin.transforms.model.Fingerprint;
import dev.nearkin.transforms.model.History;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.OnBridge;
import dev.nearkin.transforms.model.Profile;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Verifies a bucket as a whole, and keeps just the matches that decide its groups: any that connect
 * it, and the best ones where earlier groups compete for new documents.
 */
final class BucketVerifier {
  private static final int MOST_MATCHES_HELD = 1 << 20;
  private static final Comparator<Match> BEST_FIRST =
      Comparator.comparingDouble(Match::score)
          .reversed()
          .thenComparingInt(Match::a)
          .thenComparingInt(Match::b);

  private final Profile profile;
  private final BandPlan plan;
  private final List<Fingerprint> members;
  private final SimilarityJoin join;

  /** Two positions among the members, the lower first, and their exact Jaccard similarity. */
  record Match(int a, int b, double score) {}

  /** The members must be in encounter order. */
  BucketVerifier(
      Profile profile, BandPlan plan, List<Fingerprint> members, IntFunction<long[]> shinglesOf) {
    this.profile = profile;
    this.plan = plan;
    this.members = members;
    int[] thresholds = new int[members.size()];
    Arrays.setAll(thresholds, i -> profile.thresholdFor(members.get(i).tokens()));
    join = new SimilarityJoin(new ShingleSets(members.size(), shinglesOf), thresholds);
  }

  List<Match> verify() {
    DisjointSets earlier = IntactGroups.of(members, Level.NEAR);
    List<Match> kept = recheckShakenGroups(earlier);

    DisjointSets connected = earlier.copy();
    List<Match> forest = new ArrayList<>();
    span(select(member -> true), this::isActive, connected, forest);
    if (profile.onBridge() == OnBridge.ATTACH) {
      IntPredicate contested = contested(earlier, connected);
      forest.removeIf(match -> contested.test(match.a()));
      forest.addAll(bestForest(select(contested), earlier));
    }
    kept.addAll(forest);
    return kept;
  }

  /** The unchanged members go first, since a replaced one may yet leave for another group. */
  private List<Match> recheckShakenGroups(DisjointSets connected) {
    Map<Long, IntArrayList> groups = new LinkedHashMap<>();
    for (int i = 0; i < members.size(); i++) {
      if (members.get(i).isShaken(Level.NEAR)) {
        long group = members.get(i).earlierGroup(Level.NEAR);
        groups.computeIfAbsent(group, unused -> new IntArrayList()).add(i);
      }
    }
    List<Match> found = new ArrayList<>();
    IntPredicate replaced = member -> members.get(member).isFresh();
    for (IntArrayList group : groups.values()) {
      IntArrayList unchanged = IntArrayList.toList(group.intStream().filter(replaced.negate()));
      span(unchanged, member -> true, connected, found);
      if (unchanged.size() < group.size()) {
        span(group, replaced, connected, found);
      }
    }
    return found;
  }

  private void span(
      IntArrayList among, IntPredicate active, DisjointSets connected, List<Match> found) {
    join.run(
        among,
        active,
        connected,
        (a, b, shared, total) -> {
          if (counts(a, b)) {
            connected.unite(a, b);
            found.add(new Match(a, b, (double) shared / total));
          }
        });
  }

  /** The members whose component holds more than one earlier group. */
  private IntPredicate contested(DisjointSets earlier, DisjointSets connected) {
    int[] claimant = new int[members.size()];
    boolean[] contested = new boolean[members.size()];
    Arrays.fill(claimant, -1);
    for (int i = 0; i < members.size(); i++) {
      if (members.get(i).history() != null) {
        int root = connected.find(i);
        contested[root] |= claimant[root] >= 0 && claimant[root] != earlier.find(i);
        claimant[root] = earlier.find(i);
      }
    }
    return member -> contested[connected.find(member)];
  }

  /** The maximum spanning forest: a match outside it is the worst of a cycle, and never decides. */
  private List<Match> bestForest(IntArrayList among, DisjointSets earlier) {
    List<Match> held = new ArrayList<>();
    join.run(
        among,
        this::isActive,
        earlier,
        (a, b, shared, total) -> {
          if (counts(a, b)) {
            held.add(new Match(a, b, (double) shared / total));
          }
          if (held.size() >= MOST_MATCHES_HELD + among.size()) {
            dropCycles(held, earlier.copy());
          }
        });
    dropCycles(held, earlier.copy());
    return held;
  }

  private static void dropCycles(List<Match> matches, DisjointSets connected) {
    matches.sort(BEST_FIRST);
    List<Match> forest = new ArrayList<>();
    for (Match match : matches) {
      if (connected.unite(match.a(), match.b())) {
        forest.add(match);
      }
    }
    matches.clear();
    matches.addAll(forest);
  }

  /**
   * A match that the signatures do not propose is left out even here, where it could be had, so
   * that groups never depend on which documents arrived together.
   */
  private boolean counts(int first, int second) {
    Fingerprint a = members.get(first);
    Fingerprint b = members.get(second);
    return MatchRules.comparable(a, b) && plan.proposes(a.signature(), b.signature());
  }

  private boolean isActive(int member) {
    return !members.get(member).is(History.Fate.SETTLED);
  }

  private IntArrayList select(IntPredicate wanted) {
    return IntArrayList.toList(IntStream.range(0, members.size()).filter(wanted));
  }
}
