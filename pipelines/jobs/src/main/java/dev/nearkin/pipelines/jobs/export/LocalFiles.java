package dev.nearkin.pipelines.jobs.export;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.nearkin.pipelines.storage.LocalPaths;
import dev.nearkin.pipelines.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Makes the files of an export on a local disk. Each is made under a name of its own and then
 * renamed. A name may be written twice, as when a runner retries, and if it is a hard link by then,
 * opening it would change the source.
 *
 * <p>Owners, and the times and modes of folders, are not kept. Where a hard link is impossible, as
 * from another file system, the file is copied and a warning counts it.
 */
final class LocalFiles {
  /** Makes a file at a path that nothing else uses. */
  interface Maker {
    void make(Path draft) throws IOException;
  }

  private LocalFiles() {}

  /** Makes the file in the folder {@code drafts}, which is at or above its own. */
  static void put(String drafts, String path, Maker maker) throws IOException {
    Path file = LocalPaths.file(path);
    Path draft = LocalPaths.file(drafts).resolve(UUID.randomUUID() + ".tmp");
    Files.createDirectories(file.getParent());
    try {
      maker.make(draft);
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      // A rename does nothing if both names are links to one file.
      Files.deleteIfExists(draft);
    }
  }

  static void write(Path draft, Destination.Content content) throws IOException {
    String path = LocalPaths.text(draft);
    try (OutputStream file = Storage.of(path).create(path)) {
      Destination.fill(file, content);
    }
  }

  /** Returns false if the file system makes no such link. */
  static boolean link(String drafts, String path, String source) throws IOException {
    try {
      put(drafts, path, draft -> Files.createLink(draft, LocalPaths.file(source).toRealPath()));
      return true;
    } catch (FileSystemException | UnsupportedOperationException impossible) {
      return false;
    }
  }

  /** Gives a copy its source's time and mode. Returns false if the file system refuses. */
  static boolean keepAttributes(Path copy, String source) throws IOException {
    Optional<Storage.Entry> entry = Storage.of(source).stat(source);
    if (entry.isEmpty()) {
      return false;
    }
    try {
      Files.setLastModifiedTime(
          copy, FileTime.from(entry.get().modifiedNanos(), TimeUnit.NANOSECONDS));
      PosixFileAttributeView mode = Files.getFileAttributeView(copy, PosixFileAttributeView.class);
      if (mode != null && !Storage.isRemote(source)) {
        mode.setPermissions(Files.getPosixFilePermissions(LocalPaths.file(source)));
      }
      return true;
    } catch (FileSystemException refused) {
      return false;
    }
  }

  /** Moves what one folder holds into another, in as few renames as it can. */
  static void moveInto(Path from, Path to) throws IOException {
    List<Path> children;
    try (Stream<Path> paths = Files.list(Files.createDirectories(from))) {
      children = paths.toList();
    }
    for (Path child : children) {
      Path target = to.resolve(child.getFileName());
      if (Files.isDirectory(child) && Files.isDirectory(target)) {
        moveInto(child, target);
      } else {
        Files.move(child, target, ATOMIC_MOVE);
      }
    }
  }

  static boolean hasLinks(String folder) throws IOException {
    return below(folder).stream().anyMatch(Files::isSymbolicLink);
  }

  /** Deletes a folder and those below it, as far as they hold no file. */
  static void deleteEmptyFolders(String folder) throws IOException {
    for (Path path : below(folder)) {
      if (Files.isDirectory(path) && PathUtils.isEmptyDirectory(path)) {
        Files.delete(path);
      }
    }
  }

  /** A folder and all in it, each path before that of its folder. */
  private static List<Path> below(String folder) throws IOException {
    Path top = LocalPaths.file(folder);
    if (!Files.isDirectory(top)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(top.toRealPath())) {
      return paths.sorted(Comparator.reverseOrder()).toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
