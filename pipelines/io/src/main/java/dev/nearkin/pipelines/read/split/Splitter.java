package dev.nearkin.pipelines.read.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Lines;
import dev.nearkin.pipelines.read.fields.FieldNames;
import dev.nearkin.pipelines.read.fields.InputFormat;
import dev.nearkin.pipelines.read.fields.RowLinks;
import dev.nearkin.pipelines.read.inputs.WorkSize;
import dev.nearkin.pipelines.read.records.LinkedPaths;
import dev.nearkin.pipelines.read.records.RecordFile;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.read.rows.JsonLines;
import dev.nearkin.pipelines.read.rows.PageStarts;
import dev.nearkin.pipelines.read.rows.ParquetTable;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.pipelines.read.rows.RowReader;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts a large file into pieces, so that every core has work. */
public final class Splitter {
  /** A piece that carries its text has to pass through a runner's shuffle. */
  private static final long LARGEST_INLINE_PIECE = 16 << 20;

  /** What a row costs beside its text, in bytes of text that take as long. */
  private static final int ROW_COST = 64;

  private final SourceFile file;
  private final ReadSettings settings;
  private final long pieceBytes;
  private final Consumer<Piece> out;
  private long unassignedBytes;

  /** The latest piece, which is held back so that the last one can take the remaining weight. */
  private @Nullable Piece held;

  private Splitter(SourceFile file, ReadSettings settings, long pieceBytes, Consumer<Piece> out) {
    this.file = file;
    this.settings = settings;
    this.pieceBytes = Math.max(1, pieceBytes);
    this.out = out;
    this.unassignedBytes = file.size();
  }

  /**
   * Emits at least one piece, and pieces whose weights add up to the file's size. Positions, lines
   * and ids do not depend on {@code pieceBytes}. Damage comes out when a piece is read.
   */
  public static void split(
      SourceFile file, ReadSettings settings, long pieceBytes, Consumer<Piece> out) {
    Splitter splitter = new Splitter(file, settings, pieceBytes, out);
    // A small load file can stand for gigabytes.
    boolean mayBeLarge =
        InputFormat.suggestedBy(file.name()).isTable()
            && RecordFile.tryOpenLoadFile(file, settings).isPresent();
    if (mayBeLarge || WorkSize.unpackedBytes(file) > 1.5 * pieceBytes) {
      splitter.cut();
    }
    Piece last = splitter.held;
    out.accept(
        last == null
            ? new Piece(file, 0, file.size(), new Piece.Whole())
            : new Piece(
                file,
                last.firstPosition(),
                last.bytes() + splitter.unassignedBytes,
                last.extent()));
  }

  /** Emits nothing for a file that is best read whole, or that cannot be opened. */
  private void cut() {
    RecordFile records;
    ParquetTable table = null;
    List<ParquetTable.Group> groups = List.of();
    Lines lines = null;
    boolean seekable = false;
    Charset charset = UTF_8;
    try {
      records = RecordFile.open(file, settings).orElse(null);
      // Rows that name files are read here, so that their volume is listed once for all pieces.
      boolean linked = records != null && records.names().refersToFiles();
      if (!linked && records instanceof RecordFile.Parquet parquet) {
        table = parquet.table(parquet.names().selection());
        groups = table.groups();
      } else if (!linked
          && records instanceof RecordFile.Json json
          && json.dialect().onePerLine()) {
        seekable =
            !json.dialect().encoding().isWide()
                && Compression.ofFile(file.path()) == Compression.NONE;
        charset = json.dialect().encoding().charset();
        lines = json.dialect().lines(file.path());
      }
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      Damage.rethrowStorageFailure(e);
      return;
    }
    if (table != null) {
      cutGroups(table, groups);
    } else if (lines != null) {
      try {
        cutLines(lines, seekable, charset);
      } finally {
        RowReader.release(lines);
      }
    } else if (records != null) {
      cutRows(records);
    }
  }

  private void cutGroups(ParquetTable table, List<ParquetTable.Group> groups) {
    long allRows = groups.stream().mapToLong(ParquetTable.Group::rows).sum();
    long first = 0;
    long end = 0;
    long gathered = 0;
    for (ParquetTable.Group group : groups) {
      long bytes = group.bytes() + ROW_COST * group.rows();
      long parts = Math.min(group.rows(), Math.max(1, Math.round((double) bytes / pieceBytes)));
      long groupStart = end;
      PageStarts pages = parts > 1 ? table.pageStarts(group) : PageStarts.NONE;
      for (long part = 1; part <= parts; part++) {
        end = groupStart + group.rows() * part / parts;
        gathered += bytes / parts;
        if (parts > 1 || gathered >= pieceBytes * 0.75 || end == allRows) {
          emit(
              first,
              (long) ((double) file.size() * (end - first) / allRows),
              new Piece.RowRange(end, pages.before(first - groupStart)));
          first = end;
          gathered = 0;
        }
      }
    }
  }

