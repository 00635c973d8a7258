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
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Verifies a bucket as a whole, and keeps just the matches that decide its groups: any that connect
 * it, and the best ones where a new document matches several earlier groups.
 */
final class BucketVerifier {
  private static final int MOST_MATCHES_HELD = 1 << 20;
  private static final Comparator<Match> BEST_FIRST =
      Comparator.comparingDouble(Match::score)
          .reversed()
          .thenComparingInt(Match::a)
          .thenComparingInt(Match::b);

  private final Profile profile;
  private final @Nullable BandPlan plan;
  private final List<Fingerprint> members;
  private final SimilarityJoin join;

  // What is asked for each pair. A large bucket would decode two members for that.
  private final MatchRules.Scope[] scopes;
  private final byte[][] signatures;
  private final BitSet active = new BitSet();

  /** Two positions among the members, the lower first, and their exact Jaccard similarity. */
  record Match(int a, int b, double score) {}

  /**
   * @param plan null if every pair counts as proposed
   * @param members in encounter order
   */
  BucketVerifier(
      Profile profile,
      @Nullable BandPlan plan,
      List<Fingerprint> members,
      IntFunction<long[]> shinglesOf) {
    this.profile = profile;
    this.plan = plan;
    this.members = members;
    int[] thresholds = new int[members.size()];
    scopes = new MatchRules.Scope[members.size()];
    signatures = new byte[members.size()][];
    for (int i = 0; i < thresholds.length; i++) {
      Fingerprint member = members.get(i);
      thresholds[i] = profile.thresholdFor(member.tokens());
      MatchRules.Scope scope = MatchRules.Scope.of(member);
      scopes[i] = i > 0 && scope.equals(scopes[i - 1]) ? scopes[i - 1] : scope;
      signatures[i] = member.signature();
      active.set(i, !member.is(History.Fate.SETTLED));
    }
    join = new SimilarityJoin(new ShingleSets(members.size(), shinglesOf), thresholds);
  }

  List<Match> verify() {
    DisjointSets earlier = IntactGroups.of(members, Level.NEAR);
    List<Match> kept = recheckGroupsWithLosses(earlier);

    DisjointSets connected = earlier.copy();
    List<Match> forest = new ArrayList<>();
    addSpanningMatches(select(member -> true), this::isActive, connected, forest);
    if (profile.onBridge() == OnBridge.ATTACH) {
      IntPredicate spansGroups = spansGroups(earlier, connected);
      forest.removeIf(match -> spansGroups.test(match.a()));
      forest.addAll(bestForest(select(spansGroups), earlier));
    }
    kept.addAll(forest);
    return kept;
  }

  /**
   * Finds the matches that still connect each group that lost a member, without those that leave
   * it. Unchanged members are connected first.
   */
  private List<Match> recheckGroupsWithLosses(DisjointSets connected) {
    Map<Long, IntArrayList> groups = new LinkedHashMap<>();
    BitSet replacedMembers = new BitSet();
    for (int i = 0; i < members.size(); i++) {
      replacedMembers.set(i, members.get(i).isFresh());
      if (members.get(i).groupLostMember(Level.NEAR)) {
        long group = members.get(i).earlierGroup(Level.NEAR);
        groups.computeIfAbsent(group, unused -> new IntArrayList()).add(i);
      }
    }
    List<Match> found = new ArrayList<>();
    IntPredicate replaced = replacedMembers::get;
    boolean anyReplaced =
        groups.values().stream().anyMatch(each -> each.intStream().anyMatch(replaced));
    BitSet leavers = anyReplaced ? Leavers.among(members) : new BitSet();
    for (IntArrayList group : groups.values()) {
      group.removeIf(leavers::get);
      IntArrayList unchanged = IntArrayList.toList(group.intStream().filter(replaced.negate()));
      addSpanningMatches(unchanged, member -> true, connected, found);
      if (unchanged.size() < group.size()) {
        addSpanningMatches(group, replaced, connected, found);
      }
    }
    return found;
  }

  private void addSpanningMatches(
      IntArrayList among, IntPredicate active, DisjointSets connected, List<Match> found) {
    join.run(
        among,
        active,
        connected,
        (a, b, shared, total) -> {
          if (isEligible(a, b)) {
            connected.unite(a, b);
            found.add(new Match(a, b, (double) shared / total));
          }
        });
  }

  /** The members whose component holds more than one earlier group. */
  private IntPredicate spansGroups(DisjointSets earlier, DisjointSets connected) {
    int[] lastGroup = new int[members.size()];
    boolean[] spansGroups = new boolean[members.size()];
    Arrays.fill(lastGroup, -1);
    for (int i = 0; i < members.size(); i++) {
      if (members.get(i).history() != null) {
        int root = connected.find(i);
        spansGroups[root] |= lastGroup[root] >= 0 && lastGroup[root] != earlier.find(i);
        lastGroup[root] = earlier.find(i);
      }
    }
    return member -> spansGroups[connected.find(member)];
  }

  /**
   * The maximum spanning forest. Any other match is the weakest of a cycle and decides no group.
   */
  private List<Match> bestForest(IntArrayList among, DisjointSets earlier) {
    List<Match> held = new ArrayList<>();
    join.run(
        among,
        this::isActive,
        earlier,
        (a, b, shared, total) -> {
          if (isEligible(a, b)) {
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
   * Whether a verified match may become an edge. The signatures must propose the pair itself, or
   * else groups would depend on which other documents were in the bucket.
   */
  private boolean isEligible(int first, int second) {
    return scopes[first].allows(scopes[second])
        && (plan == null || plan.proposes(signatures[first], signatures[second]));
  }

  private boolean isActive(int member) {
    return active.get(member);
  }

  private IntArrayList select(IntPredicate wanted) {
    return IntArrayList.toList(IntStream.range(0, members.size()).filter(wanted));
  }
}
