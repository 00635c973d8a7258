package com.pff;

import static com.pff.StoreBlocks.littleEndian;
import static com.pff.StoreBlocks.require;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A folder, message, recipient or attachment of a PST or OST file, with its properties as they are
 * stored. The format is Microsoft's [MS-PST].
 *
 * <p>The library's public classes answer a damaged body with an empty string and a damaged table of
 * attachments with none, and decode text in the machine's encoding. So this class takes the tables
 * from beneath them, and throws where something is missing.
 */
public final class StoreItem {
  /** The type of a property whose value is a node of its own: a message or an OLE object. */
  public static final int OBJECT = 0x000D;

  private static final int RECIPIENT_TABLE = 0x692;
  private static final int ATTACHMENT_TABLE = 0x671;
  private static final int ROW_ID = 0x67F2;
  private static final int HEAP_SIGNATURE = 0xEC;

  // Where a table's header says how its rows are laid out, and where they are.
  private static final int ROW_BITMAP_AT = 6;
  private static final int ROW_WIDTH_AT = 8;
  private static final int MATRIX_AT = 14;

  /** The types whose values, of up to four bytes, stand in the place of a reference. */
  private static final Set<Integer> INLINE_TYPES = Set.of(0x01, 0x02, 0x03, 0x04, 0x0A, 0x0B);

  private final StoreBlocks blocks;
  private final Map<Integer, ? extends PSTTableItem> items;
  private final Map<Integer, PSTDescriptorItem> subnodes;

  /** A property's type and value. That of an {@link #OBJECT} is the object's bytes. */
  public record Property(int type, byte[] value) {}

  private StoreItem(
      StoreBlocks blocks,
      Map<Integer, ? extends PSTTableItem> items,
      Map<Integer, PSTDescriptorItem> subnodes) {
    this.blocks = blocks;
    this.items = items;
    this.subnodes = subnodes;
  }

  /** A folder or a message. */
  public static StoreItem read(PSTFile store, int id) throws IOException, PSTException {
    DescriptorIndexNode node = store.getDescriptorIndexNode(id);
    return read(
        new StoreBlocks(store),
        node.dataOffsetIndexIdentifier,
        node.localDescriptorsOffsetIndexIdentifier);
  }

  private static StoreItem read(StoreBlocks blocks, long data, long subnodes)
      throws IOException, PSTException {
    PSTTableBC table = new PSTTableBC(heap(blocks, data));
    require(table.numberOfIndexLevels == 0);
    return new StoreItem(blocks, table.getItems(), blocks.subnodes(subnodes));
  }

  /** All properties, by id. */
  public SortedMap<Integer, Property> properties() throws IOException, PSTException {
    SortedMap<Integer, Property> all = new TreeMap<>();
    for (PSTTableItem item : items.values()) {
      all.put(item.entryType, new Property(item.entryValueType, value(item)));
    }
    return all;
  }

  /** How many bytes {@link #properties} would read. */
  public long size() throws IOException, PSTException {
    long size = 0;
    for (PSTTableItem item : items.values()) {
      size +=
          isInASubnode(item)
              ? blocks.size(valueNode(item).offsetIndexIdentifier)
              : item.data.length;
    }
    return size;
  }

  public List<StoreItem> recipients() throws IOException, PSTException {
    return rows(RECIPIENT_TABLE);
  }

  public List<StoreItem> attachments() throws IOException, PSTException {
    List<StoreItem> all = new ArrayList<>();
    for (StoreItem row : rows(ATTACHMENT_TABLE)) {
      all.add(read(subnode(present(row.items, ROW_ID).entryValueReference)));
    }
    return all;
  }

  /** The message that is the value of this property. */
  public StoreItem message(int property) throws IOException, PSTException {
    return read(valueNode(present(items, property)));
  }

  private StoreItem read(PSTDescriptorItem node) throws IOException, PSTException {
    return read(blocks, node.offsetIndexIdentifier, node.subNodeOffsetIndexIdentifier);
  }

