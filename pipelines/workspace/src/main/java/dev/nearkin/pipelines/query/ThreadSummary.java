package dev.nearkin.pipelines.query;

import dev.nearkin.pipelines.table.ThreadRow;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The totals of one thread.
 *
 * @param top the email at the top of its tree, which gives its id, domain and subject
 * @param emails with the spare copies
 * @param toRead how many are inclusive and not spare
 * @param first when the earliest was sent, or null if none has a date
 */
public record ThreadSummary(
    ThreadRow top,
    long emails,
    long spare,
    long toRead,
    @Nullable Instant first,
    @Nullable Instant last) {
  static ThreadSummary of(ThreadRow email) {
    return new ThreadSummary(
        email, 1, email.spare() ? 1 : 0, email.isToRead() ? 1 : 0, email.sent(), email.sent());
  }

  ThreadSummary plus(ThreadSummary later) {
    return new ThreadSummary(
        later.top.position() < top.position() ? later.top : top,
        emails + later.emails,
        spare + later.spare,
        toRead + later.toRead,
        known(first, later.first).min(Comparator.naturalOrder()).orElse(null),
        known(last, later.last).max(Comparator.naturalOrder()).orElse(null));
  }

  private static Stream<Instant> known(@Nullable Instant one, @Nullable Instant other) {
    return Stream.of(one, other).filter(Objects::nonNull);
  }
}
