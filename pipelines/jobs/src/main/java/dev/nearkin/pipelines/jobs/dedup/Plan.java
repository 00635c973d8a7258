package dev.nearkin.pipelines.jobs.dedup;

import dev.nearkin.pipelines.jobs.tables.Scratch;
import dev.nearkin.pipelines.table.PlanRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.standin.Reason;
import dev.nearkin.transforms.standin.StandInMatch;
import org.jspecify.annotations.Nullable;

/** A plan that has been worked out. It lives in scratch files until it is closed. Thread-safe. */
public final class Plan implements AutoCloseable {
  private final Scratch scratch;
  private final Snapshot rows;
  private final int manifest;

  Plan(Scratch scratch, Snapshot rows, int manifest) {
    this.scratch = scratch;
    this.rows = rows;
    this.manifest = manifest;
  }

  /** The reason of a row. */
  public static Reason reasonOf(PlanRow row) {
    return Reason.ofKey(row.reason());
  }

  /** Null for a document that its container does not cover, since no score decided that. */
  public static @Nullable Double scoreOf(PlanRow row) {
    boolean measured = row.score() > 0 || !row.method().equals(StandInMatch.CONTAINED);
    return measured ? Double.valueOf(row.score()) : null;
  }

  /** The number of the manifest that it was made from. */
  public int manifest() {
    return manifest;
  }

  public PlanSummary summary() {
    Change change = rows.manifest().change();
    return PlanSummary.of(change.counts(), change.warnings());
  }

  /** A pass that the caller closes: group by group, and in encounter order within each. */
  public Rows<PlanRow> rows() {
    return rows.scan(Table.PLANS);
  }

  @Override
  public void close() {
    scratch.close();
  }
}
