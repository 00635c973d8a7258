package dev.nearkin.pipelines.read.split;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Sha256;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.transforms.internal.shuffle.Lazy;
import dev.nearkin.transforms.internal.shuffle.Step;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * A list that the launcher has and the workers need. Runners limit the size of a job's graph, and
 * Flink sends what {@link Create} holds in replies of at most 10 MB. So a long list is written to a
 * file, of which a worker reads one part at a time, and the graph holds only the parts' digests.
 */
public final class StagedList<T extends Serializable> implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MOST_BYTES_IN_GRAPH = 16 << 10;
  private static final int MOST_PARTS = 1 << 10;

  /** Where each part starts, and where the last ends. */
  private final long[] offsets;

  /** Nothing is deserialized that the launcher did not write. */
  private final byte[][] digests;

  private final @Nullable String path;

  /** The parts, if there is no file. */
  private final byte[] inGraph;

  /**
   * Cuts the list into parts, and writes them if they are large.
   *
   * @param fewestInPart 1 if each element is enough work for a worker
   * @param file a path that every worker can read, or null to keep any list in the graph
   */
  public StagedList(List<T> all, int fewestInPart, @Nullable String file) {
    int length = Math.max(fewestInPart, all.size() / MOST_PARTS + 1);
    int parts = (all.size() + length - 1) / length;
    offsets = new long[parts + 1];
    digests = new byte[parts][];
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int i = 0; i < parts; i++) {
      List<T> elements = all.subList(i * length, Math.min(all.size(), (i + 1) * length));
      byte[] part = SerializableUtils.serializeToByteArray(new ArrayList<>(elements));
      digests[i] = requireNonNull(new Sha256().of(part));
      bytes.writeBytes(part);
      offsets[i + 1] = bytes.size();
    }
    path = bytes.size() > MOST_BYTES_IN_GRAPH ? file : null;
    inGraph = path == null ? bytes.toByteArray() : new byte[0];
    if (path != null) {
      write(bytes, path);
    }
  }

  /** One value that may be large, which each copy of a step reads once. */
  public static <T extends Serializable> Lazy<T> lazy(T value, String file) {
    StagedList<T> staged = new StagedList<>(List.of(value), 1, file);
    return new Lazy<>(() -> staged.part(0).get(0));
  }

  public boolean isEmpty() {
    return digests.length == 0;
  }

  /** Hands over the elements in their order. */
  public void forEach(Consumer<T> action) {
    for (int number = 0; number < digests.length; number++) {
      part(number).forEach(action);
    }
  }

  /** Applies a step to each element. Workers share the parts out. */
  public <O> PCollection<O> apply(String name, PBegin begin, Coder<O> coder, Step<T, O> step) {
    List<Integer> numbers = IntStream.range(0, digests.length).boxed().toList();
    return Step.apply(
        name,
        begin.apply(name + ".Parts", Create.of(numbers).withCoder(VarIntCoder.of())),
        coder,
        (number, out) -> part(number).forEach(element -> step.process(element, out)));
  }

  @SuppressWarnings("unchecked") // The digest shows that the bytes are those of a part.
  private List<T> part(int number) {
    long start = offsets[number];
    int length = (int) (offsets[number + 1] - start);
    try (InputStream in =
        path == null
            ? new ByteArrayInputStream(inGraph, (int) start, length)
            : StoredBytes.open(path, start, length)) {
      byte[] bytes = in.readAllBytes();
      if (!Arrays.equals(new Sha256().of(bytes), digests[number])) {
        throw new Damage("it has changed since the job was submitted");
      }
      return (List<T>) SerializableUtils.deserializeFromByteArray(bytes, "a part of a list");
    } catch (IOException e) {
      throw new NearkinException(
          "A worker cannot read %s: %s. Every worker must see that folder at that path. Run the command again."
              .formatted(path, Damage.describe(e)),
          e);
    }
  }

  private static void write(ByteArrayOutputStream bytes, String path) {
    try (OutputStream out = Storage.of(path).create(path)) {
      bytes.writeTo(out);
    } catch (IOException e) {
      throw new NearkinException(
          "Cannot write %s: %s. Free some space or mend the cause, and run the command again."
              .formatted(path, e.getMessage()),
          e);
    }
  }
}
