package dev.nearkin.pipelines.read;

import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a record or a reject of each row of one file. */
final class RowMapper {
  private static final int MOST_LAYOUTS = 256;
  private static final Field[] FIELDS = Field.values();
  private static final byte[] NO_TEXT = {};

  private interface Parser<T> {
    @Nullable T parse(@Nullable Object value) throws BadValue;
  }

  private final SourceFile file;
  private final ReadSettings settings;
  private final FieldNames names;
  private final Sha256 sha256 = new Sha256();
  private final Map<List<String>, int[][]> layouts = new HashMap<>();
  private int[][] columns = new int[0][];

  RowMapper(SourceFile file, ReadSettings settings, FieldNames names) {
    this.file = file;
    this.settings = settings;
    this.names = names;
  }

  void map(Row row, RecordSink sink) {
    locate(row.names());
    String fault = row.fault();
    SourceRecord record = null;
    try {
      record = fault == null ? record(row) : null;
    } catch (BadValue e) {
      fault = e.getMessage();
    }
    if (record != null) {
      sink.accept(record);
    } else {
      long ordinal = file.ordinal(row.position());
      String reason = String.valueOf(fault);
      sink.reject(
          new Reject(ordinal, file.name(), row.line(), idOfReject(row), reason, row.restOfFile()));
    }
  }

  private void locate(List<String> present) {
    int[][] known = layouts.get(present);
    if (known == null) {
      known = new int[FIELDS.length][];
      for (Field field : FIELDS) {
        known[field.ordinal()] = names.matches(field, present);
      }
      if (layouts.size() < MOST_LAYOUTS) {
        layouts.put(present, known);
      }
    }
    columns = known;
  }

  private SourceRecord record(Row row) throws BadValue {
    requireColumns();
    String source = file.name() + ":" + row.line();
    byte[] text = parseOr(NO_TEXT, row, Field.TEXT, FieldValues::text);
    String parent = string(row, Field.PARENT);
    String title = string(row, Field.TITLE);
    return new SourceRecord(
        file.ordinal(row.position()),
        id(row, source),
        source,
        text,
        sha256.of(text),
        null,
        parseOr(Kind.DOCUMENT, row, Field.KIND, FieldValues::kind),
        parent.isBlank() ? null : parent,
        parse(row, Field.READERS, FieldValues::readers),
        parse(row, Field.WEIGHT, FieldValues::number),
        parse(row, Field.QUALITY, FieldValues::fraction),
        parse(row, Field.MODIFIED, date -> Dates.millis(date, settings)),
        parseOr(false, row, Field.SIGNED, FieldValues::flag),
        parseOr(false, row, Field.HOLD, FieldValues::flag),
        title.isBlank() ? null : title);
  }

  /** A JSON record may leave a field out, but a table without a named column is a mistake. */
  private void requireColumns() throws BadValue {
    for (Field field : FIELDS) {
      boolean required =
          field == Field.TEXT
              || (names.format() != Format.JSON && settings.fields().containsKey(field));
      if (required && !has(field)) {
        throw new BadValue(
            "there is no field \""
                + names.columns().get(field)
                + "\"; name the right one with "
                + field.flag());
      }
    }
  }

  private DocumentId id(Row row, String source) throws BadValue {
    String id = string(row, Field.ID);
    return new DocumentId(
        string(row, Field.DOMAIN), id.isBlank() ? source : id, string(row, Field.VERSION));
  }

  /** The identity, unless a part of it may lie in what could not be read. */
  private @Nullable DocumentId idOfReject(Row row) {
    for (Field part : List.of(Field.ID, Field.DOMAIN, Field.VERSION)) {
      if (row.fault() != null && names.columns().containsKey(part) && !has(part)) {
        return null;
      }
    }
    try {
      return id(row, file.name() + ":" + row.line());
    } catch (BadValue unreadable) {
      return null;
    }
  }

  private boolean has(Field field) {
    return columns[field.ordinal()].length > 0;
  }

  private String string(Row row, Field field) throws BadValue {
    return parseOr("", row, field, FieldValues::single);
  }

  private <T> T parseOr(T absent, Row row, Field field, Parser<T> parser) throws BadValue {
    T value = parse(row, field, parser);
    return value == null ? absent : value;
  }

  private <T> @Nullable T parse(Row row, Field field, Parser<T> parser) throws BadValue {
    int[] matches = columns[field.ordinal()];
    if (matches.length == 0) {
      return null;
    }
    try {
      T value = parser.parse(row.values().get(matches[0]));
      for (int i = 1; i < matches.length; i++) {
        if (!Objects.deepEquals(value, parser.parse(row.values().get(matches[i])))) {
          throw new BadValue("is there twice, with different values; keep one");
        }
      }
      return value;
    } catch (BadValue e) {
      throw new BadValue(FieldValues.quote(row.names().get(matches[0])) + " " + e.getMessage());
    }
  }
}
