package dev.nearkin.pipelines.jobs;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Leftovers;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;

/** Runs a job that ends in a commit, and finds out whether that commit is the one that won. */
public record Launcher(Engine engine) {

  /** Returns the state that the job published. */
  public Snapshot commit(Snapshot base, Change change, Job job) {
    Workspace workspace = base.workspace();
    int number = base.manifest().number();
    boolean ended;
    try {
      ended = engine.execute(job);
    } catch (RuntimeException failure) {
      // Once the number is taken, that commit decides: a job may fail after its own, and another
      // writer's removes this job's files, which can cause any failure here.
      if (!workspace.hasChangedSince(number)) {
        throw failure;
      }
      ended = true;
    }
    if (!ended) {
      throw new Detached(
          "The job was submitted, and commits when it ends. To see: "
              + workspace.command("status"));
    }
    if (!workspace.hasChangedSince(number)) {
      throw new NearkinException(
          "The job ended without a commit in %s. Every worker must see that folder at that path."
              .formatted(workspace.root()));
    }
    Snapshot next = workspace.snapshot(number + 1);
    if (!next.isMadeBy(change)) {
      return workspace.outcomeOf(change, next);
    }
    // The job has tried this too, but has no way to warn.
    FollowUp.attempt(() -> Leftovers.ofChange(next), "it left files behind", "", engine::note);
    return next;
  }
}
