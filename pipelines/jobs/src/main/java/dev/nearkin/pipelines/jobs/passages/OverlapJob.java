package dev.nearkin.pipelines.jobs.passages;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.pipelines.jobs.Job;
import dev.nearkin.pipelines.jobs.Jobs;
import dev.nearkin.pipelines.jobs.Launcher;
import dev.nearkin.pipelines.jobs.tables.Commit;
import dev.nearkin.pipelines.jobs.tables.Progress;
import dev.nearkin.pipelines.jobs.tables.Scratch;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StepReport;
import dev.nearkin.pipelines.jobs.tables.StoredCorpus;
import dev.nearkin.pipelines.jobs.tables.TableSink;
import dev.nearkin.pipelines.jobs.tables.WriteRows;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.read.ReadDocuments;
import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.inputs.WorkSize;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.table.CoverageRow;
import dev.nearkin.pipelines.table.CoverageRows;
import dev.nearkin.pipelines.table.RejectRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.shuffle.Lazy;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.text.TokenRuns;
import dev.nearkin.transforms.model.Coverage;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.passage.FindOverlaps;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.jspecify.annotations.Nullable;

/**
 * Seeks the items of a reference in the stored documents. It changes nothing, and stores no item.
 *
 * @param domain null for every domain
 * @param run how many tokens in a row must be shared
 * @param coverage the least share of an item; with 0, one run will do
 */
