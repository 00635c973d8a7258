package dev.nearkin.pipelines.resolve;

import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Leftovers;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteSpan;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.zip.CRC32C;

/**
 * Values from one file of a table, each under one or more hashes. Such a file never changes, so its
 * index is never out of date, and a run adds only the indexes of its own files. It is kept among
 * the workspace's caches and mapped into memory, or held on the heap where that cannot be done.
 * Thread-safe.
 *
 * <p>The layout: a checksum; the number of slots; the slots, sorted, each with the upper half of a
 * hash and the offset of its value; the values, each after its length.
 */
final class FileIndex {
  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  private final ByteBuffer bytes;
  private final int count;

  /** Collects what an index is to hold. */
  static final class Builder {
    private final ByteWriter values = new ByteWriter();
    private final LongArrayList slots = new LongArrayList();
    private int lastOffset;

    void addValue(ByteSpan value) {
      lastOffset = values.size();
      byte[] length = ByteBuffer.allocate(Integer.BYTES).putInt(value.length()).array();
      values.append(length, 0, length.length);
      values.append(value.array(), value.from(), value.length());
    }

    /** Files the last value under this hash too. */
    void addHash(long hash) {
      slots.add((long) upperHalf(hash) << Integer.SIZE | lastOffset);
    }

    private ByteBuffer build() {
      LongArrays.radixSort(slots.elements(), 0, slots.size());
      ByteBuffer index = ByteBuffer.allocate(slot(slots.size()) + values.size());
      index.putInt(0).putInt(slots.size());
      slots.forEach(index::putLong);
      index.put(values.array(), 0, values.size());
      return index.putInt(0, checksum(index));
    }
  }

  private FileIndex(ByteBuffer bytes) {
    this.bytes = bytes;
    count = bytes.getInt(Integer.BYTES);
  }

  /**
   * The indexes of a table's files in the active generation, the oldest change first.
   *
   * @param kind ends a cached file's name, and must change whenever its content would
   * @param known indexes of the same kind that are open already
   * @param view the columns that {@code add} needs of each row of a file without an index
   */
  static <V extends Record> Map<TableFile, FileIndex> ofEach(
      Snapshot state,
      Table<?> table,
      String kind,
      Map<TableFile, FileIndex> known,
      Class<V> view,
      BiConsumer<V, Builder> add) {
    Map<TableFile, FileIndex> indexes = new LinkedHashMap<>();
    for (TableFile file : state.manifest().filesOf(table, state.manifest().activeGeneration())) {
      Supplier<ByteBuffer> build =
          () -> {
            Builder builder = new Builder();
            state.scan(table, List.of(file), view).forEach(row -> add.accept(row, builder));
            return builder.build();
          };
      FileIndex open = known.get(file);
      indexes.put(file, open == null ? new FileIndex(cached(state, file, kind, build)) : open);
    }
    return indexes;
  }

  /** Gives the values under a hash, and rarely others, since only half of each hash is kept. */
  void find(long hash, Consumer<ByteReader> action) {
    int key = upperHalf(hash);
    int low = 0;
    for (int high = count; low < high; ) {
      int middle = (low + high) >>> 1;
      if (bytes.getInt(slot(middle)) < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    for (; low < count && bytes.getInt(slot(low)) == key; low++) {
      int start = slot(count) + bytes.getInt(slot(low) + Integer.BYTES);
      byte[] value = new byte[bytes.getInt(start)];
      bytes.get(start + Integer.BYTES, value);
      action.accept(new ByteReader(value));
    }
  }

  private static int upperHalf(long hash) {
    return (int) (hash >> Integer.SIZE);
  }

  private static int slot(int index) {
    return HEADER_BYTES + index * Long.BYTES;
  }

  private static ByteBuffer cached(
      Snapshot state, TableFile file, String kind, Supplier<ByteBuffer> build) {
    String path = state.workspace().resolve(Leftovers.CACHE + "/" + file.path() + "." + kind);
    if (Storage.isRemote(path)) {
      return build.get();
    }
    return map(Path.of(path)).orElseGet(() -> keep(build.get(), Path.of(path)));
  }

  /** A file is replaced whole, since another process may have mapped it. */
  @SuppressWarnings("ByteBufferBackingArray") // It was allocated on the heap, at its exact size.
  private static ByteBuffer keep(ByteBuffer index, Path path) {
    Path draft = path.resolveSibling(UUID.randomUUID() + ".tmp");
    try {
      Files.createDirectories(path.getParent());
      try {
        Files.move(Files.write(draft, index.array()), path, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException readOnly) {
      return index;
    }
    return map(path).orElse(index);
  }

  /** Nothing, unless the file is there and whole. */
  private static Optional<ByteBuffer> map(Path path) {
    try (FileChannel channel = FileChannel.open(path)) {
      if (channel.size() < HEADER_BYTES || channel.size() > Integer.MAX_VALUE) {
        return Optional.empty();
      }
      ByteBuffer index = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
      return index.getInt(0) == checksum(index) ? Optional.of(index) : Optional.empty();
    } catch (IOException missing) {
      return Optional.empty();
    }
  }

  private static int checksum(ByteBuffer index) {
    CRC32C checksum = new CRC32C();
    checksum.update(index.slice(Integer.BYTES, index.capacity() - Integer.BYTES));
    return (int) checksum.getValue();
  }
}
