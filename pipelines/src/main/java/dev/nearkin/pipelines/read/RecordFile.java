package dev.nearkin.pipelines.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.rows.JsonDialect;
import dev.nearkin.pipelines.read.rows.ParquetTable;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.pipelines.read.rows.RowReader;
import dev.nearkin.pipelines.read.rows.Selection;
import java.io.IOException;
import java.util.Optional;

/** A file that holds records: its format and dialect, and which column holds which field. */
sealed interface RecordFile {
  int SNIFFED_BYTES = 512;

  FieldNames names();

  RowReader rows(Selection selection) throws IOException;

  /** JSONL, or JSON objects in another layout. */
  record Json(SourceFile file, ReadSettings settings, JsonDialect dialect, FieldNames names)
      implements RecordFile {
    @Override
    public RowReader rows(Selection selection) throws IOException {
      return dialect.open(file.path(), selection, settings.encoding());
    }
  }

  /** Apache Parquet. */
  record Parquet(SourceFile file, FieldNames names) implements RecordFile {
    ParquetTable table(Selection selection) throws IOException {
      return new ParquetTable(file.path(), file.size(), selection);
    }

    @Override
    public RowReader rows(Selection selection) throws IOException {
      return table(selection).rows(0, Long.MAX_VALUE);
    }
  }

  /** Whether the file may hold records, as far as can be told without opening it. */
  static boolean isCandidate(SourceFile file, ReadSettings settings) {
    return !settings.is(ReadOption.READ_AS, "documents")
        && (Format.suggestedBy(file.name()) != Format.DOCUMENT
            || isExpected(file, settings)
            || Format.extension(file.name()).isEmpty());
  }

  /** Whether the user has said or shown that the file holds records, if it can. */
  static boolean isExpected(SourceFile file, ReadSettings settings) {
    return file.named() || settings.is(ReadOption.READ_AS, "records");
  }

  /** The file's records, or nothing if it is one document. */
  static Optional<RecordFile> open(SourceFile file, ReadSettings settings) throws IOException {
    if (!isCandidate(file, settings)) {
      return Optional.empty();
    }
    Format format = Format.suggestedBy(file.name());
    // A share is full of .json files that are no records.
    boolean certain = isExpected(file, settings) || !Format.extension(file.name()).equals("json");
    if (format == Format.DOCUMENT) {
      format = sniff(file);
      certain = settings.is(ReadOption.READ_AS, "records");
    }
    FieldNames names = FieldNames.of(settings, format);
    return switch (format) {
      case JSON -> {
        JsonDialect dialect = JsonDialect.of(file.path(), settings.encoding());
        RecordFile json = new Json(file, settings, dialect, names);
        yield certain || startsWithText(json) ? Optional.of(json) : Optional.empty();
      }
      case PARQUET -> Optional.of(new Parquet(file, names));
      case DOCUMENT -> Optional.empty();
    };
  }

  /** Like {@link #open}, for a look ahead that leaves damage to the run to report. */
  static Optional<RecordFile> tryOpen(SourceFile file, ReadSettings settings) {
    try {
      return open(file, settings);
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      Damage.rethrowIfPassing(e);
      return Optional.empty();
    }
  }

  private static Format sniff(SourceFile file) {
    String head;
    try {
      head = new String(Compression.head(file.path(), SNIFFED_BYTES), ISO_8859_1);
    } catch (IOException leftToTheDocumentReader) {
      return Format.DOCUMENT;
    }
    if (head.startsWith("PAR1\u0015")) {
      return Format.PARQUET;
    }
    return head.matches("(?s)(\u00EF\u00BB\u00BF)?\\s*\\{\\s*\".*") ? Format.JSON : Format.DOCUMENT;
  }

  /** Whether one of the first records has a text, which a broken first line does not rule out. */
  private static boolean startsWithText(RecordFile json) {
    boolean[] found = {false};
    RowReader.drain(
        () -> json.rows(json.names().selection()),
        0,
        (Row row) -> {
          int column = json.names().find(Field.TEXT, row.names());
          found[0] = column >= 0 && FieldValues.isText(row.values().get(column));
          return !found[0] && row.position() < 10;
        });
    return found[0];
  }
}
