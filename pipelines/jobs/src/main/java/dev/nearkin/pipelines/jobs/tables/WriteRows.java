package dev.nearkin.pipelines.jobs.tables;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.transforms.internal.shuffle.Scatter;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes each element's rows, and reports what was counted when a bundle ends. */
public final class WriteRows<T> implements Scatter<T, TableSink.Entry> {
  private final TableSink sink;
  private final Recorder<T> recorder;
  private transient @Nullable CountsBuilder counter;

  /** Writes and counts one element. */
  public interface Recorder<T> extends Serializable {
    void record(T element, CountsBuilder counter, ShardWriter<TableSink.Entry> out);
  }

  public WriteRows(TableSink sink, Recorder<T> recorder) {
    this.sink = sink;
    this.recorder = recorder;
  }

  @Override
  public void startBundle() {
    counter = new CountsBuilder();
  }

  @Override
  public void write(T element, ShardWriter<TableSink.Entry> out) {
    recorder.record(element, requireNonNull(counter), out);
  }

  @Override
  public void finishBundle(ShardWriter<TableSink.Entry> out) {
    sink.add(
        new StepReport(List.of(), requireNonNull(counter).counts(), Counts.NONE, List.of()), out);
  }
}
