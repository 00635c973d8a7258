package dev.nearkin.transforms.internal.shuffle;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The blocks of a shard, by number. Those beyond a limit wait in a temporary file. */
public final class HeldBlocks implements AutoCloseable {
  /** Half the heap, divided among the shards that are read at once. */
  static final long SHARE_OF_HEAP =
      Runtime.getRuntime().maxMemory()
          / 2
          / Math.max(2, Runtime.getRuntime().availableProcessors());

  private static final int RECENT_BYTES = 16 << 20;

  private final List<byte[]> inMemory = new ArrayList<>();
  private long room;
  private @Nullable FileChannel file;

  /** Where each block in the file starts, and where the last one ends. */
  private final LongArrayList starts = LongArrayList.of(0);

  private final Map<Integer, byte[]> recent = new LinkedHashMap<>(16, 0.75f, true);
  private long recentBytes;

  public HeldBlocks(long bytesInMemory) {
    room = bytesInMemory;
  }

  /** Adds the next block, counted from 0. All are added before any is read. */
  public void add(byte[] block) {
    room -= block.length;
    if (room >= 0) {
      inMemory.add(block);
      return;
    }
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile("nearkin-shard", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      Channels.newOutputStream(file).write(block);
      starts.add(starts.topLong() + block.length);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  boolean areAllInMemory() {
    return file == null;
  }

  public byte[] get(int number) {
    if (number < inMemory.size()) {
      return inMemory.get(number);
    }
    byte[] block = recent.computeIfAbsent(number - inMemory.size(), this::load);
    while (recentBytes > RECENT_BYTES && recent.size() > 2) {
      recentBytes -= requireNonNull(recent.remove(recent.keySet().iterator().next())).length;
    }
    return block;
  }

  private byte[] load(int index) {
    byte[] block = new byte[(int) (starts.getLong(index + 1) - starts.getLong(index))];
    try {
      FileChannel from = requireNonNull(file).position(starts.getLong(index));
      new DataInputStream(Channels.newInputStream(from)).readFully(block);
      recentBytes += block.length;
      return block;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static UncheckedIOException failure(IOException e) {
    return new UncheckedIOException(
        "A large group needs a temporary file in %s, which failed: %s. Free some space there, or name another folder with -Djava.io.tmpdir=DIR."
            .formatted(System.getProperty("java.io.tmpdir"), e.getMessage()),
        e);
  }
}
