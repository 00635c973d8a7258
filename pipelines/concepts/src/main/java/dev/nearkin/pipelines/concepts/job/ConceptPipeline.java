package dev.nearkin.pipelines.concepts.job;

import dev.nearkin.pipelines.concepts.Concepts;
import dev.nearkin.pipelines.concepts.embed.OnnxEmbedder;
import dev.nearkin.pipelines.concepts.group.ConceptMember;
import dev.nearkin.pipelines.concepts.model.ConceptDocument;
import dev.nearkin.pipelines.concepts.model.ConceptRules;
import dev.nearkin.pipelines.concepts.model.DecidedPair;
import dev.nearkin.pipelines.concepts.model.DomainModel;
import dev.nearkin.pipelines.concepts.model.MeasuredPair;
import dev.nearkin.pipelines.concepts.model.PairReason;
import dev.nearkin.pipelines.concepts.model.Proposal;
import dev.nearkin.pipelines.concepts.query.ConceptRows;
import dev.nearkin.pipelines.jobs.tables.Commit;
import dev.nearkin.pipelines.jobs.tables.CountsBuilder;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.jobs.tables.StoredTexts;
import dev.nearkin.pipelines.jobs.tables.TableSink;
import dev.nearkin.pipelines.jobs.tables.WriteRows;
import dev.nearkin.pipelines.settings.ConceptSettings;
import dev.nearkin.pipelines.table.ConceptBuildRow;
import dev.nearkin.pipelines.table.ConceptModelRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Draft;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableWriter;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.Lazy;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.model.DocumentId;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/**
 * Reads the workspace into {@link Concepts#find}, and replaces the concept tables with its output.
 */
record ConceptPipeline(Pipeline pipeline, ConceptPlan plan) {
  private static final List<Table<?>> REPLACED =
      List.of(Table.CONCEPTS, Table.CONCEPT_PAIRS, Table.CONCEPT_MODELS, Table.CONCEPT_BUILDS);

  void build(List<Proposal> labelled) {
    ConceptPlan build = plan;
    SnapshotRef snapshot = build.snapshot();
    Segments segments = Segments.of(snapshot.open().manifest());
    TableSink sink =
        new TableSink(
            snapshot,
            segments,
            List.of(Table.CONCEPTS, Table.CONCEPT_PAIRS, Table.CONCEPT_MODELS, Table.VECTORS));
    PCollection<Segments.Range> ranges = segments.scan("Segments", pipeline);
    ScanConceptDocuments stored = new ScanConceptDocuments(build);
    PCollection<ConceptDocument> documents =
        Step.apply(
            "ReadDocuments", ranges, CodecCoder.ofRecord(ConceptDocument.class), stored::documents);
    PCollection<Proposal> given =
        PCollectionList.of(
                pipeline.apply(
                    "Labels", Create.of(labelled).withCoder(CodecCoder.ofRecord(Proposal.class))))
            .and(
                Step.apply(
                    "ReadEdges", ranges, CodecCoder.ofRecord(Proposal.class), stored::matches))
            .apply("Given", Flatten.pCollections());
    OnnxEmbedder embedder = build.embedder();
    Vectors vectors = embedder == null ? null : Vectors.of(build, embedder, ranges, sink);

    Concepts found =
        Concepts.find(
            ConceptRules.of(build.settings()),
            build.sequence(),
            documents,
            StoredTexts.of(snapshot),
            given,
            vectors == null ? null : vectors.all());

    Shuffle<TableSink.Entry> rows =
        Shuffle.scatter(
                "MemberRows",
                found.members(),
                TableSink.CODEC,
                new WriteRows<>(sink, (each, counter, out) -> record(each, sink, counter, out)))
            .and(
                Shuffle.scatter(
                    "PairRows",
                    found.pairs(),
                    TableSink.CODEC,
                    new WriteRows<>(
                        sink, (each, counter, out) -> record(each, sink, counter, out))))
            .and(
                Shuffle.scatter(
                    "ModelRows",
                    found.models(),
                    TableSink.CODEC,
                    new WriteRows<>(sink, modelRecorder(build, sink))));
    PCollection<StepReport> written =
        sink.write("WriteTables", vectors == null ? rows : rows.and(vectors.computed()));
    new Commit(snapshot, build.change(), (base, draft, report) -> finish(build, base, report))
        .after(StepReport.EMPTY, List.of(written));
  }

