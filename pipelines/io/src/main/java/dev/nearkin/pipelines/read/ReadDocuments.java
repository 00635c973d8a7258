package dev.nearkin.pipelines.read;

import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.RecordSink;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.pipelines.read.source.TextColumns;
import dev.nearkin.pipelines.read.split.Batch;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.transforms.internal.shuffle.Lazy;
import dev.nearkin.transforms.model.Document;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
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
 *
 * <p>The inputs are listed and checked when the transform is applied, which throws an unchecked
 * exception for a missing input or a missing field. Records that share an id are all passed on. A
 * {@link Document} has no readers, hold or other metadata, so those fields can only make a record a
 * reject. Warnings go to the log.
 *
 * <p>If a pipeline reads several times, the files of a later application come after those of the
 * earlier ones in encounter order, so the outputs can be flattened.
 *
 * <p>A long list of files is written to the pipeline's {@code tempLocation} if that is in an object
 * store, and is not removed from there. Otherwise it is part of the job's graph.
 *
 * <p>It reports the counters {@code read_documents}, {@code read_rejects} and {@code read_bytes} in
 * the namespace {@code nearkin}.
 */
public final class ReadDocuments extends PTransform<PBegin, PCollectionTuple> {
  private static final long serialVersionUID = 1L;

  /** The documents, also those whose text could not be read. */
  public static final TupleTag<Document> DOCUMENTS = new TupleTag<>("documents");

  /** The records that did not become documents. */
  public static final TupleTag<Reject> REJECTS = new TupleTag<Reject>("rejects") {};

  private static final Logger LOG = LoggerFactory.getLogger(ReadDocuments.class);
  private static final long USUAL_PIECE_BYTES = 16 << 20;
  private static final int INPUTS_SHOWN = 10;
  private static final String NAMESPACE = "nearkin";

  /** How many files each pipeline under construction has numbered. */
  private static final Map<Pipeline, Integer> NUMBERED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final List<String> inputs;
  private final ReadSettings settings;
  private final transient @Nullable Selection selection;
  private final transient @Nullable Outlet<?> outlet;

  /** Decides what becomes of a batch's records, in the step that reads them. */
  @Internal
  public interface Receiver<T> extends Serializable {
    /**
     * Takes one batch.
     *
     * @param read reads the batch into a sink; a receiver that has it already need not call it
     */
    void receive(Consumer<RecordSink> read, DoFn<Batch, T>.ProcessContext context);
  }

  private record Selection(List<SourceFile> files, long pieceBytes, @Nullable String listPath) {}

  private record Outlet<T>(TupleTag<T> tag, Coder<T> coder, Receiver<T> receiver) {
    PCollectionTuple read(PCollection<Batch> batches, ReadSettings settings, TupleTagList others) {
      PCollectionTuple read =
          batches.apply(
              "Read", ParDo.of(new ReadFn<>(settings, receiver)).withOutputTags(tag, others));
      read.get(tag).setCoder(coder);
      return read;
    }
  }

  private ReadDocuments(
      List<String> inputs,
      ReadSettings settings,
      @Nullable Selection selection,
      @Nullable Outlet<?> outlet) {
    this.inputs = inputs;
    this.settings = settings;
    this.selection = selection;
    this.outlet = outlet;
  }

  /**
   * Reads these files, folders and globs, on the local disk or on any Beam file system.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static ReadDocuments from(List<String> inputs) {
    if (inputs.isEmpty()) {
      throw new IllegalArgumentException("name at least one file, folder or glob");
    }
    return new ReadDocuments(List.copyOf(inputs), ReadSettings.defaults(), null, null);
  }

  /**
   * Names the column that a field is read from: by its name, by a dotted path such as {@code
   * meta.url}, or in a table by its number from 1.
   *
   * @throws IllegalArgumentException if the name is blank
   */
  public ReadDocuments withField(Field field, String column) {
    if (column.isBlank()) {
      throw new IllegalArgumentException("the column for " + field.key() + " must have a name");
    }
    Map<Field, String> fields = new EnumMap<>(Field.class);
    fields.putAll(settings.fields());
    fields.put(field, column);
    return new ReadDocuments(
        inputs, new ReadSettings(fields, settings.options()), selection, outlet);
  }

  /**
   * Makes the text by joining these columns, in this order.
   *
   * @throws IllegalArgumentException if there is none, or a name is blank
   */
  public ReadDocuments withTextFields(List<String> columns) {
    return withField(
        Field.TEXT, columns.stream().anyMatch(String::isBlank) ? "" : TextColumns.spell(columns));
  }

