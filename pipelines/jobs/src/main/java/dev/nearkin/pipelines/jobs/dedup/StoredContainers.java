package dev.nearkin.pipelines.jobs.dedup;

import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.query.PassageBuild;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.shuffle.Lazy;
import dev.nearkin.transforms.standin.PlanContained;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;

/**
 * The containers of the last passage build. A removed container's stand-in takes its place. A
 * document that is removed or stands in has none, so no chain can close on itself.
 */
final class StoredContainers implements PlanContained.Containers {
  private static final long serialVersionUID = 1L;

  private final Lazy<Links> links;

  private record Links(Long2LongOpenHashMap containerOf, LongSet containers) {}

  StoredContainers(SnapshotRef baseRef) {
    links = new Lazy<>(() -> read(baseRef.open()));
  }

  @Override
  public long of(long ordinal) {
    return links.get().containerOf.getOrDefault(ordinal, NONE);
  }

  /** The end of a document's chain of containers, or {@link #NONE} if it is in no chain. */
  long outermost(long ordinal) {
    long outer = ordinal;
    while (of(outer) != NONE) {
      outer = of(outer);
    }
    return links.get().containers.contains(outer) ? outer : NONE;
  }

  private static Links read(Snapshot state) {
    Long2LongOpenHashMap standInOf = new Long2LongOpenHashMap();
    try (Removals removals = Removals.scan(state)) {
      for (Removals.Mark mark = removals.next(); mark != null; mark = removals.next()) {
        standInOf.put(mark.ordinal(), mark.standInOrdinal());
      }
    }
    LongSet standIns = new LongOpenHashSet(standInOf.values());
    Long2LongOpenHashMap containerOf = new Long2LongOpenHashMap();
    PassageBuild.require(Slice.of(state))
        .forEachContained(
            row -> {
              if (!standInOf.containsKey(row.ordinal()) && !standIns.contains(row.ordinal())) {
                long container = row.containerOrdinal();
                containerOf.put(row.ordinal(), standInOf.getOrDefault(container, container));
              }
            });
    return new Links(containerOf, new LongOpenHashSet(containerOf.values()));
  }
}
