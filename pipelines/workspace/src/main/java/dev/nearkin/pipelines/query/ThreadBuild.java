package dev.nearkin.pipelines.query;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.ThreadBuildRow;
import dev.nearkin.pipelines.table.ThreadRow;
import dev.nearkin.pipelines.workspace.Rows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The last thread build, which all generations share. An email that has been deleted or replaced
 * since is left out, and so is one whose attachments have changed. What it covered is inclusive
 * again, so a stale build leaves nothing unread either.
 */
public record ThreadBuild(Slice slice, ThreadBuildRow row) {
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
        ThreadRow current = emails.current(each);
        if (current != null) {
          action.accept(current);
        }
      }
    }
  }

  /** For a join with another table. */
  public Cursor emails() {
    return new Cursor(slice, slice.changedAfter(row.run()));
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
    private final LongPredicate outdated;
    private final Rows<ThreadRow> rows;

    private Cursor(Slice slice, LongPredicate outdated) {
      this.slice = slice;
      this.outdated = outdated;
      rows = slice.scan(Table.THREADS, ThreadRow.class);
    }

    /** The email with this ordinal, or null. The ordinals asked for must ascend. */
    public @Nullable ThreadRow find(long ordinal) {
      ThreadRow found = rows.find(ordinal);
      return found == null ? null : current(found);
    }

    private @Nullable ThreadRow current(ThreadRow built) {
      if (!slice.includes(built.domain()) || outdated.test(built.ordinal())) {
        return null;
      }
      return built.without(outdated);
    }

    @Override
    public void close() {
      rows.close();
    }
  }
}
