package dev.nearkin.pipelines.jobs.export.writers;

import dev.nearkin.pipelines.parquet.RowFilter;
import dev.nearkin.pipelines.read.Reject;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.pipelines.read.fields.RowLinks;
import dev.nearkin.pipelines.read.natives.NativeFormats;
import dev.nearkin.pipelines.read.records.LinkedPaths;
import dev.nearkin.pipelines.read.records.RecordFile;
import dev.nearkin.pipelines.read.rows.DelimitedDialect;
import dev.nearkin.pipelines.read.rows.RowReader;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.RecordSink;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.pipelines.read.split.Piece;
import dev.nearkin.pipelines.read.split.PieceReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Copies a file of records without some of them, in the form that it has. */
public final class FilteredCopy {
  private final SourceFile file;
  private final ReadSettings settings;
  private final RecordFile records;

  private FilteredCopy(SourceFile file, ReadSettings settings, RecordFile records) {
    this.file = file;
    this.settings = settings;
    this.records = records;
  }

  /** Nothing if the file is a document. */
  public static Optional<FilteredCopy> of(SourceFile file, ReadSettings settings)
      throws IOException {
    return RecordFile.open(file, settings)
        .map(records -> new FilteredCopy(file, settings, records));
  }

  /** The folder below which lie the files that a load file names; nothing for any other file. */
  public static Optional<String> volumeOf(SourceFile file, ReadSettings settings) {
    return RecordFile.tryOpenLoadFile(file, settings)
        .map(records -> new LinkedPaths(file, settings).volume());
  }

  /** Reads any file as a run does, in order, but leaves out OCR unless the file holds records. */
  public static void read(
      SourceFile file,
      ReadSettings settings,
      Consumer<SourceRecord> records,
      Consumer<Reject> rejects) {
    RecordSink sink =
        new RecordSink() {
          @Override
          public void accept(SourceRecord record) {
            records.accept(record);
          }

          @Override
          public void reject(Reject reject) {
            rejects.accept(reject);
          }

          @Override
          public void warn(String toldByTheRun) {}
        };
    // A file or a member is recognised by its bytes, but a load file's row by its text too.
    boolean needsTexts =
        settings.ocrLanguages() == null || RecordFile.tryOpen(file, settings).isPresent();
    new PieceReader(needsTexts ? settings : settings.withoutOcr())
        .read(new Piece(file, 0, file.size(), new Piece.Whole()), sink);
  }

  /** Asks about each record in order. No reject is picked. */
  public PickedRows pick(Predicate<SourceRecord> wanted) {
    PickedRows picks = new PickedRows();
    long first = file.ordinal(0);
    read(
        file,
        settings,
        record -> picks.add(record.ordinal() - first, wanted.test(record)),
        reject -> picks.add(reject.ordinal() - first, false));
    return picks;
  }

  /** Writes the picked records, of which there must be one at least. */
  public void copy(PickedRows picks, OutputStream to) throws IOException {
    String path = file.path();
    if (picks.areAll()) {
      try (InputStream in = StoredBytes.open(path)) {
        in.transferTo(to);
      }
    } else if (records instanceof RecordFile.Json json) {
      TextCopy.json(path, json.dialect(), picks, to);
    } else if (records instanceof RecordFile.Table table) {
      if (table.dialect() instanceof DelimitedDialect delimited) {
        TextCopy.delimited(path, delimited.encoding(), picks, to);
      } else {
        NativeFormats.get().copySheet(path, table.dialect(), picks::covers, to);
      }
    } else if (records instanceof RecordFile.Parquet) {
      RowFilter.copy(
          (start, length) -> StoredBytes.open(path, start, length), file.size(), picks::has, to);
    } else {
      AvroCopy.records(path, picks, to);
    }
  }

  /** The paths of the text files and natives that the picked rows name, as far as they exist. */
  public Set<String> linkedFiles(PickedRows picks) {
    Set<String> found = new TreeSet<>();
    if (records.names().refersToFiles()) {
      LinkedPaths paths = new LinkedPaths(file, settings);
      RowReader.drain(
          records::rows,
          0,
          row -> {
            if (picks.has(row.position())) {
              RowLinks.of(row, records.names())
                  .paths()
                  .forEach(written -> paths.find(written).ifPresent(found::add));
            }
            return true;
          });
    }
    return found;
  }
}
