package dev.nearkin.pipelines.read;

import dev.nearkin.pipelines.read.rows.Selection;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The column from which each field of one file is read.
 *
 * @param columns the user's names, and the defaults of the file's format
 */
record FieldNames(Map<Field, String> columns, Format format) implements Serializable {

  static FieldNames of(ReadSettings settings, Format format) {
    Map<Field, String> columns = new EnumMap<>(Field.class);
    for (Field field : Field.values()) {
      if (field == Field.ID || field == Field.TEXT || field.protects()) {
        columns.put(field, field.key());
      }
    }
    columns.putAll(settings.fields());
    return new FieldNames(columns, format);
  }

  Selection selection() {
    return Selection.of(columns.values(), columns.getOrDefault(Field.TEXT, ""));
  }

  /** The index of the field's column among {@code present}, or -1. */
  int find(Field field, List<String> present) {
    int[] matches = matches(field, present);
    return matches.length == 0 ? -1 : matches[0];
  }

  /** The columns of the field's exact name, else of its name in any spelling. */
  int[] matches(Field field, List<String> present) {
    String name = columns.get(field);
    if (name == null) {
      return new int[0];
    }
    // What protects a document counts in every spelling at once.
    boolean exact = present.contains(name) && !field.protects();
    String key = Selection.key(name);
    return IntStream.range(0, present.size())
        .filter(
            i -> exact ? present.get(i).equals(name) : Selection.key(present.get(i)).equals(key))
        .toArray();
  }
}
