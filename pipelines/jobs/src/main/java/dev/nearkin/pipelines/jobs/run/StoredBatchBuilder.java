package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.jobs.tables.CountsBuilder;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.read.Reject;
import dev.nearkin.pipelines.read.source.RecordSink;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.RejectRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.TextHash;
import dev.nearkin.pipelines.table.TextRow;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.pipelines.workspace.TableWriter;
import dev.nearkin.transforms.internal.codec.ByteSpan;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Fingerprint;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.normalize.Fingerprinter;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the texts of a batch to one file, and passes each record's row and fingerprint on for
 * admission.
 */
final class StoredBatchBuilder implements RecordSink, AutoCloseable {
  private static final int PART_BYTES = 256 << 10;

  private final Consumer<StoredBatch> out;
  private final SnapshotRef baseRef;
  private final int run;
  private final EarlierReadings earlier;
  private final Rereads rereads;
  private final ByteWriter documents = new ByteWriter();
  private final ByteWriter rejects = new ByteWriter();
  private final LongArrayList rejectedIds = new LongArrayList();
  private final ByteWriter encoded = new ByteWriter();
  private final Fingerprinter fingerprinter;
  private final CountsBuilder done = new CountsBuilder();
  private final List<String> warnings = new ArrayList<>();
  private @Nullable TableWriter<TextRow> texts;

  /** By file name, the members whose ids have to wait until all have been read. */
  private final Map<String, Members> waiting = new LinkedHashMap<>();

  private record Members(List<DocumentRow> rows, List<Fingerprint> prints, MemberIds ids) {}

  StoredBatchBuilder(
      SnapshotRef baseRef,
      int run,
      Profile profile,
      EarlierReadings earlier,
      Rereads rereads,
      Consumer<StoredBatch> out) {
    this.out = out;
    fingerprinter = new Fingerprinter(profile);
    this.earlier = earlier;
    this.rereads = rereads;
    this.baseRef = baseRef;
    this.run = run;
  }

  @Override
  public void accept(SourceRecord record) {
    if (record.text().length > 0) {
      if (texts == null) {
        texts = baseRef.write(Table.TEXTS);
      }
      texts.write(new TextRow(record.ordinal(), record.text()));
    }
    DocumentRow document = toRow(record);
    Fingerprint print = fingerprinter.apply(document.toDocument(record.text()));
    if (record.stem() != null && earlier.has(record.source())) {
      Members members =
          waiting.computeIfAbsent(
              record.source(),
              unused -> new Members(new ArrayList<>(), new ArrayList<>(), new MemberIds()));
      members.rows.add(document);
      members.prints.add(print);
      members.ids.add(document, record.stem());
    } else {
      write(document, print, record.place().line(), record.lacksNative());
    }
    done.add(Counts.WITHOUT_DOMAIN, document.domain().isEmpty() ? 1 : 0);
    done.add(Counts.RECORDS, 1);
  }

  private void write(DocumentRow document, Fingerprint print, long line, boolean lacksNative) {
    encoded.clear();
    Table.DOCUMENTS.rowType().encode(document, encoded);
    int rowBytes = encoded.size();
    Fingerprint.CODEC.write(print, encoded);
    IdentityRecord.Read.CODEC.write(
        new IdentityRecord.Read(
            line,
            lacksNative,
            new ByteSpan(encoded.array(), 0, rowBytes),
            new ByteSpan(encoded.array(), rowBytes, encoded.size() - rowBytes)),
        documents.writeLong(print.id().key()));
    if (documents.size() >= PART_BYTES) {
      emit(null);
    }
  }

  private void emit(StoredBatch.@Nullable Summary summary) {
    out.accept(
        new StoredBatch(summary, ByteSpan.of(documents.toArray()), rejectedIds.toLongArray()));
    documents.clear();
    rejectedIds.clear();
  }

  private void writeWaitingMembers() {
    Map<String, List<DocumentRow>> stored =
        earlier.documents(baseRef.open(), waiting.keySet(), any -> true, Integer.MAX_VALUE);
    waiting.forEach(
        (name, members) -> {
          MemberIds ids = members.ids;
          int unchangedSince = rereads.earlierFile(members.rows.get(0).ordinal());
          ids.assign(stored.getOrDefault(name, List.of()), unchangedSince, this::warn);
          warnings.replaceAll(ids::inWarning);
          for (int i = 0; i < members.rows.size(); i++) {
            DocumentRow member = members.rows.get(i);
            String parent = member.parent();
            DocumentRow lasting =
                member
                    .withId(ids.of(member.id()))
                    .withParent(parent == null ? null : ids.of(parent));
            write(
                lasting,
                members.prints.get(i).of(member.ordinal(), lasting.identity(), null),
                0,
                false);
          }
        });
  }

  @Override
  public void reject(Reject reject) {
    DocumentId id = reject.id();
    RejectRow rejected =
        new RejectRow(
            reject.ordinal(),
            run,
            reject.file(),
            reject.line(),
            id == null ? null : id.id(),
            reject.reason());
    Table.REJECTS.rowType().encode(rejected, rejects);
    if (id != null) {
      rejectedIds.add(id.key());
    }
    done.add(Counts.RECORDS, 1);
    done.add(Counts.REJECTED, 1);
    if (reject.restOfFile()) {
      done.add(Counts.CUT_OFF_FILES, 1);
      warn(reject.file() + " could not be read from line " + reject.line() + " on.");
    }
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
    done.add(Counts.WARNINGS, 1);
  }

  void finish() {
    if (!waiting.isEmpty()) {
      writeWaitingMembers();
    }
    List<TableFile> files = texts == null ? List.of() : List.of(texts.finish());
    StepReport report =
        StepReport.sum(List.of(new StepReport(files, done.counts(), Counts.NONE, warnings)));
    emit(new StoredBatch.Summary(report, rejects.toArray()));
  }

  @Override
  public void close() {
    if (texts != null) {
      texts.close();
    }
  }

  private DocumentRow toRow(SourceRecord record) {
    Long modified = record.modified();
    return new DocumentRow(
        record.ordinal(),
        run,
        false,
        record.id().domain(),
        record.id().id(),
        record.id().version(),
        record.source(),
        List.of(SourceFile.numberOf(record.ordinal())),
        record.ordinal(),
        run,
        record.text().length,
        TextHash.of(record.text()),
        List.of(),
        record.sourceDigest(),
        record.unreadable(),
        record.kind().name().toLowerCase(Locale.ROOT),
        record.parent(),
        record.readers(),
        record.weight(),
        record.quality(),
        modified == null ? null : Instant.ofEpochMilli(modified),
        record.signed(),
        record.hold(),
        record.title(),
        record.custodian(),
        record.location(),
        record.extras(),
        record.sourceBytes(),
        record.headers());
  }
}
