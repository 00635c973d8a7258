package dev.nearkin.server.api;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.run.SourcePlan;
import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The inputs of earlier runs, which are all that a run over HTTP may read.
 *
 * @param settings those that the run will read with
 * @param openStorage opens the storage that a path is on
 */
record RecordedInputs(Snapshot state, ReadSettings settings, Consumer<String> openStorage) {

  /**
   * Those that are still there, less any with a file that was read with other settings: reading
   * that again would change its documents unasked.
   *
   * @param note is told of each that is left out
   */
  List<String> usable(Consumer<String> note) {
    Set<String> inputs = new LinkedHashSet<>();
    Set<String> readOtherwise = new HashSet<>();
    Map<String, ReadSettings> byStamp = new HashMap<>();
    try (Rows<SourceRow> sources = state.scan(Table.SOURCES)) {
      for (SourceRow source : sources) {
        if (source.isCurrent()) {
          inputs.add(source.input());
          if (!byStamp
              .computeIfAbsent(source.readWith(), SourcePlan::settingsOf)
              .inDomain("")
              .equals(settings)) {
            readOtherwise.add(source.path());
          }
        }
      }
    }
    List<String> usable = new ArrayList<>();
    for (String input : inputs) {
      try {
        openStorage.accept(input);
        List<SourceFile> files = Inputs.list(List.of(input), state.workspace().root(), settings);
        if (files.stream().anyMatch(file -> readOtherwise.contains(file.path()))) {
          note.accept("Left out " + input + ", which was read with other fields or options.");
        } else {
          usable.add(input);
        }
      } catch (UsageException gone) {
        note.accept("Left out an input: " + gone.getMessage());
      }
    }
    return usable;
  }
}
