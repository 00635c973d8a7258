package dev.nearkin.pipelines.read.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.decode.Lines;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.transforms.model.DocumentId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How long the value of each field may be. A value is measured before it is parsed. */
public final class FieldLimits {
  /** Of a number, a date or a word, in bytes of UTF-8. */
  public static final int SHORT_VALUE = 256;

  /** Of an id or a path. A pivot's id is repeated in the row of each member of its group. */
  static final int NAME = 4 << 10;

  private static final int TITLE = 64 << 10;

  /** Of all the readers of a record, or one column of recipients. */
  static final int NAMES = 1 << 20;

  private static final int MOST_BYTES_A_CHAR = 3;

  private FieldLimits() {}

  public static void check(Field field, @Nullable Object value) throws BadValue {
    check(
        switch (field) {
          case TEXT -> Lines.LONGEST;
          case READERS -> NAMES;
          case ID, DOMAIN, VERSION, PARENT, FAMILY, TEXT_PATH, NATIVE -> NAME;
          case TITLE, CUSTODIAN, LOCATION -> TITLE;
          case WEIGHT, QUALITY, MODIFIED, KIND, SIGNED, HOLD -> SHORT_VALUE;
        },
        value);
  }

  /** For a document that comes from no file. */
  public static void checkIdentity(DocumentId id, @Nullable String parent) throws BadValue {
    checkName("id", id.id());
    checkName("domain", id.domain());
    checkName("version", id.version());
    checkName("parent", parent);
  }

  private static void checkName(String field, @Nullable String value) throws BadValue {
    try {
      check(NAME, value);
    } catch (BadValue e) {
      throw e.in(field);
    }
  }

  static void check(int limit, @Nullable Object value) throws BadValue {
    if (value instanceof Row.Oversized) {
      throw new BadValue(
          String.format(
              Locale.ROOT,
              "is a list of more than %,d values, or too long a number; shorten it",
              Row.MOST_ELEMENTS));
    } else if (exceeds(limit, value)) {
      String size =
          limit < NAME
              ? limit + " bytes"
              : limit < NAMES ? (limit >> 10) + " KB" : (limit >> 20) + " MB";
      throw new BadValue("is longer than " + size + "; shorten it");
    }
  }

  static boolean exceeds(int limit, @Nullable Object value) {
    long least = Row.weightOf(value);
    return least > limit || (least > limit / MOST_BYTES_A_CHAR && utf8Length(value) > limit);
  }

  private static long utf8Length(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().mapToLong(FieldLimits::utf8Length).sum();
    }
    return value instanceof String text ? text.getBytes(UTF_8).length : Row.weightOf(value);
  }
}
