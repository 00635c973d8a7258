package dev.nearkin.pipelines.jobs.tables;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.TextRow;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.Scatter;
import dev.nearkin.transforms.internal.shuffle.Shard;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shared;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.internal.shuffle.SideInputs;
import dev.nearkin.transforms.internal.shuffle.TextSource;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** Fetches texts from the workspace, and reads only the row groups that were asked for. */
public final class StoredTexts implements TextSource, Serializable {
  private static final byte[] EMPTY = {};
  private static final int MOST_PARTS = 64;

  private final SnapshotRef baseRef;
  private final @Nullable Shared<StepReport> written;
  private transient @Nullable Index index;

  private record Index(Snapshot state, TextFiles files) {}

  private StoredTexts(SnapshotRef baseRef, @Nullable Shared<StepReport> written) {
    this.baseRef = baseRef;
    this.written = written;
  }

  public static StoredTexts of(SnapshotRef baseRef) {
    return new StoredTexts(baseRef, null);
  }

  /** The stored texts, and those in the files that this job reports. */
  public static StoredTexts of(
      SnapshotRef baseRef, String name, List<PCollection<StepReport>> written) {
    return new StoredTexts(baseRef, StepReport.share(name, written));
  }

  /** Requests travel to the file that has their text. */
  @Override
  public <T, V> Shuffle<V> lookUp(
      String name, Requests<T> requests, Codec<V> codec, Answer<T, V> answer) {
    KeyOf<T> keyOf = requests.key();
    int shards = Shuffle.shards(requests.elements().getPipeline());
    Scatter<T, T> toFile =
        (request, out) ->
            keyOf
                .textKey(request)
                .ifPresent(key -> out.add(shardOf(key, index(out).files, shards), key, request));
    return Shuffle.scatter(name + ".Ask", requests.elements(), requests.codec(), toFile, views())
        .relay(name, codec, (shard, out) -> answer(shard, keyOf, answer, out), views());
  }

  @Override
  public <T, V> Shuffle<V> answerAll(
      String name, Requests<T> requests, Codec<V> codec, Answer<T, V> answer) {
    KeyOf<T> keyOf = requests.key();
    return Blocks.<T, T>pack(
            name + ".Ask",
            requests.elements(),
            requests.codec(),
            (request, out) -> out.add(keyOf.textKey(request).orElse(0), request))
        .each(name)
        .scatter(name, codec, (block, out) -> answer(block, keyOf, answer, out), views());
  }

  /** For a step that declares {@link #views}. */
  public Cursor open(SideInputs inputs) {
    return new Cursor(index(inputs));
  }

  /** The texts that a state has. */
  public static Cursor open(Snapshot state) {
    return new Cursor(new Index(state, new TextFiles(state.manifest().filesOf(Table.TEXTS, 0))));
  }

  public PCollectionView<?>[] views() {
    return Shared.views(written);
  }

  /** With few files, each is cut into parts so that every worker gets some. */
  private static long shardOf(long key, TextFiles files, int shards) {
    int number = files.numberOf(key);
    if (number < 0) {
      return 0;
    }
    TableFile file = files.get(number);
    int parts = Math.min(MOST_PARTS, (shards - 1) / files.size() + 1);
    double within = (key - file.firstKey()) / (file.lastKey() - file.firstKey() + 1.0);
    return (long) number * MOST_PARTS + Math.min(parts - 1, (int) (within * parts));
  }

  private <T, V> void answer(
      Shard<T> shard, KeyOf<T> keyOf, Answer<T, V> answer, ShardWriter<V> out) {
    try (Cursor texts = open(out)) {
      shard.forEachGroupInOrder(
          (key, requests) -> {
            for (T request : requests) {
              answer.use(request, keyOf.textKey(request).isEmpty() ? EMPTY : texts.find(key), out);
            }
          });
    }
  }

  private Index index(SideInputs inputs) {
    if (index == null) {
      Snapshot state = baseRef.open();
      List<TableFile> files = new ArrayList<>(state.manifest().filesOf(Table.TEXTS, 0));
      if (written != null) {
        files.addAll(written.get(inputs).files());
      }
      index = new Index(state, new TextFiles(files));
    }
    return requireNonNull(index);
  }

  /** Finds texts by their keys. A key below the last costs opening its file again. */
  public static final class Cursor implements AutoCloseable {
    private final Index index;
    private int file;
    private @Nullable Rows<TextRow> rows;
    private @Nullable TextRow last;

    private Cursor(Index index) {
      this.index = index;
    }

    /** An empty text has no row. */
    public byte[] find(long key) {
      int number = index.files.numberOf(key);
      if (number < 0) {
        return EMPTY;
      }
      if (rows == null || number != file || (last != null && key < last.textKey())) {
        close();
        file = number;
        rows = index.state.scan(Table.TEXTS, List.of(index.files.get(number)), TextRow.class);
      }
      if (last == null || last.textKey() != key) {
        last = requireNonNullElse(rows.find(key), new TextRow(key, EMPTY));
      }
      return last.text();
    }

    @Override
    public void close() {
      if (rows != null) {
        rows.close();
      }
    }
  }
}
