package dev.nearkin.pipelines.extract.store;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.pff.PSTException;
import com.pff.PSTFile;
import com.pff.PSTObject;
import com.pff.StoreItem;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Encodings;
import dev.nearkin.pipelines.read.natives.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A PST or OST file: its folders, and the messages and other items in them. */
public final class MessageStore implements Closeable {
  /** How the reason for anything that cannot be read ends. */
  public static final String REMEDY =
      "; repair a copy with Outlook's scanpst, or export its mail to a new PST";

  private static final int ROOT_FOLDER = 0x122;
  private static final int DISPLAY_NAME = 0x3001;
  private static final int CONTENT_COUNT = 0x3602;

  /**
   * A folder that is no search.
   *
   * @param path its name after those above it, each followed by a slash
   * @param items the ids of those that were found, in the order in which they were stored
   * @param counted how many it says that it has, or -1 if that cannot be read
   */
  public record Folder(String path, List<Integer> items, int counted) {}

  private final PSTFile store;
  private final NodeIndex nodes;
  private final @Nullable Charset encoding;

  /**
   * Opens one.
   *
   * @param encoding that of the folders' names in a store without Unicode, which does not state it
   */
  public MessageStore(Content content, @Nullable Charset encoding) throws IOException {
    this.encoding = encoding;
    StoreBytes bytes = new StoreBytes(content.file());
    try {
      // Opening a store changes a map that the library shares between threads.
      synchronized (MessageStore.class) {
        store = new PSTFile(bytes);
      }
      nodes = new NodeIndex(store);
    } catch (PSTException | IOException | RuntimeException e) {
      bytes.close();
      throw new Damage("the file is cut off, damaged or encrypted" + REMEDY);
    }
  }

  /** Whether its index could be read whole. If not, whole folders may be missing. */
  public boolean isWhole() {
    return nodes.whole;
  }

  /** In the order in which they were made. An item whose folder is lost has one all the same. */
  public List<Folder> folders() {
    SortedMap<Integer, List<Integer>> items = new TreeMap<>();
    nodes.parents.forEach(
        (id, parent) -> {
          if (PSTObject.getNodeType(id) == PSTObject.NID_TYPE_NORMAL_FOLDER) {
            items.computeIfAbsent(id, unused -> new ArrayList<>());
          } else if (PSTObject.getNodeType(id) == PSTObject.NID_TYPE_NORMAL_MESSAGE) {
            items.computeIfAbsent(parent, unused -> new ArrayList<>()).add(id);
          }
        });
    Map<Integer, String> names = new HashMap<>();
    Map<Integer, Integer> counts = new HashMap<>();
    for (int id : items.keySet()) {
      try {
        Map<Integer, StoreItem.Property> properties = StoreItem.read(store, id).properties();
        StoreItem.Property name = properties.get(DISPLAY_NAME);
        StoreItem.Property count = properties.get(CONTENT_COUNT);
        names.put(id, name == null ? "" : name(name));
        counts.put(id, count == null ? 0 : SavedMessage.number(count));
      } catch (PSTException | IOException | RuntimeException e) {
        counts.put(id, -1);
      }
    }
    List<Folder> folders = new ArrayList<>();
    items.forEach(
        (id, found) ->
            folders.add(new Folder(path(id, names), found, counts.getOrDefault(id, -1))));
    return folders;
  }

  /** An item as the {@code .msg} file that Outlook would save. */
  public byte[] save(int id, Limits limits) throws IOException {
    try {
      return SavedMessage.of(StoreItem.read(store, id), limits);
    } catch (Damage beyondALimit) {
      throw beyondALimit;
    } catch (PSTException | IOException | RuntimeException e) {
      throw new Damage("the message is damaged, or too complex to read" + REMEDY);
    }
  }

  private String path(int folder, Map<Integer, String> names) {
    StringBuilder path = new StringBuilder();
    Set<Integer> seen = new HashSet<>();
    for (int id = folder;
        id != ROOT_FOLDER && seen.add(id);
        id = nodes.parents.getOrDefault(id, ROOT_FOLDER)) {
      String name = names.getOrDefault(id, "");
      path.insert(0, (name.matches("\\.{0,2}") ? "folder " + id : name) + "/");
    }
    return path.toString();
  }

  private String name(StoreItem.Property property) {
    byte[] value = property.value();
    String name =
        property.type() == SavedMessage.UNICODE
            ? new String(value, UTF_16LE)
            : new String(Encodings.detect(value, encoding).toUtf8(value), UTF_8);
    return name.replaceAll("\\p{Cc}", "").replace('/', '_').strip();
  }

  @Override
  public void close() throws IOException {
    store.close();
  }
}
