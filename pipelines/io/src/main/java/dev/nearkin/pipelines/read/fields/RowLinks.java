package dev.nearkin.pipelines.read.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.rows.Row;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The paths of a row's text file and native file, as written. Each is empty if there is none. */
public record RowLinks(String text, String nativeFile) {

  public static RowLinks of(Row row, FieldNames names) {
    String inline =
        names.joinsTexts()
            ? IntStream.of(names.matches(Field.TEXT, row.names()))
                .mapToObj(column -> text(row, column))
                .collect(Collectors.joining())
            : value(row, names, Field.TEXT);
    String text = inline.isBlank() ? value(row, names, Field.TEXT_PATH) : "";
    boolean pathInline =
        names.loadFile() && !names.joinsTexts() && LoadFileColumns.isTextFile(inline);
    return new RowLinks(
        (pathInline ? inline : text).strip(), value(row, names, Field.NATIVE).strip());
  }

  /** Those that are given, and within the limit. */
  public List<String> paths() {
    return Stream.of(text, nativeFile)
        .filter(path -> !path.isEmpty() && !FieldLimits.exceeds(FieldLimits.NAME, path))
        .toList();
  }

  private static String value(Row row, FieldNames names, Field field) {
    return text(row, names.find(field, row.names()));
  }

  /** A cell as text, which is empty for the column -1. */
  static String text(Row row, int column) {
    Object value = column < 0 ? null : row.values().get(column);
    return value instanceof byte[] bytes
        ? new String(bytes, UTF_8)
        : value == null ? "" : value.toString();
  }
}
