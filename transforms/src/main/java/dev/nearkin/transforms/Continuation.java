package dev.nearkin.transforms;

import dev.nearkin.transforms.cluster.TouchedGroups;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.Either;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.internal.shuffle.KeyFilter;
import dev.nearkin.transforms.internal.shuffle.KeySet;
import dev.nearkin.transforms.internal.shuffle.Ranks;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.shuffle.SideInputs;
import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.internal.sketch.BandPlan;
import dev.nearkin.transforms.internal.sketch.BucketKeys;
import dev.nearkin.transforms.model.Clashes;
import dev.nearkin.transforms.model.Edge;
import dev.nearkin.transforms.model.Fingerprint;
import dev.nearkin.transforms.model.History;
import dev.nearkin.transforms.model.History.Fate;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Levels;
import dev.nearkin.transforms.model.Placement;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Result;
import dev.nearkin.transforms.pivot.RunNumber;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** What lies around the five stages when they continue from earlier results. */
final class Continuation {
  private static final Coder<Fingerprint> PRINTS =
      CodecCoder.of(Fingerprint.class, Fingerprint.CODEC);

  /** Every document under its ordinal, the earlier ones with their histories. */
  private final Elements<Shard<Fingerprint>> all;

  private final long profileDigest;
  private final Shared<Extent> extent;
  private final Shared<TouchedGroups> touched;

  /** The last ordinal and run of the earlier documents, and the first ordinal of the new ones. */
  private record Extent(long lastOrdinal, int lastRun, long firstNewOrdinal) {
    static final Extent NONE = new Extent(-1, 0, Long.MAX_VALUE);

    Extent and(Extent other) {
      return new Extent(
          Math.max(lastOrdinal, other.lastOrdinal),
          Math.max(lastRun, other.lastRun),
          Math.min(firstNewOrdinal, other.firstNewOrdinal));
    }

    static Extent of(Fingerprint print) {
      History history = print.history();
      if (history == null) {
        return new Extent(-1, 0, print.ordinal());
      }
      int run = history.placements().stream().mapToInt(Placement::version).max().orElseThrow();
      return new Extent(print.ordinal(), run, Long.MAX_VALUE);
    }

    static <T> Extent of(Shard<T> records, Function<T, Extent> extentOf) {
      Extent[] whole = {NONE};
      records.forEach((key, each) -> whole[0] = whole[0].and(extentOf.apply(each)));
      return whole[0];
    }
  }

  Continuation(
      Profile profile,
      PCollection<Fingerprint> fresh,
      PCollection<Result> earlier,
      boolean deletesAbsent) {
    BandPlan bands = BandPlan.of(profile);
    profileDigest = profile.digest();
    all = new EarlierResults(profileDigest, deletesAbsent).match(fresh, earlier).each("Identified");
    extent =
        all.pack(
                "Extents",
                Codec.ofRecord(Extent.class),
                (block, out) -> out.add(0, Extent.of(block, Extent::of)))
            .share("Extent", parts -> Extent.of(parts, each -> each));
    Shared<KeyFilter> freshKeys =
        KeyFilter.of(
            "FreshKeys",
            all,
            (block, keys) ->
                block.forEach(
                    (ordinal, print) -> {
                      if (print.isFresh()) {
                        keysOf(bands, print, keys);
                      }
                    }));
    touched =
        all.pack(
                "FindGroups",
                TouchedGroups.Touch.CODEC,
                (block, out) -> findGroups(bands, block, freshKeys.get(out), out),
                freshKeys.view())
            .share("TouchedGroups", TouchedGroups::of);
  }

  RunNumber run() {
    return RunNumber.after(extent.as(Extent::lastRun));
  }

  /** The new documents in their places, and every member of a group that may change. */
  PCollection<Fingerprint> toCompare() {
    Shared<Extent> known = extent;
    Shared<TouchedGroups> groups = touched;
    PCollection<Fingerprint> added =
        Ranks.of(
            "Number",
            select("New", PRINTS, (print, unused) -> print.history() == null ? print : null),
            Fingerprint.CODEC,
            Fingerprint::ordinal,
            PRINTS,
            (tied, rank, out) -> out.accept(numbered(tied, rank, known.get(out))),
            known.view());
    PCollection<Fingerprint> reopened =
        select(
            "Reopen",
            PRINTS,
            (print, inputs) -> reopened(print, groups.get(inputs)),
            groups.view());
    return PCollectionList.of(added).and(reopened).apply("ToCompare", Flatten.pCollections());
  }

