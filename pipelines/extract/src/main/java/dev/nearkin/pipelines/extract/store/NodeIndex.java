package dev.nearkin.pipelines.extract.store;

import com.pff.PSTFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Every node of a store, from the B-tree that [MS-PST] calls the NBT. java-libpst lists a folder by
 * its table of contents, of which it misses rows in an OST. Here a damaged page costs only itself.
 */
final class NodeIndex {
  private static final byte PAGE_TYPE = (byte) 0x81;

  /** The width of an id, and where the header has the root page and a page has its fields. */
  private record Layout(int width, int rootAt, int countAt, int entrySizeAt, int typeAt) {
    static Layout of(PSTFile store) {
      return switch (store.getPSTFileType()) {
        case PSTFile.PST_TYPE_ANSI -> new Layout(4, 188, 496, 498, 500);
        case PSTFile.PST_TYPE_2013_UNICODE -> new Layout(8, 224, 4056, 4060, 4072);
        default -> new Layout(8, 224, 488, 490, 496);
      };
    }
  }

  /** By its id, the id of each node's parent. */
  final SortedMap<Integer, Integer> parents = new TreeMap<>();

  /** Whether every page could be read. */
  boolean whole = true;

  private final PSTFile store;
  private final Layout layout;
  private final Set<Long> seen = new HashSet<>();

  NodeIndex(PSTFile store) throws IOException {
    this.store = store;
    this.layout = Layout.of(store);
    addPage(offset(read(layout.rootAt(), layout.width()), 0));
  }

  private void addPage(long offset) {
    try {
      ByteBuffer page = read(offset, layout.typeAt() + 1);
      if (page.get(layout.typeAt()) != PAGE_TYPE || !seen.add(offset)) {
        whole = false;
        return;
      }
      // No page has room for more than 255 entries.
      int count = Byte.toUnsignedInt(page.get(layout.countAt()));
      int size = page.get(layout.entrySizeAt());
      boolean leaf = page.get(layout.entrySizeAt() + 1) == 0;
      for (int i = 0; i < count; i++) {
        if (leaf) {
          parents.put(page.getInt(i * size), page.getInt(i * size + 3 * layout.width()));
        } else {
          addPage(offset(page, i * size + 2 * layout.width()));
        }
      }
    } catch (IOException | IndexOutOfBoundsException damaged) {
      whole = false;
    }
  }

  private long offset(ByteBuffer bytes, int at) {
    return layout.width() == Long.BYTES
        ? bytes.getLong(at)
        : Integer.toUnsignedLong(bytes.getInt(at));
  }

  private ByteBuffer read(long offset, int count) throws IOException {
    byte[] bytes = new byte[count];
    store.getContentHandle().seek(offset);
    store.getContentHandle().readCompletely(bytes);
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
