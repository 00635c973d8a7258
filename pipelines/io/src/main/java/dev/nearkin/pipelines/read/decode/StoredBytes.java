package dev.nearkin.pipelines.read.decode;

import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.storage.StorageException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;

/**
 * The bytes of a stored file. A failure of remote storage is thrown as a {@link StorageException},
 * so that no reader above takes it for damage, and the runner tries again.
 */
public final class StoredBytes extends InputStream {
  /** The JDK copies each read through a direct buffer of the same size, and keeps that buffer. */
  private static final int LARGEST_READ = 1 << 20;

  private final String path;
  private final SeekableByteChannel channel;
  private long remaining;

  private StoredBytes(String path, SeekableByteChannel channel, long length) {
    this.path = path;
    this.channel = channel;
    this.remaining = length;
  }

  public static InputStream open(String path) throws IOException {
    return open(path, 0, Long.MAX_VALUE);
  }

  /** At most {@code length} bytes from {@code start} on. */
  public static InputStream open(String path, long start, long length) throws IOException {
    try {
      SeekableByteChannel channel = Storage.of(path).open(path);
      if (start > 0) {
        channel.position(start);
      }
      return new StoredBytes(path, channel, length);
    } catch (IOException | RuntimeException e) {
      throw asFileFault(path, e);
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 1 ? one[0] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (remaining == 0) {
      return length == 0 ? 0 : -1;
    }
    try {
      int wanted = (int) Math.min(Math.min(length, LARGEST_READ), remaining);
      int count;
      do {
        count = channel.read(ByteBuffer.wrap(into, offset, wanted));
      } while (count == 0 && wanted > 0);
      remaining -= Math.max(count, 0);
      return count;
    } catch (IOException | RuntimeException e) {
      throw asFileFault(path, e);
    }
  }

  @Override
  public long skip(long count) throws IOException {
    try {
      long skipped = Math.max(0, Math.min(count, remaining));
      channel.position(channel.position() + skipped);
      remaining -= skipped;
      return skipped;
    } catch (IOException | RuntimeException e) {
      throw asFileFault(path, e);
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  /** Returns a fault of the file, and throws a failure of remote storage. */
  private static IOException asFileFault(String path, Exception e) {
    if (e instanceof Storage.Unsupported) {
      return new Damage(String.valueOf(e.getMessage()));
    }
    boolean gone = e instanceof FileNotFoundException || e instanceof NoSuchFileException;
    if (Storage.isRemote(path) && !gone && !(e instanceof Storage.Archived)) {
      throw new StorageException(path, e);
    }
    return e instanceof IOException failure ? failure : new IOException(e);
  }
}
