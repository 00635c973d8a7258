package dev.nearkin.pipelines.jobs.run;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.jobs.tables.OutdatedFacts;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.table.SignatureRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.cluster.TouchedGroups;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.Either;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.internal.shuffle.KeyFilter;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.sketch.BandPlan;
import dev.nearkin.transforms.internal.sketch.BucketKeys;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Fingerprint;
import dev.nearkin.transforms.model.History;
import dev.nearkin.transforms.model.History.Fate;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Levels;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Status;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a run's new fingerprints the whole of every stored group that the run may change. One
 * scan of the signatures finds those groups, and one of the results finds their members. Nothing is
 * signed again, and a stored text is read only for its {@link OutdatedFacts}, once.
 *
 * <p>The new keys reach every worker as a {@link KeyFilter}. Each false hit reopens a group, which
 * costs work and changes no result. A group that gains a member has all its rows written again,
 * because each row gives the group's size.
 */
final class ReopenGroups extends PTransform<PCollection<Fingerprint>, PCollection<Fingerprint>> {
  private static final long serialVersionUID = 1L;

  /** Below this share of equal signature components, two texts have next to nothing in common. */
  private static final double UNRELATED = 0.1;

  private static final int REHASHED_AT_ONCE = 10_000;

  private final SnapshotRef baseRef;
  private final Segments segments;
  private final Profile profile;
  private final BandPlan plan;
  private final Shared<Revisions> revisions;
  private final boolean everything;

  private record Keys(
      long ordinal,
      String domain,
      byte @Nullable [] sourceDigest,
      byte @Nullable [] textDigest,
      byte[] signature) {}

  private record Member(SignatureRow signature, DocumentId id, History history) {}

  private record Groups(
      long ordinal,
      boolean deleted,
      long exactPivotOrdinal,
      long textPivotOrdinal,
      long nearPivotOrdinal) {

    long pivot(Level level) {
      return switch (level) {
        case EXACT -> exactPivotOrdinal;
        case TEXT -> textPivotOrdinal;
        case NEAR, CONCEPT -> nearPivotOrdinal;
      };
    }
  }

  /**
   * @param everything whether all stored documents are compared again, to merge bridged groups
   */
  ReopenGroups(
      SnapshotRef baseRef,
      Segments segments,
      Profile profile,
      Shared<Revisions> revisions,
      boolean everything) {
    this.baseRef = baseRef;
    this.segments = segments;
    this.profile = profile;
    this.plan = BandPlan.of(profile);
    this.revisions = revisions;
    this.everything = everything;
  }

  @Override
  public PCollection<Fingerprint> expand(PCollection<Fingerprint> fresh) {
    // The first shuffle makes a filter of the digests and band keys of the new fingerprints.
    Shared<KeyFilter> freshKeys = KeyFilter.of("FreshKeys", Elements.of(fresh), this::keysOf);
    PCollection<Segments.Range> ranges = segments.scan("Segments", fresh.getPipeline());
    Shared<TouchedGroups> touched =
        Blocks.pack(
                "ScanSignatures",
                ranges,
                TouchedGroups.Touch.CODEC,
                (range, out) -> findGroups(range, freshKeys.get(out), out),
                Shared.views(freshKeys, revisions))
            .share("TouchedGroups", TouchedGroups::of);
    // The second holds, by ordinal, the fingerprints of those groups' members and the new ones.
    return Shuffle.scatter(
            "ScanResults",
            ranges,
            Fingerprint.CODEC,
            (range, out) -> sendMembers(range, touched.get(out), out),
            Shared.views(touched, revisions))
        .join(
            Shuffle.scatter(
                "ByOrdinal",
                fresh,
                Fingerprint.CODEC,
                (print, out) -> out.add(print.ordinal(), print)))
        .gather(
            "AddHistories",
            CodecCoder.of(Fingerprint.class, Fingerprint.CODEC),
            (shard, out) ->
                Either.forEachKey(
                    shard, 1, (ordinal, stored, read) -> out.accept(merge(stored, read))));
  }

  private void keysOf(Fingerprint print, LongConsumer keys) {
    BucketKeys.of(print.id().domain())
        .all(plan, print.sourceDigest(), print.textDigest(), print.signature(), keys);
  }

  private void findGroups(
      Segments.Range range, KeyFilter freshKeys, ShardWriter<TouchedGroups.Touch> out) {
    Revisions revised = revisions.get(out);
    TouchedGroups sent = new TouchedGroups();
    Snapshot state = baseRef.open();
    boolean[] shares = {false};
    LongConsumer probe = key -> shares[0] |= freshKeys.mayContain(key);
    try (Rows<Keys> signatures = state.scan(Table.SIGNATURES, baseRef.generation(), Keys.class);
        Rows<Groups> results = state.scan(Table.RESULTS, baseRef.generation(), Groups.class)) {
      for (Keys row : signatures.within(range.first(), range.last())) {
        shares[0] = false;
        BucketKeys.of(row.domain())
            .all(plan, row.sourceDigest(), row.textDigest(), row.signature(), probe);
        boolean leaves = revised.touches(row.ordinal());
        Groups groups = shares[0] || leaves ? results.find(row.ordinal()) : null;
        if (groups != null && !groups.deleted()) {
          sent.touch(groups::pivot, leaves, out);
        }
      }
    }
  }

