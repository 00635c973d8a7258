package dev.nearkin.pipelines.read;

import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Lines;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.pipelines.read.rows.JsonLines;
import dev.nearkin.pipelines.read.rows.ParquetTable;
import dev.nearkin.pipelines.read.rows.RowReader;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Reads pieces, on one thread. Internal. */
public final class PieceReader {
  private final ReadSettings settings;

  public PieceReader(ReadSettings settings) {
    this.settings = settings;
  }

  /**
   * Hands each record of the piece to {@code sink}, as a document or a reject. What the sink throws
   * passes through.
   *
   * @throws dev.nearkin.pipelines.fault.NearkinException if remote storage fails
   */
  public void read(Piece piece, RecordSink sink) {
    SourceFile file = piece.file();
    long first = piece.firstPosition();
    if (piece.extent() instanceof Piece.ByteRange range) {
      FieldNames names = FieldNames.of(settings, Format.JSON);
      RowReader.Opener lines =
          () ->
              jsonLines(
                  new Lines(StoredBytes.open(file.path(), range.start(), range.length())),
                  first,
                  names);
      map(piece, names, lines, sink);
    } else if (piece.extent() instanceof Piece.InlineLines inline) {
      FieldNames names = FieldNames.of(settings, Format.JSON);
      map(piece, names, () -> jsonLines(new Lines(inline.lines()), first, names), sink);
    } else if (piece.extent() instanceof Piece.RowRange range) {
      FieldNames names = FieldNames.of(settings, Format.PARQUET);
      RowReader.Opener rows =
          () ->
              new ParquetTable(file.path(), file.size(), names.selection())
                  .rows(first, range.end());
      map(piece, names, rows, sink);
    } else if (piece.extent() instanceof Piece.InlineRows inline) {
      RowMapper mapper = new RowMapper(file, settings, inline.names());
      inline.rows().forEach(row -> mapper.map(row, sink));
      warn(file, inline.warnings(), sink);
    } else {
      readWhole(piece, sink);
    }
  }

  private void readWhole(Piece piece, RecordSink sink) {
    SourceFile file = piece.file();
    Optional<RecordFile> opened;
    try {
      opened = RecordFile.open(file, settings);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      sink.reject(new Reject(file.ordinal(0), file.name(), 1, null, Damage.describe(e), true));
      return;
    }
    if (opened.isPresent()) {
      RecordFile records = opened.get();
      map(piece, records.names(), () -> records.rows(records.names().selection()), sink);
    } else {
      new DocumentReader(settings).read(file, sink);
    }
  }

  private RowReader jsonLines(Lines lines, long first, FieldNames names) {
    return new JsonLines(lines, first, names.selection(), settings.encoding());
  }

  private void map(Piece piece, FieldNames names, RowReader.Opener rows, RecordSink sink) {
    RowMapper mapper = new RowMapper(piece.file(), settings, names);
    List<String> warnings =
        RowReader.drain(
            rows,
            piece.firstPosition(),
            row -> {
              mapper.map(row, sink);
              return true;
            });
    warn(piece.file(), warnings, sink);
  }

  private static void warn(SourceFile file, List<String> warnings, RecordSink sink) {
    warnings.forEach(warning -> sink.warn(file.name() + ": " + warning));
  }
}
