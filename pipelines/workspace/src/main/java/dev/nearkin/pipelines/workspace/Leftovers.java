package dev.nearkin.pipelines.workspace;

import dev.nearkin.pipelines.fault.NearkinException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/**
 * Removes files that no manifest can list any more. Each file's name has the number of the change
 * that it was written for, and once that number is taken no other writer can commit the file.
 *
 * <p>On a full disk, the next change first removes what an unfinished one wrote. That adds a
 * manifest of the kind {@code cleanup}, so that a writer that is still running is refused.
 */
public final class Leftovers {
  /** The folder in which a change keeps its marker, and what lets it resume. */
  public static final String STAGING = "staging";

  /** The folder of indexes, which are rebuilt when they are missing. */
  public static final String CACHE = "cache";

  /** How much larger than the last manifest a marker is: two of a disk's blocks. */
  private static final int SPARE_BYTES = 8 << 10;

  private Leftovers() {}

  /**
   * Marks the change after this state as begun, which must come before its first file. The marker
   * tells its files from those of {@link LostChanges}, and takes up the space that {@link
   * #endAttempts} needs on a full disk.
   */
  public static void mark(Snapshot base) {
    String path = newMarker(base);
    try {
      writeMarker(base, path);
    } catch (IOException e) {
      throw Workspace.cannotWrite(path, e);
    }
  }

  /** Whether one more marker can be written. */
  public static boolean hasRoom(Snapshot base) {
    String path = newMarker(base);
    try {
      try {
        writeMarker(base, path);
      } finally {
        base.workspace().storage().delete(List.of(path));
      }
      return true;
    } catch (IOException full) {
      return false;
    }
  }

  /**
   * Removes the files of the changes that were begun on this state, and gives the state to go on
   * from. One of them may still be running, so their number is taken first, by a manifest that
   * changes nothing.
   */
  public static Snapshot endAttempts(Snapshot base) {
    List<String> staged = Inventory.stagedAfter(base);
    if (staged.isEmpty()) {
      return base;
    }
    Workspace workspace = base.workspace();
    remove(workspace, staged.subList(1, staged.size()));
    // One stays as the marker, emptied.
    String marker = workspace.resolve(staged.get(0));
    try {
      workspace.storage().create(marker).close();
    } catch (IOException e) {
      throw Workspace.cannotWrite(marker, e);
    }
    return workspace.commit(base.manifest().next(Change.begin("cleanup")));
  }

  /**
   * Leaves the trace of this state's commit, and removes what failed attempts at it left. Readers
   * of older states are not disturbed.
   */
  public static void ofChange(Snapshot state) {
    Inventory inventory = Inventory.of(state.workspace());
    List<String> names = unused(state, inventory, state.manifest().number());
    names.addAll(renewTrace(state, inventory));
    remove(state.workspace(), names);
  }

  /** Removes everything up to this state that it does not list, and the caches. */
  public static void all(Snapshot state) {
    Inventory inventory = Inventory.of(state.workspace());
    List<String> names = unused(state, inventory, 0);
    names.addAll(renewTrace(state, inventory));
    names.addAll(inventory.find(Inventory.DRAFT, 0, state.manifest().number()));
    inventory.sizes().keySet().stream()
        .filter(name -> name.startsWith(CACHE + "/"))
        .forEach(names::add);
    remove(state.workspace(), names);
  }

  static void remove(Workspace workspace, List<String> names) {
    try {
      if (!names.isEmpty()) {
        workspace.storage().delete(names.stream().map(workspace::resolve).toList());
      }
    } catch (IOException e) {
      throw new NearkinException(
          "Cannot remove the files that %s no longer needs: %s. Mend the cause, and then: %s"
              .formatted(workspace.root(), Workspace.reason(e), workspace.command("compact")),
          e);
    }
  }

  private static List<String> unused(Snapshot state, Inventory inventory, int firstChange) {
    int number = state.manifest().number();
    Set<String> listed =
        state.manifest().files().stream().map(TableFile::path).collect(Collectors.toSet());
    List<String> names = new ArrayList<>(inventory.find(Inventory.STAGED, 0, number));
    names.addAll(inventory.find(Inventory.TABLE_FILE, firstChange, number));
    names.removeIf(listed::contains);
    return names;
  }

  /**
   * Records a commit among the tables, where restoring older manifests and markers does not undo
   * it. It follows the manifest, so a change that failed has none.
   *
   * @return the earlier traces, which it replaces
   */
  private static List<String> renewTrace(Snapshot state, Inventory inventory) {
    int number = state.manifest().number();
    Workspace workspace = state.workspace();
    try {
      if (inventory.find(Inventory.TRACE, number, Integer.MAX_VALUE).isEmpty()) {
        workspace.storage().create(workspace.resolve("texts/_" + number + ".committed")).close();
      }
      return inventory.find(Inventory.TRACE, 0, number - 1);
    } catch (IOException leftForTheNextChange) {
      // The disk may be full, and removing the leftovers must still free it.
      return List.of();
    }
  }

  private static String newMarker(Snapshot base) {
    int next = base.manifest().number() + 1;
    return base.workspace().resolve(STAGING + "/" + next + "-" + UUID.randomUUID() + ".begun");
  }

  private static void writeMarker(Snapshot base, String path) throws IOException {
    // Random, since a file system may compress.
    byte[] filling = new byte[ManifestJson.write(base.manifest()).length + SPARE_BYTES];
    ThreadLocalRandom.current().nextBytes(filling);
    try (OutputStream out = base.workspace().storage().create(path)) {
      out.write(filling);
    }
  }
}
