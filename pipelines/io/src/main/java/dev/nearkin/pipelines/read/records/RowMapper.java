package dev.nearkin.pipelines.read.records;

import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.Reject;
import dev.nearkin.pipelines.read.decode.Sha256;
import dev.nearkin.pipelines.read.fields.BadValue;
import dev.nearkin.pipelines.read.fields.Dates;
import dev.nearkin.pipelines.read.fields.FieldLimits;
import dev.nearkin.pipelines.read.fields.FieldNames;
import dev.nearkin.pipelines.read.fields.FieldValues;
import dev.nearkin.pipelines.read.fields.InputFormat;
import dev.nearkin.pipelines.read.fields.JoinedText;
import dev.nearkin.pipelines.read.fields.Numbers;
import dev.nearkin.pipelines.read.fields.RowHeaders;
import dev.nearkin.pipelines.read.fields.RowLinks;
import dev.nearkin.pipelines.read.natives.Part;
import dev.nearkin.pipelines.read.rows.PartitionKeys;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.pipelines.read.source.Place;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.RecordSink;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.source.SourceRecord;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a record or a reject of each row of one file. */
public final class RowMapper {
  private static final int MOST_LAYOUTS = 256;
  private static final Field[] FIELDS = Field.values();
  private static final byte[] NO_TEXT = {};

  private interface Parser<T> {
    @Nullable T parse(@Nullable Object value) throws BadValue;
  }

  private record Text(byte[] bytes, List<String> extras) {}

  private final SourceFile file;
  private final ReadSettings settings;
  private final FieldNames names;
  private final Field[] needed;
  private final @Nullable LinkedFiles linked;
  private final Sha256 sha256 = new Sha256();
  private final PartitionKeys partitionKeys;
  private final @Nullable String folderCustodian;
  private final Map<List<String>, int[][]> layouts = new HashMap<>();
  private final Map<List<String>, RowHeaders> mailLayouts = new HashMap<>();

  /** The matches of each field, and after them those of each column of the text. */
  private int[][] columns = new int[0][];

  public RowMapper(SourceFile file, ReadSettings settings, FieldNames names) {
    this(file, settings, names, null);
  }

  /**
   * @param listed what {@link LinkedPaths#listedFor} gave for the rows to come, if it was asked
   */
  public RowMapper(
      SourceFile file, ReadSettings settings, FieldNames names, @Nullable List<String> listed) {
    this.file = file;
    this.settings = settings;
    this.names = names;
    this.needed =
        Stream.of(FIELDS)
            .filter(
                field ->
                    field == Field.TEXT
                        || (names.format() != InputFormat.JSON
                            && settings.fields().containsKey(field)))
            .toArray(Field[]::new);
    this.partitionKeys = names.partitionKeys(file, settings);
    this.folderCustodian = settings.custodianOf(file, "");
    this.linked =
        names.refersToFiles()
            ? new LinkedFiles(new LinkedPaths(file, settings, listed), settings)
            : null;
  }

  public void map(Row stored, RecordSink sink) {
    Row row = partitionKeys.addTo(stored);
    SourceRecord record;
    try {
      record = record(row);
    } catch (BadValue e) {
      long ordinal = file.ordinal(row.position());
      String reason = String.valueOf(e.getMessage());
      sink.reject(
          new Reject(ordinal, file.name(), row.line(), idOfReject(row), reason, row.restOfFile()));
      return;
    }
    sink.accept(linked == null ? record : withLinkedFiles(record, row, linked, sink));
  }

  /** Why the row would be a reject. No file that it names is opened. */
  public @Nullable String fault(Row row) {
    try {
      record(partitionKeys.addTo(row));
      return null;
    } catch (BadValue e) {
      return e.getMessage();
    }
  }

