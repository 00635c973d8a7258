package dev.nearkin.pipelines.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.parquet.RowType;
import dev.nearkin.transforms.internal.codec.ByteSpan;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * A table of the workspace. Each of its files is sorted by the key.
 *
 * <p>To add a column, add it to the table's Avro schema, from which the build generates the row's
 * record, and fill it where the row is made. Make it nullable: a file that lacks a nullable column
 * reads as null there, and one that lacks any other is reported as damaged.
 *
 * @param keyColumns how many of the first columns, one or two 64-bit integers, are the key
 * @param log whether every row counts; otherwise a later row supersedes one with the same key
 * @param generational whether each generation has its own
 */
public record Table<R extends Record>(
    String name, Class<R> rowClass, int keyColumns, boolean log, boolean generational)
    implements Serializable {

  public static final Table<SourceRow> SOURCES =
      new Table<>("sources", SourceRow.class, 1, false, false);
  public static final Table<DocumentRow> DOCUMENTS =
      new Table<>("documents", DocumentRow.class, 1, false, false);
  public static final Table<TextRow> TEXTS = new Table<>("texts", TextRow.class, 1, false, false);
  public static final Table<RejectRow> REJECTS =
      new Table<>("rejects", RejectRow.class, 1, true, false);
  public static final Table<SignatureRow> SIGNATURES =
      new Table<>("signatures", SignatureRow.class, 1, false, true);
  public static final Table<ResultRow> RESULTS =
      new Table<>("results", ResultRow.class, 1, false, true);
  public static final Table<EdgeRow> EDGES = new Table<>("edges", EdgeRow.class, 2, false, true);
  public static final Table<EventRow> EVENTS = new Table<>("events", EventRow.class, 2, true, true);
  public static final Table<OverlayRow> OVERLAYS =
      new Table<>("overlays", OverlayRow.class, 1, false, false);
  public static final Table<LabelRow> LABELS =
      new Table<>("labels", LabelRow.class, 1, true, false);
  public static final Table<ConceptRow> CONCEPTS =
      new Table<>("concepts", ConceptRow.class, 1, false, true);
  public static final Table<ConceptPairRow> CONCEPT_PAIRS =
      new Table<>("concept_pairs", ConceptPairRow.class, 2, false, true);
  public static final Table<ConceptModelRow> CONCEPT_MODELS =
      new Table<>("concept_models", ConceptModelRow.class, 1, false, true);
  public static final Table<ConceptBuildRow> CONCEPT_BUILDS =
      new Table<>("concept_builds", ConceptBuildRow.class, 1, false, true);
  public static final Table<VectorRow> VECTORS =
      new Table<>("vectors", VectorRow.class, 1, false, false);

  public static final Table<CoverageRow> COVERAGES =
      new Table<>("coverages", CoverageRow.class, 2, false, true);
  public static final Table<PassageRow> PASSAGES =
      new Table<>("passages", PassageRow.class, 2, false, true);
  public static final Table<PassageBuildRow> PASSAGE_BUILDS =
      new Table<>("passage_builds", PassageBuildRow.class, 1, false, true);

  public static final Table<ThreadRow> THREADS =
      new Table<>("threads", ThreadRow.class, 1, false, false);
  public static final Table<ThreadBuildRow> THREAD_BUILDS =
      new Table<>("thread_builds", ThreadBuildRow.class, 1, false, false);
  public static final Table<HoldRow> HOLDS = new Table<>("holds", HoldRow.class, 1, false, false);
  public static final Table<WeightRow> WEIGHTS =
      new Table<>("weights", WeightRow.class, 1, false, false);
  public static final Table<RuleRow> RULES = new Table<>("rules", RuleRow.class, 1, false, false);
  public static final Table<RemovalRow> REMOVALS =
      new Table<>("removals", RemovalRow.class, 2, false, false);
  public static final Table<DiffRow> DIFFS = new Table<>("diffs", DiffRow.class, 2, false, false);
  public static final Table<PlanRow> PLANS = new Table<>("plans", PlanRow.class, 2, false, false);

  /** The tables that every run keeps up. */
  public static final List<Table<?>> OF_A_RUN =
      List.of(SOURCES, DOCUMENTS, TEXTS, REJECTS, SIGNATURES, RESULTS, EDGES, EVENTS);

  /** The tables of what people decided, which a fresh start keeps. */
  public static final List<Table<?>> LEDGER =
      List.of(LABELS, HOLDS, WEIGHTS, RULES, REMOVALS, DIFFS);

  public RowType<R> rowType() {
    return RowType.of(rowClass);
  }

  /** Texts are fetched one by one, so their row groups are small. */
  public int rowGroupBytes() {
    return rowClass == TextRow.class ? 256 << 10 : 8 << 20;
  }

  /**
   * The Avro schema for a file's footer, as JSON. Its namespace is not the record's package, or an
   * Avro reader with nearkin on its class path would try to fill the record, and fail.
   */
  public String avroSchema() {
    try (InputStream in = Table.class.getResourceAsStream("/dev/nearkin/avro/" + name + ".avsc")) {
      return new String(requireNonNull(in, name).readAllBytes(), UTF_8)
          .replace(rowClass.getPackageName(), "dev.nearkin");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A row in the form that it has in a shuffle. */
  public ByteSpan encode(R row) {
    ByteWriter out = new ByteWriter();
    rowType().encode(row, out);
    return new ByteSpan(out.array(), 0, out.size());
  }
}
