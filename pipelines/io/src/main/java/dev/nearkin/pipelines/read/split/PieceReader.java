package dev.nearkin.pipelines.read.split;

import dev.nearkin.pipelines.read.Reject;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Lines;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.pipelines.read.fields.FieldNames;
import dev.nearkin.pipelines.read.fields.InputFormat;
import dev.nearkin.pipelines.read.natives.NativeFormats;
import dev.nearkin.pipelines.read.natives.Part;
import dev.nearkin.pipelines.read.records.RecordFile;
import dev.nearkin.pipelines.read.records.RowMapper;
import dev.nearkin.pipelines.read.rows.JsonLines;
import dev.nearkin.pipelines.read.rows.ParquetTable;
import dev.nearkin.pipelines.read.rows.RowReader;
import dev.nearkin.pipelines.read.source.Place;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.RecordSink;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads pieces, on one thread. */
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
      FieldNames names = FieldNames.of(settings, InputFormat.JSON);
      RowReader.Opener lines =
          () ->
              jsonLines(
                  new Lines(StoredBytes.open(file.path(), range.start(), range.length())),
                  first,
                  names,
                  range.charset());
      map(piece, names, lines, sink);
    } else if (piece.extent() instanceof Piece.InlineLines inline) {
      FieldNames names = FieldNames.of(settings, InputFormat.JSON);
      map(
          piece,
          names,
          () -> jsonLines(new Lines(inline.lines()), first, names, inline.charset()),
          sink);
    } else if (piece.extent() instanceof Piece.RowRange range) {
      FieldNames names = FieldNames.of(settings, InputFormat.PARQUET);
      RowReader.Opener rows =
          () ->
              new ParquetTable(file.path(), file.size(), names.selection(), settings.encoding())
                  .rows(first, range.end(), range.starts());
      map(piece, names, rows, sink);
    } else if (piece.extent() instanceof Piece.InlineRows inline) {
      RowMapper mapper = new RowMapper(file, settings, inline.names(), inline.listed());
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
      sink.reject(new Reject(file.ordinal(0), file.name(), 1, null, Damage.reason(e), true));
      return;
    }
    if (opened.isPresent()) {
      RecordFile records = opened.get();
      map(piece, records.names(), records::rows, sink);
    } else {
      readDocuments(file, sink);
    }
  }

  private void readDocuments(SourceFile file, RecordSink sink) {
    long[] position = {0};
    String[] head = {""};
    Consumer<Part> parts =
        part -> {
          // An attachment follows its email, which is no folder.
          if (part.kind() != Kind.ATTACHMENT) {
            head[0] = part.id().substring(file.name().length());
          }
          sink.accept(record(file, position[0]++, part, settings.custodianOf(file, head[0])));
        };
    NativeFormats.get()
        .extract(
            file.name(),
            () -> Content.ofFile(file.path()),
            TimeUnit.NANOSECONDS.toMillis(file.modifiedNanos()),
            settings.limits(),
            settings.encoding(),
            parts,
            sink::warn);
  }

  private SourceRecord record(
      SourceFile file, long position, Part part, @Nullable String custodian) {
    return new SourceRecord(
        file.ordinal(position),
        new DocumentId(settings.domain(), part.id(), ""),
        new Place(file.name(), 0),
        part.text(),
        part.digest(),
        part.unreadable(),
        part.kind(),
        part.parent(),
        null,
        null,
        null,
        part.modified(),
        part.signed(),
        false,
        part.title(),
        custodian,
        null,
        false,
        part.extras(),
        part.bytes(),
        part.stem(),
        part.headers());
  }

  private RowReader jsonLines(Lines lines, long first, FieldNames names, String charset) {
    return new JsonLines(
        lines, first, names.selection(), settings.encoding(), Charset.forName(charset));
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
