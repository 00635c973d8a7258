package dev.nearkin.pipelines.read.inputs;

import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Encodings;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.pipelines.read.fields.FieldNames;
import dev.nearkin.pipelines.read.fields.RowLinks;
import dev.nearkin.pipelines.read.natives.NativeFormats;
import dev.nearkin.pipelines.read.records.LinkedFiles;
import dev.nearkin.pipelines.read.records.LinkedPaths;
import dev.nearkin.pipelines.read.records.RecordFile;
import dev.nearkin.pipelines.read.records.RowMapper;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.pipelines.read.rows.RowReader;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Goes through every row of one record file, for a {@link Survey}. */
final class Surveyor {
  private static final int ROWS_SEARCHED_FOR_COLUMNS = 1_000;
  private static final int MOST_COLUMNS = 500;

  private final SourceFile file;
  private final RecordFile records;
  private final RowMapper mapper;
  private final LinkedPaths paths;
  private final List<String> partitionKeys;
  private final Set<String> columns = new LinkedHashSet<>();
  private final List<String> examples = new ArrayList<>();
  private long rows;
  private long rejects;
  private long missingTexts;
  private long missingNatives;

  private Surveyor(SourceFile file, RecordFile records, ReadSettings settings) {
    this.file = file;
    this.records = records;
    this.mapper = new RowMapper(file, settings, records.names());
    this.partitionKeys = records.names().partitionKeys(file, settings).names();
    this.paths = new LinkedPaths(file, settings);
  }

  static Survey survey(List<SourceFile> files, ReadSettings settings) {
    List<Survey.Records> recordFiles = new ArrayList<>();
    Map<String, Long> documents = new TreeMap<>();
    for (SourceFile file : files) {
      try {
        Optional<RecordFile> records = RecordFile.open(file, settings);
        if (records.isPresent()) {
          recordFiles.add(new Surveyor(file, records.get(), settings).read());
        } else {
          documents.merge(typeOf(file, settings), 1L, Long::sum);
        }
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        documents.merge("unreadable: " + Damage.describe(e), 1L, Long::sum);
      }
    }
    return new Survey(recordFiles, documents);
  }

  private static String typeOf(SourceFile file, ReadSettings settings) throws IOException {
    try (InputStream in = StoredBytes.open(file.path())) {
      byte[] head = in.readNBytes(Encodings.SAMPLE_BYTES);
      return NativeFormats.get().typeOf(file.name(), head, settings.encoding());
    }
  }

  private Survey.Records read() {
    if (records instanceof RecordFile.Table table) {
      columns.addAll(table.dialect().header().names());
    } else {
      RowReader.drain(
          () -> records.rows(ColumnSelection.all()),
          0,
          row -> {
            row.names().stream()
                .limit(Math.max(0, MOST_COLUMNS - columns.size()))
                .forEach(columns::add);
            return row.position() < ROWS_SEARCHED_FOR_COLUMNS;
          });
    }
    RowReader.drain(records::rows, 0, this::take);
    columns.addAll(partitionKeys);
    List<String> present = List.copyOf(columns);
    Map<Field, String> fields = new EnumMap<>(Field.class);
    for (Field field : Field.values()) {
      for (String name : records.names().columnsOf(field)) {
        int[] matches = FieldNames.matches(field, name, present);
        if (matches.length > 0) {
          fields.merge(field, present.get(matches[0]), (a, b) -> a + " + " + b);
        }
      }
    }
    String format = records.names().format().label();
    String dialect = "";
    if (records instanceof RecordFile.Json json) {
      format = json.dialect().onePerLine() ? "JSONL" : format;
      dialect = json.dialect().encoding().toString();
    } else if (records instanceof RecordFile.Table table) {
      format += table.names().loadFile() ? " load file" : "";
      dialect = table.dialect().toString();
    }
    return new Survey.Records(
        file.name(),
        format,
        dialect,
        present,
        fields,
        rows,
        rejects,
        missingTexts,
        missingNatives,
        examples);
  }

  private boolean take(Row row) {
    rows++;
    String place = "line " + row.line() + ": ";
    String fault = mapper.fault(row);
    if (fault != null && ++rejects == 1) {
      examples.add(place + fault);
    } else if (fault == null && records.names().refersToFiles()) {
      RowLinks links = RowLinks.of(row, records.names());
      if (isMissing(links.text()) && ++missingTexts == 1) {
        examples.add(place + "no text file " + LinkedFiles.printable(links.text()));
      }
      if (isMissing(links.nativeFile()) && ++missingNatives == 1) {
        examples.add(place + "no native file " + LinkedFiles.printable(links.nativeFile()));
      }
    }
    return true;
  }

  private boolean isMissing(String written) {
    return !written.isEmpty() && paths.find(written).isEmpty();
  }
}
