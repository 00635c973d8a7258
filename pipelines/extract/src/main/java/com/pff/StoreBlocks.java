package com.pff;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.zip.InflaterInputStream;

/**
 * Reads the blocks that make up a value, a table's rows or an index of subnodes. The library finds
 * each block, but fails where only some of an OST's blocks are compressed, or where an index of
 * subnodes has two levels.
 */
record StoreBlocks(PSTFile store) {
  private static final int INTERNAL_BIT = 2;
  private static final int INDEX_HEADER = 8;
  private static final int DEEPEST_INDEX = 2;

  // In an OST of Outlook 2013 or later, the end of a block's last sector has its inflated size.
  private static final long SECTOR = 512;
  private static final int TRAILER = 24;
  private static final int INFLATED_SIZE_FROM_END = 6;

  static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  static void require(boolean holds) throws PSTException {
    if (!holds) {
      throw new PSTException("a part of the item is missing or cannot be read");
    }
  }

  /** How many bytes the data has that starts at this block. */
  int size(long id) throws IOException, PSTException {
    byte[] first = read(id);
    return (id & INTERNAL_BIT) == 0 ? first.length : littleEndian(first).getInt(4);
  }

  byte[] bytes(long id) throws IOException, PSTException {
    ByteBuffer all = ByteBuffer.allocate(size(id));
    for (long block : leaves(id)) {
      all.put(read(block));
    }
    require(!all.hasRemaining());
    return all.array();
  }

  /** The ids of the blocks that hold the data. */
  List<Long> leaves(long id) throws IOException, PSTException {
    List<Long> leaves = new ArrayList<>();
    addLeaves(id, 0, leaves);
    return leaves;
  }

  private void addLeaves(long id, int depth, List<Long> leaves) throws IOException, PSTException {
    if ((id & INTERNAL_BIT) == 0) {
      leaves.add(id);
      return;
    }
    require(depth < DEEPEST_INDEX);
    ByteBuffer index = littleEndian(read(id));
    for (int i = 0; i < index.getChar(2); i++) {
      addLeaves(idAt(index, INDEX_HEADER + i * idBytes()), depth + 1, leaves);
    }
  }

  /** The subnodes, by id, whose index starts at this block. There are none for 0. */
  HashMap<Integer, PSTDescriptorItem> subnodes(long id) throws IOException, PSTException {
    HashMap<Integer, PSTDescriptorItem> all = new HashMap<>();
    if (id != 0) {
      addSubnodes(id, 0, all);
    }
    return all;
  }

  private void addSubnodes(long id, int depth, HashMap<Integer, PSTDescriptorItem> all)
      throws IOException, PSTException {
    byte[] bytes = read(id);
    ByteBuffer index = littleEndian(bytes);
    require(depth < DEEPEST_INDEX && index.get(0) == 2);
    int width = idBytes();
    for (int i = 0; i < index.getChar(2); i++) {
      if (index.get(1) == 0) {
        PSTDescriptorItem node = new PSTDescriptorItem(bytes, (1 + 3 * i) * width, store);
        all.put(node.descriptorIdentifier, node);
      } else {
        addSubnodes(idAt(index, (2 + 2 * i) * width), depth + 1, all);
      }
    }
  }

  byte[] read(long id) throws IOException, PSTException {
    OffsetIndexItem place = store.getOffsetIndexNode(id);
    byte[] bytes = bytesAt(place.fileOffset, place.size);
    if (store.getPSTFileType() == PSTFile.PST_TYPE_2013_UNICODE) {
      long end = place.fileOffset + (place.size + TRAILER + SECTOR - 1) / SECTOR * SECTOR;
      int inflated = littleEndian(bytesAt(end - INFLATED_SIZE_FROM_END, 2)).getChar();
      if (inflated != bytes.length) {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
          bytes = in.readNBytes(inflated + 1);
        }
        require(bytes.length == inflated);
      }
    }
    boolean scrambled = store.getEncryptionType() == PSTFile.ENCRYPTION_TYPE_COMPRESSIBLE;
    return scrambled && (id & INTERNAL_BIT) == 0 ? PSTObject.decode(bytes) : bytes;
  }

  private byte[] bytesAt(long offset, int count) throws IOException {
    byte[] bytes = new byte[count];
    store.getContentHandle().seek(offset);
    store.getContentHandle().readCompletely(bytes);
    return bytes;
  }

  private int idBytes() {
    return store.getPSTFileType() == PSTFile.PST_TYPE_ANSI ? Integer.BYTES : Long.BYTES;
  }

  /** The lowest bit is no part of it. */
  private long idAt(ByteBuffer index, int at) {
    return (idBytes() == Long.BYTES ? index.getLong(at) : index.getInt(at)) & ~1L;
  }
}
