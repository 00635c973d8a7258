package dev.nearkin.pipelines.workspace;

import dev.nearkin.pipelines.fault.NearkinException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds changes whose manifests have gone, as after a partial restore. A change has a staged file
 * from before it writes a table until after its commit. So files that are newer than the last
 * manifest are those of an unfinished change only if they are for the very next one, and that has a
 * staged file and no trace of a commit, since the staged file may be an earlier attempt's, restored
 * from a backup. Any others may be the only copy of what was committed.
 */
public final class LostChanges {
  private LostChanges() {}

  /** What to tell the user, if the manifests after this state's have gone. */
  public static Optional<String> find(Snapshot state) {
    return find(state, Inventory.of(state.workspace()));
  }

  private static Optional<String> find(Snapshot state, Inventory inventory) {
    Workspace workspace = state.workspace();
    String missing = workspace.manifestPath(state.manifest().number() + 1);
    return files(state, inventory).stream()
        .findFirst()
        .map(
            file ->
                "%s has files of a change that has no manifest, such as %s. Restore %s and any later manifests from a backup. %s"
                    .formatted(
                        workspace.root(),
                        file,
                        missing,
                        inventory.canReturnTo(state.manifest())
                            ? "If that change never finished, or to give it up: "
                                + remedy(workspace)
                            : Workspace.START_ANOTHER));
  }

  static void refuse(Snapshot state, Inventory inventory) {
    Optional<String> message = find(state, inventory);
    if (message.isPresent()) {
      throw new NearkinException(message.get());
    }
  }

  /** Removes their files, unless this state cannot take their place. */
  public static void discard(Snapshot state) {
    Inventory inventory = Inventory.of(state.workspace());
    if (inventory.canReturnTo(state.manifest())) {
      Leftovers.remove(state.workspace(), files(state, inventory));
    }
  }

  /** The command that calls {@link #discard}. */
  static String remedy(Workspace workspace) {
    return workspace.command("compact", "--discard-lost-changes");
  }

  private static List<String> files(Snapshot state, Inventory inventory) {
    int next = state.manifest().number() + 1;
    List<String> files = new ArrayList<>(inventory.find(Inventory.TABLE_FILE, next, next));
    int ofNext = files.size();
    files.addAll(inventory.find(Inventory.TABLE_FILE, next + 1, Integer.MAX_VALUE));
    files.addAll(inventory.find(Inventory.STAGED, next + 1, Integer.MAX_VALUE));
    files.addAll(inventory.find(Inventory.TRACE, next, Integer.MAX_VALUE));
    // Another writer may have begun or committed during the listing, so both are asked after it.
    boolean explained =
        files.isEmpty()
            || (files.size() == ofNext && !Inventory.stagedAfter(state).isEmpty())
            || state.workspace().hasChangedSince(next - 1);
    return explained ? List.of() : files;
  }
}
