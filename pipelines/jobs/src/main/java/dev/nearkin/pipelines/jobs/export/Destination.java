package dev.nearkin.pipelines.jobs.export;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.tables.CountsBuilder;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.workspace.Workspace;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the files of an export, each whole or not at all. If the folder has a whole export
 * already, it compares them with those that are there, and writes nothing.
 *
 * @param link whether a file that is kept whole becomes a hard link, where that is possible
 */
record Destination(ExportFolder folder, boolean link) implements Serializable {
  /** Writes the content of a file. */
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  Destination {
    if (link && folder.isRemote()) {
      throw new UsageException(
          folder.root() + " cannot hold hard links. Leave out --link, or name a local folder.");
    }
  }

  /**
   * Writes a source as it is, or links to it.
   *
   * @param content all of the source. For a link it goes nowhere, and only its checks count.
   */
  void copy(String name, String source, Content content, CountsBuilder counts) {
    try {
      if (link && folder.isClaimed()) {
        if (!Storage.isRemote(source) && LocalFiles.link(folder.work(), staged(name), source)) {
          content.writeTo(OutputStream.nullOutputStream());
          counts.add(Exported.LINKED, 1);
          return;
        }
        counts.add(Exported.NOT_LINKED, 1);
      }
    } catch (IOException e) {
      throw cannotCopy(source, name, e);
    }
    write(name, source, content, counts);
  }

  /**
   * Writes a new file, with its source's time and mode if the folder is local.
   *
   * @param source null for what comes from the workspace
   */
  void write(String name, @Nullable String source, Content content, CountsBuilder counts) {
    try {
      if (!folder.isClaimed()) {
        compare(folder.path(name), content);
        counts.add(Exported.COMPARED, 1);
      } else if (folder.isRemote()) {
        // An object appears when it is closed, so one that fails is never closed.
        OutputStream object = Storage.of(folder.root()).create(folder.path(name));
        fill(object, content);
        if (folder.isClaimed()) {
          object.close();
        }
      } else {
        LocalFiles.put(
            folder.work(),
            staged(name),
            draft -> {
              LocalFiles.write(draft, content);
              if (source != null && !LocalFiles.keepAttributes(draft, source)) {
                counts.add(Exported.WITHOUT_ATTRIBUTES, 1);
              }
            });
      }
    } catch (IOException e) {
      throw cannotCopy(source == null ? "what the workspace holds" : source, name, e);
    }
  }

  /** Writes the content and leaves the stream open, even if the content closes it. */
  static void fill(OutputStream stream, Content content) throws IOException {
    OutputStream out = new BufferedOutputStream(stream, 1 << 16);
    content.writeTo(CloseShieldOutputStream.wrap(out));
    out.flush();
  }

  /**
   * Writes a table of our own. Parquet orders a footer's encodings by chance, so a whole export's
   * table is compared by its size alone.
   */
  void writeTable(String name, Content content, CountsBuilder counts) {
    if (folder.isClaimed()) {
      write(name, null, content, counts);
      return;
    }
    try {
      CountingOutputStream out = new CountingOutputStream(OutputStream.nullOutputStream());
      content.writeTo(out);
      long size = out.getByteCount();
      if (Storage.of(folder.root())
          .stat(folder.path(name))
          .filter(file -> file.size() == size)
          .isEmpty()) {
        throw folder.holdsAnother();
      }
      counts.add(Exported.COMPARED, 1);
    } catch (IOException e) {
      throw cannotCopy("what the workspace holds", name, e);
    }
  }

  private String staged(String name) {
    return folder.staged() + "/" + name;
  }

  private void compare(String path, Content content) throws IOException {
    if (Storage.of(path).stat(path).isEmpty()) {
      throw folder.holdsAnother();
    }
    try (InputStream there = StoredBytes.open(path)) {
      Comparison comparison = new Comparison(there);
      fill(comparison, content);
      if (comparison.differs || there.read() >= 0) {
        throw folder.holdsAnother();
      }
    }
  }

  private NearkinException cannotCopy(String source, String name, IOException cause) {
    return new NearkinException(
        "Cannot copy %s to %s: %s. Free some space or mend the cause, and export again."
            .formatted(source, folder.path(name), Workspace.reason(cause)),
        cause);
  }

  /** Checks that what is written to it is the start of a stream. */
  private static final class Comparison extends OutputStream {
    private final InputStream expected;
    private boolean differs;

    Comparison(InputStream expected) {
      this.expected = expected;
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (!differs) {
        byte[] next = expected.readNBytes(length);
        differs = !Arrays.equals(next, 0, next.length, bytes, offset, offset + length);
      }
    }
  }
}
