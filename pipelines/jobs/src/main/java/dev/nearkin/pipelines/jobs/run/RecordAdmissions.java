package dev.nearkin.pipelines.jobs.run;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.jobs.tables.CountsBuilder;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.jobs.tables.TableSink;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.transforms.internal.shuffle.Scatter;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns verdicts into rows of the documents and rejects tables, and counts them. */
final class RecordAdmissions implements Scatter<Shard<Admission>, TableSink.Entry> {
  private static final long serialVersionUID = 1L;

  private final TableSink sink;
  private transient @Nullable CountsBuilder done;

  /** The first few warnings. */
  private transient @Nullable StepReport warned;

  RecordAdmissions(TableSink sink) {
    this.sink = sink;
  }

  @Override
  public void startBundle() {
    done = new CountsBuilder();
    warned = StepReport.EMPTY;
  }

  @Override
  public void write(Shard<Admission> block, ShardWriter<TableSink.Entry> out) {
    block.forEach((ordinal, admission) -> record(admission, out));
  }

  private void record(Admission admission, ShardWriter<TableSink.Entry> out) {
    String count = admission.verdict().count();
    if (count != null) {
      requireNonNull(done).add(count, 1);
    }
    if (admission.verdict() == Verdict.RETAINED) {
      requireNonNull(done).add(Counts.SPARED, 1);
    }
    if (admission.lostReaders()) {
      requireNonNull(done).add(Counts.LOST_READERS, 1);
      requireNonNull(done).add(Counts.WARNINGS, 1);
      String warning =
          admission.row().identity() + " came without readers, so everyone may read it.";
      StepReport one = new StepReport(List.of(), Counts.NONE, Counts.NONE, List.of(warning));
      warned = StepReport.sum(List.of(requireNonNull(warned), one));
    }
    boolean rejected = admission.verdict() == Verdict.REJECTED;
    if (rejected || admission.verdict().writesRow()) {
      Table<?> table = rejected ? Table.REJECTS : Table.DOCUMENTS;
      sink.addEncoded(table, admission.ordinal(), admission.encodedRow(), out);
    }
  }

  @Override
  public void finishBundle(ShardWriter<TableSink.Entry> out) {
    sink.add(
        new StepReport(
            List.of(),
            requireNonNull(done).counts(),
            Counts.NONE,
            requireNonNull(warned).warnings()),
        out);
  }
}
