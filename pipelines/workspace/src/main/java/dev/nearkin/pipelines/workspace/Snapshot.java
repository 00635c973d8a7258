package dev.nearkin.pipelines.workspace;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.parquet.RowType;
import dev.nearkin.pipelines.storage.StorageException;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.TextRow;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Level;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/** One state of a workspace, to read from. Later changes do not show in it. Thread-safe. */
public record Snapshot(Workspace workspace, Manifest manifest) {

  /** A table's rows in the active generation, deletion records included. */
  public <R extends Record> Rows<R> scan(Table<R> table) {
    return scan(table, manifest.activeGeneration(), table.rowClass());
  }

  /**
   * Some columns of a table's rows, deletion records included.
   *
   * @param view a record whose components are the table's key and then any of its other columns
   */
  public <V extends Record> Rows<V> scan(Table<?> table, int generation, Class<V> view) {
    return scan(table, manifest.filesOf(table, generation), view);
  }

  /** The rows of some of a table's files. */
  public <V extends Record> Rows<V> scan(Table<?> table, List<TableFile> files, Class<V> view) {
    return new Rows<>(workspace, table, RowType.of(view), files);
  }

  /** Some columns of {@code results}. The view names those of a level without their prefix. */
  public <V extends Record> Rows<V> scanLevel(Level level, int generation, Class<V> view) {
    Set<String> shared = Set.of("ordinal", "deleted", "tokens", "pivot_similarity");
    RowType<V> type =
        RowType.of(view, name -> shared.contains(name) ? name : level.key() + "_" + name);
    return new Rows<>(workspace, Table.RESULTS, type, manifest.filesOf(Table.RESULTS, generation));
  }

  /** One stored text, in UTF-8. To fetch many, use {@link Rows#find} on {@link Table#TEXTS}. */
  public byte[] text(long textKey) {
    try (Rows<TextRow> texts = scan(Table.TEXTS)) {
      TextRow row = texts.find(textKey);
      return row == null ? new byte[0] : row.text();
    }
  }

  /** These live documents with their texts, by ordinal, in one pass. A row may be given twice. */
  public Map<Long, Document> withTexts(Collection<DocumentRow> rows) {
    Map<Long, Document> documents = new HashMap<>();
    forEachWithText(rows, document -> documents.put(document.ordinal(), document));
    return documents;
  }

  /** The same documents, of which only one is held at a time. */
  public void forEachWithText(Collection<DocumentRow> rows, Consumer<Document> action) {
    Map<Long, DocumentRow> byTextKey = new TreeMap<>();
    rows.forEach(row -> byTextKey.put(row.textKey(), row));
    try (Rows<TextRow> texts = scan(Table.TEXTS)) {
      for (DocumentRow row : byTextKey.values()) {
        TextRow text =
            row.textBytes() == 0 ? new TextRow(0, new byte[0]) : texts.find(row.textKey());
        if (text == null) {
          throw new NearkinException(
              "The text of \"" + row.identity() + "\" is missing. To see more: nearkin verify");
        }
        action.accept(row.toDocument(text.text()));
      }
    }
  }

  public boolean isMadeBy(Change change) {
    return manifest.change().token().equals(change.token());
  }

  /**
   * The state that a change is to build on. It refuses a workspace that cannot be written or has
   * lost manifests. If unfinished changes have filled the disk, it removes their files, and gives
   * the same state under the next number.
   */
  public Snapshot prepareChange() {
    workspace.checkWritable();
    Inventory inventory = Inventory.of(workspace);
    LostChanges.refuse(this, inventory);
    int next = manifest.number() + 1;
    return inventory.find(Inventory.STAGED, next, next).isEmpty() || Leftovers.hasRoom(this)
        ? this
        : Leftovers.endAttempts(this);
  }

  /** Prepares a change and marks it as begun, for one that starts no pipeline. */
  public Snapshot begin() {
    Snapshot base = prepareChange();
    Leftovers.mark(base);
    return base;
  }

  /**
   * Refuses a state that has a file missing or of the wrong size, or that is the latest only
   * because manifests have gone. It reads no file.
   */
  public void checkSizes() {
    Inventory inventory = Inventory.of(workspace);
    LostChanges.refuse(this, inventory);
    TableFile file = inventory.firstDamaged(manifest).orElse(null);
    if (file != null) {
      Long size = inventory.sizes().get(file.path());
      throw new NearkinException(
          workspace.damage(file, size == null ? "no such file" : wrongSize(size, file)));
    }
  }

  /** Refuses a state whose ledger is damaged. */
  public void checkLedger() {
    for (TableFile file : manifest.files()) {
      Optional<String> damage = file.isOfLedger() ? findDamage(file) : Optional.empty();
      if (damage.isPresent()) {
        throw new NearkinException(damage.get());
      }
    }
  }

  /** Reads a whole file, and says what is wrong with it if its size or checksum is off. */
  public Optional<String> findDamage(TableFile file) {
    String path = workspace.resolve(file.path());
    CRC32C checksum = new CRC32C();
    long size = 0;
    try (InputStream in = Channels.newInputStream(workspace.storage().open(path))) {
      byte[] buffer = new byte[1 << 16];
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        checksum.update(buffer, 0, read);
        size += read;
      }
    } catch (IOException e) {
      IOException missing = StorageException.unlessMissing(path, e);
      return Optional.of(workspace.damage(file, Workspace.reason(missing)));
    }
    if (size != file.bytes()) {
      return Optional.of(workspace.damage(file, wrongSize(size, file)));
    }
    return checksum.getValue() == file.crc32c()
        ? Optional.empty()
        : Optional.of(workspace.damage(file, "its checksum is wrong"));
  }

  private static String wrongSize(long size, TableFile file) {
    return "it has " + size + " bytes and should have " + file.bytes();
  }
}
