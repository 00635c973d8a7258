package dev.nearkin.pipelines.jobs.export;

import dev.nearkin.pipelines.jobs.export.DocumentInSource.Fate;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.ledger.Removals;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.Either;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.internal.shuffle.KeyOnly;
import dev.nearkin.transforms.internal.shuffle.KeySet;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.standin.Decision;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Picks the source that each document is taken from: the latest whose record has the document's
 * present readers, signature and hold. Those may have come from any file that had the document,
 * even one that has gone, so only reading the sources can tell.
 *
 * <p>Within a run it takes the first such record. So a restricted document is never written as a
 * public one.
 */
record ChooseSources(SnapshotRef baseRef, Layout layout, ExportRequest request)
    implements Serializable {

  /**
   * Three shuffles of {@link DocumentInSource}, without texts: by source, to check each source's
   * protections; by document, to choose a source; and by source again, which is returned.
   *
   * @param plan decisions whose removals count beside those of the ledger, or null
   */
  Shuffle<DocumentInSource> of(
      PCollection<Segments.Range> segments, @Nullable PCollection<Decision> plan) {
    Codec<DocumentInSource> codec = DocumentInSource.CODEC;
    Shared<LongSet> listed = listed(segments.getPipeline());
    Shuffle<DocumentInSource> checked =
        Shuffle.<Segments.Range, DocumentInSource>scatter(
                "ExportedDocuments",
                segments,
                codec,
                (range, out) -> scan(range, listed == null ? LongSet.of() : listed.get(out), out),
                Shared.views(listed))
            .relay("CheckSources", codec, this::check);
    Shuffle<Either<DocumentInSource, KeyOnly>> byDocument =
        plan == null
            ? checked.as(Either::ofLeft)
            : checked.join(
                Shuffle.scatter("Planned", plan, KeyOnly.CODEC, ChooseSources::sendPlanned));
    return byDocument.relay(
        "ChooseSources",
        codec,
        (shard, out) ->
            Either.forEachKey(
                shard, 1, (ordinal, entries, planned) -> choose(entries, !planned.isEmpty(), out)));
  }

  /** A worker reads the listing, which may be too long for the job's graph. */
  private @Nullable Shared<LongSet> listed(Pipeline pipeline) {
    return request.without() == null
        ? null
        : KeySet.exact(
            "Listed",
            Elements.of(pipeline.apply("Listing", Create.of(request.without()))),
            (path, keys) -> ListedDocuments.read(path, baseRef.open()).forEach(keys));
  }

  private void scan(Segments.Range range, LongSet listed, ShardWriter<DocumentInSource> out) {
    Snapshot state = baseRef.open();
    Map<String, List<DocumentInSource>> deletedByFileName = new HashMap<>();
    try (Rows<DocumentRow> rows = state.scan(Table.DOCUMENTS);
        Removals removals = Removals.scan(state)) {
      for (DocumentRow row : rows.within(range.first(), range.last())) {
        boolean isListed = listed.contains(row.ordinal());
        if (isListed) {
          send(Fate.LISTED, row, out);
        }
        if (row.deleted() ? !request.includesDomain(row.domain()) : !request.includes(row)) {
          continue;
        }
        if (!row.deleted()) {
          boolean removed = isListed || removals.find(row.ordinal()) != null;
          send(removed ? Fate.REMOVED : Fate.KEPT, row, out);
        } else if (row.id().startsWith(row.source())) {
          // Ids within a container start with its name. A deletion record has no numbers of files.
          deletedByFileName
              .computeIfAbsent(row.source(), unused -> new ArrayList<>())
              .add(DocumentInSource.of(Fate.DELETED, Layout.NO_SOURCE, row));
        }
      }
    }
    if (!deletedByFileName.isEmpty()) {
      sendDeleted(state, deletedByFileName, out);
    }
  }

  private void send(Fate fate, DocumentRow row, ShardWriter<DocumentInSource> out) {
    layout
        .sourcesOf(row)
        .forEach(source -> layout.send(DocumentInSource.of(fate, source, row), out));
  }

  private void sendDeleted(
      Snapshot state,
      Map<String, List<DocumentInSource>> byFileName,
      ShardWriter<DocumentInSource> out) {
    try (Rows<SourceRow> sources = state.scan(Table.SOURCES)) {
      for (SourceRow source : sources) {
        if (layout.has(source)) {
          for (DocumentInSource entry : byFileName.getOrDefault(source.name(), List.of())) {
            layout.send(entry.as(Fate.DELETED, (int) source.number()), out);
          }
        }
      }
    }
  }

  private void check(Shard<DocumentInSource> shard, ShardWriter<DocumentInSource> out) {
    try (Layout.Targets targets = layout.targets(baseRef)) {
      Layout.forEachSource(
          shard,
          (source, entries) -> {
            Set<Long> underprotected = underprotected(targets, source, entries);
            // A file that is only copied whole would take a listed document along.
            boolean barred =
                source != Layout.NO_SOURCE
                    && entries.stream().anyMatch(entry -> entry.fate() == Fate.LISTED)
                    && targets.find(source).filteredCopy().isEmpty();
            for (DocumentInSource entry : entries) {
              if (entry.fate() == Fate.KEPT
                  && (barred || underprotected.contains(entry.identity()))) {
                out.add(entry.ordinal(), entry.as(Fate.WITHHELD, source));
              } else if (entry.fate() != Fate.LISTED) {
                out.add(entry.ordinal(), entry);
              }
            }
          });
    }
  }

  /**
   * The identities that a source has only with less protection than they have now. One that it does
   * not have at all is left for the copying to refuse.
   */
  private static Set<Long> underprotected(
      Layout.Targets targets, int source, List<DocumentInSource> entries) {
    Map<Long, DocumentInSource> unproven =
        entries.stream()
            .filter(entry -> entry.fate() == Fate.KEPT && entry.isProtected())
            .collect(
                Collectors.toMap(
                    DocumentInSource::identity, entry -> entry, (a, b) -> a, HashMap::new));
    if (unproven.isEmpty() || source == Layout.NO_SOURCE) {
      return Set.of();
    }
    Target target = targets.find(source);
    if (target.filteredCopy().isEmpty()) {
      // A file has its signature in its bytes, and nowhere to name its readers.
      unproven.values().removeIf(entry -> !entry.isRestricted());
      return unproven.keySet();
    }
    Set<Long> underprotected = new HashSet<>();
    target.forEachRecord(
        record -> {
          DocumentInSource entry = unproven.get(record.id().key());
          if (entry == null || !entry.hasContentOf(record)) {
            return;
          }
          if (entry.isProtectedBy(record)) {
            unproven.remove(entry.identity());
            underprotected.remove(entry.identity());
          } else {
            underprotected.add(entry.identity());
          }
        });
    return underprotected;
  }

  private static void sendPlanned(Decision decision, ShardWriter<KeyOnly> out) {
    if (decision.removes()) {
      out.add(decision.member().document().ordinal(), KeyOnly.KEY);
    }
  }

  private void choose(
      List<DocumentInSource> entries, boolean planned, ShardWriter<DocumentInSource> out) {
    if (entries.isEmpty()) {
      return; // The plan covers more documents than the export.
    }
    DocumentInSource any = entries.get(0);
    if (any.fate() == Fate.DELETED) {
      entries.forEach(entry -> layout.send(entry, out));
      return;
    }
    boolean removed = any.fate() == Fate.REMOVED || planned;
    int chosen =
        entries.stream()
            .filter(entry -> entry.fate() != Fate.WITHHELD)
            .map(DocumentInSource::source)
            .min(Comparator.comparing(layout::runOf).reversed().thenComparing(number -> number))
            .orElse(Layout.NO_SOURCE);
    layout.send(any.as(removed ? Fate.REMOVED : Fate.KEPT, chosen), out);
    for (DocumentInSource entry : entries) {
      if (entry.source() != chosen && (removed || entry.fate() == Fate.WITHHELD)) {
        layout.send(entry.as(Fate.WITHHELD, entry.source()), out);
      }
    }
  }
}