  private static void record(
      ConceptMember member,
      TableSink sink,
      CountsBuilder counter,
      ShardWriter<TableSink.Entry> out) {
    sink.add(Table.CONCEPTS, member.ordinal(), ConceptRows.of(member), out);
    counter.add(ConceptCounts.DOCUMENTS, 1);
    ConceptMember.Group group = member.group();
    if (group.size() > 1 && group.pivotOrdinal() == member.ordinal()) {
      counter.add(ConceptCounts.GROUPS, 1);
      counter.add(ConceptCounts.MEMBERS, group.size());
      if (group.altered()) {
        counter.add(group.earlierSize() > 1 ? ConceptCounts.UPDATED : ConceptCounts.CREATED, 1);
      }
    }
  }

  private static void record(
      DecidedPair decided,
      TableSink sink,
      CountsBuilder counter,
      ShardWriter<TableSink.Entry> out) {
    MeasuredPair pair = decided.pair();
    counter.add(ConceptCounts.CROWDED, pair.reasons().has(PairReason.CROWDED) ? 1 : 0);
    // A near match was only measured as an example, and has its own edge.
    if (!pair.near()) {
      sink.add(Table.CONCEPT_PAIRS, pair.ordinalB(), ConceptRows.of(decided), out);
      counter.add(ConceptCounts.PAIRS, 1);
      counter.add(ConceptCounts.EDGES, decided.match() == null ? 0 : 1);
      counter.add(ConceptCounts.BRIDGES, decided.bridge() ? 1 : 0);
    }
  }

  private static Draft finish(ConceptPlan plan, Snapshot base, StepReport report) {
    ConceptBuildRow earlier = plan.earlier();
    Counts counted = report.done();
    long groups = counted.get(ConceptCounts.GROUPS);
    long continued = groups - counted.get(ConceptCounts.CREATED);
    Counts done =
        counted.plus(ConceptCounts.DELETED, earlier == null ? 0 : earlier.groups() - continued);
    Draft draft = base.manifest().next(plan.change().withOutcome(done, List.of()));
    for (Table<?> table : REPLACED) {
      draft.withoutFiles(base.manifest().filesOf(table, plan.snapshot().generation())::contains);
    }
    try (TableWriter<ConceptBuildRow> writer = plan.snapshot().write(Table.CONCEPT_BUILDS)) {
      writer.write(
          new ConceptBuildRow(
              earlier == null ? 1 : earlier.build() + 1,
              plan.sequence().run(),
              plan.lastLabel(),
              Instant.parse(plan.change().time()),
              plan.deciding(),
              done.get(ConceptCounts.DOCUMENTS),
              groups,
              done.get(ConceptCounts.MEMBERS),
              done.get(ConceptCounts.PAIRS),
              done.get(ConceptCounts.EDGES),
              done.get(ConceptCounts.BRIDGES)));
      draft.withFiles(report.files()).withFiles(List.of(writer.finish()));
    }
    plan.snapshot().addEmptyTables(REPLACED, draft);
    return draft
        .withSettings(plan.settings().all().rememberedValues())
        .withPending(ConceptSettings.stillPending(base.manifest()));
  }

  /** Numbers each domain's model after the one before. */
  private static WriteRows.Recorder<DomainModel> modelRecorder(ConceptPlan plan, TableSink sink) {
    Lazy<Map<Long, ConceptRows.Numbers>> earlier = new Lazy<>(() -> numbers(plan.snapshot()));
    return (model, counter, out) -> {
      long key = DocumentId.keyOfDomain(model.domain());
      ConceptModelRow row =
          ConceptRows.of(model, earlier.get().get(key), plan.sequence().run(), plan.retrain());
      sink.add(Table.CONCEPT_MODELS, key, row, out);
      counter.add(ConceptCounts.TRAINING_MILLIS, model.millis());
    };
  }

  private static Map<Long, ConceptRows.Numbers> numbers(SnapshotRef snapshot) {
    Map<Long, ConceptRows.Numbers> byDomain = new HashMap<>();
    snapshot
        .open()
        .scan(Table.CONCEPT_MODELS, snapshot.generation(), ConceptRows.Numbers.class)
        .forEach(each -> byDomain.put(each.domainKey(), each));
    return byDomain;
  }
}
