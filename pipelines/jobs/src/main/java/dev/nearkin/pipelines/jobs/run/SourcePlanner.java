package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.storage.LocalPaths;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Compares the listed files with the stored sources, and decides which of them a run reads.
 *
 * <p>For {@code --sync}, a folder or pattern covers its files whichever input first led to them,
 * and a file may be named after it has gone. Unchanged files with rejects or damaged members are
 * then read too, to find the documents that must be spared. {@code --reread} without an input reads
 * no new file.
 */
public final class SourcePlanner {
  private final Snapshot state;
  private final List<String> notes = new ArrayList<>();
  private final PastFailures failures;
  private final ReadSettings settings;
  private final String stamp;
  private final List<String> synced;
  private final boolean replace;
  private final boolean reread;
  private final Predicate<String> scope;
  private final List<SourceRow> known;
  private final Map<String, SourceRow> byPath = new HashMap<>();
  private final Map<String, SourceRow> byName = new HashMap<>();

  /** By path, the sources that a later reading has superseded. */
  private final Map<String, List<SourceRow>> earlierReadings = new HashMap<>();

  private final Map<String, Optional<Long>> linkedByPath = new HashMap<>();
  private final Set<String> ofOthers = new HashSet<>();

  /**
   * @param state what the run builds on, which is the empty state for a fresh one
   * @param synced the inputs to bring the workspace in line with, or none
   * @param replace whether a new file always replaces a stored one of its name
   * @param reread whether unchanged files are read too
   */
  public SourcePlanner(
      Snapshot state, ReadSettings settings, List<String> synced, boolean replace, boolean reread) {
    this.replace = replace;
    this.state = state;
    this.reread = reread;
    failures = new PastFailures(state);
    this.settings = settings;
    stamp = SourcePlan.stamp(settings);
    this.synced = synced.stream().map(Storage::absolute).toList();
    scope = Inputs.covering(synced);
    known = state.scan(Table.SOURCES).toList(row -> !row.state().equals(SourceRow.SWEPT));
    for (SourceRow row : known) {
      if (row.isCurrent()) {
        byPath.put(row.path(), row);
        byName.put(row.name(), row);
      } else {
        earlierReadings.computeIfAbsent(row.path(), unused -> new ArrayList<>()).add(row);
      }
    }
  }

  /** Keeps a sync from files of the same inputs that are read with other settings. */
  void leaveToOthers(List<SourceFile> files) {
    if (!synced.isEmpty()) {
      files.forEach(file -> ofOthers.add(file.path()));
    }
  }

  public SourcePlan plan(List<SourceFile> listed, int firstNumber) {
    findUnderLossyPaths(listed);
    List<SourceFile> added =
        listed.stream()
            .filter(file -> !byPath.containsKey(file.path()))
            .filter(
                file -> !replace || NewFileNames.isOfOtherDomain(byName.get(file.name()), settings))
            .toList();
    NewFileNames names = new NewFileNames(state, settings, byName, added, notes::add);
    SourcePlan plan = plan(listed, names, firstNumber, Set.of());
    return plan.swept().isEmpty()
        ? plan
        : plan(listed, names, firstNumber, pathsToReadBeforeDeleting(plan.swept()));
  }

  /** What the user should know about the names that the plan gives to files. */
  public List<String> notes() {
    return notes;
  }

  /** Of the files whose names differ only in bytes that are not UTF-8, format 1 read the first. */
  private void findUnderLossyPaths(List<SourceFile> listed) {
    for (SourceFile file : listed) {
      String lossy = LocalPaths.withoutByteValues(file.path());
      if (!byPath.containsKey(file.path()) && byPath.containsKey(lossy) && Inputs.isGone(lossy)) {
        byPath.put(file.path(), byPath.remove(lossy));
      }
    }
  }

