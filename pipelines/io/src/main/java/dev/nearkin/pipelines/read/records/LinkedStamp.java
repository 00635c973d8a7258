package dev.nearkin.pipelines.read.records;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.pipelines.storage.LocalPaths;
import dev.nearkin.pipelines.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A hash of the paths, sizes and times of change of the files that a load file's rows name. */
public final class LinkedStamp {
  private final LinkedPaths paths;
  private final Storage storage;
  private long sum;

  private LinkedStamp(LinkedPaths paths) {
    this.paths = paths;
    storage = Storage.of(paths.volume());
  }

  public static long of(RecordFile records, LinkedPaths paths) {
    LinkedStamp stamp = new LinkedStamp(paths);
    if (Storage.isRemote(paths.volume())) {
      stamp.addListed(records);
    } else {
      records.forEachLink(written -> paths.find(written).ifPresent(stamp::addLocal));
    }
    return stamp.sum;
  }

  private void addLocal(String path) {
    try {
      storage.stat(path).ifPresent(entry -> add(entry, Files.isReadable(LocalPaths.file(path))));
    } catch (IOException e) {
      throw paths.cannotList(e);
    }
  }

  private void addListed(RecordFile records) {
    Set<String> meant = new HashSet<>();
    records.forEachLink(
        written -> paths.candidates(written).forEach(path -> meant.add(LinkedPaths.fold(path))));
    List<Storage.Entry> listed = meant.isEmpty() ? List.of() : paths.listVolume();
    listed.stream()
        .filter(entry -> meant.contains(LinkedPaths.fold(entry.path())))
        .forEach(entry -> add(entry, true));
  }

  /** A sum, so that the order of a listing does not matter. */
  private void add(Storage.Entry entry, boolean readable) {
    sum +=
        Hashing.komihash5_0()
            .hashStream()
            .putString(entry.path())
            .putLong(entry.size())
            .putLong(entry.modifiedNanos())
            .putBoolean(readable)
            .getAsLong();
  }
}
