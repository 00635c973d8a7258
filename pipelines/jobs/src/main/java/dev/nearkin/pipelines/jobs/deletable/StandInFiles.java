package dev.nearkin.pipelines.jobs.deletable;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.inputs.DeltaTables;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the stand-ins in their files as those are now. It reads each file once at most.
 *
 * <p>To find one in a mailbox or a file of records, it reads all of that file. A file that its
 * Delta table has removed counts as having none.
 */
final class StandInFiles {
  private final Map<Integer, Set<ContentKey>> wanted = new HashMap<>();
  private final Map<Integer, Set<ContentKey>> present = new HashMap<>();
  private final Map<Integer, SourceRow> sources = new HashMap<>();

  /** A mailbox and a file of records have none. */
  private final Map<Integer, ContentKey> storedDigests = new HashMap<>();

  private final DeltaTables tables;

  StandInFiles(Snapshot state, List<RemovedFile> files, DeltaTables tables) {
    this.tables = tables;
    for (RemovedFile file : files) {
      for (RemovedCopy copy : file.copies()) {
        for (int number : copy.standInFiles()) {
          wanted.computeIfAbsent(number, unused -> new HashSet<>()).add(copy.standIn());
        }
      }
    }
    state
        .scan(Table.SOURCES)
        .toList(source -> source.isCurrent() && wanted.containsKey((int) source.number()))
        .forEach(source -> sources.put((int) source.number(), source));
    try (Rows<DocumentRow> rows = state.scan(Table.DOCUMENTS)) {
      for (DocumentRow row : rows) {
        for (int number : row.files()) {
          SourceRow source = sources.get(number);
          if (source != null && row.isLooseFile() && row.id().equals(source.name())) {
            storedDigests.put(number, ContentKey.of(row));
          }
        }
      }
    }
  }

  /** The path of a file that still holds a document's stand-in. */
  Optional<String> pathFor(RemovedCopy copy) {
    for (int number : copy.standInFiles()) {
      SourceRow source = sources.get(number);
      if (source != null
          && present.computeIfAbsent(number, unused -> read(source)).contains(copy.standIn())) {
        return Optional.of(source.path());
      }
    }
    return Optional.empty();
  }

  /** Where a document's stand-in was read, if that source is still current. */
  Optional<String> storedPathFor(RemovedCopy copy) {
    return copy.standInFiles().stream()
        .map(sources::get)
        .filter(Objects::nonNull)
        .map(SourceRow::path)
        .findFirst();
  }

  private Set<ContentKey> read(SourceRow source) {
    try {
      if (tables.hasRemoved(source.file())) {
        return Set.of();
      }
    } catch (UsageException unreadableTable) {
      return Set.of();
    }
    Set<ContentKey> standIns = wanted.getOrDefault((int) source.number(), Set.of());
    ContentKey stored = storedDigests.get((int) source.number());
    SourceReader reader = new SourceReader(source);
    if (stored != null) {
      try {
        return stored.digest() != null && reader.digest().equals(stored) ? standIns : Set.of();
      } catch (IOException unreadable) {
        return Set.of();
      }
    }
    Set<ContentKey> found = new HashSet<>();
    reader.allDocuments(
        record -> {
          ContentKey.allOf(record).stream().filter(standIns::contains).forEach(found::add);
          return true;
        });
    return found;
  }
}
