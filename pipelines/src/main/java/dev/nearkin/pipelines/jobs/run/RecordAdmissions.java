package dev.nearkin.pipelines.jobs.run;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.jobs.parts.Report;
import dev.nearkin.pipelines.jobs.parts.TableSink;
import dev.nearkin.pipelines.jobs.parts.Tally;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.RejectRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.transforms.internal.shuffle.Scatter;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns verdicts into rows of the documents and rejects tables, and counts them. */
final class RecordAdmissions implements Scatter<Admission> {
  private static final long serialVersionUID = 1L;

  private final TableSink sink;
  private transient @Nullable Tally done;

  RecordAdmissions(TableSink sink) {
    this.sink = sink;
  }

  @Override
  public void startBundle() {
    done = new Tally();
  }

  @Override
  public void write(Admission admission, ShardWriter out) {
    String count = admission.verdict().count();
    if (count != null) {
      requireNonNull(done).add(count, 1);
    }
    if (admission.verdict().writesRow()) {
      byte[] row = admission.encodedRow();
      sink.start(Table.DOCUMENTS, admission.ordinal(), out).append(row, 0, row.length);
    } else if (admission.verdict() == Verdict.REJECTED) {
      sink.add(Table.REJECTS, admission.ordinal(), reject(admission.row(), admission.first()), out);
    }
  }

  @Override
  public void finishBundle(ShardWriter out) {
    sink.add(new Report(List.of(), requireNonNull(done).counts(), Counts.NONE, List.of()), out);
  }

  private static RejectRow reject(DocumentRow row, String first) {
    String source = row.source();
    int colon = source.lastIndexOf(':');
    boolean hasLine = colon > 0 && source.substring(colon + 1).matches("[0-9]{1,18}");
    return new RejectRow(
        row.ordinal(),
        row.run(),
        hasLine ? source.substring(0, colon) : source,
        hasLine ? Long.parseLong(source.substring(colon + 1)) : 1,
        row.id(),
        "Its id is taken by a different document, at "
            + first
            + ". Give each its own id, or name a --version-field.");
  }
}
