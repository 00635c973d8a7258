package dev.nearkin.pipelines.samples;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.Deflater;

/**
 * Writes a PST, or an OST of Outlook 2013, from [MS-PST] and without the library that reads it. It
 * has one folder, and no checksums. A property's key is its id and type, and its value a number, a
 * string or bytes.
 */
final class StoreBuilder {
  private static final int FOLDER = 0x8022;
  private static final int ROW_ID = 0x67F20003;

  private final boolean ost;
  private final int blockBytes;
  private final ByteArrayOutputStream file = new ByteArrayOutputStream();
  private final List<byte[]> blocks = new ArrayList<>();
  private final SortedMap<Long, byte[]> nodes = new TreeMap<>();
  private int messages;

  private record Node(long data, long subnodes) {}

  StoreBuilder(boolean ost) {
    this.ost = ost;
    blockBytes = ost ? 65_512 : 8_176;
    file.writeBytes(new byte[ost ? 0x24000 : 0x4800]);
  }

  StoreBuilder message(
      Map<Integer, ?> properties, List<Map<Integer, ?>> recipients, List<Map<Integer, ?>> files) {
    SortedMap<Long, Node> parts = new TreeMap<>();
    parts.put(0x692L, table(recipients, 1));
    parts.put(0x671L, table(files.stream().<Map<Integer, ?>>map(any -> Map.of()).toList(), 5));
    for (int i = 0; i < files.size(); i++) {
      parts.put(id(i, 5), properties(files.get(i), Map.of()));
    }
    node(id(messages++, 4), properties(properties, parts), FOLDER);
    return this;
  }

  /** May be called once. A folder's name that is given as bytes is not in Unicode. */
  byte[] bytes(Object folder) {
    int name = folder instanceof String ? 0x3001001F : 0x3001001E;
    Map<Integer, ?> names =
        Map.of(0x20102, new byte[16], 0x30102, new byte[8], 0x40102, new byte[8]);
    node(0x61, properties(names, Map.of()), 0);
    node(0x122, properties(Map.of(0x36020003, 0), Map.of()), 0x122);
    node(FOLDER, properties(Map.of(name, folder, 0x36020003, messages), Map.of()), 0x122);
    long nodeRoot = index(List.copyOf(nodes.values()), 0x81, 0);
    long blockRoot = index(blocks, 0x80, 0);
    ByteBuffer all = ByteBuffer.wrap(file.toByteArray()).order(LITTLE_ENDIAN);
    all.put(new byte[] {'!', 'B', 'D', 'N'}).put(10, (byte) (ost ? 36 : 23));
    return all.putLong(224, nodeRoot).putLong(240, blockRoot).array();
  }

  private void node(long id, Node node, int parent) {
    nodes.put(id, pack("8888", id, node.data, node.subnodes, parent));
  }

  private static long id(int number, int type) {
    return (0x400L + number) << 5 | type;
  }

  private Node properties(Map<Integer, ?> properties, Map<Long, Node> parts) {
    Heap heap = new Heap();
    heap.subnodes.putAll(parts);
    List<byte[]> entries = new ArrayList<>();
    new TreeMap<>(properties)
        .forEach((tag, value) -> entries.add(pack("224", tag >> 16, tag, heap.add(value))));
    heap.items.set(0, pack("11114", 0xB5, 2, 6, 0, heap.add(join(entries))));
    return heap.write(0xBC, 0x20);
  }

  /** Each row gets an id of this type, and is padded as by many columns. */
  private Node table(List<Map<Integer, ?>> rows, int type) {
    List<Integer> tags = new ArrayList<>(List.of(ROW_ID));
    rows.stream().flatMap(row -> row.keySet().stream()).distinct().sorted().forEach(tags::add);
    int width = 150;
    Heap heap = new Heap();
    List<byte[]> keys = new ArrayList<>();
    List<byte[]> matrix = new ArrayList<>();
    for (Map<Integer, ?> row : rows) {
      long id = id(keys.size(), type);
      keys.add(pack("44", id, keys.size()));
      byte[] cells =
          join(tags.stream().map(t -> pack("4", t == ROW_ID ? id : heap.add(row.get(t)))).toList());
      matrix.add(join(List.of(Arrays.copyOf(cells, width - 1), pack("1", 0xFF00 >> tags.size()))));
    }
    List<byte[]> parts =
        partition(matrix, blockBytes / width).stream().map(StoreBuilder::join).toList();
    long place = rows.isEmpty() ? 0 : heap.addSubnode(parts);
    List<byte[]> header = new ArrayList<>();
    header.add(pack("112222444", 0x7C, tags.size(), 0, 0, width - 1, width, 0x20, place, 0));
    tags.forEach(t -> header.add(pack("4211", t, 4L * tags.indexOf(t), 4, tags.indexOf(t))));
    heap.items.set(0, pack("11114", 0xB5, 4, 4, 0, heap.addToHeap(join(keys))));
    return heap.write(0x7C, heap.addToHeap(join(header)));
  }

