package dev.nearkin.pipelines.workspace;

import dev.nearkin.pipelines.table.Table;
import java.io.Serializable;

/**
 * A file that a manifest lists.
 *
 * @param generation 0 for a table that the generations share
 * @param change the number of the manifest that it was written for; a later file's rows win
 * @param path from the workspace's folder
 * @param firstKey the first row's key, in the table's first column
 */
public record TableFile(
    String table,
    int generation,
    int change,
    String path,
    long bytes,
    long crc32c,
    long rows,
    long firstKey,
    long lastKey)
    implements Serializable {

  /** Whether it has decisions of people, which no run can make again. */
  public boolean isOfLedger() {
    return Table.LEDGER.stream().anyMatch(each -> each.name().equals(table));
  }
}