  private void cutLines(Lines lines, boolean seekable, Charset charset) {
    long limit = seekable ? pieceBytes : Math.min(pieceBytes, LARGEST_INLINE_PIECE);
    ByteArrayOutputStream inline = new ByteArrayOutputStream();
    long first = 0;
    long position = 0;
    long start = 0;
    long end = 0;
    for (boolean more = true; more; ) {
      Row fault = null;
      try {
        more = lines.advance();
        fault = more && !seekable && lines.isTooLong() ? tooLong(lines, position, charset) : null;
      } catch (IOException | RuntimeException e) {
        more = false;
        fault = Row.lost(position, position + 1, Damage.reason(e));
      }
      if (more && fault == null) {
        position++;
        end = lines.offset();
        if (!seekable) {
          inline.write(lines.buffer(), lines.start(), lines.end() - lines.start());
          inline.write('\n');
        }
      }
      if (position > first && (end - start >= limit || !more || fault != null)) {
        if (seekable) {
          emit(first, end - start, new Piece.ByteRange(start, end - start, charset.name()));
        } else {
          emit(
              first,
              storedShare(inline.size()),
              new Piece.InlineLines(inline.toByteArray(), charset.name()));
          inline.reset();
        }
        first = position;
        start = end;
      }
      if (fault != null) {
        FieldNames names = FieldNames.of(settings, InputFormat.JSON);
        emit(position, 0, new Piece.InlineRows(names, List.of(fault), List.of(), List.of()));
        first = ++position;
        start = lines.offset();
      }
    }
  }

  /** What reading the file whole makes of a line of which only the start is there. */
  private Row tooLong(Lines lines, long position, Charset charset) throws IOException {
    Lines start = new Lines(Arrays.copyOfRange(lines.buffer(), lines.start(), lines.end()));
    ColumnSelection selection = FieldNames.of(settings, InputFormat.JSON).selection();
    Row row = new JsonLines(start, position, selection, settings.encoding(), charset).next();
    return row == null
        ? new Row(position, position + 1, List.of(), List.of(), JsonLines.TOO_LONG, false)
        : new Row(position, row.line(), row.names(), row.values(), JsonLines.TOO_LONG, false);
  }

  private void cutRows(RecordFile records) {
    FieldNames names = records.names();
    long limit = Math.min(pieceBytes, LARGEST_INLINE_PIECE);
    List<Row> rows = new ArrayList<>();
    long[] gathered = {0};
    LinkedPaths paths = new LinkedPaths(file, settings);
    List<String> warnings =
        RowReader.drain(
            records::rows,
            0,
            row -> {
              if (gathered[0] >= limit) {
                emitRows(names, paths, rows, List.of());
                gathered[0] = 0;
              }
              gathered[0] +=
                  row.weight() + (names.refersToFiles() ? WorkSize.USUAL_LINKED_BYTES : ROW_COST);
              return rows.add(row);
            });
    if (!rows.isEmpty()) {
      emitRows(names, paths, rows, warnings);
    }
  }

  private void emitRows(
      FieldNames names, LinkedPaths paths, List<Row> rows, List<String> warnings) {
    List<String> listed =
        names.refersToFiles()
            ? paths.listedFor(
                rows.stream().flatMap(row -> RowLinks.of(row, names).paths().stream()))
            : List.of();
    emit(
        rows.get(0).position(),
        storedShare(rows.stream().mapToLong(Row::weight).sum()),
        new Piece.InlineRows(names, List.copyOf(rows), listed, warnings));
    rows.clear();
  }

  private long storedShare(long textBytes) {
    return (long) ((double) textBytes * file.size() / Math.max(1, WorkSize.unpackedBytes(file)));
  }

  private void emit(long firstPosition, long bytes, Piece.Extent extent) {
    if (held != null) {
      out.accept(held);
    }
    held = new Piece(file, firstPosition, Math.min(bytes, unassignedBytes), extent);
    unassignedBytes -= held.bytes();
  }
}
