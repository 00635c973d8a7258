package dev.nearkin.pipelines.jobs.export;

import dev.nearkin.pipelines.jobs.export.writers.FilteredCopy;
import dev.nearkin.pipelines.jobs.export.writers.PickedRows;
import dev.nearkin.pipelines.jobs.tables.CountsBuilder;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.decode.Sha256;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.model.DocumentId;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies what is kept of each source. A source with nothing kept gets no file.
 *
 * <p>A file of records is read twice, and a third time if a record has readers, a signature or a
 * hold. A container is unpacked only if a member of it was deleted. Records, and uncompressed files
 * other than mailboxes, are checked against their stored digests.
 */
record WriteFiles(SnapshotRef baseRef, Layout layout, Destination destination)
    implements Step<Shard<DocumentInSource>, StepReport> {
  @Override
  public void process(Shard<DocumentInSource> shard, Output<StepReport> out) {
    out.accept(Exported.orFailure(destination, () -> write(shard)));
  }

  private StepReport write(Shard<DocumentInSource> shard) {
    CountsBuilder counts = new CountsBuilder();
    List<String> containers = new ArrayList<>();
    try (Layout.Targets targets = layout.targets(baseRef)) {
      Layout.forEachSource(
          shard, (source, entries) -> write(source, entries, targets, counts, containers));
    }
    return StepReport.sum(
        List.of(new StepReport(List.of(), counts.counts(), Counts.NONE, containers)));
  }

  private void write(
      int source,
      List<DocumentInSource> all,
      Layout.Targets targets,
      CountsBuilder counts,
      List<String> containers) {
    Map<Long, DocumentInSource> entries = new HashMap<>();
    for (DocumentInSource entry : all) {
      entries.merge(entry.identity(), entry, (a, b) -> a.fate().compareTo(b.fate()) > 0 ? a : b);
    }
    Map<Long, DocumentInSource> kept = new HashMap<>(entries);
    kept.values().removeIf(entry -> entry.fate() != DocumentInSource.Fate.KEPT);
    counts.add(Exported.KEPT, kept.size());
    counts.add(
        Exported.REMOVED,
        entries.values().stream()
            .filter(entry -> entry.fate() == DocumentInSource.Fate.REMOVED)
            .count());
    if (kept.isEmpty()) {
      return;
    }
    counts.add(Counts.FILES, 1);
    if (source == Layout.NO_SOURCE) {
      counts.add(Exported.WITHOUT_SOURCE, kept.size());
      List<Long> ordinals = kept.values().stream().map(DocumentInSource::ordinal).sorted().toList();
      destination.write(
          Exported.WITHOUT_SOURCE_FILE,
          null,
          out -> StoredRecords.write(baseRef.open(), ordinals, out),
          counts);
      return;
    }
    Target target = targets.find(source);
    Optional<FilteredCopy> filteredCopy = target.filteredCopy();
    if (filteredCopy.isPresent()) {
      copyRecords(target, filteredCopy.get(), kept, counts);
    } else {
      DocumentId own = new DocumentId(target.settings().domain(), target.file().name(), "");
      copyDocument(target, entries.get(own.key()), counts);
      long left = leftInContainer(target, entries);
      if (left > 0) {
        counts.add(Exported.LEFT_IN_CONTAINERS, left);
        containers.add(target.name());
      }
    }
    target.checkUnchanged(baseRef.workspace());
  }

  /** Only a container itself can tell whether it still holds a deleted document. */
  private static long leftInContainer(Target container, Map<Long, DocumentInSource> entries) {
    long deleted = count(entries, DocumentInSource.Fate.DELETED);
    long live = entries.size() - deleted;
    long[] members = {0};
    if (deleted > 0) {
      // They are counted, since a member's stored id need not be that of its position.
      container.forEachRecord(member -> members[0]++);
    }
    return live
        - count(entries, DocumentInSource.Fate.KEPT)
        + Math.min(deleted, Math.max(0, members[0] - live));
  }

  private static long count(Map<Long, DocumentInSource> entries, DocumentInSource.Fate fate) {
    return entries.values().stream().filter(entry -> entry.fate() == fate).count();
  }

  /** Copies the files that the rows name too. Of repeats it takes the first that matches. */
  private void copyRecords(
      Target target,
      FilteredCopy filteredCopy,
      Map<Long, DocumentInSource> unseen,
      CountsBuilder counts) {
    PickedRows picks =
        filteredCopy.pick(
            record -> {
              DocumentInSource entry = unseen.get(record.id().key());
              return entry != null
                  && entry.hasContentOf(record)
                  && entry.isProtectedBy(record)
                  && unseen.remove(entry.identity(), entry);
            });
    if (!unseen.isEmpty()) {
      throw target.differs(baseRef.workspace());
    }
    Destination.Content records = out -> filteredCopy.copy(picks, out);
    if (picks.areAll()) {
      destination.copy(target.name(), target.file().path(), records, counts);
    } else {
      destination.write(target.name(), target.file().path(), records, counts);
    }
    Set<String> linked = filteredCopy.linkedFiles(picks);
    for (String path : linked) {
      destination.copy(target.nameOfLinked(path), path, out -> copy(path, out), counts);
    }
    counts.add(Counts.FILES, linked.size());
  }

  /** {@code own} is the entry for the file itself, or null if it has none, as with a mailbox. */
  private void copyDocument(Target target, @Nullable DocumentInSource own, CountsBuilder counts) {
    String path = target.file().path();
    destination.copy(
        target.name(),
        path,
        out -> {
          byte[] digest = copy(path, out);
          byte[] expected = own == null ? null : own.sourceDigest();
          if (expected != null
              && !Arrays.equals(digest, expected)
              && Compression.ofFile(path) == Compression.NONE) {
            throw target.differs(baseRef.workspace());
          }
        },
        counts);
  }

  /** Returns the SHA-256 of what it copied. */
  private static byte @Nullable [] copy(String path, OutputStream out) throws IOException {
    try (InputStream in = StoredBytes.open(path)) {
      return new Sha256().ofCopy(in, out);
    }
  }
}
