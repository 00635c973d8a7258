package dev.nearkin.pipelines.jobs.tables;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.workspace.Leftovers;
import dev.nearkin.pipelines.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.UUID;

/**
 * A workspace for the answer of a job that changes nothing. It is in the real workspace's cache
 * folder, where every worker can reach it. If the real one is read-only or full, it is in the
 * temporary folder.
 */
public record Scratch(Workspace workspace) implements AutoCloseable {

  public static Scratch beside(Workspace real) {
    String name = "nearkin-job-" + UUID.randomUUID();
    Workspace inside = new Workspace(real.resolve(Leftovers.CACHE + "/" + name));
    try {
      inside.checkWritable();
      Leftovers.mark(inside.snapshot(0));
      return new Scratch(inside);
    } catch (NearkinException readOnlyOrFull) {
      new Scratch(inside).close();
      try {
        return new Scratch(Workspace.at(Files.createTempDirectory(name).toString()));
      } catch (IOException e) {
        throw readOnlyOrFull;
      }
    }
  }

  /** Its empty state. */
  public SnapshotRef emptyState() {
    return new SnapshotRef(workspace, 0, 0);
  }

  /** Deletes its files. */
  @Override
  public void close() {
    Storage storage = workspace.storage();
    try {
      storage.delete(storage.list(workspace.root()).stream().map(Storage.Entry::path).toList());
      if (!Storage.isRemote(workspace.root())) {
        storage.delete(
            storage.children(workspace.root()).stream().map(workspace::resolve).toList());
        storage.delete(List.of(workspace.root()));
      }
    } catch (IOException leftForCompaction) {
      // The job's answer stands.
    }
  }
}
