package dev.nearkin.pipelines.jobs.export;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.workspace.Workspace;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The folder of an export. */
record Destination(String root) implements Serializable {
  /** Writes the content of a file. */
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Refuses a folder in which an export could overwrite something, or be taken for an input. */
  static Destination checked(String folder, Workspace workspace, List<SourceRow> sources) {
    if (folder.isBlank()) {
      throw new UsageException("--to is empty. Name a new folder.");
    }
    String root = Workspace.at(folder).root();
    Set<String> taken = new TreeSet<>(Set.of(workspace.root()));
    sources.forEach(source -> taken.add(source.input()));
    for (String other : taken) {
      if ((root + "/").startsWith(other + "/")) {
        throw new UsageException(
            "%s is within %s, which is the workspace or an input. Name another folder with --to."
                .formatted(folder, other));
      }
    }
    try {
      if (!Storage.of(root).listWithLinks(root).isEmpty()) {
        throw new UsageException(folder + " is not empty. Name a new folder with --to.");
      }
      new Workspace(root).checkWritable();
    } catch (IOException e) {
      throw cannotUse(folder, e);
    } catch (UsageException e) {
      throw e.getCause() == null ? e : cannotUse(folder, e);
    }
    return new Destination(root);
  }

  void write(String name, String source, Content content) {
    String path = root + "/" + name;
    try (OutputStream out = new BufferedOutputStream(Storage.of(root).create(path), 1 << 16)) {
      content.writeTo(out);
    } catch (IOException e) {
      throw new NearkinException(
          "Cannot copy %s to %s: %s. Free some space or mend the cause, and export again."
              .formatted(source, path, e.getMessage()),
          e);
    }
  }

  /** Removes what a failed export wrote, so that a part cannot pass for the whole. */
  void clear(RuntimeException failure) {
    try {
      Storage storage = Storage.of(root);
      storage.delete(storage.list(root).stream().map(Storage.Entry::path).toList());
    } catch (IOException e) {
      failure.addSuppressed(e);
    }
  }

  private static UsageException cannotUse(String folder, Exception cause) {
    return new UsageException(
        "Cannot write to " + folder + ". Name another folder with --to.", cause);
  }
}
