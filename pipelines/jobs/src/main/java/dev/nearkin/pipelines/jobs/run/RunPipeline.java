package dev.nearkin.pipelines.jobs.run;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.jobs.run.RunPlan.Start;
import dev.nearkin.pipelines.jobs.tables.Commit;
import dev.nearkin.pipelines.jobs.tables.Progress;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.jobs.tables.StoredHolds;
import dev.nearkin.pipelines.jobs.tables.StoredTexts;
import dev.nearkin.pipelines.jobs.tables.TableSink;
import dev.nearkin.pipelines.read.ReadDocuments;
import dev.nearkin.pipelines.read.split.StagedList;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.transforms.Duplicates;
import dev.nearkin.transforms.FindDuplicates;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.internal.shuffle.Lazy;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.OnBridge;
import dev.nearkin.transforms.model.Profile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * Builds the pipeline of a run. Reading inputs, taking a collection, deleting documents and
 * updating a generation differ only in where their admissions come from.
 */
public final class RunPipeline {
  private static final TupleTag<StoredBatch> STORED = new TupleTag<>("stored");
  private static final int ROWS_IN_A_PART = 10_000;

  private final Pipeline pipeline;
  private final RunPlan plan;
  private final Progress progress;
  private final SnapshotRef baseRef;
  private final TableSink sink;

  public RunPipeline(Pipeline pipeline, RunPlan plan, Progress progress) {
    this.pipeline = pipeline;
    this.plan = plan;
    this.progress = progress;
    baseRef = plan.baseRef();
    sink = new TableSink(baseRef, plan.segments(), Table.OF_A_RUN);
  }

  /** Reads the plan's files, and gives the number of the manifest that it publishes. */
  public PCollection<Integer> read(ReadDocuments reader, long pieceBytes) {
    return admit(store(reader, plan.sources(), pieceBytes));
  }

  /** The same for the plan's collection. */
  public PCollection<Integer> take(PCollection<Document> documents) {
    CollectionSource source = requireNonNull(plan.sources().collection());
    return admit(
        new StoreCollection(baseRef, plan.number(), plan.settings().profile(), source)
            .of(documents));
  }

  private PCollection<Integer> admit(PCollection<StoredBatch> batches) {
    SourcePlan sources = plan.sources();
    PCollection<StoredBatch.Summary> summaries =
        Step.select(
            "Summaries",
            batches,
            CodecCoder.ofRecord(StoredBatch.Summary.class),
            StoredBatch::summary);
    List<PCollection<StepReport>> stored = new ArrayList<>();
    stored.add(
        Step.select("TextFiles", summaries, StepReport.coder(), StoredBatch.Summary::report));
    AdmissionRules rules =
        new AdmissionRules(
            plan.number(),
            plan.start().isFresh(),
            sources.collection() != null,
            sources.outdated(),
            SourcePlan.numbers(sources.swept()),
            sources.recut(),
            sources.rereads(),
            new StoredHolds(baseRef));
    Segments earlier = plan.start() == Start.EMPTY ? null : plan.segments();
    TableSink tables = sink;
    Blocks<Admission> admissions =
        new Admit(baseRef, earlier, StagedList.lazy(rules, plan.staged("rules"))).of(batches);
    Shuffle<TableSink.Entry> reports =
        Shuffle.scatter(
            "RecordRejects",
            summaries,
            TableSink.CODEC,
            (each, out) -> recordRejects(each, tables, out));
    if (plan.hasOldReadings()) {
      ShareReadings.Revised revised =
          new ShareReadings(baseRef, plan.segments(), plan.number(), sources.prefersNewReadings())
              .apply(pipeline, admissions, StoredTexts.of(baseRef, "ReadTextFiles", stored));
      admissions = revised.admissions();
      reports =
          reports.and(
              Shuffle.scatter("RecordCopies", revised.texts(), TableSink.CODEC, tables::add));
      stored.add(revised.texts());
    }
    return group(
        admissions,
        StoredTexts.of(baseRef, "NewTextFiles", stored),
        sources.swept().isEmpty()
            ? "a new reading of its file does not find it"
            : "it has gone from the inputs of a run with --sync",
        reports);
  }

  private PCollection<StoredBatch> store(
      ReadDocuments reader, SourcePlan sources, long pieceBytes) {
    List<PCollection<StoredBatch>> parts = new ArrayList<>();
    EarlierReadings.ByNumber earlier = EarlierReadings.of(plan).byNumber(sources.toRead());
    sources
        .bySettings()
        .forEach(
            (settings, files) -> {
              StoreBatch store =
                  new StoreBatch(
                      baseRef,
                      plan.number(),
                      settings,
                      plan.settings().profile(),
                      sources.linkedFiles(),
                      earlier,
                      sources.rereads(),
                      progress);
              Lazy<StoreBatch> staged = StagedList.lazy(store, plan.staged("store" + parts.size()));
              ReadDocuments storing =
                  reader
                      .narrowedTo(files, settings, pieceBytes, plan.staged("files" + parts.size()))
                      .into(
                          STORED,
                          StoredBatch.coder(),
                          (read, context) -> staged.get().receive(read, context));
              parts.add(pipeline.apply(storing).get(STORED));
            });
    return parts.size() == 1
        ? parts.get(0)
        : PCollectionList.of(parts).apply("AllBatches", Flatten.pCollections());
  }

