package dev.nearkin.pipelines.read.fields;

import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.rows.Header;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.pipelines.read.rows.RowReader;
import dev.nearkin.pipelines.read.source.Place;
import dev.nearkin.pipelines.read.source.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes a table's family column hold the id of the family's head. It usually does already; where
 * families have numbers of their own, the head is the first row of each.
 */
public final class FamilyHeads implements RowReader {
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  private final RowReader rows;
  private final SourceFile file;
  private final FieldNames names;
  private final Map<String, String> heads = new HashMap<>();

  public FamilyHeads(RowReader rows, SourceFile file, FieldNames names) {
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
    String id = given.isBlank() ? new Place(file.name(), row.line()).source() : given;
    String family = String.valueOf(row.values().get(column)).strip();
    if (FieldLimits.exceeds(FieldLimits.NAME, family)
        || FieldLimits.exceeds(FieldLimits.NAME, id)) {
      return row;
    } else if (family.equals(id.strip())) {
      heads.putIfAbsent(family, id);
      return row;
    } else if (family.isEmpty() || mayBeHeadOf(family, id.strip())) {
      return row;
    }
    List<@Nullable Object> values = new ArrayList<>(row.values());
    values.set(column, heads.computeIfAbsent(family, unused -> id));
    return new Row(row.position(), row.line(), row.names(), values, row.fault(), row.restOfFile());
  }

  /**
   * Whether a value is of the id's own series, as DOC9 is for DOC10 and for DOC9.0001. Such a head
   * may come later, or in another delivery.
   */
  private static boolean mayBeHeadOf(String family, String id) {
    if (family.chars().allMatch(Character::isDigit)) {
      return Header.shape(family).equals(Header.shape(id)) || isStemOf(family, id);
    }
    return isStemOf(series(family), series(id));
  }

  private static String series(String id) {
    return DIGITS.matcher(id).replaceAll("9");
  }

  private static boolean isStemOf(String stem, String id) {
    return id.equals(stem)
        || (id.startsWith(stem) && !Character.isLetterOrDigit(id.charAt(stem.length())));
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
