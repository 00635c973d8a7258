package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.util.List;

/**
 * Lists the inputs of a run with {@code --sync}, of which some may have lost all their files. A
 * stored file may be named after it has gone. A folder or pattern without a file looks like a share
 * that is not mounted, and so is refused unless {@code allowsEmpty}.
 */
record GoneInputs(Snapshot state, ReadSettings settings, boolean allowsEmpty) {
  List<SourceFile> listOthers(List<String> inputs) {
    try {
      return list(inputs);
    } catch (UsageException refusal) {
      List<String> stored =
          state.scan(Table.SOURCES).toList(row -> !row.isCollection()).stream()
              .map(SourceRow::path)
              .toList();
      return list(inputs.stream().filter(input -> !hasGone(input, stored)).toList());
    }
  }

  private boolean hasGone(String input, List<String> stored) {
    try {
      list(List.of(input));
      return false;
    } catch (UsageException refusal) {
      List<String> had = stored.stream().filter(Inputs.covering(List.of(input))).toList();
      if (input.isEmpty() || had.isEmpty()) {
        throw new UsageException(refusal.problem(), refusal);
      }
      if (!had.stream().allMatch(GoneInputs::isGone)
          && !Inputs.isEmptiedTable(input, state.workspace().root())) {
        throw refusal;
      }
      if (!allowsEmpty && !had.contains(Storage.absolute(input))) {
        throw new UsageException(
            refusal.problem() + " To delete every document that it had, add --allow-empty.",
            refusal);
      }
      return true;
    }
  }

  private List<SourceFile> list(List<String> inputs) {
    return Inputs.list(inputs, state.workspace().root(), settings);
  }

  private static boolean isGone(String path) {
    return Storage.isRemote(path) ? StoredSources.stat(path) == null : Inputs.isGone(path);
  }
}