  /** Deletes these stored documents. */
  public void delete(List<DocumentRow> rows) {
    List<byte[]> deletions =
        rows.stream()
            .map(row -> new Admission(Verdict.DELETED, row.asDeletionRecord(plan.number())))
            .map(Admission.CODEC::encode)
            .toList();
    group(
        Blocks.pack(
            "Delete",
            new StagedList<>(deletions, ROWS_IN_A_PART, plan.staged("deletions"))
                .apply(
                    "Deletions",
                    pipeline.begin(),
                    CodecCoder.of(Admission.class, Admission.CODEC),
                    (encoded, out) -> out.accept(Admission.CODEC.decode(encoded))),
            Admission.CODEC,
            Admission::addTo),
        StoredTexts.of(baseRef),
        "the delete command named it",
        null);
  }

  /** Gives the plan's generation what the runs after {@code lastRun} stored and deleted. */
  public void catchUp(int lastRun) {
    SnapshotRef base = baseRef;
    group(
        Blocks.pack(
            "Missed",
            plan.segments().scan("Segments", pipeline),
            Admission.CODEC,
            (range, out) -> missed(base, range, lastRun, out)),
        StoredTexts.of(baseRef),
        "it was deleted while this generation was inactive",
        null);
  }

  private PCollection<Integer> group(
      Blocks<Admission> admitted,
      StoredTexts texts,
      String whyDeleted,
      @Nullable Shuffle<TableSink.Entry> ofReading) {
    Elements<Shard<Admission>> admissions = admitted.each("Admissions");
    Profile profile = plan.settings().profile();
    Shared<Revisions> revisions = plan.start().hasGroups() ? Revisions.collect(admissions) : null;
    FindDuplicates.Earlier earlier =
        revisions == null
            ? null
            : fresh ->
                fresh.apply(
                    new ReopenGroups(
                        baseRef, plan.segments(), profile, revisions, plan.mergesBridges()));
    // Of the texts that this run stores, only those that it copied have no fingerprint yet.
    StoredTexts toLoad = plan.hasOldReadings() ? texts : StoredTexts.of(baseRef);
    Duplicates found =
        admissions
            .apply(
                "Documents",
                CodecCoder.of(Document.class, Document.CODEC),
                new LoadDocuments(toLoad, progress),
                toLoad.views())
            .apply(FindDuplicates.with(profile).inRun(plan.number(), texts, earlier));
    RunEvents events = new RunEvents(plan.number(), whyDeleted);
    Shuffle<TableSink.Entry> rows =
        admissions
            .scatter("RecordAdmissions", TableSink.CODEC, new RecordAdmissions(sink))
            .and(
                Shuffle.scatter(
                    "RecordResults",
                    found.results(),
                    TableSink.CODEC,
                    new RecordResults(sink, events)));
    if (ofReading != null) {
      rows = rows.and(ofReading);
    }
    if (earlier != null && profile.onBridge() == OnBridge.ATTACH) {
      rows = rows.and(RecordBridges.events(found, events, sink));
    }
    Instant created = Instant.parse(plan.change().time());
    PCollection<StepReport> written =
        new WriteTables(sink, plan.number(), created, revisions, plan.mergesBridges())
            .of(rows, found.edges());
    StagedList<SourceRow> sourceRows =
        new StagedList<>(
            plan.sources().rows(plan.number()), ROWS_IN_A_PART, plan.staged("sources"));
    return new Commit(baseRef, plan.change(), RunManifest.of(plan, sourceRows))
        .after(launcherCounts(), List.of(written));
  }

  private StepReport launcherCounts() {
    SourcePlan sources = plan.sources();
    Counts done =
        Counts.NONE
            .plus(Counts.FILES, sources.toRead().size())
            .plus(Counts.UNCHANGED_FILES, sources.unchanged())
            .plus(Counts.BYTES, sources.bytes());
    return new StepReport(List.of(), done, Counts.NONE, List.of());
  }

  private static void recordRejects(
      StoredBatch.Summary batch, TableSink sink, ShardWriter<TableSink.Entry> out) {
    sink.add(batch.report(), out);
    batch.forEachReject(row -> sink.add(Table.REJECTS, row.ordinal(), row, out));
  }

  private static void missed(
      SnapshotRef baseRef, Segments.Range range, int lastRun, ShardWriter<Admission> out) {
    try (Rows<DocumentRow> rows = baseRef.open().scan(Table.DOCUMENTS)) {
      for (DocumentRow row : rows.within(range.first(), range.last())) {
        if ((row.deleted() ? row.run() : row.textRun()) > lastRun) {
          new Admission(row.deleted() ? Verdict.LEFT : Verdict.ARRIVED, row).addTo(out);
        }
      }
    }
  }
}
