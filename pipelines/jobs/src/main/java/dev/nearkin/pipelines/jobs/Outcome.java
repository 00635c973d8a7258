package dev.nearkin.pipelines.jobs;

import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.util.List;

/**
 * How a job ended.
 *
 * @param changed false if there was nothing to do
 * @param counts what it did
 * @param generation the one that it wrote to, which a new generation leaves inactive
 */
public record Outcome(
    Snapshot state, boolean changed, Counts counts, List<String> warnings, int generation) {
  /** The same outcome, in the state that a build has made since. */
  public Outcome in(Snapshot later) {
    return new Outcome(later, changed, counts, warnings, generation);
  }
}
