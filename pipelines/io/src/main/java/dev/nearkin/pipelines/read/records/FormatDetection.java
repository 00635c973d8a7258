package dev.nearkin.pipelines.read.records;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.decode.Encodings;
import dev.nearkin.pipelines.read.fields.FieldHints;
import dev.nearkin.pipelines.read.fields.FieldNames;
import dev.nearkin.pipelines.read.fields.InputFormat;
import dev.nearkin.pipelines.read.fields.JoinedText;
import dev.nearkin.pipelines.read.fields.LoadFileColumns;
import dev.nearkin.pipelines.read.natives.NativeFormats;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.read.rows.DelimitedDialect;
import dev.nearkin.pipelines.read.rows.JsonDialect;
import dev.nearkin.pipelines.read.rows.Punctuation;
import dev.nearkin.pipelines.read.rows.RowReader;
import dev.nearkin.pipelines.read.rows.TableDialect;
import dev.nearkin.pipelines.read.rows.TableOptions;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.source.TextColumns;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether a file holds records or is one document, and finds its dialect. */
public record FormatDetection(SourceFile file, ReadSettings settings) {
  private static final int SNIFFED_BYTES = 1024;
  private static final int ROWS_SEARCHED_FOR_TEXT = 10;
  private static final int ROWS_THAT_MAKE_A_LOG = 1_000;

  /** Whether the file may hold records, as far as can be told without opening it. */
  public boolean isCandidate() {
    InputFormat format = InputFormat.suggestedBy(file.name());
    return !settings.is(ReadOption.READ_AS, "documents")
        && (isExpected()
            || (format != InputFormat.DOCUMENT && !format.isSpreadsheet())
            || Compression.extension(file.name()).isEmpty());
  }

  /** Whether it may be a load file, or another file whose rows name files. */
  public boolean mayReferToFiles() {
    InputFormat format = InputFormat.suggestedBy(file.name());
    boolean named =
        settings.fields().containsKey(Field.TEXT_PATH)
            || settings.fields().containsKey(Field.NATIVE);
    return isCandidate()
        && (named || format.isTable() || (format == InputFormat.DOCUMENT && file.named()));
  }

  /** Whether the user has said or shown that the file holds records, if it can. */
  private boolean isExpected() {
    return file.named() || settings.is(ReadOption.READ_AS, "records");
  }

  Optional<RecordFile> open() throws IOException {
    Optional<RecordFile> records = openByFormat();
    boolean mayBeALog = !isExpected() && InputFormat.isShard(file.name());
    return mayBeALog ? records.filter(found -> !lacksTextField(found)) : records;
  }

  private Optional<RecordFile> openByFormat() throws IOException {
    if (!isCandidate()) {
      return Optional.empty();
    }
    InputFormat format = InputFormat.suggestedBy(file.name());
    // A share is full of .json and .dat files that hold no records.
    boolean certain =
        isExpected()
            || !(format == InputFormat.DAT || Compression.extension(file.name()).equals("json"));
    if (format == InputFormat.DOCUMENT || format == InputFormat.DAT) {
      certain =
          format == InputFormat.DAT
              ? certain
              : settings.is(ReadOption.READ_AS, "records") && file.named();
      format =
          sniff(
              format == InputFormat.DAT
                  ? InputFormat.DAT
                  : certain ? InputFormat.CSV : InputFormat.DOCUMENT);
    }
    FieldNames names = FieldNames.of(settings, format);
    return switch (format) {
      case JSON -> {
        JsonDialect dialect = JsonDialect.of(file.path(), settings.encoding());
        RecordFile json = new RecordFile.Json(file, settings, dialect, names);
        yield certain || startsWithText(json) ? Optional.of(json) : Optional.empty();
      }
      case PARQUET -> Optional.of(new RecordFile.Parquet(file, settings, names));
      case AVRO -> Optional.of(new RecordFile.Avro(file, settings, names));
      case XLSX ->
          Optional.of(table(NativeFormats.get().findSheet(file.path(), tableOptions()), format));
      case CSV, TSV, DAT -> delimited(format, certain);
      case DOCUMENT -> Optional.empty();
    };
  }

