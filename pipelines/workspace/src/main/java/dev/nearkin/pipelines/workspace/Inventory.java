package dev.nearkin.pipelines.workspace;

import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.storage.StorageException;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files that a workspace's folder had when it was listed. Most names have the number of the
 * change that the file was written for.
 *
 * @param sizes by path from the workspace's folder
 */
record Inventory(Workspace workspace, SortedMap<String, Long> sizes) {
  static final Pattern TABLE_FILE =
      Pattern.compile("[a-z_]+/(?:g[0-9]+-)?([0-9]{6,9})-[0-9a-f]{16}\\.parquet");
  static final Pattern STAGED = Pattern.compile(Leftovers.STAGING + "/([0-9]{1,9})-[^/]+");
  static final Pattern TRACE = Pattern.compile("texts/_([0-9]{1,9})\\.committed");
  static final Pattern DRAFT =
      Pattern.compile(Workspace.MANIFESTS + "/0([0-9]{9})\\.json\\.[^/]+\\.tmp");

  static Inventory of(Workspace workspace) {
    return list(workspace, workspace.root());
  }

  /** The staged files of the change after this state. */
  static List<String> stagedAfter(Snapshot base) {
    int next = base.manifest().number() + 1;
    Workspace workspace = base.workspace();
    return list(workspace, workspace.resolve(Leftovers.STAGING)).find(STAGED, next, next);
  }

  /** The files of one kind that were written for these changes. */
  List<String> find(Pattern kind, int firstChange, int lastChange) {
    return sizes.keySet().stream()
        .filter(
            name -> {
              Matcher matcher = kind.matcher(name);
              int change = matcher.matches() ? Integer.parseInt(matcher.group(1)) : -1;
              return change >= firstChange && change <= lastChange;
            })
        .toList();
  }

  /** A listed file that is missing or of the wrong size: one of the ledger, if there is any. */
  Optional<TableFile> firstDamaged(Manifest manifest) {
    return manifest.files().stream()
        .filter(file -> sizes.getOrDefault(file.path(), -1L) != file.bytes())
        .min(Comparator.comparing(file -> !file.isOfLedger()));
  }

  /** Whether a state has results, and all its files. */
  boolean canReturnTo(Manifest manifest) {
    return manifest.hasRun() && firstDamaged(manifest).isEmpty();
  }

  private static Inventory list(Workspace workspace, String folder) {
    SortedMap<String, Long> sizes = new TreeMap<>();
    try {
      for (Storage.Entry entry : workspace.storage().list(folder)) {
        String name = entry.path().substring(workspace.root().length() + 1);
        sizes.put(name.replace('\\', '/'), entry.size());
      }
    } catch (IOException e) {
      throw new StorageException(folder, e);
    }
    return new Inventory(workspace, sizes);
  }
}