  private SourceRecord withLinkedFiles(
      SourceRecord record, Row row, LinkedFiles files, RecordSink sink) {
    RowLinks links = RowLinks.of(row, names);
    boolean hasText = has(Field.TEXT) || has(Field.TEXT_PATH);
    byte[] inline = links.text().isEmpty() ? record.text() : NO_TEXT;
    LinkedFiles.Body body = files.read(hasText ? inline : null, links.text(), links.nativeFile());
    if (body.nativeFault() != null) {
      sink.warn(record.source() + ": " + body.nativeFault());
    }
    Part original = body.nativeFile();
    byte[] digest = original == null ? null : original.digest();
    List<String> extras =
        names.extras().of(record.id(), row, settings, body.text(), links.nativeFile(), original);
    return new SourceRecord(
        record.ordinal(),
        record.id(),
        record.place(),
        body.text(),
        digest != null ? digest : sha256.of(body.text()),
        body.unreadable(),
        record.kind(),
        record.parent(),
        record.readers(),
        record.weight(),
        record.quality(),
        record.modified(),
        record.signed() || (original != null && original.signed()),
        record.hold(),
        record.title(),
        record.custodian(),
        record.location(),
        body.nativeFault() != null,
        Stream.concat(record.extras().stream(), extras.stream()).toList(),
        original == null ? null : original.bytes(),
        null,
        headers(row, body.text(), original));
  }

  private void locate(List<String> present) {
    int[][] known = layouts.get(present);
    if (known == null) {
      known = new int[FIELDS.length + names.texts().size()][];
      for (Field field : FIELDS) {
        known[field.ordinal()] = names.matches(field, present);
      }
      for (int i = 0; i < names.texts().size(); i++) {
        known[FIELDS.length + i] = FieldNames.matches(Field.TEXT, names.texts().get(i), present);
      }
      if (layouts.size() < MOST_LAYOUTS) {
        layouts.put(present, known);
      }
    }
    columns = known;
  }

  private SourceRecord record(Row row) throws BadValue {
    locate(row.names());
    if (row.fault() != null) {
      throw new BadValue(row.fault());
    }
    requireColumns(row);
    checkLimits(row);
    Place place = new Place(file.name(), row.line());
    Text read = text(row);
    byte[] text = read.bytes;
    DocumentId id = id(row);
    if (text.length == 0
        && names.format().isTable()
        && linked == null
        && has(Field.ID)
        && id.id().equals(place.source())) {
      throw new BadValue("the row has neither an id nor a text; fill it in or remove it");
    }
    String parent = parent(row, id);
    String title = parseOr("", row, Field.TITLE, FieldValues::prose);
    String custodian = parseOr("", row, Field.CUSTODIAN, FieldValues::custodians);
    String location = parseOr("", row, Field.LOCATION, FieldValues::prose).strip();
    return new SourceRecord(
        file.ordinal(row.position()),
        id,
        place,
        text,
        linked == null ? sha256.of(text) : null,
        null,
        parseOr(kindByFamily(row, parent), row, Field.KIND, FieldValues::kind),
        parent,
        parse(row, Field.READERS, this::readers),
        parse(row, Field.WEIGHT, weight -> Numbers.weight(weight, settings)),
        parse(row, Field.QUALITY, Numbers::quality),
        parse(row, Field.MODIFIED, date -> Dates.millis(date, settings)),
        parseOr(false, row, Field.SIGNED, FieldValues::flag),
        parseOr(false, row, Field.HOLD, FieldValues::flag),
        title.isBlank() ? null : title,
        custodian.isEmpty() ? folderCustodian : custodian,
        location.isEmpty() ? null : location,
        false,
        read.extras,
        null,
        null,
        linked == null ? headers(row, text, null) : null);
  }

  private @Nullable List<String> headers(Row row, byte[] text, @Nullable Part original) {
    if (mailLayouts.size() >= MOST_LAYOUTS) {
      mailLayouts.clear();
    }
    return mailLayouts
        .computeIfAbsent(row.names(), present -> new RowHeaders(present, settings))
        .of(row, text, original);
  }

  /** The limits of the columns that no parser below looks at. */
  private void checkLimits(Row row) throws BadValue {
    if (linked != null) {
      string(row, Field.TEXT_PATH);
      string(row, Field.NATIVE);
      names.extras().checkLimits(row);
    }
  }

