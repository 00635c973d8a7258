package dev.nearkin.pipelines.query;

import dev.nearkin.pipelines.table.ThreadRow;

/**
 * How much of a build's mail is left to read. Each email is to read, covered or spare.
 *
 * @param toRead inclusive and not spare
 * @param covered neither inclusive nor spare
 * @param altered the messages that a reply quotes with other words
 * @param undated the emails whose date is missing or could not be read
 * @param bytes the size of all bodies
 */
public record ThreadTotals(
    long threads,
    long toRead,
    long covered,
    long spare,
    long altered,
    long undated,
    long bytes,
    long bytesToRead) {
  static final ThreadTotals NONE = new ThreadTotals(0, 0, 0, 0, 0, 0, 0, 0);

  public long emails() {
    return toRead + covered + spare;
  }

  ThreadTotals plus(ThreadRow email, boolean startsThread) {
    return new ThreadTotals(
        threads + (startsThread ? 1 : 0),
        toRead + (email.isToRead() ? 1 : 0),
        covered + (email.inclusive() || email.spare() ? 0 : 1),
        spare + (email.spare() ? 1 : 0),
        altered + (email.alteredWords() == null || email.spare() ? 0 : 1),
        undated + (email.sent() == null ? 1 : 0),
        bytes + email.bodyBytes(),
        bytesToRead + (email.isToRead() ? email.bodyBytes() : 0));
  }
}
