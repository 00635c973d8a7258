package dev.nearkin.pipelines.read;

import dev.nearkin.pipelines.read.rows.Header;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.pipelines.read.rows.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes a table's family column hold the id of the family's head. It usually does already; where
 * families have numbers of their own, the head is the first row of each.
 */
final class Families implements RowReader {
  private final RowReader rows;
  private final SourceFile file;
  private final FieldNames names;
  private final Map<String, String> heads = new HashMap<>();

  Families(RowReader rows, SourceFile file, FieldNames names) {
    this.rows = rows;
    this.file = file;
    this.names = names;
  }

  @Override
  public @Nullable Row next() throws IOException {
    Row row = rows.next();
    int column = row == null ? -1 : names.find(Field.FAMILY, row.names());
    if (row == null || column < 0) {
      return row;
    }
    int idColumn = names.find(Field.ID, row.names());
    String given = idColumn < 0 ? "" : String.valueOf(row.values().get(idColumn));
    String id = given.isBlank() ? file.name() + ":" + row.line() : given;
    String family = String.valueOf(row.values().get(column)).strip();
    // An id of the same series may be that of a head in an earlier delivery.
    if (family.isEmpty() || Header.shape(family).equals(Header.shape(id))) {
      return row;
    }
    List<@Nullable Object> values = new ArrayList<>(row.values());
    values.set(column, heads.computeIfAbsent(family, unused -> id));
    return new Row(row.position(), row.line(), row.names(), values, row.fault(), row.restOfFile());
  }

  @Override
  public long line() {
    return rows.line();
  }

  @Override
  public List<String> warnings() {
    return rows.warnings();
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
