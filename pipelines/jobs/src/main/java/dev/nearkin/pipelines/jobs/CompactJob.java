package dev.nearkin.pipelines.jobs;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.jobs.compact.CompactPipeline;
import dev.nearkin.pipelines.jobs.tables.Progress;
import dev.nearkin.pipelines.read.inputs.WorkSize;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Leftovers;
import dev.nearkin.pipelines.workspace.LostChanges;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Rewrites what has been superseded or deleted, and then removes the files that held it.
 *
 * <p>Erasing is the job's last step, so a detached job erases too.
 */
final class CompactJob {
  private CompactJob() {}

  static Compaction run(Snapshot latest, Engine engine, boolean discardsLostChanges) {
    Workspace workspace = latest.workspace();
    workspace.checkWritable();
    List<Storage.Entry> before = list(workspace);
    if (discardsLostChanges) {
      LostChanges.discard(latest);
    }
    latest.checkSizes();
    // What can go without rewriting goes first, since the disk may be full.
    Leftovers.all(latest);
    Snapshot base = Leftovers.endAttempts(latest);
    Change change = Change.begin("compact");
    // Texts stream from file to file, and only their keys pass through the runner.
    WorkSize workSize = new WorkSize(0, Jobs.stored(base.manifest()).documents() / 10);
    Job job =
        new Job(
            change.kind(),
            workSize,
            pipeline -> CompactPipeline.build(pipeline, base, change),
            () -> new Progress.Phase("Compacting", -1));
    // The job erases, but may have failed after its commit. Erasing is the purpose, so it must not
    // end as a warning.
    Leftovers.all(new Launcher(engine).commit(base, change, job));
    List<Storage.Entry> after = list(workspace);
    Set<String> kept = after.stream().map(Storage.Entry::path).collect(Collectors.toSet());
    long removed = before.stream().filter(file -> !kept.contains(file.path())).count();
    return new Compaction((int) removed, size(before), size(after));
  }

  private static long size(List<Storage.Entry> files) {
    return files.stream().mapToLong(Storage.Entry::size).sum();
  }

  private static List<Storage.Entry> list(Workspace workspace) {
    try {
      return workspace.storage().list(workspace.root());
    } catch (IOException e) {
      throw new NearkinException("Cannot list " + workspace.root() + ": " + e.getMessage(), e);
    }
  }
}