  /** A heap of one block. Its first item is kept for the header of its B-tree. */
  private final class Heap {
    final List<byte[]> items = new ArrayList<>(List.of(new byte[0]));
    final SortedMap<Long, Node> subnodes = new TreeMap<>();

    long add(Object value) {
      if (value instanceof Integer number) {
        return number;
      }
      byte[] bytes = value instanceof String text ? text.getBytes(UTF_16LE) : (byte[]) value;
      List<byte[]> parts = new ArrayList<>();
      for (int at = 0; at < bytes.length; at += blockBytes) {
        parts.add(Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + blockBytes)));
      }
      return bytes.length > 3_580 ? addSubnode(parts) : addToHeap(bytes);
    }

    long addToHeap(byte[] bytes) {
      items.add(bytes);
      return (long) items.size() << 5;
    }

    long addSubnode(List<byte[]> parts) {
      List<byte[]> ids = parts.stream().map(part -> pack("8", block(part, false))).toList();
      byte[] header = pack("1124", 1, 1, ids.size(), join(parts).length);
      long data =
          parts.size() == 1
              ? block(parts.get(0), false)
              : block(join(List.of(header, join(ids))), true);
      long id = id(subnodes.size(), 0x1F);
      subnodes.put(id, new Node(data, 0));
      return id;
    }

    Node write(int kind, long root) {
      List<byte[]> map = new ArrayList<>(List.of(pack("222", items.size(), 0, 12)));
      int end = 12;
      for (byte[] item : items) {
        end += item.length;
        map.add(pack("2", end));
      }
      byte[] page = join(List.of(pack("21144", end, 0xEC, kind, root, 0), join(items), join(map)));
      List<byte[]> entries = new ArrayList<>();
      subnodes.forEach((id, node) -> entries.add(pack("888", id, node.data, node.subnodes)));
      return new Node(block(page, false), entries.isEmpty() ? 0 : subnodeIndex(entries, 0));
    }
  }

  private long subnodeIndex(List<byte[]> entries, int level) {
    List<byte[]> above = new ArrayList<>();
    long last = 0;
    for (List<byte[]> some : partition(entries, 340)) {
      last = block(join(List.of(pack("1124", 2, level, some.size(), 0), join(some))), true);
      above.add(join(List.of(Arrays.copyOf(some.get(0), 8), pack("8", last))));
    }
    return above.size() == 1 ? last : subnodeIndex(above, level + 1);
  }

  /** An OST's block is compressed if that makes it smaller. */
  private long block(byte[] data, boolean internal) {
    Deflater deflater = new Deflater();
    deflater.setInput(data);
    deflater.finish();
    byte[] packed = new byte[data.length];
    int size = deflater.deflate(packed);
    deflater.end();
    byte[] stored = ost && !internal && size < data.length ? Arrays.copyOf(packed, size) : data;
    long id = 4L * (blocks.size() + 1) + (internal ? 2 : 0);
    blocks.add(pack("88224", id, file.size(), stored.length, data.length, 0));
    byte[] trailer = ost ? pack("88224", 0, id, 0, data.length, 0) : pack("88", 0, id);
    file.writeBytes(stored);
    file.writeBytes(new byte[Math.floorMod(-stored.length - trailer.length, ost ? 512 : 64)]);
    file.writeBytes(trailer);
    return id;
  }

  /** Writes a B-tree, and returns the offset of its root. */
  private long index(List<byte[]> entries, int type, int level) {
    int room = ost ? 4_056 : 488;
    int size = entries.get(0).length;
    List<byte[]> above = new ArrayList<>();
    long last = 0;
    for (List<byte[]> some : partition(entries, room / size)) {
      last = file.size();
      file.writeBytes(Arrays.copyOf(join(some), room));
      file.writeBytes(pack(ost ? "221182" : "11114", some.size(), 0, size, level));
      file.writeBytes(pack(ost ? "112488" : "11248", type, type));
      above.add(join(List.of(Arrays.copyOf(some.get(0), 8), pack("88", 0, last))));
    }
    return above.size() == 1 ? last : index(above, type, level + 1);
  }

  /** Numbers in little-endian order, of these widths. Those that are not given are 0. */
  private static byte[] pack(String widths, long... values) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int i = 0; i < widths.length(); i++) {
      for (int at = 0; at < widths.charAt(i) - '0'; at++) {
        bytes.write(i < values.length ? (int) (values[i] >> 8 * at) : 0);
      }
    }
    return bytes.toByteArray();
  }

  private static List<List<byte[]>> partition(List<byte[]> all, int size) {
    List<List<byte[]>> parts = new ArrayList<>();
    for (int at = 0; at < all.size(); at += size) {
      parts.add(all.subList(at, Math.min(all.size(), at + size)));
    }
    return parts;
  }

  private static byte[] join(List<byte[]> parts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    parts.forEach(bytes::writeBytes);
    return bytes.toByteArray();
  }
}
