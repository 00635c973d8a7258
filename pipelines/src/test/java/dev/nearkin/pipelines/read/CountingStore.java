package dev.nearkin.pipelines.read;

import dev.nearkin.pipelines.storage.RangeChannel;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.storage.Stores;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.rules.ExternalResource;

/** An object store in memory, which counts what it is asked for. */
final class CountingStore extends ExternalResource implements Storage {
  static final String BUCKET = "counted://bucket";

  final Map<String, byte[]> objects = new ConcurrentHashMap<>();
  final AtomicLong requests = new AtomicLong();
  final AtomicLong keysListed = new AtomicLong();
  final AtomicLong bytesSent = new AtomicLong();

  @Override
  protected void before() {
    Stores.register("counted", () -> this);
  }

  @Override
  protected void after() {
    objects.clear();
  }

  @Override
  public Optional<Entry> stat(String path) {
    requests.incrementAndGet();
    return Optional.ofNullable(objects.get(path)).map(bytes -> new Entry(path, bytes.length, 0));
  }

  @Override
  public List<Entry> list(String folder) {
    requests.incrementAndGet();
    List<Entry> found =
        objects.entrySet().stream()
            .filter(each -> each.getKey().startsWith(folder + "/"))
            .map(each -> new Entry(each.getKey(), each.getValue().length, 0))
            .toList();
    keysListed.addAndGet(found.size());
    return found;
  }

  @Override
  public SeekableByteChannel open(String path) throws IOException {
    return new RangeChannel(
        (start, length) -> {
          requests.incrementAndGet();
          bytesSent.addAndGet(length);
          return Arrays.copyOfRange(objects.get(path), (int) start, (int) start + length);
        },
        stat(path).orElseThrow(FileNotFoundException::new).size());
  }

  @Override
  public OutputStream create(String path) {
    return new ByteArrayOutputStream() {
      @Override
      public void close() {
        objects.put(path, toByteArray());
      }
    };
  }

  @Override
  public boolean publish(String path, byte[] content) {
    return objects.putIfAbsent(path, content) == null;
  }

  @Override
  public void delete(Collection<String> paths) {
    paths.forEach(objects::remove);
  }
}
