package dev.nearkin.pipelines.jobs.export;

import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.table.DocumentRow;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of an export.
 *
 * @param dedup a plan whose removals to leave out as well, or null
 * @param domain null for every domain
 * @param since a run whose documents, and all earlier ones, are left out; 0 for none
 * @param link whether to make hard links to the files that are kept whole
 * @param listRemoved whether to write the tables of {@link RemovalTables} too
 */
public record ExportRequest(
    @Nullable DedupRequest dedup,
    @Nullable String domain,
    int since,
    boolean link,
    boolean listRemoved)
    implements Serializable {

  /** Copies of all that is kept. */
  public static ExportRequest of(@Nullable DedupRequest dedup) {
    return new ExportRequest(dedup, null, 0, false, false);
  }

  boolean includesDomain(String other) {
    return domain == null || domain.equals(other);
  }

  /** A document that a later run only delivers again is not of that run. */
  boolean includes(DocumentRow row) {
    return includesDomain(row.domain()) && row.textRun() > since;
  }
}
