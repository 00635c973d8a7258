package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.Inputs;
import dev.nearkin.pipelines.read.ReadSettings;
import dev.nearkin.pipelines.read.SourceFile;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares the listed files with the stored sources, and decides which of them a run reads. */
public final class SourcePlanner {
  private final Snapshot state;
  private final ReadSettings settings;
  private final String stamp;
  private final List<String> scope;
  private final List<SourceRow> known;
  private final Map<String, SourceRow> byPath = new HashMap<>();
  private final Map<String, SourceRow> byName = new HashMap<>();

  private record Rejected(long ordinal, @Nullable String id) {}

  /**
   * @param state what the run builds on, which is the empty state for a fresh one
   * @param synced the inputs to bring the workspace in line with, or none
   */
  public SourcePlanner(Snapshot state, ReadSettings settings, List<String> synced) {
    this.state = state;
    this.settings = settings;
    stamp = SourcePlan.stamp(settings);
    scope = synced.stream().map(Inputs::absolute).toList();
    known = state.scan(Table.SOURCES).toList(row -> !row.state().equals(SourceRow.SWEPT));
    for (SourceRow row : known) {
      if (row.isCurrent()) {
        byPath.put(row.path(), row);
        byName.put(row.name(), row);
      }
    }
  }

  public SourcePlan plan(List<SourceFile> listed, int firstNumber) {
    SourcePlan plan = plan(listed, firstNumber, Set.of());
    return plan.swept().isEmpty() ? plan : plan(listed, firstNumber, witnesses(plan.swept()));
  }

  private SourcePlan plan(List<SourceFile> listed, int firstNumber, Set<String> readAnyway) {
    List<SourceFile> toRead = new ArrayList<>();
    List<SourceRow> superseded = new ArrayList<>();
    Map<Integer, Integer> rereads = new HashMap<>();
    Set<Long> skipped = new HashSet<>();
    for (SourceFile file : listed) {
      SourceRow before = byPath.get(file.path());
      int number = firstNumber + toRead.size();
      if (before == null) {
        toRead.add(file.withNumber(number));
        SourceRow namesake = byName.get(file.name());
        if (namesake != null && isGone(namesake)) {
          superseded.add(namesake);
        }
        continue;
      }
      boolean same = file.size() == before.size() && file.modifiedNanos() == before.modifiedNanos();
      // The files that a load file points to may have changed without it.
      if (same
          && stamp.equals(before.readWith())
          && !readAnyway.contains(file.path())
          && !Inputs.refersToOtherFiles(file, settings)) {
        skipped.add(before.number());
        continue;
      }
      boolean sameIdentities =
          stamp.equals(before.readWith())
              || identityFields(SourcePlan.settingsOf(before.readWith()))
                  .equals(identityFields(settings));
      if (!sameIdentities && scope.isEmpty()) {
        throw storedTwice(before);
      }
      toRead.add(namedAsBefore(file, before, number));
      superseded.add(before);
      if (same && sameIdentities) {
        rereads.put(number, (int) before.number());
      }
    }
    List<SourceRow> swept =
        known.stream().filter(row -> !skipped.contains(row.number()) && isInScope(row)).toList();
    return new SourcePlan(toRead, skipped.size(), superseded, swept, rereads, settings);
  }

  /**
   * The paths that a sync must read before it deletes anything, changed or not: only a reading
   * shows that a document has not gone, but was rejected or lies in a damaged part.
   */
  private Set<String> witnesses(List<SourceRow> swept) {
    Set<Integer> withRejects =
        state.scan(Table.REJECTS, 0, Rejected.class).toList(row -> row.id() != null).stream()
            .map(row -> SourceFile.numberOf(row.ordinal()))
            .collect(Collectors.toSet());
    Set<String> paths = swept.stream().map(SourceRow::path).collect(Collectors.toSet());
    byPath.values().stream()
        .filter(row -> withRejects.contains((int) row.number()))
        .forEach(row -> paths.add(row.path()));
    return paths;
  }

  private static UsageException storedTwice(SourceRow before) {
    return new UsageException(
        before.name()
            + " was read with other fields for id, domain or version, so each of its documents would be stored twice.\n"
            + "Add --fresh to start again, or --sync to delete the documents as they were read before.");
  }

  private static List<String> identityFields(ReadSettings read) {
    Map<Field, String> named = read.fields();
    return List.of(
        named.getOrDefault(Field.ID, Field.ID.key()),
        named.getOrDefault(Field.DOMAIN, ""),
        named.getOrDefault(Field.VERSION, ""));
  }

  /** Otherwise a file that is reached by another input would become a copy of itself. */
  private static SourceFile namedAsBefore(SourceFile file, SourceRow before, int number) {
    return new SourceFile(
        number,
        file.path(),
        before.name(),
        before.input(),
        before.named(),
        file.size(),
        file.modifiedNanos());
  }

  /** Whether a local file is no longer at its path, as after a move of its folder. */
  private static boolean isGone(SourceRow row) {
    try {
      return !Storage.isRemote(row.path()) && Storage.of(row.path()).stat(row.path()).isEmpty();
    } catch (IOException unknown) {
      return false;
    }
  }

  private boolean isInScope(SourceRow row) {
    return scope.stream()
        .anyMatch(
            input ->
                row.input().equals(input)
                    || row.path().equals(input)
                    || row.path().startsWith(input.endsWith("/") ? input : input + "/"));
  }
}