  private Optional<RecordFile> delimited(InputFormat format, boolean certain) throws IOException {
    char usual =
        format == InputFormat.DAT
            ? Punctuation.CONCORDANCE_DELIMITER
            : format == InputFormat.TSV ? '\t' : ',';
    DelimitedDialect dialect =
        DelimitedDialect.of(file.path(), usual, format == InputFormat.DAT, tableOptions());
    RecordFile table = table(dialect, dialect.loadFile() ? InputFormat.DAT : format);
    boolean evident =
        dialect.header().names().size() > 1
            && (dialect.punctuation().delimiter() == Punctuation.CONCORDANCE_DELIMITER
                || table.names().findsText(dialect.header().names()));
    return certain || evident ? Optional.of(table) : Optional.empty();
  }

  private RecordFile table(TableDialect dialect, InputFormat format) {
    return new RecordFile.Table(file, dialect, FieldNames.of(settings, format, dialect.header()));
  }

  private TableOptions tableOptions() {
    List<String> named =
        settings.fields().values().stream()
            .flatMap(name -> TextColumns.parse(name).stream())
            .toList();
    Stream<String> own =
        named.stream().filter(name -> !FieldNames.isNumber(name)).map(ColumnSelection::key);
    String header = settings.options().getOrDefault(ReadOption.HEADER, "auto");
    return new TableOptions(
        settings.encoding(),
        character(ReadOption.DELIMITER),
        character(ReadOption.QUOTE),
        header.equals("auto") ? null : header.equals("yes"),
        settings.options().get(ReadOption.SHEET),
        Stream.of(own, FieldHints.allNames(), LoadFileColumns.allNames())
            .flatMap(names -> names)
            .collect(Collectors.toSet()),
        named.stream().anyMatch(FieldNames::isNumber));
  }

  private @Nullable Character character(ReadOption option) {
    String value = settings.options().get(option);
    return value == null ? null : ReadOption.character(value);
  }

  /** The format that the first bytes show, else {@code otherwise} if they are text. */
  private InputFormat sniff(InputFormat otherwise) {
    byte[] bytes;
    try {
      bytes = Compression.head(file.path(), SNIFFED_BYTES);
    } catch (IOException leftToTheExtractor) {
      return InputFormat.DOCUMENT;
    }
    String head = new String(bytes, ISO_8859_1);
    if (head.startsWith("PAR1\u0015")) {
      return InputFormat.PARQUET;
    } else if (head.startsWith("Obj\u0001")) {
      return InputFormat.AVRO;
    } else if (head.matches("(?s)(\u00EF\u00BB\u00BF)?\\s*\\{\\s*\".*")) {
      return InputFormat.JSON;
    } else if (head.replace("\0", "").matches("(?s).*[\u00FE\u00BE]\u0014[\u00FE\u00C3].*")
        && file.named()
        && isText(bytes)) {
      return InputFormat.DAT;
    }
    return (otherwise == InputFormat.DAT
            ? Encodings.looksLikeText(bytes, settings.encoding())
            : isText(bytes))
        ? otherwise
        : InputFormat.DOCUMENT;
  }

  private boolean isText(byte[] head) {
    return NativeFormats.get().isText(file.name(), head, settings.encoding());
  }

  /** False also if no record can be read, so that a damaged shard is reported as one. */
  private static boolean lacksTextField(RecordFile records) {
    boolean[] lacks = {false};
    RowReader.drain(
        records::rows,
        0,
        row -> {
          boolean found = records.names().findsText(row.names());
          lacks[0] = !found && (lacks[0] || row.fault() == null);
          return !found && row.position() < ROWS_THAT_MAKE_A_LOG;
        });
    return lacks[0];
  }

  /** Whether one of the first records has a text, which a broken first line does not rule out. */
  private static boolean startsWithText(RecordFile json) {
    boolean[] found = {false};
    RowReader.drain(
        json::rows,
        0,
        row -> {
          int column = json.names().find(Field.TEXT, row.names());
          found[0] =
              column >= 0 && !json.names().joinsTexts()
                  ? JoinedText.accepts(row.values().get(column))
                  : json.names().findsText(row.names());
          return !found[0] && row.position() < ROWS_SEARCHED_FOR_TEXT;
        });
    return found[0];
  }
}