  private SourcePlan plan(
      List<SourceFile> listed, NewFileNames names, int firstNumber, Set<String> readAnyway) {
    List<SourceFile> toRead = new ArrayList<>();
    List<SourceRow> superseded = new ArrayList<>();
    Map<Integer, Integer> rereads = new HashMap<>();
    Set<Integer> otherReaders = new HashSet<>();
    Set<Long> skipped = new HashSet<>();
    Set<String> syncedNames = new HashSet<>();
    Set<Long> withOtherIds = new HashSet<>();
    for (SourceFile file : listed) {
      SourceRow before = byPath.get(file.path());
      int number = firstNumber + toRead.size();
      if (!synced.isEmpty()) {
        syncedNames.add(before == null ? names.named(file).name() : before.name());
      }
      if (before == null) {
        SourceFile named = names.named(file);
        toRead.add(named.withNumber(number));
        SourceRow sameName = byName.get(named.name());
        if (sameName != null) {
          superseded.add(sameName);
          if (hadOtherIds(named, sameName)) {
            if (synced.isEmpty()) {
              throw storedTwice(sameName);
            }
            withOtherIds.add(sameName.number());
          }
        }
      } else if (needsNoReading(file, before) && !readAnyway.contains(file.path())) {
        skipped.add(before.number());
      } else {
        // A changed file may be another domain's delivery at the same path.
        boolean moves = isUnchanged(file, before) && NewFileNames.isOfOtherDomain(before, settings);
        if (moves && synced.isEmpty()) {
          throw new UsageException(
              before.name() + " was read into another domain. To move its documents, add --sync.");
        }
        boolean sameIdentities = !moves && hasSameIdentities(before) && !hadOtherIds(file, before);
        if (!sameIdentities && synced.isEmpty()) {
          throw storedTwice(before);
        }
        toRead.add(namedAsBefore(file, before, number));
        superseded.add(before);
        int earlier = (int) before.number();
        if (isUnchanged(file, before) && sameIdentities && !wasNeverRead(file, earlier)) {
          rereads.put(number, earlier);
          if (!hasSameReaders(before)) {
            otherReaders.add(number);
          }
        }
      }
    }
    Map<Integer, Long> linked = new HashMap<>();
    toRead.forEach(file -> linkedFiles(file).ifPresent(hash -> linked.put(file.number(), hash)));
    // A file that has moved into the inputs brings along what it had at its old place.
    Predicate<SourceRow> hasMoved =
        row ->
            withOtherIds.contains(row.number())
                || (syncedNames.contains(row.name()) && Inputs.isGone(row.path()));
    List<SourceRow> swept =
        known.stream()
            .filter(row -> !ofOthers.contains(row.path()))
            .filter(
                row -> !skipped.contains(row.number()) && (isInScope(row) || hasMoved.test(row)))
            .toList();
    return new SourcePlan(
        Map.of(settings, toRead),
        skipped.size(),
        superseded,
        swept,
        failures.rereads(rereads, otherReaders),
        linked,
        reread,
        null);
  }

  private static boolean isUnchanged(SourceFile file, SourceRow before) {
    return file.size() == before.size() && file.modifiedNanos() == before.modifiedNanos();
  }

  /** Whether every reading of the file, as it is now, failed before its first record. */
  private boolean wasNeverRead(SourceFile file, int last) {
    return failures.wasNeverRead(last)
        && earlierReadings.getOrDefault(file.path(), List.of()).stream()
            .noneMatch(row -> isUnchanged(file, row) && !failures.wasNeverRead((int) row.number()));
  }

  private boolean needsNoReading(SourceFile file, SourceRow before) {
    return !reread
        && isUnchanged(file, before)
        && stamp.equals(before.readWith())
        && file.path().equals(before.path())
        && !failures.isWorthRetrying((int) before.number())
        && linkedFiles(namedAsBefore(file, before, 0))
            .equals(Optional.ofNullable(before.linkedFiles()));
  }

  /** Taken before the files are read, so that the next run notices a change during this one. */
  private Optional<Long> linkedFiles(SourceFile file) {
    return linkedByPath.computeIfAbsent(
        file.path(), unused -> Inputs.stampLinkedFiles(file, settings));
  }

  private boolean hasSameReaders(SourceRow before) {
    return stamp.equals(before.readWith())
        || Objects.equals(
            SourcePlan.settingsOf(before.readWith()).fields().get(Field.READERS),
            settings.fields().get(Field.READERS));
  }

  /** Whether the first release read the rows under other ids, not knowing their column. */
  private boolean hadOtherIds(SourceFile file, SourceRow before) {
    return Inputs.hadOtherIds(file, settings)
        && EarlierReadings.of(state, Set.of(before.name()))
            .documents(
                state,
                Set.of(before.name()),
                row -> row.extras() == null && row.files().contains((int) before.number()),
                1)
            .values()
            .stream()
            .anyMatch(rows -> !rows.isEmpty());
  }

  private boolean hasSameIdentities(SourceRow before) {
    return stamp.equals(before.readWith())
        || identityFields(SourcePlan.settingsOf(before.readWith()))
            .equals(identityFields(settings));
  }

  /**
   * The paths that a sync must read before it deletes anything, changed or not: only a reading
   * shows that a document has not gone, but was rejected or lies in a damaged part.
   */
  private Set<String> pathsToReadBeforeDeleting(List<SourceRow> swept) {
    Set<String> paths = swept.stream().map(SourceRow::path).collect(Collectors.toSet());
    Set<String> names = swept.stream().map(SourceRow::name).collect(Collectors.toSet());
    byPath.values().stream()
        .filter(row -> names.contains(row.name()) || failures.hasRejectedIds((int) row.number()))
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

  /** A file keeps its name when another input leads to it, or it would be stored twice. */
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

  private boolean isInScope(SourceRow row) {
    return synced.contains(row.input()) || scope.test(row.path());
  }
}
