package dev.nearkin.pipelines.read.inputs;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.records.RecordFile;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.pipelines.read.rows.RowReader;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/** Reads a listing that a command wrote, or any other file of records, in the launcher. */
public final class SavedListing {
  private SavedListing() {}

  /**
   * Gives each row's file and line, and its values by the names of their columns, also in lower
   * case. A null is empty, and a row with nothing in it is left out.
   *
   * @throws UsageException for a file of another kind, or a row that is damaged or lacks the column
   */
  public static void forEachRow(
      String path, String column, BiConsumer<String, Map<String, String>> action) {
    ReadSettings settings = new ReadSettings(Map.of(Field.TEXT, column), Map.of());
    String remedy = "Give a listing in CSV or JSONL that has the column \"" + column + "\".";
    for (SourceFile file : Inputs.list(List.of(path), "nearkin-workspace", settings)) {
      RecordFile records =
          RecordFile.tryOpen(file, settings)
              .orElseThrow(() -> new UsageException(file.name() + " is no listing. " + remedy));
      if (records instanceof RecordFile.Table table
          && table.names().find(Field.TEXT, table.dialect().header().names()) < 0) {
        throw new UsageException(file.name() + ":1: it has no " + column + ". " + remedy);
      }
      RowReader.drain(
          () -> records.rows(ColumnSelection.all()),
          0,
          row -> {
            Map<String, String> values = valuesOf(row);
            String place = file.name() + ":" + row.line();
            if (row.fault() != null || !values.containsKey(column)) {
              String fault = row.fault() == null ? "it has no " + column + "." : row.fault();
              throw new UsageException(place + ": " + fault + " " + remedy);
            }
            if (!values.values().stream().allMatch(String::isBlank)) {
              action.accept(place, values);
            }
            return true;
          });
    }
  }

  private static Map<String, String> valuesOf(Row row) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < Math.min(row.names().size(), row.values().size()); i++) {
      Object value = row.values().get(i);
      String text =
          value instanceof byte[] utf8
              ? new String(utf8, StandardCharsets.UTF_8)
              : Objects.toString(value, "");
      values.put(row.names().get(i), text);
      values.putIfAbsent(ColumnSelection.key(row.names().get(i)), text);
    }
    return values;
  }
}
