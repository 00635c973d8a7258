package dev.nearkin.pipelines.read;

import dev.nearkin.transforms.internal.shuffle.Step;
import dev.nearkin.transforms.model.Document;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.slf4j.LoggerFactory;

/**
 * Reads files, folders and globs in any format that nearkin knows. Every record becomes a document,
 * with its place in encounter order, or a reject. Large files are read by several workers at once.
 *
 * <pre>{@code
 * PCollectionTuple read = pipeline.apply(
 *     ReadDocuments.from(List.of("shards/")).withField(Field.TEXT, "content"));
 * PCollection<Document> documents = read.get(ReadDocuments.DOCUMENTS);
 * }</pre>
 */
public final class ReadDocuments extends PTransform<PBegin, PCollectionTuple> {
  private static final long serialVersionUID = 1L;

  public static final TupleTag<Document> DOCUMENTS = new TupleTag<>("documents");
  public static final TupleTag<Reject> REJECTS = new TupleTag<>("rejects");

  private static final long USUAL_PIECE_BYTES = 16 << 20;

  /** What opening a file costs, in bytes of text that take as long. */
  private static final long FILE_COST = 32 << 10;

  private final List<String> inputs;
  private final ReadSettings settings;

  /** Pieces that one worker reads in a row, in ascending order of ordinals. */
  @Internal
  public record Batch(List<Piece> pieces) implements Serializable {

    /** Reads every piece. */
    public void read(ReadSettings settings, RecordSink sink) {
      PieceReader reader = new PieceReader(settings);
      pieces.forEach(piece -> reader.read(piece, sink));
    }
  }

  private record Files(List<SourceFile> files) implements Serializable {}

  private ReadDocuments(List<String> inputs, ReadSettings settings) {
    this.inputs = inputs;
    this.settings = settings;
  }

  public static ReadDocuments from(List<String> inputs) {
    return new ReadDocuments(List.copyOf(inputs), ReadSettings.defaults());
  }

  /** Names the column that a field is read from. */
  public ReadDocuments withField(Field field, String column) {
    Map<Field, String> fields = new EnumMap<>(Field.class);
    fields.putAll(settings.fields());
    fields.put(field, column);
    return new ReadDocuments(inputs, new ReadSettings(fields, settings.options()));
  }

  @Override
  public PCollectionTuple expand(PBegin begin) {
    List<SourceFile> files = new ArrayList<>();
    for (SourceFile file : Inputs.list(inputs, "nearkin-workspace", settings)) {
      files.add(file.withNumber(files.size()));
    }
    Inputs.check(files, settings);
    PCollectionTuple read =
        batches(begin, files, settings, USUAL_PIECE_BYTES)
            .apply(
                "Read",
                ParDo.of(new ReadFn(settings)).withOutputTags(DOCUMENTS, TupleTagList.of(REJECTS)));
    read.get(DOCUMENTS).setCoder(Document.coder());
    read.get(REJECTS).setCoder(SerializableCoder.of(Reject.class));
    return read;
  }

  /** The files as batches of about {@code pieceBytes}, spread over the workers. */
  @Internal
  public static PCollection<Batch> batches(
      PBegin begin, List<SourceFile> files, ReadSettings settings, long pieceBytes) {
    PCollection<Files> runs =
        begin.apply(
            "Files",
            Create.of(runs(files, pieceBytes)).withCoder(SerializableCoder.of(Files.class)));
    return Step.apply(
            "Split",
            runs,
            SerializableCoder.of(Batch.class),
            (run, out) -> split(run.files(), settings, pieceBytes, out))
        .apply("Spread", Reshuffle.viaRandomKey());
  }

  /** Consecutive small files together, and each large one by itself. */
  private static List<Files> runs(List<SourceFile> files, long pieceBytes) {
    List<Files> runs = new ArrayList<>();
    int first = 0;
    long bytes = 0;
    for (int i = 0; i < files.size(); i++) {
      long cost = Volume.textBytesByName(files.get(i)) + FILE_COST;
      if (i > first && bytes + cost > pieceBytes) {
        runs.add(new Files(List.copyOf(files.subList(first, i))));
        first = i;
        bytes = 0;
      }
      bytes += cost;
    }
    if (first < files.size()) {
      runs.add(new Files(List.copyOf(files.subList(first, files.size()))));
    }
    return runs;
  }

  private static void split(
      List<SourceFile> files, ReadSettings settings, long pieceBytes, Consumer<Batch> out) {
    if (files.size() == 1) {
      Splitter.split(
          files.get(0), settings, pieceBytes, piece -> out.accept(new Batch(List.of(piece))));
      return;
    }
    List<Piece> pieces = new ArrayList<>();
    files.forEach(file -> Splitter.split(file, settings, pieceBytes, pieces::add));
    out.accept(new Batch(pieces));
  }

  private static final class ReadFn extends DoFn<Batch, Document> {
    private static final long serialVersionUID = 1L;
    private final ReadSettings settings;

    ReadFn(ReadSettings settings) {
      this.settings = settings;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      RecordSink sink =
          new RecordSink() {
            @Override
            public void accept(SourceRecord record) {
              context.output(
                  new Document(
                      record.id(),
                      record.ordinal(),
                      record.ordinal(),
                      record.text(),
                      record.sourceDigest(),
                      record.unreadable() != null,
                      record.kind(),
                      record.parent()));
            }

            @Override
            public void reject(Reject reject) {
              context.output(REJECTS, reject);
            }

            @Override
            public void warn(String message) {
              LoggerFactory.getLogger(ReadDocuments.class).warn("{}", message);
            }
          };
      context.element().read(settings, sink);
    }
  }
}
