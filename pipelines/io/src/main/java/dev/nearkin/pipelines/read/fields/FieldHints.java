package dev.nearkin.pipelines.read.fields;

import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.read.source.SourceFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Columns whose names suggest a field. They are only ever pointed out, never read unasked. */
public final class FieldHints {
  private static final int LONGEST_NAME = 60;

  private FieldHints() {}

  /** The column that looks most like {@code field}, at any depth. */
  public static Optional<String> find(Field field, List<String> columns) {
    for (String usual : usualNames(field)) {
      for (String column : columns) {
        if (ColumnSelection.key(column.substring(column.lastIndexOf('.') + 1)).equals(usual)) {
          return Optional.of(column);
        }
      }
    }
    return Optional.empty();
  }

  public static Stream<String> allNames() {
    return Stream.of(Field.values())
        // A sheet that lists custodians is no table of records.
        .filter(field -> field != Field.CUSTODIAN)
        .flatMap(field -> usualNames(field).stream());
  }

  public static Optional<String> hint(Field field, SourceFile file, List<String> columns) {
    return find(field, columns)
        .map(
            column ->
                file.name()
                    + " has a field \""
                    + printable(column)
                    + "\" that is not read. To use it: "
                    + flag(field, column));
  }

  /** The flag that reads {@code field} from {@code column}, as it is typed in a shell. */
  public static String flag(Field field, String column) {
    String name = printable(column);
    return field.flag()
        + " "
        + (name.matches("[\\p{L}\\p{N}_.-]+") ? name : "'" + name.replace("'", "'\\''") + "'");
  }

  public static String printable(String column) {
    String start =
        column.length() > LONGEST_NAME ? column.substring(0, LONGEST_NAME) + "..." : column;
    return start.replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}]", " ");
  }

  private static List<String> usualNames(Field field) {
    return switch (field) {
      case ID -> List.of("id", "docid", "documentid", "_id", "uuid", "identifier", "controlnumber");
      case TEXT ->
          List.of(
              "text",
              "content",
              "contents",
              "body",
              "rawcontent",
              "fulltext",
              "abstract",
              "messages",
              "conversations");
      case DOMAIN -> List.of("domain", "tenant", "tenantid", "matter", "matterid");
      case VERSION -> List.of("version", "versionid", "revision");
      case READERS ->
          List.of("readers", "acl", "acls", "principals", "allowedusers", "permissions");
      case WEIGHT -> List.of("weight", "authority");
      case QUALITY -> List.of("quality", "qualityscore");
      case MODIFIED ->
          List.of("modified", "lastmodified", "datelastmodified", "modifiedat", "updatedat");
      case KIND -> List.of("kind", "recordtype");
      case PARENT -> List.of("parent", "parentid");
      case SIGNED -> List.of("signed", "issigned", "digitallysigned");
      case HOLD -> List.of("hold", "legalhold", "onhold", "litigationhold");
      case CUSTODIAN -> List.of("custodian", "custodians");
      case TITLE, TEXT_PATH, NATIVE, FAMILY, LOCATION -> List.of();
    };
  }
}
