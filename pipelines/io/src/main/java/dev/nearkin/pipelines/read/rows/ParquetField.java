package dev.nearkin.pipelines.read.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * The values of one field in one row group, a row at a time. A list is put together from the
 * definition and repetition levels of its leaf columns.
 */
final class ParquetField implements Closeable {

  /**
   * A field, or a part of one.
   *
   * @param presentAt the definition level from which it is there
   * @param depth its repetition level
   * @param firstLeaf where its leaves start among those of the field
   */
  record Node(Type type, int presentAt, int depth, int firstLeaf, int endLeaf, List<Node> members) {
    static Node at(MessageType schema, String[] path, int firstLeaf) {
      Type type = schema.getType(path);
      List<Node> members = new ArrayList<>();
      int end = type.isPrimitive() ? firstLeaf + 1 : firstLeaf;
      for (Type member : type.isPrimitive() ? List.<Type>of() : type.asGroupType().getFields()) {
        String[] below = Arrays.copyOf(path, path.length + 1);
        below[path.length] = member.getName();
        Node node = at(schema, below, end);
        if (node.endLeaf > end) {
          members.add(node);
          end = node.endLeaf;
        }
      }
      return new Node(
          type,
          schema.getMaxDefinitionLevel(path),
          schema.getMaxRepetitionLevel(path),
          firstLeaf,
          end,
          members);
    }

    boolean isRepeated() {
      return type.isRepetition(Type.Repetition.REPEATED);
    }

    boolean wrapsList() {
      return type.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation
          && members.size() == 1;
    }

    boolean wrapsMap() {
      LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
      return (annotation instanceof MapLogicalTypeAnnotation
              || annotation instanceof MapKeyValueTypeAnnotation)
          && members.size() == 1
          && members.get(0).isRepeated()
          && members.get(0).members.size() == 2;
    }

    /** Whether it is a struct or a map, of which a row shows only that it is there. */
    boolean isStructure() {
      return !type.isPrimitive() && !isRepeated() && !wrapsList();
    }
  }

  /**
   * A field as the user names it.
   *
   * @param leaves the columns to read; of a structure, only the first
   */
  record Layout(String name, Node root, List<ColumnDescriptor> leaves) {}

  private final Node root;
  private final List<ParquetColumn> columns = new ArrayList<>();
  private int elements;

  ParquetField(Layout layout) {
    this.root = layout.root();
  }

  /** Takes the column of the next leaf, and closes it with itself. */
  void add(ParquetColumn column) {
    columns.add(column);
  }

  @Nullable Object next() {
    if (root.isStructure()) {
      boolean present = columns.get(0).definitionLevel() >= root.presentAt;
      columns.get(0).skip(0);
      return present ? Map.of() : null;
    }
    elements = 0;
    Object value = read(root);
    return elements > Row.MOST_ELEMENTS ? Row.Oversized.VALUE : value;
  }

  private @Nullable Object read(Node node) {
    ParquetColumn first = columns.get(node.firstLeaf);
    int level = first.definitionLevel();
    if (level < node.presentAt) {
      skip(node);
      // A list without a group of its own is null where the struct around it is.
      return node.isRepeated() && level == node.presentAt - 1 ? List.of() : null;
    } else if (!node.isRepeated()) {
      return readPresent(node);
    }
    List<@Nullable Object> list = new ArrayList<>();
    do {
      if (hasRoomFor(1)) {
        list.add(readPresent(node));
      } else {
        skip(node);
      }
    } while (first.repetitionLevel() == node.depth);
    return list;
  }

  private @Nullable Object readPresent(Node node) {
    if (node.type.isPrimitive()) {
      return columns.get(node.firstLeaf).next();
    } else if (node.wrapsMap()) {
      return asMap(node.members.get(0));
    } else if (node.members.size() == 1
        && (node.wrapsList() || node.isRepeated() || columns.size() == 1)) {
      // Such a group only holds a list, or an element that may be null.
      return read(node.members.get(0));
    }
    Map<String, @Nullable Object> members = new HashMap<>();
    if (hasRoomFor(node.members.size())) {
      node.members.forEach(member -> members.put(member.type.getName(), read(member)));
    } else {
      skip(node);
    }
    return members;
  }

  private Map<String, @Nullable Object> asMap(Node entries) {
    Map<String, @Nullable Object> members = new HashMap<>();
    for (Object each : read(entries) instanceof List<?> list ? list : List.of()) {
      Map<?, ?> entry = (Map<?, ?>) each;
      Object key = entry.get(entries.members.get(0).type.getName());
      members.put(
          key instanceof byte[] text ? new String(text, UTF_8) : String.valueOf(key),
          entry.get(entries.members.get(1).type.getName()));
    }
    return members;
  }

  private boolean hasRoomFor(int more) {
    elements = Math.min(elements, Row.MOST_ELEMENTS) + more;
    return elements <= Row.MOST_ELEMENTS;
  }

  private void skip(Node node) {
    for (int i = node.firstLeaf; i < node.endLeaf; i++) {
      columns.get(i).skip(node.depth);
    }
  }

  @Override
  public void close() {
    columns.forEach(RowReader::release);
  }
}
