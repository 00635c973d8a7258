package dev.nearkin.transforms.pivot;

import dev.nearkin.transforms.internal.shuffle.ListViews;
import dev.nearkin.transforms.internal.shuffle.WithText;
import dev.nearkin.transforms.internal.text.Overlap;
import dev.nearkin.transforms.internal.text.Shingler;
import dev.nearkin.transforms.model.Fingerprint;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Membership;
import dev.nearkin.transforms.model.Placement;
import dev.nearkin.transforms.model.Result;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Elects the pivots of one cluster's groups, and measures each member against its pivot. */
final class ClusterResults {
  private final List<WithText<PlacedPrint>> members;
  private final Shingler shingler;
  private final int run;
  private final Map<Component, PivotAssignment> groups = new HashMap<>();

  /** Of the members with one set of shingles only some bring a text. By set, one that does. */
  private final Long2IntOpenHashMap withText = new Long2IntOpenHashMap();

  private @Nullable Fingerprint pivot;
  private LongOpenHashSet pivotShingles = new LongOpenHashSet();

  private record Component(Level level, long number) {}

  ClusterResults(List<WithText<PlacedPrint>> cluster, Shingler shingler, int run) {
    // One near group after another, so that each pivot is shingled once.
    members = ListViews.sortedBy(cluster, each -> nearComponent(each.value()));
    this.shingler = shingler;
    this.run = run;
    withText.defaultReturnValue(-1);
  }

  void forEach(long profile, Consumer<Result> out) {
    for (int i = 0; i < members.size(); i++) {
      PlacedPrint member = members.get(i).value();
      member.memberships().forEach(each -> group(each).add(member.print()));
      if (member.needsText()) {
        withText.put(member.print().setDigest(), i);
      }
    }
    for (WithText<PlacedPrint> each : members) {
      PlacedPrint member = each.value();
      out.accept(
          new Result(
              member.print(),
              place(member, Level.EXACT),
              place(member, Level.TEXT),
              place(member, Level.NEAR),
              profile));
    }
  }

  private PivotAssignment group(Membership member) {
    return groups.computeIfAbsent(
        new Component(member.level(), member.component()),
        unused -> new PivotAssignment(member.level(), member.inherits(), run));
  }

  private Placement place(PlacedPrint member, Level level) {
    Membership membership = member.at(level);
    if (membership == null) {
      return PivotAssignment.untouched(member.print(), level, run);
    }
    PivotAssignment group = group(membership);
    return group.place(member.print(), () -> measure(member.print(), group.pivot()));
  }

  private double measure(Fingerprint member, Fingerprint against) {
    if (pivot == null || pivot.ordinal() != against.ordinal()) {
      pivot = against;
      pivotShingles = Overlap.index(shingles(against));
    }
    return Overlap.of(pivotShingles, shingles(member)).jaccard();
  }

  private long[] shingles(Fingerprint print) {
    return shingler.shingles(
        print.requireText(members.get(withText.get(print.setDigest())).text()));
  }

  private static long nearComponent(PlacedPrint member) {
    Membership near = member.at(Level.NEAR);
    return near == null ? member.print().ordinal() : near.component();
  }
}
