package dev.nearkin.pipelines.jobs.threads;

import dev.nearkin.pipelines.jobs.BuildJob;
import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.jobs.tables.StoredCorpus;
import dev.nearkin.pipelines.jobs.tables.TableSink;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.ThreadBuild;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.ThreadBuildRow;
import dev.nearkin.pipelines.table.ThreadRow;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.internal.shuffle.Elements;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.EmailRef;
import dev.nearkin.transforms.model.ThreadedEmail;
import dev.nearkin.transforms.thread.FindThreads;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.apache.beam.sdk.Pipeline;
import org.jspecify.annotations.Nullable;

/** Threads the stored emails, unless the last build is current. */
public record ThreadJob(Workspace workspace, Engine engine) {
  private static final BuildJob<ThreadBuildRow> JOB =
      new BuildJob<>("threads", List.of(Table.THREADS), Table.THREAD_BUILDS);

  private record Member(long ordinal, String domain, String id, String version, String thread) {}

  /** Whether the settings want a build after this run or delete. */
  public static boolean isDueAfter(Outcome change) {
    return Settings.inForce(change.state().manifest()).buildsThreads();
  }

  /**
   * Builds for all generations.
   *
   * @param fresh whether to forget the threads of the last build, and their ids
   * @return an unchanged outcome if no run has come since the last build
   */
  public Outcome build(boolean fresh, String user) {
    Snapshot base = workspace.latest();
    Optional<ThreadBuild> last = fresh ? Optional.empty() : ThreadBuild.of(Slice.of(base));
    if (last.filter(ThreadBuild::hasEveryRun).isPresent()) {
      return new Outcome(base, false, Counts.NONE, List.of(), base.manifest().activeGeneration());
    }
    Long lastRun = last.map(build -> build.row().run()).orElse(null);
    return JOB.run(
        base,
        engine,
        user,
        (pipeline, sink) -> thread(pipeline, sink, lastRun),
        (run, created, counts) -> new ThreadBuildRow(run, created));
  }

  private static Shuffle<TableSink.Entry> thread(
      Pipeline pipeline, TableSink sink, @Nullable Long lastRun) {
    SnapshotRef baseRef = sink.baseRef();
    Elements<Iterable<FindThreads.Earlier>> earlier =
        lastRun == null
            ? null
            : Elements.of(sink.segments().scan("Segments", pipeline))
                .as(range -> members(baseRef.open(), range, lastRun));
    return FindThreads.in(
            new StoredCorpus(pipeline, StoredCorpus.Selection.ofMail(baseRef)), earlier)
        .scatter(
            "ThreadRows",
            TableSink.CODEC,
            (emails, out) ->
                emails.forEach(each -> sink.add(Table.THREADS, each.ordinal(), row(each), out)));
  }

  /** An email that has been replaced since starts anew. */
  private static List<FindThreads.Earlier> members(Snapshot state, Segments.Range range, long run) {
    LongPredicate changed = Slice.of(state).changedAfter(run);
    return state
        .scan(Table.THREADS, 0, Member.class)
        .within(range.first(), range.last())
        .toList(each -> !changed.test(each.ordinal))
        .stream()
        .map(
            each ->
                new FindThreads.Earlier(
                    new DocumentId(each.domain, each.id, each.version), each.thread))
        .toList();
  }

  private static ThreadRow row(ThreadedEmail email) {
    Optional<EmailRef> parent = Optional.ofNullable(email.parent());
    Optional<EmailRef> cover = Optional.ofNullable(email.coveredBy());
    Optional<EmailRef> first = Optional.ofNullable(email.duplicateOf());
    Optional<EmailRef> altering = Optional.ofNullable(email.alteredIn());
    return new ThreadRow(
        email.ordinal(),
        email.id().domain(),
        email.id().id(),
        email.id().version(),
        email.thread(),
        email.position(),
        email.depth(),
        ordinal(parent),
        id(parent),
        version(parent),
        word(email.action()),
        email.inclusive(),
        email.reason() == null ? null : word(email.reason()),
        ordinal(cover),
        id(cover),
        version(cover),
        ordinal(first),
        id(first),
        version(first),
        ordinal(altering),
        id(altering),
        version(altering),
        email.alteredWords(),
        email.message(),
        email.edrmHash(),
        email.sender(),
        email.sent() == null ? null : Instant.ofEpochMilli(email.sent()),
        email.subject(),
        email.bodyBytes(),
        email.attachments());
  }

  private static @Nullable Long ordinal(Optional<EmailRef> other) {
    return other.map(EmailRef::ordinal).orElse(null);
  }

  private static @Nullable String id(Optional<EmailRef> other) {
    return other.map(each -> each.id().id()).orElse(null);
  }

  private static @Nullable String version(Optional<EmailRef> other) {
    return other.map(each -> each.id().version()).orElse(null);
  }

  private static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
