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

/**
 * The local disk under {@code faulty://}, on which one chosen write or delete fails. A failed write
 * leaves half its file, except that a manifest appears whole or not at all, as on any store.
 */
public final class FaultyFileSystem extends FileSystem<FaultyFileSystem.File>
    implements FileSystemRegistrar {
  static final String PREFIX = "faulty://disk";
  static final String FAULT = "No space left on device";

  private static final AtomicInteger UNTIL_FAULT = new AtomicInteger(-1);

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

  /** Ends the injection, and says whether the fault was reached. */
  static boolean mend() {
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
            boolean fails = UNTIL_FAULT.getAndDecrement() == 0;
            if (!fails || !file.name().endsWith(".json")) {
              Files.createDirectories(file.path().getParent());
              Files.write(file.path(), Arrays.copyOf(buf, fails ? count / 2 : count));
            }
            if (fails) {
              throw new IOException(FAULT);
            }
          }
        });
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
    if (UNTIL_FAULT.getAndDecrement() == 0) {
      throw new IOException(FAULT);
    }
    for (File file : files) {
      Files.deleteIfExists(file.path());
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
