package dev.nearkin.pipelines.read.split;

import dev.nearkin.pipelines.read.inputs.WorkSize;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.RecordSink;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.transforms.internal.shuffle.Spread;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Pieces that one worker reads in a row: several small files, or a part of a large one. */
public final class Batch implements Serializable {
  private static final long serialVersionUID = 1L;

  /** What opening a file costs, in bytes of text that take as long. */
  public static final long FILE_COST = 32 << 10;

  private final List<Piece> pieces;

  private record Files(int number, List<SourceFile> files) implements Serializable {}

  private Batch(List<Piece> pieces) {
    this.pieces = pieces;
  }

  /** Reads every piece, in ascending order of ordinals. */
  public void read(ReadSettings settings, RecordSink sink) {
    PieceReader reader = new PieceReader(settings);
    pieces.forEach(piece -> reader.read(piece, sink));
  }

  public List<SourceFile> files() {
    return pieces.stream().map(Piece::file).distinct().toList();
  }

  /** Where it starts in encounter order. */
  public long firstOrdinal() {
    return pieces.get(0).file().ordinal(pieces.get(0).firstPosition());
  }

  /** Its share of the files' stored bytes. */
  public long bytes() {
    return pieces.stream().mapToLong(Piece::bytes).sum();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Batch batch && pieces.equals(batch.pieces);
  }

  @Override
  public int hashCode() {
    return pieces.hashCode();
  }

  /**
   * The files as batches of about {@code pieceBytes}, spread over the workers.
   *
   * @param listPath where a long list of files may be {@linkplain StagedList staged}, or null
   */
  public static PCollection<Batch> allOf(
      PBegin begin,
      List<SourceFile> files,
      ReadSettings settings,
      long pieceBytes,
      @Nullable String listPath) {
    StagedList<Files> runs = new StagedList<>(runs(files, pieceBytes), 1, listPath);
    PCollection<KV<Integer, Batch>> numbered =
        runs.apply(
            "Split",
            begin,
            KvCoder.of(VarIntCoder.of(), SerializableCoder.of(Batch.class)),
            (run, out) -> {
              int[] next = {run.number()};
              split(
                  run.files(), settings, pieceBytes, batch -> out.accept(KV.of(next[0]++, batch)));
            });
    return Spread.of("Batches", numbered);
  }

  /** Consecutive small files together, and each large one by itself. */
  private static List<Files> runs(List<SourceFile> files, long pieceBytes) {
    List<Files> runs = new ArrayList<>();
    int first = 0;
    long bytes = 0;
    for (int i = 0; i < files.size(); i++) {
      long cost = WorkSize.textBytesByName(files.get(i)) + FILE_COST;
      if (i > first && bytes + cost > pieceBytes) {
        runs.add(new Files(runs.size(), List.copyOf(files.subList(first, i))));
        first = i;
        bytes = 0;
      }
      bytes += cost;
    }
    if (first < files.size()) {
      runs.add(new Files(runs.size(), List.copyOf(files.subList(first, files.size()))));
    }
    return runs;
  }

  private static void split(
      List<SourceFile> files, ReadSettings settings, long pieceBytes, Consumer<Batch> out) {
    if (files.size() == 1) {
      Splitter.split(
          files.get(0), settings, pieceBytes, piece -> out.accept(new Batch(List.of(piece))));
      return;
    }
    List<Piece> pieces = new ArrayList<>();
    files.forEach(file -> Splitter.split(file, settings, pieceBytes, pieces::add));
    out.accept(new Batch(pieces));
  }
}
