package dev.nearkin.pipelines.jobs.deletable;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.inputs.DeltaTables;
import dev.nearkin.pipelines.storage.LocalPaths;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The whole files that may be deleted, all of them together. Each holds only removed documents,
 * each of those has its stand-in in a file that is not listed, and no path that stays leads to a
 * listed file.
 *
 * <p>Whether a removal loses anything is worked out again from the stored texts, whichever rule
 * made it. A file is checked by its SHA-256. A mailbox, a file of records and an archive that is no
 * copy are checked document by document, and by size and time. The check runs on one thread, and
 * holds two digests for each document of a wholly removed file.
 *
 * @param listed in encounter order
 * @param refused those that failed a check of the stored files
 * @param lossy how many were left out because they hold something that their stand-ins lack
 * @param partlyRemoved how many have a removed document, and something else that must stay
 */
public record DeletableFiles(
    List<Listed> listed, List<Refused> refused, long lossy, long partlyRemoved) {

  /**
   * A file that may be deleted.
   *
   * @param standInPath the file with the stand-in of its first document
   */
  public record Listed(String path, long bytes, String standInPath) {}

  /** A file that failed a check, and why. */
  public record Refused(String path, String reason) {}

  /**
   * Reads the removed files and their stand-ins' files.
   *
   * @param alsoLossy whether to list files that hold something which their stand-ins lack
   */
  public static DeletableFiles find(Slice slice, boolean alsoLossy) {
    Snapshot state = slice.state();
    RemovedFile.Found found = RemovedFile.find(slice);
    List<RemovedFile> files =
        found.files().stream().filter(file -> alsoLossy || file.isLossless()).toList();
    long lossy = (long) found.files().size() - files.size();
    DeltaTables tables = new DeltaTables();
    StandInFiles standIns = new StandInFiles(state, files, tables);
    Map<Long, Listed> passed = new HashMap<>();
    List<Refused> refused = new ArrayList<>();
    for (RemovedFile file : files) {
      SourceRow source = file.source();
      try {
        String fault = faultOfPath(source.path());
        if (fault == null && tables.covers(source.file())) {
          fault = "it belongs to a Delta table";
        }
        fault = fault != null ? fault : faultOfContent(file);
        fault = fault != null ? fault : faultOfStandIns(file, standIns);
        if (fault != null) {
          refused.add(new Refused(source.path(), fault));
        } else if (!alsoLossy && file.own() == null && new SourceReader(source).hasUnreadFields()) {
          lossy++;
        } else {
          String standIn = standIns.pathFor(file.copies().get(0)).orElseThrow();
          passed.put(source.number(), new Listed(source.path(), source.size(), standIn));
        }
      } catch (IOException | RuntimeException e) {
        refused.add(new Refused(source.path(), "it cannot be read: " + Damage.describe(e)));
      }
    }
    List<Listed> listed = withoutOtherPaths(state, passed, refused);
    return new DeletableFiles(listed, refused, lossy, found.partlyRemoved());
  }

  public long bytes() {
    return listed.stream().mapToLong(Listed::bytes).sum();
  }

  /** Why deleting the path as it is printed would not free the file, or null. */
  private static @Nullable String faultOfPath(String path) throws IOException {
    if (Storage.isRemote(path)) {
      return Storage.of(path).stat(path).isPresent() ? null : "it has gone";
    }
    Path file = LocalPaths.file(path);
    // A URI has the name's own bytes, which are not the printed ones in a locale such as Latin-1.
    if (!file.toUri().getPath().contains(LocalPaths.withoutByteValues(path))) {
      return "its name cannot be printed in this locale; set LC_ALL=C.UTF-8";
    }
    if (Files.isSymbolicLink(file)) {
      return "it is a symbolic link";
    }
    return Files.isRegularFile(file, NOFOLLOW_LINKS) ? null : "it has gone";
  }

  /** Why the file may hold more than its removed documents, or null. */
  private static @Nullable String faultOfContent(RemovedFile file) throws IOException {
    String changed = "it has changed since it was read";
    String more = "it holds something that is not a removed document";
    SourceRow source = file.source();
    SourceReader reader = new SourceReader(source);
    RemovedCopy own = file.own();
    if (own != null) {
      if (!reader.digest().equals(own.content())) {
        return changed;
      } else if (file.copies().size() == 1 || own.content().equals(own.standIn())) {
        return null;
      }
    } else {
      // No digest of the whole file is stored, and those of its documents miss what lies between.
      Storage.Entry then = new Storage.Entry(source.path(), source.size(), source.modifiedNanos());
      if (!Storage.of(source.path()).stat(source.path()).equals(Optional.of(then))) {
        return changed;
      }
    }
    Set<ContentKey> removed =
        file.copies().stream().map(RemovedCopy::content).collect(Collectors.toSet());
    boolean onlyRemoved =
        own == null && file.isArchive()
            ? reader.allEntries(removed::contains)
            : reader.allDocuments(
                record -> ContentKey.allOf(record).stream().anyMatch(removed::contains));
    return onlyRemoved ? null : more;
  }

  private static @Nullable String faultOfStandIns(RemovedFile file, StandInFiles standIns) {
    return file.copies().stream()
        .filter(copy -> standIns.pathFor(copy).isEmpty())
        .findFirst()
        .map(
            copy ->
                standIns
                    .storedPathFor(copy)
                    .map(path -> "its stand-in in " + path + " has changed, gone or cannot be read")
                    .orElse("its stand-in is in no source any more"))
        .orElse(null);
  }

  /**
   * Drops each file that is also reached by the path of a source that stays, or of a file that a
   * load file names. A file that passed under two paths is listed once.
   */
  private static List<Listed> withoutOtherPaths(
      Snapshot state, Map<Long, Listed> passed, List<Refused> refused) {
    if (passed.isEmpty()) {
      return List.of();
    }
    Map<Long, Object> identities = new HashMap<>();
    passed.forEach((number, file) -> identities.put(number, identity(file.path())));
    Set<Object> candidates = new HashSet<>(identities.values());
    Map<Object, String> taken = new HashMap<>();
    Consumer<String> stays =
        path -> {
          Object identity = identity(path);
          if (candidates.contains(identity)) {
            taken.putIfAbsent(identity, path);
          }
        };
    try (Rows<SourceRow> sources = state.scan(Table.SOURCES)) {
      for (SourceRow source : sources) {
        if (source.isCurrent() && !passed.containsKey(source.number())) {
          stays.accept(source.path());
          if (source.linkedFiles() != null) {
            new SourceReader(source).forEachLinkedFile(stays);
          }
        }
      }
    }
    List<Listed> listed = new ArrayList<>();
    Set<String> realPaths = new HashSet<>();
    for (long number : passed.keySet().stream().sorted().toList()) {
      Listed file = Objects.requireNonNull(passed.get(number));
      String other = taken.get(identities.get(number));
      if (other != null) {
        refused.add(
            new Refused(
                file.path(),
                other.equals(file.path())
                    ? "a load file names it"
                    : "it is the same file as " + other + ", which stays"));
      } else if (realPaths.add(Storage.of(file.path()).realPath(file.path()))) {
        listed.add(file);
      }
    }
    return listed;
  }

  /** Equal for two paths to one file: through a link of either kind, or a second mount. */
  private static Object identity(String path) {
    String local = path.startsWith("file://") ? path.substring("file://".length()) : path;
    if (Storage.isRemote(local)) {
      return path;
    }
    try {
      Object key =
          Files.readAttributes(LocalPaths.file(local), BasicFileAttributes.class).fileKey();
      return key != null ? key : Storage.of(local).realPath(local);
    } catch (IOException | InvalidPathException gone) {
      return local;
    }
  }
}
