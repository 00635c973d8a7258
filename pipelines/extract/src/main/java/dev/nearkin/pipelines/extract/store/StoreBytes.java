package dev.nearkin.pipelines.extract.store;

import com.pff.PSTFileContent;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import org.apache.pdfbox.io.RandomAccessRead;
import org.apache.pdfbox.io.RandomAccessReadBufferedFile;

/**
 * A store's file for java-libpst, whose own reader makes a system call for each number, and takes
 * what lies beyond the end of a file for zeros. A thread that is out of time can no longer use it.
 */
final class StoreBytes extends PSTFileContent {
  private final RandomAccessRead file;

  StoreBytes(Path path) throws IOException {
    file = new RandomAccessReadBufferedFile(path);
  }

  @Override
  public synchronized void seek(long position) throws IOException {
    requireTime();
    file.seek(position);
  }

  @Override
  public synchronized long getFilePointer() throws IOException {
    return file.getPosition();
  }

  @Override
  public int read() throws IOException {
    return Byte.toUnsignedInt(readByte());
  }

  @Override
  public synchronized int read(byte[] into) throws IOException {
    requireTime();
    for (int at = 0; at < into.length; ) {
      int count = file.read(into, at, into.length - at);
      if (count <= 0) {
        throw new EOFException();
      }
      at += count;
    }
    return into.length;
  }

  @Override
  public byte readByte() throws IOException {
    byte[] one = new byte[1];
    read(one);
    return one[0];
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private static void requireTime() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("out of time");
    }
  }
}