  /** Reads only these files of the inputs, which the caller has numbered and checked. */
  @Internal
  public ReadDocuments narrowedTo(
      List<SourceFile> files, ReadSettings readWith, long pieceBytes, String listPath) {
    return new ReadDocuments(inputs, readWith, new Selection(files, pieceBytes, listPath), outlet);
  }

  /** Gives the records to a receiver, whose elements are then the only output. */
  @Internal
  public <T> ReadDocuments into(TupleTag<T> tag, Coder<T> coder, Receiver<T> receiver) {
    return new ReadDocuments(inputs, settings, selection, new Outlet<>(tag, coder, receiver));
  }

  /** The files, folders and globs that it was given. */
  @Internal
  public List<String> inputs() {
    return inputs;
  }

  /** The fields and options that it was given. */
  @Internal
  public ReadSettings settings() {
    return settings;
  }

  @Override
  public PCollectionTuple expand(PBegin begin) {
    Selection chosen = selection == null ? list(begin.getPipeline()) : selection;
    PCollection<Batch> batches =
        Batch.allOf(begin, chosen.files, settings, chosen.pieceBytes, chosen.listPath);
    if (outlet != null) {
      return outlet.read(batches, settings, TupleTagList.empty());
    }
    return new Outlet<Document>(DOCUMENTS, Document.coder(), ReadDocuments::putOut)
        .read(batches, settings, TupleTagList.of(REJECTS));
  }

  /** Shows the inputs, and the fields and options that were named. */
  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(DisplayData.item("inputs", abridged(inputs)).withLabel("Inputs"));
    settings
        .fields()
        .forEach((field, column) -> builder.add(DisplayData.item(field.key() + "_field", column)));
    settings
        .options()
        .forEach((option, value) -> builder.add(DisplayData.item(option.key(), value)));
  }

  /** A shell may have expanded a glob into more inputs than a job's graph should hold. */
  private static String abridged(List<String> all) {
    int more = all.size() - INPUTS_SHOWN;
    return more <= 0
        ? String.join(", ", all)
        : String.join(", ", all.subList(0, INPUTS_SHOWN)) + " and " + more + " more";
  }

  private Selection list(Pipeline pipeline) {
    List<SourceFile> listed = Inputs.list(inputs, "nearkin-workspace", settings);
    int first = NUMBERED.getOrDefault(pipeline, 0);
    List<SourceFile> files = new ArrayList<>();
    listed.forEach(file -> files.add(file.withNumber(first + files.size())));
    Inputs.check(files, settings).forEach(hint -> LOG.info("{}", hint));
    NUMBERED.put(pipeline, first + files.size());
    // A local temporary folder may be the launcher's alone.
    String temporary = pipeline.getOptions().getTempLocation();
    boolean shared = temporary != null && Storage.isRemote(temporary);
    return new Selection(
        files,
        USUAL_PIECE_BYTES,
        shared ? Storage.absolute(temporary) + "/nearkin-files-" + UUID.randomUUID() : null);
  }

  private static void putOut(
      Consumer<RecordSink> read, DoFn<Batch, Document>.ProcessContext context) {
    read.accept(
        new RecordSink() {
          @Override
          public void accept(SourceRecord record) {
            context.output(record.toDocument());
          }

          @Override
          public void reject(Reject reject) {
            context.output(REJECTS, reject);
          }

          @Override
          public void warn(String message) {
            LOG.warn("{}", message);
          }
        });
  }

  private static final class ReadFn<T> extends DoFn<Batch, T> {
    private static final long serialVersionUID = 1L;
    private final ReadSettings settings;
    private final Lazy<Receiver<T>> receiver;

    ReadFn(ReadSettings settings, Receiver<T> receiver) {
      this.settings = settings;
      this.receiver = Lazy.copyOf(receiver);
    }

    @ProcessElement
    public void process(ProcessContext context) {
      receiver.get().receive(sink -> read(context.element(), sink), context);
    }

    private void read(Batch batch, RecordSink sink) {
      CountingSink counted = new CountingSink(sink);
      batch.read(settings, counted);
      Metrics.counter(NAMESPACE, "read_documents").inc(counted.documents);
      Metrics.counter(NAMESPACE, "read_rejects").inc(counted.rejects);
      Metrics.counter(NAMESPACE, "read_bytes").inc(batch.bytes());
    }
  }

  private static final class CountingSink implements RecordSink {
    private final RecordSink next;
    private long documents;
    private long rejects;

    CountingSink(RecordSink next) {
      this.next = next;
    }

    @Override
    public void accept(SourceRecord record) {
      documents++;
      next.accept(record);
    }

    @Override
    public void reject(Reject reject) {
      rejects++;
      next.reject(reject);
    }

    @Override
    public void warn(String message) {
      next.warn(message);
    }
  }
}
