package dev.nearkin.pipelines.query;

import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;

/** The files that a workspace has read, which no output may replace. */
public final class SourcePaths {
  private SourcePaths() {}

  public static boolean include(Snapshot state, String path) {
    Storage storage = Storage.of(path);
    String target = storage.realPath(Storage.absolute(path));
    String name = target.substring(target.lastIndexOf('/') + 1);
    return state
            .scan(Table.SOURCES)
            .count(row -> row.path().endsWith(name) && storage.realPath(row.path()).equals(target))
        > 0;
  }
}