  private Text text(Row row) throws BadValue {
    int[] matches = columns[Field.TEXT.ordinal()];
    if (matches.length == 0
        || !(names.joinsTexts() || row.values().get(matches[0]) instanceof List)) {
      return new Text(parseOr(NO_TEXT, row, Field.TEXT, FieldValues::text), List.of());
    }
    JoinedText joined = new JoinedText(names.joinsTexts());
    for (int i = 0; i < names.texts().size(); i++) {
      Object value = parse(row, Field.TEXT, columns[FIELDS.length + i], same -> same);
      try {
        joined.add(value);
      } catch (BadValue e) {
        throw e.in(names.texts().get(i));
      }
    }
    try {
      return new Text(joined.bytes(), joined.extras());
    } catch (BadValue e) {
      throw e.in(String.join("\" and \"", names.texts()));
    }
  }

  private @Nullable List<String> readers(@Nullable Object value) throws BadValue {
    boolean emptyCell = names.format().isTable() && String.valueOf(value).isBlank();
    return emptyCell ? null : FieldValues.readers(value);
  }

  private @Nullable String parent(Row row, DocumentId id) throws BadValue {
    String parent = string(row, Field.PARENT);
    parent = parent.isBlank() ? string(row, Field.FAMILY) : parent;
    // The head of a family names itself.
    boolean head = hasFamilies() && parent.strip().equals(id.id().strip());
    return parent.isBlank() || head ? null : parent;
  }

  private Kind kindByFamily(Row row, @Nullable String parent) {
    if (parent != null && hasFamilies()) {
      return Kind.ATTACHMENT;
    }
    return names.extras().hasSender(row) ? Kind.EMAIL : Kind.DOCUMENT;
  }

  private boolean hasFamilies() {
    return names.loadFile() || names.columns().containsKey(Field.FAMILY);
  }

  /** A JSON record may leave a field out, but a table without a named column is a mistake. */
  private void requireColumns(Row row) throws BadValue {
    for (Field field : needed) {
      boolean required =
          field != Field.TEXT
              || settings.fields().containsKey(field)
              || !(has(Field.TEXT_PATH) || has(Field.NATIVE));
      boolean given = field == Field.DOMAIN && !settings.domain().isEmpty();
      boolean needsAll =
          field == Field.TEXT && names.joinsTexts() && names.format() != InputFormat.JSON;
      if (required && !given && (!has(field) || (needsAll && lacksATextColumn()))) {
        throw new BadValue(
            "there is no field \""
                + names.lacking(field, row.names()).stream().findFirst().orElse(field.key())
                + "\"; name the right one with "
                + field.flag());
      }
    }
  }

  private boolean lacksATextColumn() {
    return Stream.of(columns).skip(FIELDS.length).anyMatch(matches -> matches.length == 0);
  }

  private DocumentId id(Row row) throws BadValue {
    String given = string(row, Field.ID);
    String id = given.isBlank() ? new Place(file.name(), row.line()).source() : given;
    String domain = label(row, Field.DOMAIN);
    return new DocumentId(
        domain.isEmpty() ? settings.domain() : domain, id, label(row, Field.VERSION));
  }

  /** A space that someone typed after a name in a cell must not start a domain of its own. */
  private String label(Row row, Field field) throws BadValue {
    return names.format().isTable() ? string(row, field).strip() : string(row, field);
  }

  /** The identity, unless a part of it may lie in what could not be read. */
  private @Nullable DocumentId idOfReject(Row row) {
    for (Field part : List.of(Field.ID, Field.DOMAIN, Field.VERSION)) {
      if (row.fault() != null && names.columns().containsKey(part) && !has(part)) {
        return null;
      }
    }
    try {
      return id(row);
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
    return parse(row, field, columns[field.ordinal()], parser);
  }

  private <T> @Nullable T parse(Row row, Field field, int[] matches, Parser<T> parser)
      throws BadValue {
    if (matches.length == 0) {
      return null;
    }
    try {
      for (int column : matches) {
        FieldLimits.check(field, row.values().get(column));
      }
      T value = parser.parse(row.values().get(matches[0]));
      for (int i = 1; i < matches.length; i++) {
        if (!Objects.deepEquals(value, parser.parse(row.values().get(matches[i])))) {
          throw new BadValue("is there twice, with different values; keep one");
        }
      }
      return value;
    } catch (BadValue e) {
      throw e.in(row.names().get(matches[0]));
    }
  }
}
