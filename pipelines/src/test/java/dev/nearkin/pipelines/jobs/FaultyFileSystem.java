package dev.nearkin.pipelines.jobs;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.FileSystem;
import org.apache.beam.sdk.io.FileSystemRegistrar;
import org.apache.beam.sdk.io.fs.CreateOptions;
import org.apache.beam.sdk.io.fs.MatchResult;
import org.apache.beam.sdk.io.fs.MoveOptions;
import org.apache.beam.sdk.io.fs.ResolveOptions;
import org.apache.beam.sdk.io.fs.ResourceId;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * The local disk under {@code faulty://}, on which one chosen write or delete fails. A failed write
 * leaves half its file, except that a manifest appears whole or not at all, as on any store. The
 * fault passes, unless it is a full disk.
 */
public final class FaultyFileSystem extends FileSystem<FaultyFileSystem.File>
    implements FileSystemRegistrar {
  static final String PREFIX = "faulty://disk";
  static final String FAULT = "No space left on device";

  private static final AtomicInteger UNTIL_FAULT = new AtomicInteger(-1);

  /** The folder that is the whole disk, if the fault is to fill it. */
  private static @Nullable Path filling;

  private static boolean keepsTables;
  private static long capacity = Long.MAX_VALUE;

  /** A file's name. */
  public record File(String name) implements ResourceId {
    Path path() {
      return Path.of(name.substring(PREFIX.length()));
    }

    @Override
    public ResourceId resolve(String other, ResolveOptions options) {
      return new File(name + "/" + other);
    }

    @Override
    public ResourceId getCurrentDirectory() {
      return new File(PREFIX + path().getParent());
    }

    @Override
    public String getScheme() {
      return "faulty";
    }

    @Override
    public String getFilename() {
      return path().getFileName().toString();
    }

    @Override
    public boolean isDirectory() {
      return false;
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** Lets this many changes pass, and fails the next. */
  static void failAfter(int changes) {
    UNTIL_FAULT.set(changes);
  }

  /** Lets this many changes pass. From the next on, the folder has no room to grow. */
  static synchronized void fillAfter(int changes, Path folder) {
    failAfter(changes);
    filling = folder;
  }

  /** Refuses to delete any file of a table, as a retention rule would. */
  static synchronized void keepTables() {
    keepsTables = true;
  }

  /** The size of the disk, once it is full. */
  static synchronized long capacity() {
    return capacity;
  }

  static long size(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
  }

  /** Ends the injection, and says whether the fault was reached. */
  static synchronized boolean mend() {
    filling = null;
    keepsTables = false;
    capacity = Long.MAX_VALUE;
    return UNTIL_FAULT.getAndSet(-1) < 0;
  }

  @Override
  public Iterable<FileSystem<?>> fromOptions(PipelineOptions options) {
    return List.of(this);
  }

  @Override
  protected List<MatchResult> match(List<String> specs) throws IOException {
    List<MatchResult> results = new ArrayList<>();
    for (String spec : specs) {
      Path start = new File(spec.replace("**", "")).path();
      List<MatchResult.Metadata> found = new ArrayList<>();
      if (spec.endsWith("**") ? Files.exists(start) : Files.isRegularFile(start)) {
        try (Stream<Path> files = Files.walk(start)) {
          files.filter(Files::isRegularFile).forEach(file -> found.add(metadata(file)));
        }
      }
      results.add(MatchResult.create(MatchResult.Status.OK, found));
    }
    return results;
  }

  @Override
  protected WritableByteChannel create(File file, CreateOptions options) {
    return Channels.newChannel(
        new ByteArrayOutputStream() {
          @Override
          public void close() throws IOException {
            store(file.path(), toByteArray());
          }
        });
  }

  private static synchronized void store(Path file, byte[] bytes) throws IOException {
    boolean chosen = UNTIL_FAULT.getAndDecrement() == 0;
    long room = filling == null ? capacity : capacity - (size(filling) - file.toFile().length());
    int stored = (int) Math.min(room, chosen ? bytes.length / 2 : bytes.length);
    boolean fails = chosen || stored < bytes.length;
    if (!fails || !file.toString().endsWith(".json")) {
      Files.createDirectories(file.getParent());
      Files.write(file, Arrays.copyOf(bytes, stored));
    }
    if (chosen && filling != null) {
      capacity = size(filling);
    }
    if (fails) {
      throw new IOException(FAULT);
    }
  }

  @Override
  protected ReadableByteChannel open(File file) throws IOException {
    return Files.newByteChannel(file.path());
  }

  @Override
  protected void copy(List<File> from, List<File> to) {
    throw new AssertionError("a workspace's files are never copied");
  }

  @Override
  protected void rename(List<File> from, List<File> to, MoveOptions... options) {
    throw new AssertionError("a workspace's files are never renamed");
  }

  @Override
  protected void delete(Collection<File> files) throws IOException {
    synchronized (FaultyFileSystem.class) {
      if (keepsTables && files.stream().anyMatch(file -> file.name().endsWith(".parquet"))) {
        throw new IOException("access is denied");
      }
      boolean fails = filling == null && UNTIL_FAULT.getAndDecrement() == 0;
      int left = fails ? files.size() / 2 : files.size();
      for (File file : List.copyOf(files).subList(0, left)) {
        Files.deleteIfExists(file.path());
      }
      if (fails) {
        throw new IOException(FAULT);
      }
    }
  }

  @Override
  protected File matchNewResource(String spec, boolean isDirectory) {
    return new File(spec);
  }

  @Override
  protected String getScheme() {
    return "faulty";
  }

  private static MatchResult.Metadata metadata(Path file) {
    return MatchResult.Metadata.builder()
        .setResourceId(new File(PREFIX + file))
        .setSizeBytes(file.toFile().length())
        .setIsReadSeekEfficient(true)
        .build();
  }
}