  /** These results less those of deleted documents, and the earlier ones that nothing touched. */
  PCollection<Result> allResults(PCollection<Result> compared) {
    Shared<TouchedGroups> groups = touched;
    long profile = profileDigest;
    PCollection<Result> untouched =
        select(
            "Untouched",
            Result.coder(),
            (print, inputs) -> {
              History history = print.history();
              return history == null || reopened(print, groups.get(inputs)) != null
                  ? null
                  : result(print, history::at, profile);
            },
            groups.view());
    PCollection<Result> live =
        Step.select(
            "Live",
            compared,
            Result.coder(),
            each ->
                each.document().is(Fate.DELETED)
                    ? null
                    : result(each.document(), each::at, profile));
    return PCollectionList.of(live).and(untouched).apply("AllResults", Flatten.pCollections());
  }

  /** The earlier edges between unchanged documents, and the found ones of all other pairs. */
  PCollection<Edge> allEdges(PCollection<Edge> found, PCollection<Edge> earlier) {
    Shared<LongSet> revised =
        KeySet.exact(
            "Revised",
            all,
            (block, keys) ->
                block.forEach(
                    (ordinal, print) -> {
                      if (leaves(print)) {
                        keys.accept(ordinal);
                      }
                    }));
    Shuffle<Edge> lasting =
        Shuffle.scatter(
            "EarlierEdges",
            earlier,
            Edge.CODEC,
            (edge, out) -> {
              LongSet gone = revised.get(out);
              if (!gone.contains(edge.ordinalA()) && !gone.contains(edge.ordinalB())) {
                out.add(edge.ordinalB(), edge);
              }
            },
            revised.view());
    return lasting
        .join(
            Shuffle.scatter(
                "FoundEdges", found, Edge.CODEC, (edge, out) -> out.add(edge.ordinalB(), edge)))
        .gather(
            "AllEdges",
            Edge.coder(),
            (shard, out) ->
                Either.forEachKey(shard, 1, (ordinal, old, again) -> merge(old, again, out)));
  }

  /** Gives what to keep of a fingerprint, or null for nothing. */
  private interface Choice<O> extends Serializable {
    @Nullable O of(Fingerprint print, SideInputs inputs);
  }

  private <O> PCollection<O> select(
      String name, Coder<O> coder, Choice<O> choice, PCollectionView<?>... views) {
    return all.apply(
        name,
        coder,
        (block, out) ->
            block.forEach(
                (ordinal, print) -> Optional.ofNullable(choice.of(print, out)).ifPresent(out)),
        views);
  }

  private static void findGroups(
      BandPlan plan,
      Shard<Fingerprint> block,
      KeyFilter freshKeys,
      ShardWriter<TouchedGroups.Touch> out) {
    TouchedGroups sent = new TouchedGroups();
    block.forEach(
        (ordinal, print) -> {
          if (print.history() != null) {
            boolean[] shares = {false};
            keysOf(plan, print, key -> shares[0] |= freshKeys.mayContain(key));
            if (shares[0] || leaves(print)) {
              sent.touch(print::earlierGroup, leaves(print), out);
            }
          }
        });
  }

  private static void keysOf(BandPlan plan, Fingerprint print, LongConsumer keys) {
    BucketKeys.of(print.id().domain())
        .all(plan, print.sourceDigest(), print.textDigest(), print.signature(), keys);
  }

  private static boolean leaves(Fingerprint print) {
    return print.is(Fate.DELETED) || print.is(Fate.REPLACED);
  }

  private static @Nullable Fingerprint reopened(Fingerprint print, TouchedGroups touched) {
    History history = print.history();
    if (history == null) {
      return null;
    }
    Levels lostMember = touched.levels(print::earlierGroup, true);
    if (lostMember.isEmpty() && touched.levels(print::earlierGroup, false).isEmpty()) {
      return null;
    }
    return print.withHistory(
        new History(
            history.fate(), history.status(), history.placements(), lostMember, false, false));
  }

  private static Fingerprint numbered(List<Fingerprint> tied, long rank, Extent known) {
    Fingerprint print = tied.get(0);
    if (tied.size() > 1) {
      throw Clashes.ofOrdinal(print.id(), tied.get(1).id(), print.ordinal());
    }
    if (known.firstNewOrdinal > known.lastOrdinal) {
      return print;
    }
    if (rank >= Long.MAX_VALUE - known.lastOrdinal) {
      throw new IllegalArgumentException(
          "No ordinal is left for %s after the earlier %d. Start again with lower ordinals."
              .formatted(print.id(), known.lastOrdinal));
    }
    return print.of(known.lastOrdinal + 1 + rank, print.id(), null);
  }

  private static Result result(Fingerprint print, Function<Level, Placement> at, long profile) {
    return new Result(
        print.withHistory(null),
        at.apply(Level.EXACT),
        at.apply(Level.TEXT),
        at.apply(Level.NEAR),
        profile);
  }

  /** Takes the edges that have one later end. */
  private static void merge(List<Edge> earlier, List<Edge> found, Consumer<Edge> out) {
    Set<Long> connected = earlier.stream().map(Edge::ordinalA).collect(Collectors.toSet());
    earlier.forEach(out);
    found.stream().filter(edge -> !connected.contains(edge.ordinalA())).forEach(out);
  }
}
