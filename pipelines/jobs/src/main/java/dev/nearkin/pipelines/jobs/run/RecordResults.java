package dev.nearkin.pipelines.jobs.run;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.jobs.tables.CountsBuilder;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.jobs.tables.TableSink;
import dev.nearkin.pipelines.table.OutputRows;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.transforms.internal.shuffle.Scatter;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.model.Fingerprint;
import dev.nearkin.transforms.model.History;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Placement;
import dev.nearkin.transforms.model.Result;
import dev.nearkin.transforms.model.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the results that changed, with their signatures and events, and updates the totals. */
final class RecordResults implements Scatter<Result, TableSink.Entry> {
  private static final long serialVersionUID = 1L;
  private static final Status[] STATUSES = Status.values();

  private final TableSink sink;
  private final RunEvents events;
  private transient @Nullable Totals totals;

  RecordResults(TableSink sink, RunEvents events) {
    this.sink = sink;
    this.events = events;
  }

  @Override
  public void startBundle() {
    totals = new Totals();
  }

  @Override
  public void write(Result result, ShardWriter<TableSink.Entry> out) {
    Fingerprint print = result.document();
    History history = print.history();
    List<Placement> placements = List.of(result.exact(), result.text(), result.near());
    boolean deleted = print.is(History.Fate.DELETED);
    long ordinal = print.ordinal();
    if (print.isFresh() || (history != null && history.rehashed())) {
      sink.add(Table.SIGNATURES, ordinal, OutputRows.signature(print, events.run()), out);
    }
    if (history != null
        && !print.isFresh()
        && !deleted
        && placements.equals(history.placements())) {
      return;
    }
    sink.add(Table.RESULTS, ordinal, OutputRows.result(result, events.run()), out);
    events.of(result, event -> sink.add(Table.EVENTS, ordinal, event, out));

    Totals change = requireNonNull(totals);
    if (history != null) {
      change.add(ordinal, history.status(), history.placements(), -1);
      change.unrelated += history.unrelated() ? 1 : 0;
    }
    change.chunks += print.isFresh() && print.family() != 0 ? 1 : 0;
    if (!deleted) {
      change.add(ordinal, print.status(), placements, 1);
    }
  }

  @Override
  public void finishBundle(ShardWriter<TableSink.Entry> out) {
    sink.add(requireNonNull(totals).report(), out);
  }

  private static final class Totals {
    private final long[] statuses = new long[STATUSES.length];
    private final long[] members = new long[Level.VERIFIED.size()];
    private final long[] groups = new long[Level.VERIFIED.size()];
    private long unrelated;
    private long chunks;

    void add(long ordinal, Status status, List<Placement> placements, int sign) {
      statuses[status.ordinal()] += sign;
      for (int level = 0; level < members.length; level++) {
        if (placements.get(level).size() > 1) {
          members[level] += sign;
          groups[level] += placements.get(level).pivotOrdinal() == ordinal ? sign : 0;
        }
      }
    }

    StepReport report() {
      CountsBuilder counts = new CountsBuilder();
      for (Status status : STATUSES) {
        counts.add(Counts.status(status), statuses[status.ordinal()]);
        counts.add(Counts.DOCUMENTS, statuses[status.ordinal()]);
      }
      for (Level level : Level.VERIFIED) {
        counts.add(Counts.members(level), members[level.ordinal()]);
        counts.add(Counts.groups(level), groups[level.ordinal()]);
      }
      counts.add(Counts.CHUNKS_SIGNED, chunks);
      Counts done = Counts.NONE.plus(Counts.UNRELATED, unrelated);
      return new StepReport(List.of(), done, counts.counts(), List.of());
    }
  }
}
