package dev.nearkin.pipelines.query;

import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.Profile;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The part of a workspace that a query sees.
 *
 * @param domain null for every domain
 */
public record Slice(Snapshot state, int generation, @Nullable String domain) {
  private record Liveness(long ordinal, boolean deleted) {}

  private record InDomain(long ordinal, boolean deleted, String domain) {}

  private record TextAge(long ordinal, boolean deleted, int textRun) {}

  /** Refuses a generation that does not exist. */
  public Slice {
    state.manifest().generation(generation);
  }

  /** The active generation, in every domain. */
  public static Slice of(Snapshot state) {
    return of(state, null);
  }

  /** The active generation. */
  public static Slice of(Snapshot state, @Nullable String domain) {
    return new Slice(state, state.manifest().activeGeneration(), domain);
  }

  public Profile profile() {
    return Settings.of(state.manifest(), generation).profile();
  }

  /** Whether documents may have changed since the generation was last written. */
  public boolean lags() {
    return state.manifest().generation(generation).run() < state.manifest().run();
  }

  public boolean includes(String documentDomain) {
    return domain == null || domain.equals(documentDomain);
  }

  /** Whether it has no live document. */
  public boolean isEmpty() {
    try (Rows<InDomain> documents = scan(Table.DOCUMENTS, InDomain.class)) {
      for (InDomain row : documents) {
        if (!row.deleted && includes(row.domain)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Accepts the ordinals of the documents that were deleted, replaced or added after a run. */
  public LongPredicate changedAfter(long run) {
    LongOpenHashSet ordinals = new LongOpenHashSet();
    if (run != state.manifest().run()) {
      scan(Table.DOCUMENTS, TextAge.class)
          .forEach(each -> each.deleted || each.textRun > run, each -> ordinals.add(each.ordinal));
    }
    return ordinals::contains;
  }

  /** Some columns of a table, in every domain and with its deletion records. */
  public <V extends Record> Rows<V> scan(Table<?> table, Class<V> view) {
    return state.scan(table, generation, view);
  }

  /**
   * Accepts the ordinals of deleted documents, if the generation lags and so may still list them as
   * live.
   */
  LongPredicate deletedSinceLastUpdate() {
    if (!lags()) {
      return ordinal -> false;
    }
    Set<Long> deleted = new HashSet<>();
    scan(Table.DOCUMENTS, Liveness.class)
        .forEach(Liveness::deleted, row -> deleted.add(row.ordinal()));
    return deleted::contains;
  }
}
