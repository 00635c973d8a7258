package dev.nearkin.pipelines.read.fields;

import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.read.rows.Header;
import dev.nearkin.pipelines.read.source.ReadSettings;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The columns that review platforms write into load files, by their {@link ColumnSelection#key}s.
 */
public final class LoadFileColumns {
  private static final String PRODUCTION_BATES = "production::beginbates";

  /** Holds either the texts or their paths. */
  private static final String TEXT_PRECEDENCE = "textprecedence";

  private static final Map<Field, List<String>> USUAL =
      Map.of(
          Field.ID,
          List.of(
              "controlnumber",
              "controlno",
              "control#",
              "begbates",
              "beginbates",
              "batesbegin",
              "batesbeg",
              "begdoc",
              "begdoc#",
              "begno",
              "prodbeg",
              "prodbegbates",
              "startbates",
              "firstbates",
              "docid",
              "documentid",
              "id",
              PRODUCTION_BATES),
          Field.TEXT,
          List.of("extractedtext", "text", "fulltext", "ocrtext", "doctext"),
          Field.TEXT_PATH,
          List.of(
              "textpath",
              "textlink",
              "textfile",
              "textfilepath",
              "extractedtextpath",
              "extractedtextfilepath",
              "fulltextpath",
              "ocrpath"),
          Field.NATIVE,
          List.of(
              "nativepath",
              "nativelink",
              "nativefile",
              "nativefilepath",
              "nativefilelink",
              "doclink",
              "filepath",
              "itempath"),
          Field.PARENT,
          List.of(
              "parentdocumentid", "parentdocid", "parentid", "parentbates", "parentcontrolnumber"),
          Field.FAMILY,
          List.of(
              "groupidentifier",
              "begattach",
              "beginattach",
              "attachbegin",
              "begattachment",
              "prodbegattach",
              "familyid",
              "begfamily",
              "beginattachment",
              "production::beginattachment"));

  /** These are looked for last, in the columns that no other field has taken. */
  private static final Map<Field, List<String>> OF_CUSTODY =
      Map.of(
          Field.CUSTODIAN,
          List.of("custodian", "custodianname", "primarycustodian", "custodians"),
          Field.LOCATION,
          List.of(
              "originalfilepath",
              "originalpath",
              "sourcepath",
              "filepath",
              "originalfolderpath",
              "folderpath",
              "virtualpath"));

  /** Names that no other kind of table has. */
  private static final Set<String> TELLING =
      Set.of(
          "controlnumber",
          "begbates",
          "begdoc",
          "begattach",
          "extractedtext",
          "textpath",
          "textlink",
          "nativepath",
          "nativelink",
          PRODUCTION_BATES,
          TEXT_PRECEDENCE);

  private LoadFileColumns() {}

  public static Stream<String> allNames() {
    return Stream.concat(USUAL.values().stream().flatMap(List::stream), Stream.of(TEXT_PRECEDENCE));
  }

  static boolean isLoadFile(Header header) {
    return header.names().stream().map(ColumnSelection::key).anyMatch(TELLING::contains);
  }

  /** Finds the fields that the user did not name: by their usual names, else by their values. */
  static void addUsual(Header header, ReadSettings settings, Map<Field, String> columns) {
    Set<Field> named = settings.fields().keySet();
    boolean textNamed = named.contains(Field.TEXT) || named.contains(Field.TEXT_PATH);
    USUAL.forEach(
        (field, usual) -> {
          boolean isText = field == Field.TEXT || field == Field.TEXT_PATH;
          if (!named.contains(field) && !(isText && textNamed)) {
            named(header, usual).findFirst().ifPresent(name -> columns.put(field, name));
          }
        });
    if (!textNamed && !has(header, columns, Field.TEXT) && !has(header, columns, Field.TEXT_PATH)) {
      addText(header, columns);
    }
    if (!header.present() && !named.contains(Field.NATIVE)) {
      Predicate<String> inNatives =
          value -> Header.isPath(value) && value.toLowerCase(Locale.ROOT).contains("native");
      byValues(header, columns, inNatives).ifPresent(name -> columns.put(Field.NATIVE, name));
    }
    if (!named.contains(Field.ID) && !has(header, columns, Field.ID) && startsWithIds(header)) {
      columns.put(Field.ID, header.names().get(0));
    }
    OF_CUSTODY.forEach(
        (field, usual) ->
            named(header, usual)
                .filter(name -> !columns.containsValue(name))
                .findFirst()
                .ifPresent(name -> columns.putIfAbsent(field, name)));
  }

  /** For a table that has none of the usual text columns. */
  private static void addText(Header header, Map<Field, String> columns) {
    String precedence = named(header, List.of(TEXT_PRECEDENCE)).findFirst().orElse(null);
    if (precedence == null) {
      byValues(header, columns, value -> Header.isPath(value) && isTextFile(value))
          .ifPresent(name -> columns.put(Field.TEXT_PATH, name));
      return;
    }
    List<String> values = filled(header, header.names().indexOf(precedence));
    boolean paths = 2 * values.stream().filter(LoadFileColumns::isTextFile).count() > values.size();
    columns.put(paths ? Field.TEXT_PATH : Field.TEXT, precedence);
  }

  /** Whether the first release, which did not know the column of the ids, took other ids. */
  public static boolean hadOtherIds(Header header, FieldNames names, ReadSettings settings) {
    int column = names.find(Field.ID, header.names());
    return !settings.fields().containsKey(Field.ID)
        && column >= 0
        && ColumnSelection.key(header.names().get(column)).equals(PRODUCTION_BATES)
        && !(column == 0 && startsWithIds(header));
  }

  /** Whether the value of a text column is the path of the text, and not the text. */
  static boolean isTextFile(String value) {
    if (value.length() >= 1024) {
      return false;
    }
    // A path may have spaces in it, but not the stops and commas of a sentence.
    String path = value.strip();
    return path.toLowerCase(Locale.ROOT).endsWith(".txt")
        && !path.contains("://")
        && (path.matches("\\S+")
            || (Header.isPath(path) && !path.matches("(\\S+ ){3}.*|.*\\s[A-Za-z]:.*")));
  }

  private static boolean has(Header header, Map<Field, String> columns, Field field) {
    return header.names().contains(columns.getOrDefault(field, ""));
  }

  /**
   * The columns that have these keys, in their order. Of two with one key, the one without a space
   * comes first: beside {@code FILE_PATH}, {@code File Path} is where the file was collected.
   */
  static Stream<String> named(Header header, List<String> keys) {
    return keys.stream()
        .flatMap(
            key ->
                header.names().stream()
                    .filter(name -> ColumnSelection.key(name).equals(key))
                    .sorted(Comparator.comparing(name -> name.contains(" "))));
  }

  /** The first column not yet in use of which most filled values pass the test. */
  private static Optional<String> byValues(
      Header header, Map<Field, String> columns, Predicate<String> test) {
    for (int i = 0; i < header.names().size(); i++) {
      List<String> values = filled(header, i);
      if (2 * values.stream().filter(test).count() > values.size()
          && !columns.containsValue(header.names().get(i))) {
        return Optional.of(header.names().get(i));
      }
    }
    return Optional.empty();
  }

  private static boolean startsWithIds(Header header) {
    List<String> values = filled(header, 0);
    return !values.isEmpty()
        && 2
                * values.stream()
                    .filter(value -> value.length() < 80 && value.matches("[^\\\\/]*\\d[^\\\\/]*"))
                    .distinct()
                    .count()
            > values.size();
  }

  private static List<String> filled(Header header, int column) {
    return header.sample().stream()
        .filter(row -> row.size() == header.names().size() && !row.get(column).isBlank())
        .map(row -> row.get(column))
        .toList();
  }
}