  /** The library misplaces the rows of a large table in an OST or an old PST. */
  private List<StoreItem> rows(int id) throws IOException, PSTException {
    PSTDescriptorItem node = subnodes.get(id);
    if (node == null) {
      return List.of();
    }
    HashMap<Integer, PSTDescriptorItem> values = blocks.subnodes(node.subNodeOffsetIndexIdentifier);
    PSTTable7C table = new PSTTable7C(heap(blocks, node.offsetIndexIdentifier), values);
    ByteBuffer header = littleEndian(fromHeap(table, table.hidUserRoot));
    int width = header.getChar(ROW_WIDTH_AT);
    int matrix = header.getInt(MATRIX_AT);
    List<byte[]> parts = new ArrayList<>();
    if (values.containsKey(matrix)) {
      for (long block : blocks.leaves(values.get(matrix).offsetIndexIdentifier)) {
        parts.add(blocks.read(block));
      }
    } else {
      parts.add(fromHeap(table, matrix));
    }
    List<StoreItem> rows = new ArrayList<>();
    for (byte[] part : parts) {
      for (int at = 0; at + width <= part.length; at += width) {
        byte[] row = Arrays.copyOfRange(part, at, at + width);
        rows.add(new StoreItem(blocks, cells(table, row, header.getChar(ROW_BITMAP_AT)), values));
      }
    }
    require(table.numberOfIndexLevels > 0 || rows.size() == table.numberOfKeys);
    return rows;
  }

  private static Map<Integer, PSTTableItem> cells(PSTTable7C table, byte[] row, int bitmap)
      throws IOException, PSTException {
    Map<Integer, PSTTableItem> cells = new HashMap<>();
    for (PSTTable7C.ColumnDescriptor column : table.columnDescriptors) {
      if ((row[bitmap + column.iBit / Byte.SIZE] & (0x80 >> column.iBit % Byte.SIZE)) != 0) {
        PSTTableItem cell = new PSTTableItem();
        cell.entryType = column.id;
        cell.entryValueType = column.type;
        cell.data = Arrays.copyOfRange(row, column.ibData, column.ibData + column.cbData);
        cell.entryValueReference = littleEndian(Arrays.copyOf(cell.data, Integer.BYTES)).getInt();
        if (column.cbData == Integer.BYTES && !INLINE_TYPES.contains(column.type)) {
          cell.isExternalValueReference =
              PSTObject.getNodeType(cell.entryValueReference) != PSTObject.NID_TYPE_HID;
          cell.data = fromHeap(table, cell.isExternalValueReference ? 0 : cell.entryValueReference);
        }
        cells.put(column.id, cell);
      }
    }
    return cells;
  }

  private static byte[] fromHeap(PSTTable table, int id) throws IOException, PSTException {
    PSTTable.NodeInfo place = table.getNodeInfo(id);
    byte[] bytes = new byte[place.length()];
    place.in.seek(place.startOffset);
    place.in.readCompletely(bytes);
    return bytes;
  }

  private byte[] value(PSTTableItem item) throws IOException, PSTException {
    if (INLINE_TYPES.contains(item.entryValueType)) {
      return ByteBuffer.allocate(Integer.BYTES)
          .putInt(Integer.reverseBytes(item.entryValueReference))
          .array();
    }
    return isInASubnode(item) ? blocks.bytes(valueNode(item).offsetIndexIdentifier) : item.data;
  }

  private static boolean isInASubnode(PSTTableItem item) {
    return item.entryValueType == OBJECT
        ? item.data.length >= Integer.BYTES
        : item.isExternalValueReference && !INLINE_TYPES.contains(item.entryValueType);
  }

  private PSTDescriptorItem valueNode(PSTTableItem item) throws PSTException {
    boolean object = item.entryValueType == OBJECT;
    return subnode(object ? littleEndian(item.data).getInt() : item.entryValueReference);
  }

  private PSTDescriptorItem subnode(int id) throws PSTException {
    return present(subnodes, id);
  }

  private static <T> T present(Map<Integer, T> all, int id) throws PSTException {
    require(all.containsKey(id));
    return Objects.requireNonNull(all.get(id));
  }

  /** Given anything else, the library would print it to standard output. */
  private static PSTNodeInputStream heap(StoreBlocks blocks, long id)
      throws IOException, PSTException {
    PSTNodeInputStream in = blocks.store().readLeaf(id);
    require(in.seekAndReadLong(2, 1) == HEAP_SIGNATURE);
    return in;
  }
}
