package com.pff;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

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

  /** The types whose values, of up to four bytes, stand in the place of a reference. */
  private static final Set<Integer> INLINE_TYPES = Set.of(0x01, 0x02, 0x03, 0x04, 0x0A, 0x0B);

  private final PSTFile store;
  private final Map<Integer, ? extends PSTTableItem> items;
  private final Map<Integer, PSTDescriptorItem> subnodes;

  /** A property's type and value. That of an {@link #OBJECT} is the object's bytes. */
  public record Property(int type, byte[] value) {}

  private StoreItem(
      PSTFile store,
      Map<Integer, ? extends PSTTableItem> items,
      Map<Integer, PSTDescriptorItem> subnodes) {
    this.store = store;
    this.items = items;
    this.subnodes = subnodes;
  }

  /**
   * Adds the id of each node, with that of its parent. The store's own index is asked, since the
   * library misses rows in the large tables of some folders. After a failure, the nodes before the
   * damage have been added.
   */
  public static void listNodes(PSTFile store, Map<Integer, Integer> parents)
      throws IOException, PSTException {
    try {
      store.getChildDescriptorTree();
    } finally {
      // A second call returns what the first has collected.
      store
          .getChildDescriptorTree()
          .forEach(
              (parent, nodes) ->
                  nodes.forEach(node -> parents.put(node.descriptorIdentifier, parent)));
    }
  }

  /** A folder or a message. */
  public static StoreItem read(PSTFile store, int id) throws IOException, PSTException {
    DescriptorIndexNode node = store.getDescriptorIndexNode(id);
    return read(store, node.dataOffsetIndexIdentifier, node.localDescriptorsOffsetIndexIdentifier);
  }

  private static StoreItem read(PSTFile store, long data, long subnodes)
      throws IOException, PSTException {
    PSTTableBC table = new PSTTableBC(heap(store, data));
    require(table.numberOfIndexLevels == 0);
    return new StoreItem(store, table.getItems(), subnodes(store, subnodes));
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
      size += isInASubnode(item) ? valueNode(item).getDataSize() : item.data.length;
    }
    return size;
  }

  public List<StoreItem> recipients() throws IOException, PSTException {
    return rows(RECIPIENT_TABLE);
  }

  public List<StoreItem> attachments() throws IOException, PSTException {
    List<StoreItem> all = new ArrayList<>();
    for (StoreItem row : rows(ATTACHMENT_TABLE)) {
      all.add(read(subnode(row.items.get(ROW_ID).entryValueReference)));
    }
    return all;
  }

  /** The message that is the value of this property. */
  public StoreItem message(int property) throws IOException, PSTException {
    return read(valueNode(items.get(property)));
  }

  private StoreItem read(PSTDescriptorItem node) throws IOException, PSTException {
    return read(store, node.offsetIndexIdentifier, node.subNodeOffsetIndexIdentifier);
  }

  private List<StoreItem> rows(int id) throws IOException, PSTException {
    PSTDescriptorItem node = subnodes.get(id);
    if (node == null) {
      return List.of();
    }
    HashMap<Integer, PSTDescriptorItem> values = subnodes(store, node.subNodeOffsetIndexIdentifier);
    PSTTable7C table = new PSTTable7C(heap(store, node.offsetIndexIdentifier), values);
    List<HashMap<Integer, PSTTable7CItem>> rows = table.getItems();
    // The table's index tells whether the library has found its rows.
    Set<Integer> ids =
        rows.stream().map(row -> row.get(ROW_ID).entryValueReference).collect(Collectors.toSet());
    require(
        table.numberOfIndexLevels == 0
            ? ids.equals(table.keyMap.keySet())
            : ids.size() == table.getRowCount());
    return rows.stream().map(row -> new StoreItem(store, row, values)).toList();
  }

  private byte[] value(PSTTableItem item) throws IOException, PSTException {
    if (INLINE_TYPES.contains(item.entryValueType)) {
      return littleEndian(new byte[Integer.BYTES]).putInt(item.entryValueReference).array();
    } else if (!isInASubnode(item)) {
      return item.data;
    }
    PSTDescriptorItem node = valueNode(item);
    PSTNodeInputStream in = store.readLeaf(node.offsetIndexIdentifier);
    // Of an OST's value whose blocks are not all compressed, the library returns only the start.
    require(in.length() >= node.getDataSize());
    byte[] bytes = new byte[Math.toIntExact(in.length())];
    require(bytes.length == 0 || in.read(bytes) == bytes.length);
    return bytes;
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
    require(subnodes.containsKey(id));
    return subnodes.get(id);
  }

  private static HashMap<Integer, PSTDescriptorItem> subnodes(PSTFile store, long block)
      throws IOException, PSTException {
    if (block == 0) {
      return new HashMap<>();
    }
    PSTNodeInputStream in = store.readLeaf(block);
    // The library would take an index of two levels for one of its leaves.
    require(in.seekAndReadLong(1, 1) == 0);
    return store.getPSTDescriptorItems(in);
  }

  /** Given anything else, the library would print it to standard output. */
  private static PSTNodeInputStream heap(PSTFile store, long block)
      throws IOException, PSTException {
    PSTNodeInputStream in = store.readLeaf(block);
    require(in.seekAndReadLong(2, 1) == HEAP_SIGNATURE);
    return in;
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static void require(boolean holds) throws PSTException {
    if (!holds) {
      throw new PSTException("a part of the item is missing or cannot be read");
    }
  }
}
