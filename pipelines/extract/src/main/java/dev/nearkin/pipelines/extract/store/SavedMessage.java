package dev.nearkin.pipelines.extract.store;

import com.pff.PSTException;
import com.pff.StoreItem;
import com.pff.StoreItem.Property;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.natives.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.apache.poi.hsmf.datatypes.MAPIProperty;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/**
 * Writes a store's item as a {@code .msg} file ([MS-OXMSG]), which has the same properties in
 * another container. So one reader serves both, and the item has bytes for its digest. They hold
 * every property, and are the same each time.
 */
final class SavedMessage {
  static final int UNICODE = 0x001F;

  private static final int EIGHT_BIT = 0x001E;
  private static final int BINARY = 0x0102;
  private static final Set<Integer> STREAM_TYPES = Set.of(UNICODE, EIGHT_BIT, BINARY);

  /** Numbers, switches and times. */
  private static final Set<Integer> FIXED_TYPES = Set.of(0x02, 0x03, 0x0B, 0x14, 0x40);

  /** From here on, what an id means differs from store to store. */
  private static final int FIRST_NAMED = 0x8000;

  private static final int ATTACHED_MESSAGE = 5;
  private static final int FILE_HEADER = 32;
  private static final int ATTACHED_MESSAGE_HEADER = 24;
  private static final int PART_HEADER = 8;
  private static final int ENTRY_BYTES = 16;

  private final Limits limits;
  private long size;

  private SavedMessage(Limits limits) {
    this.limits = limits;
  }

  static byte[] of(StoreItem message, Limits limits) throws IOException, PSTException {
    try (POIFSFileSystem file = new POIFSFileSystem()) {
      new SavedMessage(limits).writeMessage(message, file.getRoot(), 0);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      file.writeFilesystem(bytes);
      return bytes.toByteArray();
    }
  }

  static int number(Property property) {
    return ByteBuffer.wrap(property.value()).order(ByteOrder.LITTLE_ENDIAN).getInt();
  }

  private void writeMessage(StoreItem message, DirectoryEntry folder, int depth)
      throws IOException, PSTException {
    if (depth > Limits.DEEPEST) {
      throw new Damage("it has emails more than " + Limits.DEEPEST + " deep; unpack it first");
    }
    SortedMap<Integer, Property> properties = load(message);
    properties.computeIfPresent(MAPIProperty.SUBJECT.id, (id, subject) -> withoutMark(subject));
    write(properties, folder, depth == 0 ? FILE_HEADER : ATTACHED_MESSAGE_HEADER);
    int count = 0;
    for (StoreItem recipient : message.recipients()) {
      write(load(recipient), folder.createDirectory(part("recip", count++)), PART_HEADER);
    }
    count = 0;
    for (StoreItem attachment : message.attachments()) {
      writeAttachment(attachment, folder.createDirectory(part("attach", count++)), depth);
    }
  }

  private void writeAttachment(StoreItem attachment, DirectoryEntry folder, int depth)
      throws IOException, PSTException {
    int id = MAPIProperty.ATTACH_DATA.id;
    SortedMap<Integer, Property> properties = load(attachment);
    Property data = properties.get(id);
    Property method = properties.get(MAPIProperty.ATTACH_METHOD.id);
    if (data != null && data.type() == StoreItem.OBJECT) {
      if (method != null && number(method) == ATTACHED_MESSAGE) {
        properties.remove(id);
        DirectoryEntry inner = folder.createDirectory(stream(id, StoreItem.OBJECT));
        writeMessage(attachment.message(id), inner, depth + 1);
      } else {
        properties.put(id, new Property(BINARY, data.value()));
      }
    }
    write(properties, folder, PART_HEADER);
  }

  private SortedMap<Integer, Property> load(StoreItem item) throws IOException, PSTException {
    size += item.size() + ENTRY_BYTES;
    limits.requireSize(size);
    Limits.requireRoomForText(size);
    return item.properties();
  }

  private static void write(Map<Integer, Property> properties, DirectoryEntry folder, int header)
      throws IOException {
    ByteBuffer fixed =
        ByteBuffer.allocate(header + ENTRY_BYTES * properties.size())
            .order(ByteOrder.LITTLE_ENDIAN)
            .position(header);
    ByteArrayOutputStream others = new ByteArrayOutputStream();
    DataOutputStream other = new DataOutputStream(others);
    for (Map.Entry<Integer, Property> each : properties.entrySet()) {
      int id = each.getKey();
      int type = each.getValue().type();
      byte[] value = each.getValue().value();
      if (id < FIRST_NAMED && STREAM_TYPES.contains(type) && value.length > 0) {
        folder.createDocument(stream(id, type), new ByteArrayInputStream(value));
      } else if (id < FIRST_NAMED
          && FIXED_TYPES.contains(type)
          && MAPIProperty.get(id).usualType.getId() == type) {
        fixed.putInt(id << Short.SIZE | type).putInt(0).put(Arrays.copyOf(value, Long.BYTES));
      } else {
        // POI would stop at a type that it does not expect. These count for the digest alone.
        other.writeInt(id << Short.SIZE | type);
        other.writeInt(value.length);
        other.write(value);
      }
    }
    folder.createDocument(
        "__properties_version1.0", new ByteArrayInputStream(fixed.array(), 0, fixed.position()));
    folder.createDocument("others", new ByteArrayInputStream(others.toByteArray()));
  }

  /** A store may start a subject with U+0001 and the length of its "Re: ". */
  private static Property withoutMark(Property subject) {
    byte[] value = subject.value();
    int width = subject.type() == UNICODE ? 2 : 1;
    boolean marked = value.length >= 2 * width && value[0] == 1 && (width == 1 || value[1] == 0);
    return marked
        ? new Property(subject.type(), Arrays.copyOfRange(value, 2 * width, value.length))
        : subject;
  }

  private static String stream(int id, int type) {
    return String.format(Locale.ROOT, "__substg1.0_%04X%04X", id, type);
  }

  private static String part(String kind, int number) {
    return String.format(Locale.ROOT, "__%s_version1.0_#%08X", kind, number);
  }
}