  private void sendMembers(
      Segments.Range range, TouchedGroups touched, ShardWriter<Fingerprint> out) {
    Revisions revised = revisions.get(out);
    Snapshot state = baseRef.open();
    int generation = baseRef.generation();
    List<Member> outdated = new ArrayList<>();
    try (Rows<Groups> all = state.scan(Table.RESULTS, generation, Groups.class);
        Rows<ResultRow> results = state.scan(Table.RESULTS, generation, ResultRow.class);
        Rows<SignatureRow> signatures =
            state.scan(Table.SIGNATURES, generation, SignatureRow.class)) {
      for (Groups groups : all.within(range.first(), range.last())) {
        long ordinal = groups.ordinal();
        Levels lostMember = touched.levels(groups::pivot, true);
        boolean wanted =
            everything || !lostMember.isEmpty() || !touched.levels(groups::pivot, false).isEmpty();
        if (wanted && !groups.deleted()) {
          ResultRow result = requireNonNull(results.find(ordinal));
          SignatureRow signature = requireNonNull(signatures.find(ordinal));
          boolean analysed = signature.near() || signature.textDigest() != null;
          History history =
              new History(
                  fate(ordinal, revised),
                  result.parsedStatus(),
                  Level.VERIFIED.stream().map(result::at).toList(),
                  lostMember,
                  false,
                  !revised.touches(ordinal)
                      && OutdatedFacts.isOutdated(profile, signature.factsVersion(), analysed));
          if (history.rehashed()) {
            outdated.add(new Member(signature, result.identity(), history));
          } else {
            send(signature, result.identity(), history, out);
          }
        }
        if (outdated.size() == REHASHED_AT_ONCE) {
          sendRehashed(state, outdated, out);
          outdated.clear();
        }
      }
    }
    sendRehashed(state, outdated, out);
  }

  private void sendRehashed(Snapshot state, List<Member> members, ShardWriter<Fingerprint> out) {
    Long2LongMap facts =
        OutdatedFacts.rehash(
            state, profile, members.stream().mapToLong(each -> each.signature.textKey()));
    for (Member each : members) {
      SignatureRow signature = each.signature.withFacts(facts.get(each.signature.textKey()));
      send(signature, each.id, each.history, out);
    }
  }

  private static void send(
      SignatureRow row, DocumentId id, History history, ShardWriter<Fingerprint> out) {
    out.add(row.ordinal(), row.toFingerprint(id, history.status(), history));
  }

  private Fate fate(long ordinal, Revisions revised) {
    if (revised.touches(ordinal)) {
      return revised.deleted().contains(ordinal) ? Fate.DELETED : Fate.REPLACED;
    }
    return everything ? Fate.REOPENED : Fate.SETTLED;
  }

  /** A replaced document has its new fingerprint and the history of its old one. */
  private static Fingerprint merge(List<Fingerprint> earlier, List<Fingerprint> read) {
    if (earlier.isEmpty() || read.isEmpty()) {
      return (read.isEmpty() ? earlier : read).get(0);
    }
    Fingerprint stored = earlier.get(0);
    Fingerprint fresh = read.get(0);
    History old = requireNonNull(stored.history());
    boolean unrelated = unrelated(stored, fresh);
    return fresh.withHistory(
        new History(
            old.fate(), old.status(), old.placements(), old.lostMember(), unrelated, false));
  }

  /** Without signatures to compare, any two different texts count as unrelated. */
  private static boolean unrelated(Fingerprint stored, Fingerprint fresh) {
    if (fresh.sourceDigest() != null
        && Arrays.equals(stored.sourceDigest(), fresh.sourceDigest())) {
      return false;
    }
    if (stored.signature().length > 0 && fresh.signature().length > 0) {
      return unrelated(stored.signature(), fresh.signature());
    }
    boolean sameText =
        Arrays.equals(stored.textDigest(), fresh.textDigest()) && fresh.textDigest() != null;
    return hasText(stored) && hasText(fresh) && !sameText;
  }

  private static boolean hasText(Fingerprint print) {
    return print.status() != Status.UNREADABLE && print.status() != Status.NO_TEXT;
  }

  private static boolean unrelated(byte[] before, byte[] after) {
    int equal = 0;
    for (int i = 0; i < Math.min(before.length, after.length); i++) {
      equal += before[i] == after[i] ? 1 : 0;
    }
    return before.length == after.length && equal < UNRELATED * before.length;
  }
}
