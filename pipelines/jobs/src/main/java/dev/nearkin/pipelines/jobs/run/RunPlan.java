package dev.nearkin.pipelines.jobs.run;

import dev.nearkin.pipelines.jobs.tables.Progress;
import dev.nearkin.pipelines.jobs.tables.Segments;
import dev.nearkin.pipelines.jobs.tables.SnapshotRef;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Leftovers;

/**
 * What the launcher has decided about a run before its pipeline starts. It grows with the number of
 * files, so it is not serializable, and no step can take it into the job's graph.
 *
 * @param number the run's number
 * @param mayReplace whether documents may replace unrelated ones wholesale
 * @param mergesBridges whether groups that earlier runs kept apart are to merge now
 * @param takesUpPending whether its settings include the pending ones
 * @param hasOldReadings whether some stored files were last read in format 1
 */
public record RunPlan(
    SnapshotRef baseRef,
    Change change,
    int number,
    Start start,
    Settings settings,
    SourcePlan sources,
    Segments segments,
    boolean mayReplace,
    boolean mergesBridges,
    boolean takesUpPending,
    boolean hasOldReadings) {

  /** Where its workers say how far they are, with about so many stored documents to sign. */
  public Progress progress(long toSign) {
    return new Progress(baseRef, change.token(), sources.bytes(), toSign);
  }

  /** The path of a file that this attempt writes for its workers, and that a commit removes. */
  String staged(String name) {
    return baseRef
        .workspace()
        .resolve(Leftovers.STAGING + "/" + baseRef.change() + "-" + change.token() + "-" + name);
  }

  /** What a run builds on. */
  public enum Start {
    /** Nothing: the workspace is new, or everything but its ledger is dropped. */
    EMPTY,
    /** Nothing but the stored documents that are under hold. */
    HELD_DOCUMENTS,
    /** The active generation. */
    ACTIVE,
    /** The stored documents, which it groups anew beside the active generation. */
    NEW_GENERATION,
    /** An inactive generation, which it brings up to date and activates. */
    LAGGING;

    boolean isFresh() {
      return this == EMPTY || this == HELD_DOCUMENTS;
    }

    boolean hasGroups() {
      return this == ACTIVE || this == LAGGING;
    }

    boolean changesDocuments() {
      return this != NEW_GENERATION && this != LAGGING;
    }
  }
}
