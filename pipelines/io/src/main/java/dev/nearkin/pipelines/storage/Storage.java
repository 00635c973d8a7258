package dev.nearkin.pipelines.storage;

import dev.nearkin.pipelines.fault.UsageException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * The few file operations that nearkin needs. Paths are literal, never globs, and are either local
 * or have a scheme such as {@code s3://}.
 */
public interface Storage {

  /** A file's path, size and time of last change. */
  record Entry(String path, long size, long modifiedNanos) {}

  /** A file is stored in a way that no further attempt will get past. */
  final class Unsupported extends IOException {
    Unsupported(String message) {
      super(message);
    }
  }

  /** An object lies in an archive class, and can be read once it has been restored. */
  final class Archived extends IOException {
    public Archived() {
      super("it is archived; restore it, for example with aws s3api restore-object");
    }
  }

  /** The storage that holds {@code path}. */
  static Storage of(String path) {
    return isRemote(path) ? Stores.of(path) : LocalStorage.INSTANCE;
  }

  /** The absolute form of a path that a user typed, without a slash at its end. */
  static String absolute(String input) {
    if (isRemote(input)) {
      return input.replaceFirst("(?<=[^/:])/+$", "");
    }
    try {
      return Path.of(input)
          .toAbsolutePath()
          .normalize()
          .toString()
          .replace(File.separatorChar, '/');
    } catch (InvalidPathException e) {
      throw new UsageException(
          input + " is not a valid path here. For names beyond ASCII, set LC_ALL=C.UTF-8.", e);
    }
  }

  static boolean isRemote(String path) {
    int end = path.indexOf("://");
    return end > 1 && path.substring(0, end).chars().allMatch(Character::isLetterOrDigit);
  }

  /** The file at {@code path}, or nothing if there is none or it is a folder. */
  Optional<Entry> stat(String path) throws IOException;

  /** Every file below a folder, at any depth and in no order. A missing folder is empty. */
  List<Entry> list(String folder) throws IOException;

  /** Like {@link #list}, and also the links to files. Links to folders are never followed. */
  default List<Entry> listWithLinks(String folder) throws IOException {
    return list(folder);
  }

  /** The names of the files and folders right in a folder. A missing folder is empty. */
  default List<String> children(String folder) throws IOException {
    int start = folder.length() + (folder.endsWith("/") ? 0 : 1);
    return list(folder).stream()
        .map(entry -> entry.path().substring(start).split("/", 2)[0])
        .distinct()
        .toList();
  }

  /** The path with its links resolved, or as it is if it does not exist. */
  default String realPath(String path) {
    return path;
  }

  SeekableByteChannel open(String path) throws IOException;

  /** Creates or overwrites a file, which is durable once the stream is closed. */
  OutputStream create(String path) throws IOException;

  /**
   * Makes a file appear whole, unless one of that name exists.
   *
   * @return false if the name was taken
   */
  boolean publish(String path, byte[] content) throws IOException;

  /** Deletes those of the files that exist. */
  void delete(Collection<String> paths) throws IOException;

  /** A whole file. Any failure but that it is missing is a {@link StorageException}. */
  default byte[] read(String path) throws IOException {
    try (InputStream in = Channels.newInputStream(open(path))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw StorageException.unlessMissing(path, e);
    }
  }
}
