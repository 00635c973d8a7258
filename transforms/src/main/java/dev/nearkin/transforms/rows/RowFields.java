package dev.nearkin.transforms.rows;

import static java.util.Objects.requireNonNull;

import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Objects;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.logicaltypes.PassThroughLogicalType;
import org.apache.beam.sdk.schemas.logicaltypes.UuidLogicalType;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Which fields of a row say what about its document. Immutable. */
public final class RowFields implements Serializable {
  private static final long serialVersionUID = 1L;

  private final EnumMap<Role, String> names;

  /** What a field can say. Those that protect are read from their own names unless named. */
  public enum Role {
    ID(false, "text, a UUID or a whole number"),
    TEXT(false, "text"),
    DOMAIN(false, "text, a UUID or a whole number"),
    VERSION(false, "text, a UUID or a whole number"),
    ORDER(false, "a whole number"),
    WEIGHT(false, "a number"),
    QUALITY(false, "a number"),
    HOLD(true, "a boolean"),
    SIGNED(true, "a boolean"),
    READERS(true, "an array of text");

    private final boolean protects;
    private final String expected;

    Role(boolean protects, String expected) {
      this.protects = protects;
      this.expected = expected;
    }

    private String key() {
      return name().toLowerCase(Locale.ROOT);
    }

    private boolean accepts(Schema.FieldType type) {
      if (type.getLogicalType() instanceof PassThroughLogicalType<?> plain) {
        return accepts(plain.getBaseType());
      }
      Schema.TypeName name = type.getTypeName();
      boolean whole = name.isNumericType() && name.isSubtypeOf(Schema.TypeName.INT64);
      return switch (this) {
        case ID, DOMAIN, VERSION ->
            name.isStringType() || whole || type.isLogicalType(UuidLogicalType.IDENTIFIER);
        case TEXT -> name.isStringType();
        case ORDER -> whole;
        case WEIGHT, QUALITY -> name.isNumericType();
        case HOLD, SIGNED -> name == Schema.TypeName.BOOLEAN;
        case READERS ->
            name.isCollectionType()
                && TEXT.accepts(requireNonNull(type.getCollectionElementType()));
      };
    }
  }

  private RowFields(EnumMap<Role, String> names) {
    this.names = names;
  }

  public static RowFields defaults() {
    return new RowFields(new EnumMap<>(Role.class));
  }

  /** Names a field, or one within a nested row by a dotted path. */
  public RowFields with(Role role, String name) {
    if (name.isBlank()) {
      throw new IllegalArgumentException("the field for " + role.key() + " must have a name");
    }
    EnumMap<Role, String> more = new EnumMap<>(names);
    more.put(role, name);
    return new RowFields(more);
  }

  /** These fields, and those of a schema that protect a row by their own name in any spelling. */
  public RowFields withProtectionsOf(Schema schema) {
    EnumMap<Role, String> all = new EnumMap<>(names);
    for (String field : schema.getFieldNames()) {
      for (Role role : Role.values()) {
        if (role.protects && !names.containsKey(role) && ColumnKey.of(field).equals(role.key())) {
          String other = all.put(role, field);
          if (other != null) {
            throw new IllegalArgumentException(
                "The rows have both \"%s\" and \"%s\". Name the %s field."
                    .formatted(other, field, role.key()));
          }
        }
      }
    }
    return new RowFields(all);
  }

  /** These fields, with an id and a text, all checked against a schema. */
  public RowFields in(Schema schema) {
    EnumMap<Role, String> all = new EnumMap<>(names);
    all.putIfAbsent(Role.ID, Role.ID.key());
    all.putIfAbsent(Role.TEXT, Role.TEXT.key());
    all.forEach(
        (role, name) -> {
          Schema.FieldType type = typeOf(schema, name);
          if (type == null) {
            throw new IllegalArgumentException(
                "The rows have no field \"%s\". Their fields are: %s. Name the %s field."
                    .formatted(name, String.join(", ", schema.getFieldNames()), role.key()));
          }
          if (!role.accepts(type)) {
            throw new IllegalArgumentException(
                "The %s field must be %s, but \"%s\" is %s. Convert it, or name another."
                    .formatted(role.key(), role.expected, name, type));
          }
        });
    return new RowFields(all);
  }

  /** The document of a row, whose schema has been given to {@link #in}. A null text is empty. */
  public Document document(Row row) {
    return Document.of(id(row), Objects.toString(value(row, Role.TEXT), ""))
        .withOrdinal(ordinal(row));
  }

  boolean hasOrder() {
    return names.containsKey(Role.ORDER);
  }

  long ordinal(Row row) {
    if (!hasOrder()) {
      return Document.of(id(row), "").ordinal();
    }
    if (!(value(row, Role.ORDER) instanceof Number order) || order.longValue() < 0) {
      throw new IllegalArgumentException(
          "The field \"%s\" of %s is %s. Give every row an order of 0 or more."
              .formatted(names.get(Role.ORDER), id(row), value(row, Role.ORDER)));
    }
    return order.longValue();
  }

  public DocumentId id(Row row) {
    Object id = value(row, Role.ID);
    if (id == null) {
      throw new IllegalArgumentException(
          "A row has null in its id field \"%s\". Give every row an id, or filter such rows out."
              .formatted(names.get(Role.ID)));
    }
    return new DocumentId(
        Objects.toString(value(row, Role.DOMAIN), ""),
        id.toString(),
        Objects.toString(value(row, Role.VERSION), ""));
  }

  /** Null if the row has none, or no field is named for it. */
  public @Nullable Object value(Row row, Role role) {
    String name = names.get(role);
    return name == null ? null : valueOf(row, name);
  }

  @Override
  public String toString() {
    return names.toString();
  }

  private static @Nullable Object valueOf(Row row, String path) {
    if (row.getSchema().hasField(path)) {
      return row.getValue(path);
    }
    Row nested = row.getRow(path.substring(0, path.indexOf('.')));
    return nested == null ? null : valueOf(nested, path.substring(path.indexOf('.') + 1));
  }

  private static Schema.@Nullable FieldType typeOf(Schema schema, String path) {
    if (schema.hasField(path)) {
      return schema.getField(path).getType();
    }
    int dot = path.indexOf('.');
    Schema.FieldType outer = dot < 0 ? null : typeOf(schema, path.substring(0, dot));
    Schema nested = outer == null ? null : outer.getRowSchema();
    return nested == null ? null : typeOf(nested, path.substring(dot + 1));
  }
}
