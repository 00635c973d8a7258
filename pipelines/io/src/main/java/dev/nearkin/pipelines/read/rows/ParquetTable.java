package dev.nearkin.pipelines.read.rows;

import dev.nearkin.pipelines.parquet.PagedFile;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.pipelines.read.rows.ParquetField.Layout;
import dev.nearkin.pipelines.read.rows.ParquetField.Node;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * The selected columns of a Parquet file. No other column is read.
 *
 * <p>It reads a page at a time. A dotted path goes into structs but not into maps, whereas in Avro
 * it goes into both.
 */
public final class ParquetTable {

  /** A row group's place and rows, and the uncompressed bytes of its selected columns. */
  public record Group(int number, long rows, long bytes) {}

  private final PagedFile file;
  private final MessageType schema;
  private final @Nullable Charset encoding;
  private final List<Layout> layouts = new ArrayList<>();

  public ParquetTable(String path, long size, ColumnSelection selection, @Nullable Charset encoding)
      throws IOException {
    this.encoding = encoding;
    this.file = new PagedFile((start, length) -> StoredBytes.open(path, start, length), size);
    this.schema = file.footer().getFileMetaData().getSchema();
    select(schema, new String[0], selection);
  }

  /** The names of the selected columns. */
  public List<String> names() {
    return layouts.stream().map(Layout::name).toList();
  }

  public List<Group> groups() {
    List<Group> groups = new ArrayList<>();
    for (BlockMetaData block : file.footer().getBlocks()) {
      long bytes = 0;
      for (Layout layout : layouts) {
        for (ColumnDescriptor leaf : layout.leaves()) {
          bytes += chunk(block, leaf).getTotalUncompressedSize();
        }
      }
      groups.add(new Group(groups.size(), block.getRowCount(), bytes));
    }
    return groups;
  }

  /** Goes through the pages of the group's selected columns. */
  public PageStarts pageStarts(Group group) {
    BlockMetaData block = file.footer().getBlocks().get(group.number());
    return new PageStarts(
        file,
        layouts.stream()
            .flatMap(layout -> layout.leaves().stream())
            .map(leaf -> chunk(block, leaf))
            .toList());
  }

  /** Like {@link #rows(long, long)}, with what {@link PageStarts#before} gave for the first. */
  public RowReader rows(long first, long end, List<PagedFile.PageStart> starts) {
    file.skipTo(starts);
    return rows(first, end);
  }

  /** The rows from {@code first} up to {@code end}. Damage costs the rest of one row group. */
  public RowReader rows(long first, long end) {
    return new Cursor(first, end);
  }

  private void select(GroupType group, String[] above, ColumnSelection selection) {
    for (Type type : group.getFields()) {
      String[] path = Arrays.copyOf(above, above.length + 1);
      path[above.length] = type.getName();
      String name = String.join(".", path);
      boolean repeated = type.isRepetition(Type.Repetition.REPEATED);
      List<ColumnDescriptor> leaves = leavesBelow(path);
      if (selection.wants(name) && !leaves.isEmpty()) {
        Node root = Node.at(schema, path, 0);
        layouts.add(new Layout(name, root, root.isStructure() ? leaves.subList(0, 1) : leaves));
      }
      if (!type.isPrimitive() && !repeated && selection.wantsInside(name)) {
        if (type.getLogicalTypeAnnotation() == null) {
          select(type.asGroupType(), path, selection);
        }
      }
    }
  }

  private List<ColumnDescriptor> leavesBelow(String[] path) {
    return schema.getPaths().stream()
        .filter(leaf -> leaf.length >= path.length)
        .filter(leaf -> Arrays.equals(leaf, 0, path.length, path, 0, path.length))
        .map(schema::getColumnDescription)
        .toList();
  }

  private static ColumnChunkMetaData chunk(BlockMetaData block, ColumnDescriptor leaf) {
    return block.getColumns().stream()
        .filter(chunk -> Arrays.equals(chunk.getPath().toArray(), leaf.getPath()))
        .findFirst()
        .orElseThrow();
  }

  private final class Cursor implements RowReader {
    private final List<BlockMetaData> blocks = file.footer().getBlocks();
    private final List<String> names = names();
    private final List<ParquetField> columns = new ArrayList<>();
    private final long end;
    private long position;
    private int group = -1;
    private long groupEnd;

    Cursor(long first, long end) {
      this.position = first;
      this.end = end;
    }

    @Override
    public @Nullable Row next() {
      while (position >= groupEnd && group + 1 < blocks.size()) {
        close();
        groupEnd += blocks.get(++group).getRowCount();
      }
      long stop = Math.min(end, groupEnd);
      if (position >= stop) {
        return null;
      }
      long at = position;
      try {
        BlockMetaData block = blocks.get(group);
        for (int i = columns.size(); i < layouts.size(); i++) {
          long firstRow = at - (groupEnd - block.getRowCount());
          Layout layout = layouts.get(i);
          columns.add(new ParquetField(layout));
          for (ColumnDescriptor leaf : layout.leaves()) {
            columns
                .get(i)
                .add(new ParquetColumn(file, leaf, chunk(block, leaf), firstRow, encoding));
          }
        }
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        for (ParquetField column : columns) {
          values.add(column.next());
        }
        return new Row(at, ++position, names, values, null, false);
      } catch (IOException | RuntimeException e) {
        position = stop;
        String rows = "rows " + (at + 1) + " to " + stop + " cannot be read: ";
        return Row.lost(at, at + 1, rows + Damage.reason(e));
      }
    }

    @Override
    public long line() {
      return position + 1;
    }

    @Override
    public void close() {
      columns.forEach(RowReader::release);
      columns.clear();
    }
  }
}
