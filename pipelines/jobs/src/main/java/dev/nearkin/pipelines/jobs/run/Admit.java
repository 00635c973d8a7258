package dev.nearkin.pipelines.jobs.run;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.read.source.Place;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.internal.shuffle.KeyFilter;
import dev.nearkin.transforms.internal.shuffle.KeySet;
import dev.nearkin.transforms.internal.shuffle.Lazy;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.model.DocumentId;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Groups a run's records and the stored documents by identity, for {@link AdmissionRules}.
 *
 * @param stored null if no stored document has to be looked at
 */
record Admit(SnapshotRef baseRef, @Nullable Segments stored, Lazy<AdmissionRules> rules)
    implements Serializable {
  private record Identity(
      long ordinal,
      boolean deleted,
      String domain,
      String id,
      String version,
      List<Integer> files,
      boolean hold) {}

  /** The records of one identity. */
  private static final class SameIdentity {
    private final List<IncomingRecord> incoming = new ArrayList<>(1);
    private @Nullable DocumentRow stored;
  }

  /** One shuffle of {@link IdentityRecord}s. */
  Blocks<Admission> of(PCollection<StoredBatch> batches) {
    Shuffle<IdentityRecord> byIdentity =
        Shuffle.scatter("ByIdentity", batches, IdentityRecord.CODEC, Admit::sendIncoming);
    if (stored != null) {
      Shared<KeyFilter> named = KeyFilter.of("Identities", Elements.of(batches), Admit::identities);
      Shared<LongSet> damaged =
          rules.get().swept().isEmpty() && rules.get().recut().isEmpty()
              ? null
              : KeySet.exact("Unreadable", Elements.of(batches), Admit::unreadable);
      byIdentity =
          byIdentity.and(
              Shuffle.scatter(
                  "ScanDocuments",
                  stored.scan("DocumentSegments", batches.getPipeline()),
                  IdentityRecord.CODEC,
                  (range, out) ->
                      sendStored(
                          range, named.get(out), damaged == null ? null : damaged.get(out), out),
                  Shared.views(named, damaged)));
    }
    Blocks<Admission> admissions =
        byIdentity
            .group("Admit")
            .pack(
                "Admit",
                Admission.CODEC,
                (shard, out) ->
                    shard.forEachGroup(
                        1, (key, records) -> decide(records, each -> each.addTo(out))));
    return rules.get().recut().isEmpty()
        ? admissions
        : skipDeletedContainers(admissions.each("Admitted"), rules.get().rereads());
  }

  /** A new reader may find more in a deleted email or archive. That must not bring it back. */
  private static Blocks<Admission> skipDeletedContainers(
      Elements<Shard<Admission>> admissions, Rereads rereads) {
    Shared<LongSet> ignored =
        KeySet.exact(
            "IgnoredFiles",
            admissions,
            (block, keys) ->
                block.forEach(
                    (ordinal, each) -> {
                      if (each.verdict() == Verdict.IGNORED && !each.row().isRecord()) {
                        keys.accept(DocumentId.of(each.row().id()).key());
                      }
                    }));
    return admissions.pack(
        "SkipDeletedContainers",
        Admission.CODEC,
        (block, out) ->
            block.forEach(
                (ordinal, each) -> {
                  boolean skipped =
                      each.verdict() == Verdict.ADDED
                          && rereads.has(ordinal)
                          && isInside(each.row().id(), ignored.get(out));
                  (skipped ? new Admission(Verdict.IGNORED, each.row()) : each).addTo(out);
                }),
        ignored.view());
  }

  private static void identities(StoredBatch batch, LongConsumer keys) {
    batch.forEachDocument((key, record) -> keys.accept(key));
  }

  /** The ids of the files and containers that could not be read, wholly or from some member on. */
  private static void unreadable(StoredBatch batch, LongConsumer keys) {
    batch.forEachDocument(
        (key, record) -> {
          DocumentRow row = record.row();
          if (row.unreadable() != null) {
            keys.accept(DocumentId.of(SourceRecord.damagedContainer(row.id())).key());
          }
        });
    StoredBatch.Summary summary = batch.summary();
    if (summary != null) {
      summary.forEachReject(
          reject -> {
            if (reject.id() == null) {
              keys.accept(DocumentId.of(reject.file()).key());
            }
          });
    }
  }

  private static boolean isInside(String id, LongSet containers) {
    for (int slash = id.indexOf('/'); slash >= 0; slash = id.indexOf('/', slash + 1)) {
      if (containers.contains(DocumentId.of(id.substring(0, slash)).key())) {
        return true;
      }
    }
    return false;
  }

  private static void sendIncoming(StoredBatch batch, ShardWriter<IdentityRecord> out) {
    batch.forEachDocument(out::add);
    for (long key : batch.rejectedIds()) {
      out.add(key, new IdentityRecord.Unread());
    }
  }

  private void sendStored(
      Segments.Range range,
      KeyFilter named,
      @Nullable LongSet damaged,
      ShardWriter<IdentityRecord> out) {
    Snapshot state = baseRef.open();
    try (Rows<Identity> identities = state.scan(Table.DOCUMENTS, 0, Identity.class);
        Rows<DocumentRow> rows = state.scan(Table.DOCUMENTS)) {
      for (Identity each : identities.within(range.first(), range.last())) {
        DocumentId id = new DocumentId(each.domain(), each.id(), each.version());
        long key = id.key();
        boolean concerned = !each.deleted() && rules.get().concerns(id, each.files(), each.hold());
        // With the slash, a damaged file also covers its own document.
        if (concerned && damaged != null && isInside(id.id() + "/", damaged)) {
          out.add(key, new IdentityRecord.Unread());
        }
        if (concerned
            || (named.mayContain(key) && !(each.deleted() && rules.get().rereads().isEmpty()))) {
          out.add(key, new IdentityRecord.Stored(requireNonNull(rows.find(each.ordinal()))));
        }
      }
    }
  }

  private void decide(List<IdentityRecord> records, Consumer<Admission> out) {
    if (records.size() == 1 && records.get(0) instanceof IdentityRecord.Read only) {
      out.accept(Admission.added(only));
      return;
    }
    // The key is a hash, which two identities may share.
    Map<DocumentId, SameIdentity> cases = new HashMap<>(2);
    Map<Long, IdentityRecord.Read> byTextKey = new HashMap<>(2);
    boolean unread = false;
    for (IdentityRecord record : records) {
      if (record instanceof IdentityRecord.Read read) {
        DocumentRow row = read.row();
        byTextKey.put(row.textKey(), read);
        cases
            .computeIfAbsent(row.identity(), unused -> new SameIdentity())
            .incoming
            .add(new IncomingRecord(row, Place.of(row.source(), read.line()), read.lacksNative()));
      } else if (record instanceof IdentityRecord.Stored earlier) {
        SameIdentity known =
            cases.computeIfAbsent(earlier.row().identity(), unused -> new SameIdentity());
        known.stored =
            known.stored == null || known.stored.deleted() ? earlier.row() : known.stored;
      } else {
        unread = true;
      }
    }
    for (SameIdentity each : cases.values()) {
      each.incoming.sort(Comparator.comparingLong(IncomingRecord::ordinal));
      rules
          .get()
          .decide(
              each.stored,
              each.incoming,
              unread,
              admission -> {
                IdentityRecord.Read source =
                    admission.verdict().needsComparing()
                        ? byTextKey.get(admission.textKey())
                        : null;
                out.accept(source == null ? admission : admission.withPrintOf(source));
              });
    }
  }
}
