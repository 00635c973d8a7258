package dev.nearkin.pipelines.jobs.export;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.parquet.PlainTable;
import dev.nearkin.pipelines.query.SourcePaths;
import dev.nearkin.pipelines.storage.LocalPaths;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A listing as one Parquet file. It replaces an earlier file, whole or not at all. */
public final class ListingFile {
  private final String path;
  private long rows;

  /** Refuses a path at which the file would replace a source, a table or a folder. */
  public ListingFile(String given, Snapshot state) {
    path = Storage.of(given).realPath(Storage.absolute(given));
    Path local = Storage.isRemote(path) ? null : LocalPaths.file(path);
    if (local != null && Files.exists(local) && !Files.isRegularFile(local)) {
      throw new UsageException("\"" + given + "\" is not a file. Name one with --to.");
    }
    String workspace = state.workspace().root();
    if (Storage.absolute(given).startsWith(workspace + "/")
        || path.startsWith(Storage.of(workspace).realPath(workspace) + "/")
        || SourcePaths.include(state, path)) {
      throw new UsageException(
          given + " is an input, or is within the workspace. Name another file with --to.");
    }
  }

  /**
   * Takes the columns as {@link PlainTable} does, and returns the number of rows.
   *
   * @param forEach hands each row to the consumer that it is given
   */
  public long write(
      List<String> names, List<Class<?>> types, Consumer<Consumer<@Nullable Object[]>> forEach) {
    Destination.Content content =
        out -> {
          try (PlainTable table = new PlainTable(names, types, out)) {
            forEach.accept(row -> add(row, table));
            table.finish();
          } catch (UncheckedIOException e) {
            throw e.getCause();
          }
        };
    try {
      if (Storage.isRemote(path)) {
        OutputStream object = Storage.of(path).create(path);
        Destination.fill(object, content);
        object.close();
      } else {
        LocalFiles.put(
            path.substring(0, path.lastIndexOf('/') + 1),
            path,
            draft -> LocalFiles.write(draft, content));
      }
    } catch (IOException e) {
      throw new NearkinException(
          "Cannot write %s: %s. Mend the cause, or name another file with --to."
              .formatted(path, Workspace.reason(e)),
          e);
    }
    return rows;
  }

  private void add(@Nullable Object[] row, PlainTable table) {
    try {
      table.write(row);
      rows++;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
