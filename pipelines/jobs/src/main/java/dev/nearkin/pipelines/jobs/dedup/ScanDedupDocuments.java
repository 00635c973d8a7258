package dev.nearkin.pipelines.jobs.dedup;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.ledger.DedupDocuments;
import dev.nearkin.pipelines.ledger.Holds;
import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.ledger.Weights;
import dev.nearkin.pipelines.query.Member;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.standin.Decision;
import dev.nearkin.transforms.standin.DedupDocument;
import dev.nearkin.transforms.standin.DedupDocument.Mark;
import dev.nearkin.transforms.standin.PlanContained;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Reads the documents of a segment that a plan has to know. */
final class ScanDedupDocuments implements Step<Segments.Range, DedupDocument> {
  private static final long serialVersionUID = 1L;
  private static final byte[] NO_BYTES = {};

  private final SnapshotRef baseRef;
  private final DedupRequest request;
  private final boolean families;
  private final @Nullable Shared<LongSet> standIns;

  /** If set, a group is a container with what is in it. */
  private final @Nullable StoredContainers containers;

  /** The marks that an earlier part of this plan gives, by ordinal. */
  private final @Nullable Shared<Map<Long, Mark>> planned;

  private record KindView(long ordinal, boolean deleted, String domain, String kind) {}

  ScanDedupDocuments(
      SnapshotRef baseRef,
      DedupRequest request,
      boolean families,
      @Nullable Shared<LongSet> standIns) {
    this(baseRef, request, families, standIns, null, null);
  }

  private ScanDedupDocuments(
      SnapshotRef baseRef,
      DedupRequest request,
      boolean families,
      @Nullable Shared<LongSet> standIns,
      @Nullable StoredContainers containers,
      @Nullable Shared<Map<Long, Mark>> planned) {
    this.containers = containers;
    this.planned = planned;
    this.baseRef = baseRef;
    this.request = request;
    this.families = families;
    this.standIns = standIns;
  }

  /** A member's row names its group at the plan's level, or none if it is alone there. */
  ScanDedupDocuments byContainer(StoredContainers links) {
    return new ScanDedupDocuments(baseRef, request, families, standIns, links, null);
  }

  /** As if the removals among these decisions had been made. */
  ScanDedupDocuments after(PCollection<Decision> decisions) {
    Shared<Map<Long, Mark>> marks =
        Blocks.<Decision, Long>pack(
                "PlannedRemovals",
                decisions,
                Codec.LONG,
                (each, out) -> {
                  if (each.removes()) {
                    out.add(each.member().document().ordinal(), each.anchor().document().ordinal());
                  }
                })
            .share(
                "PlannedMarks",
                all -> {
                  Map<Long, Mark> byOrdinal = new Long2ObjectOpenHashMap<>();
                  all.forEach(
                      (removed, standIn) -> {
                        byOrdinal.put(removed, Mark.REMOVED);
                        byOrdinal.put(standIn, Mark.STANDS_IN);
                      });
                  return byOrdinal;
                });
    return new ScanDedupDocuments(baseRef, request, families, standIns, null, marks);
  }

  PCollection<DedupDocument> of(String name, PCollection<Segments.Range> ranges) {
    return Step.apply(name, ranges, DedupDocument.coder(), this, Shared.views(standIns, planned));
  }

  static boolean findsAttachments(Snapshot state) {
    try (Rows<KindView> documents = state.scan(Table.DOCUMENTS, 0, KindView.class)) {
      for (KindView each : documents) {
        if (!each.deleted() && each.kind().equals(DocumentRow.ATTACHMENT)) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public void process(Segments.Range range, Output<DedupDocument> out) {
    Snapshot state = baseRef.open();
    Slice slice = Slice.of(state, request.domain());
    Holds holds = Holds.of(state);
    Weights weights = Weights.of(state);
    DedupDocuments stored = new DedupDocuments(state);
    try (Rows<KindView> documents = state.scan(Table.DOCUMENTS, 0, KindView.class);
        Rows<DocumentRow> rows = state.scan(Table.DOCUMENTS);
        Removals removals = Removals.scan(state);
        PlanGroups groups = new PlanGroups(slice, request.level())) {
      for (KindView each : documents.within(range.first(), range.last())) {
        if (each.deleted() || !slice.includes(each.domain())) {
          continue;
        }
        Mark mark = planned == null ? null : planned.get(out).get(each.ordinal());
        boolean removed = removals.find(each.ordinal()) != null || mark == Mark.REMOVED;
        Member member = removed ? null : groups.find(each.ordinal());
        long group = removed ? DedupDocument.ALONE : groupOf(each.ordinal(), member);
        boolean inFamily = families && (removed || each.kind().equals(DocumentRow.ATTACHMENT));
        if (group == DedupDocument.ALONE && !inFamily) {
          continue;
        }
        DocumentRow row = requireNonNull(rows.find(each.ordinal()));
        DedupDocument document =
            stored
                .of(row, NO_BYTES)
                .withIf(Mark.REMOVED, removed)
                .withIf(Mark.HELD, holds.keep(row))
                .withIf(Mark.STANDS_IN, mark == Mark.STANDS_IN)
                .withIf(
                    Mark.STANDS_IN, standIns != null && standIns.get(out).contains(row.ordinal()));
        out.accept(
            group == DedupDocument.ALONE
                ? document
                : document.inGroup(
                    group,
                    weights.weigh(row),
                    new DedupRow(row, member == null ? "" : member.group()).encode()));
      }
    }
  }

  private long groupOf(long ordinal, @Nullable Member member) {
    if (containers == null) {
      return member == null ? DedupDocument.ALONE : member.pivot();
    }
    long outermost = containers.outermost(ordinal);
    return outermost == PlanContained.Containers.NONE ? DedupDocument.ALONE : outermost;
  }

  /**
   * A document's group at a level. One that is left out there, such as a scan, is planned with its
   * copies at a stricter level.
   */
  private static final class PlanGroups implements AutoCloseable {
    private final List<Member.Cursor<?>> loosestFirst = new ArrayList<>();

    PlanGroups(Slice slice, Level level) {
      for (Level each : Level.values()) {
        if (each.compareTo(level) <= 0) {
          loosestFirst.add(0, Member.scan(slice, each));
        }
      }
    }

    @Nullable Member find(long ordinal) {
      for (Member.Cursor<?> level : loosestFirst) {
        Member member = level.find(ordinal);
        if (member != null && member.size() > 1) {
          return member;
        }
      }
      return null;
    }

    @Override
    public void close() {
      loosestFirst.forEach(Member.Cursor::close);
    }
  }
}
