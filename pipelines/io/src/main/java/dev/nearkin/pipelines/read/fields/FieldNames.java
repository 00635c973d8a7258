package dev.nearkin.pipelines.read.fields;

import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.read.rows.Header;
import dev.nearkin.pipelines.read.rows.PartitionKeys;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.read.source.TextColumns;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The column from which each field of one file is read.
 *
 * @param columns the user's names, and the defaults of the file's format
 * @param texts the columns of the text, which are joined if there are several
 * @param loadFile whether a text may be given by its path, and parents make attachments
 * @param extras the columns of a load file that tell of a document and are no fields
 */
public record FieldNames(
    Map<Field, String> columns,
    List<String> texts,
    InputFormat format,
    boolean loadFile,
    RowExtras extras)
    implements Serializable {

  private FieldNames(
      Map<Field, String> columns, InputFormat format, boolean loadFile, RowExtras extras) {
    this(
        columns,
        columns.containsKey(Field.TEXT) ? TextColumns.parse(columns.get(Field.TEXT)) : List.of(),
        format,
        loadFile,
        extras);
  }

  public static FieldNames of(ReadSettings settings, InputFormat format) {
    Map<Field, String> columns = new EnumMap<>(Field.class);
    for (Field field : Field.values()) {
      if (field == Field.ID || field == Field.TEXT || field.protects()) {
        columns.put(field, field.key());
      }
    }
    if (settings.fields().containsKey(Field.TEXT_PATH)) {
      columns.remove(Field.TEXT);
    }
    columns.putAll(settings.fields());
    return new FieldNames(columns, format, false, RowExtras.NONE);
  }

  /** The names for a table, whose columns the user may also give by number. */
  public static FieldNames of(ReadSettings settings, InputFormat format, Header header) {
    Map<Field, String> columns = new EnumMap<>(of(settings, format).columns());
    List<String> names = header.names();
    UnaryOperator<String> byNumber =
        name -> {
          int number = isNumber(name) && !names.contains(name) ? Integer.parseInt(name) : 0;
          return number >= 1 && number <= names.size() ? names.get(number - 1) : name;
        };
    columns.replaceAll(
        (field, name) ->
            field == Field.TEXT
                ? TextColumns.spell(TextColumns.parse(name).stream().map(byNumber).toList())
                : byNumber.apply(name));
    if (format != InputFormat.DAT && !LoadFileColumns.isLoadFile(header)) {
      return new FieldNames(columns, format, false, RowExtras.NONE);
    }
    LoadFileColumns.addUsual(header, settings, columns);
    return new FieldNames(columns, format, true, RowExtras.in(header));
  }

  public static boolean isNumber(String name) {
    return name.matches("\\d{1,6}");
  }

  public ColumnSelection selection() {
    List<String> wanted = new ArrayList<>(all());
    extras.columns().values().forEach(wanted::addAll);
    RowHeaders.allNames().forEach(wanted::add);
    return ColumnSelection.of(wanted, texts.isEmpty() ? "" : texts.get(texts.size() - 1));
  }

  /** The columns of all fields. */
  public List<String> all() {
    return columns.keySet().stream().flatMap(field -> columnsOf(field).stream()).toList();
  }

  /** A field's columns: none or one, or for the text any number. */
  public List<String> columnsOf(Field field) {
    return field == Field.TEXT ? texts : Stream.ofNullable(columns.get(field)).toList();
  }

  public boolean joinsTexts() {
    return texts.size() > 1;
  }

  /** Those of a field's columns that are not among {@code present}. */
  public List<String> lacking(Field field, List<String> present) {
    return columnsOf(field).stream()
        .filter(name -> matches(field, name, present).length == 0)
        .toList();
  }

  /**
   * The fields that the folders of a file give. One that happens to be called {@code id=7} gives no
   * id unasked.
   */
  public PartitionKeys partitionKeys(SourceFile file, ReadSettings settings) {
    List<String> wanted =
        columns.keySet().stream()
            .filter(field -> field.protects() || settings.fields().containsKey(field))
            .flatMap(field -> columnsOf(field).stream())
            .toList();
    return new PartitionKeys(file.path(), ColumnSelection.of(wanted, ""));
  }

  /** Whether rows may name other files. */
  public boolean refersToFiles() {
    return loadFile || columns.containsKey(Field.TEXT_PATH) || columns.containsKey(Field.NATIVE);
  }

  /** Whether one of the columns gives a text: itself, its file, or a native file. */
  public boolean findsText(List<String> present) {
    return find(Field.TEXT, present) >= 0
        || find(Field.TEXT_PATH, present) >= 0
        || find(Field.NATIVE, present) >= 0;
  }

  /** The index of the field's column among {@code present}, or -1. */
  public int find(Field field, List<String> present) {
    int[] matches = matches(field, present);
    return matches.length == 0 ? -1 : matches[0];
  }

  /** The indexes of all the field's columns among {@code present}. */
  public int[] matches(Field field, List<String> present) {
    return columnsOf(field).stream()
        .flatMapToInt(name -> IntStream.of(matches(field, name, present)))
        .toArray();
  }

  /** The columns of this exact name, else of this name in any spelling. */
  public static int[] matches(Field field, String name, List<String> present) {
    // What protects a document counts in every spelling at once.
    boolean exact = present.contains(name) && !field.protects();
    String key = ColumnSelection.key(name);
    return IntStream.range(0, present.size())
        .filter(
            i ->
                exact
                    ? present.get(i).equals(name)
                    : ColumnSelection.key(present.get(i)).equals(key))
        .toArray();
  }
}