public record OverlapJob(
    List<String> reference, ReadSettings read, @Nullable String domain, int run, double coverage) {
  private static final long PIECE_BYTES = 16 << 20;
  private static final String ITEMS = "items";

  /** What was found. It lives in scratch files until it is closed. */
  public record Found(Scratch scratch, Snapshot answer) implements AutoCloseable {
    /** How many records the reference has. */
    public long items() {
      return answer.manifest().change().counts().get(ITEMS);
    }

    /** Item by item, in encounter order. The container of a row is the stored document. */
    public Rows<CoverageRow> pairs() {
      return answer.scan(Table.COVERAGES);
    }

    /** The records that could not be sought, such as those shorter than a run. */
    public Rows<RejectRow> notSought() {
      return answer.scan(Table.REJECTS);
    }

    @Override
    public void close() {
      scratch.close();
    }
  }

  /** Names an item that could not be sought, and says why. */
  public static String notSought(RejectRow row) {
    String item = row.id() == null ? row.file() + ":" + row.line() : row.id();
    return "Not sought: " + item + ": " + row.reason();
  }

  /** Refuses a reference that is empty, lacks its text field, or has a text above the limit. */
  public Found find(Snapshot state, Engine engine) {
    state.checkSizes();
    if (domain != null && Slice.of(state, domain).isEmpty()) {
      throw new UsageException(
          "The domain \"%s\" has no document, so nothing was sought.".formatted(domain),
          "To see the domains: nearkin results");
    }
    List<SourceFile> files = new ArrayList<>();
    Inputs.list(reference, state.workspace().root(), read)
        .forEach(file -> files.add(file.withNumber(files.size())));
    Inputs.check(files, read).forEach(engine::note);
    long most = Slice.of(state).profile().nearLimits().maxBytes();
    for (SourceFile file : files) {
      if (Inputs.isTextAbove(most, file, read)) {
        throw tooLarge(file.name(), file.size(), most);
      }
    }
    WorkSize stored = Jobs.stored(state.manifest());
    WorkSize items = Inputs.estimate(files, read);
    Scratch scratch = Scratch.beside(state.workspace());
    try {
      Change change = Change.begin("overlap");
      Commit commit =
          new Commit(
              scratch.emptyState(),
              change,
              (base, draft, report) -> draft.withFiles(report.files()));
      // Every run of an item is shuffled, and few of a document.
      Job job =
          new Job(
              change.kind(),
              new WorkSize(stored.textBytes() / 4 + 8 * items.textBytes(), items.documents()),
              pipeline -> search(pipeline, state, files, commit),
              () -> new Progress.Phase("Seeking the reference", -1));
      Found found =
          new Found(scratch, new Launcher(engine).commit(scratch.emptyState().open(), change, job));
      if (found.items() == found.notSought().count(any -> true)) {
        found.notSought().forEach(row -> engine.note(notSought(row)));
        throw new UsageException(
            "%s has no text of %d tokens or more, so there is nothing to seek. Check its text field with --text-field, or lower --run."
                .formatted(String.join(", ", reference), run));
      }
      return found;
    } catch (RuntimeException e) {
      scratch.close();
      throw e;
    }
  }

  private void search(Pipeline pipeline, Snapshot state, List<SourceFile> files, Commit commit) {
    Slice slice = Slice.of(state);
    Profile profile = slice.profile();
    PCollectionTuple records =
        pipeline.apply(
            ReadDocuments.from(reference)
                .narrowedTo(
                    files, read, PIECE_BYTES, commit.baseRef().workspace().resolve("files")));
    PCollection<Document> items =
        records
            .get(ReadDocuments.DOCUMENTS)
            .setCoder(CodecCoder.of(Document.class, Document.CODEC));
    StoredCorpus.Selection selection =
        new StoredCorpus.Selection(
            SnapshotRef.of(state, slice.generation()), domain, Long.MAX_VALUE);
    PCollection<Coverage> found =
        FindOverlaps.with(profile, items)
            .withRun(run)
            .withCoverage(coverage)
            .in(new StoredCorpus(pipeline, selection))
            .setCoder(CodecCoder.ofRecord(Coverage.class));
    TableSink sink =
        new TableSink(
            commit.baseRef(),
            Segments.of(state.manifest()),
            List.of(Table.COVERAGES, Table.REJECTS));
    Shuffle<TableSink.Entry> rows =
        Shuffle.<Coverage, TableSink.Entry>scatter(
                "PairRows",
                found,
                TableSink.CODEC,
                (each, out) ->
                    sink.add(Table.COVERAGES, each.ordinal(), CoverageRows.of(each), out))
            .and(
                Shuffle.scatter(
                    "CheckItems",
                    items,
                    TableSink.CODEC,
                    new WriteRows<>(sink, checkItem(sink, profile, run))))
            .and(
                Shuffle.scatter(
                    "RejectRows",
                    records.get(ReadDocuments.REJECTS),
                    TableSink.CODEC,
                    new WriteRows<>(
                        sink,
                        (each, counts, out) -> {
                          counts.add(ITEMS, 1);
                          RejectRow row =
                              new RejectRow(
                                  each.ordinal(), 0, each.file(), each.line(), null, each.reason());
                          sink.add(Table.REJECTS, each.ordinal(), row, out);
                        })));
    commit.after(StepReport.EMPTY, List.of(sink.write("WriteTables", rows)));
  }

  private static UsageException tooLarge(String item, long bytes, long most) {
    return new UsageException(
        "The reference item \"%s\" has %,d bytes of text, and the limit, near.max_size, is %,d. Cut it into parts."
            .formatted(item, bytes, most));
  }

  private static WriteRows.Recorder<Document> checkItem(TableSink sink, Profile profile, int run) {
    Lazy<TokenRuns> tokens = new Lazy<>(() -> new TokenRuns(profile.ignoreAccents()));
    return (item, counts, out) -> {
      long most = profile.nearLimits().maxBytes();
      if (item.utf8().length > most) {
        throw tooLarge(item.id().toString(), item.utf8().length, most);
      }
      counts.add(ITEMS, 1);
      if (tokens.get().read(item.utf8()) < run) {
        String reason =
            item.unreadable()
                ? "it is unreadable"
                : "it is shorter than a run of " + run + " tokens";
        RejectRow row = new RejectRow(item.ordinal(), 0, "", 0, item.id().toString(), reason);
        sink.add(Table.REJECTS, item.ordinal(), row, out);
      }
    };
  }
}
