package dev.nearkin.pipelines.query;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.ThreadBuildRow;
import dev.nearkin.pipelines.table.ThreadRow;
import dev.nearkin.pipelines.workspace.Rows;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The last thread build, which all generations share. An email that has been deleted or replaced
 * since is left out. One whose attachments have changed is neither covered nor spare. What either
 * of them covered is inclusive again, so a stale build leaves nothing of its emails unread.
 */
public record ThreadBuild(Slice slice, ThreadBuildRow row) {
  private record Family(long ordinal, String domain, String id, @Nullable String parent) {}

  private record Attached(long ordinal, List<Long> attachments) {}

  private record Reading(
      long ordinal, boolean deleted, String kind, @Nullable List<String> extras) {}

  /** Nothing before the first build. */
  public static Optional<ThreadBuild> of(Slice slice) {
    return slice.scan(Table.THREAD_BUILDS, ThreadBuildRow.class).toList(row -> true).stream()
        .findAny()
        .map(row -> new ThreadBuild(slice, row));
  }

  /** Refuses a workspace without a build. */
  public static ThreadBuild require(Slice slice) {
    return of(slice)
        .orElseThrow(
            () ->
                new UsageException(
                    "This workspace has no thread build. To make one: "
                        + slice.state().workspace().command("threads", "build")));
  }

  /** Whether no run has followed it. */
  public boolean hasEveryRun() {
    return row.run() == slice.state().manifest().run();
  }

  /** The slice's emails, in encounter order. */
  public void forEachEmail(Consumer<ThreadRow> action) {
    try (Cursor emails = emails()) {
      for (ThreadRow each : emails.rows) {
        if (emails.isLive(each)) {
          action.accept(emails.current(each));
        }
      }
    }
  }

  /** For a join with another table. */
  public Cursor emails() {
    LongPredicate changed = slice.changedAfter(row.run());
    return new Cursor(slice, changed, hasEveryRun() ? changed : withTheirEmails(changed));
  }

  /** Also accepts the emails that have gained, lost or changed a document within them. */
  private LongPredicate withTheirEmails(LongPredicate changed) {
    Set<List<String>> parents = new HashSet<>();
    slice
        .scan(Table.DOCUMENTS, Family.class)
        .forEach(
            each -> each.parent != null && changed.test(each.ordinal),
            each -> parents.add(List.of(each.domain, requireNonNull(each.parent))));
    LongOpenHashSet more = new LongOpenHashSet();
    slice
        .scan(Table.DOCUMENTS, Family.class)
        .forEach(
            each -> parents.contains(List.of(each.domain, each.id)),
            each -> more.add(each.ordinal));
    LongPredicate touched = changed.or(more::contains);
    slice
        .scan(Table.THREADS, Attached.class)
        .forEach(
            each -> each.attachments.stream().anyMatch(touched::test),
            each -> more.add(each.ordinal));
    return touched;
  }

  public ThreadTotals totals() {
    ThreadTotals[] totals = {ThreadTotals.NONE};
    Set<String> threads = new HashSet<>();
    forEachEmail(each -> totals[0] = totals[0].plus(each, threads.add(each.thread())));
    return totals[0];
  }

  /** How many of the workspace's emails were last read in format 1, which stored no headers. */
  public long countEmailsWithoutHeaders() {
    return slice
        .scan(Table.DOCUMENTS, Reading.class)
        .count(each -> !each.deleted && each.extras == null && each.kind.equals("email"));
  }

  /** The thread that a user means: by its id, by an email's id, or by the start of either. */
  public String threadNamed(String name) {
    SortedSet<String> fitting = new TreeSet<>();
    forEachEmail(
        each -> {
          if (!name.isEmpty() && each.thread().startsWith(name)) {
            fitting.add(each.thread());
          }
        });
    DocumentNames.Found documents = DocumentNames.search(slice, List.of(name)).get(0);
    if (fitting.contains(name) || (fitting.size() == 1 && !documents.isWhole())) {
      return fitting.first();
    } else if (documents.isEmpty()) {
      throw new UsageException(
          fitting.isEmpty()
              ? "There is no thread or email \"" + name + "\"."
              : "\"%s\" fits %d threads. Give more of the id.".formatted(name, fitting.size()),
          "To see the ids: nearkin threads list");
    }
    DocumentName document = documents.one();
    return email(document.ordinal())
        .orElseThrow(
            () ->
                new UsageException(
                    "\"" + document.identity() + "\" is no email of the last thread build.",
                    "To see the emails: nearkin threads emails"))
        .thread();
  }

  /** The slice's threads: those with most emails first, and then in encounter order. */
  public List<ThreadSummary> threads() {
    Map<String, ThreadSummary> all = new LinkedHashMap<>();
    forEachEmail(each -> all.merge(each.thread(), ThreadSummary.of(each), ThreadSummary::plus));
    return all.values().stream()
        .sorted(Comparator.comparingLong(ThreadSummary::emails).reversed())
        .toList();
  }

  /**
   * A thread as a tree, which {@link ThreadRow#depth} indents: each email is followed by its spare
   * copies and then by its replies. It is empty if the slice has no thread of this id.
   */
  public List<ThreadRow> tree(String thread) {
    List<ThreadRow> emails = new ArrayList<>();
    forEachEmail(
        each -> {
          if (each.thread().equals(thread)) {
            emails.add(each);
          }
        });
    emails.sort(Comparator.comparingInt(ThreadRow::position));
    return emails;
  }

  /** The row of the document with this ordinal, if it is an email of the build. */
  public Optional<ThreadRow> email(long ordinal) {
    try (Cursor emails = emails()) {
      return Optional.ofNullable(emails.find(ordinal));
    }
  }

  /** One pass over the emails. */
  public static final class Cursor implements AutoCloseable {
    private final Slice slice;
    private final LongPredicate gone;
    private final LongPredicate unreliable;
    private final Rows<ThreadRow> rows;

    private Cursor(Slice slice, LongPredicate gone, LongPredicate unreliable) {
      this.slice = slice;
      this.gone = gone;
      this.unreliable = unreliable;
      rows = slice.scan(Table.THREADS, ThreadRow.class);
    }

    /** The email with this ordinal, or null. The ordinals asked for must ascend. */
    public @Nullable ThreadRow find(long ordinal) {
      ThreadRow found = rows.find(ordinal);
      return found == null || !isLive(found) ? null : current(found);
    }

    /** Whether a stored row's email is in the slice, with the text that it had at the build. */
    public boolean isLive(ThreadRow built) {
      return slice.includes(built.domain()) && !gone.test(built.ordinal());
    }

    /** A stored row without what no longer holds. */
    public ThreadRow current(ThreadRow built) {
      return built.without(gone, unreliable.test(built.ordinal()) ? any -> true : unreliable);
    }

    @Override
    public void close() {
      rows.close();
    }
  }
}
