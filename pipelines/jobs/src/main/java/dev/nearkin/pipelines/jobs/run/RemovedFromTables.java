package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.read.inputs.DeltaTables;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds those of the current sources given to it that their Delta tables have removed. */
public final class RemovedFromTables implements Consumer<SourceRow> {
  private static final int MOST_NAMED = 20;

  private final DeltaTables tables = new DeltaTables();
  private final Map<String, ReadSettings> byStamp = new HashMap<>();
  private final List<SourceRow> removed = new ArrayList<>();

  @Override
  public void accept(SourceRow row) {
    ReadSettings settings = byStamp.computeIfAbsent(row.readWith(), SourcePlan::settingsOf);
    if (!settings.is(ReadOption.READ_AS, "documents") && tables.hasRemoved(row.file())) {
      removed.add(row);
    }
  }

  /** What to tell the user, if there are any. */
  public Optional<String> message(Workspace workspace) {
    if (removed.isEmpty()) {
      return Optional.empty();
    }
    Stream<String> inputs = removed.stream().map(SourceRow::input).distinct().limit(MOST_NAMED);
    String[] run = Stream.concat(Stream.of("run"), inputs).toArray(String[]::new);
    return Optional.of(
        "%s was removed from its Delta table, but its rows are still stored. To delete those that have gone: %s --sync"
            .formatted(removed.get(0).path(), workspace.command(run)));
  }
}
