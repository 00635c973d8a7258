package dev.nearkin.pipelines.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.TextRow;
import dev.nearkin.pipelines.workspace.Leftovers;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.model.DocumentId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The index of one state's live documents. Its folder is named after the files of the documents
 * table, so a manifest that changes a document never finds an older index. It stores no text.
 */
final class SearchIndex {
  static final String TEXT = "text";
  static final String DOMAIN = "domain";
  static final String ORDINAL = "ordinal";

  private static final String PREFIX = "search-";
  private static final int BUFFER_MB = 64;
  private static @Nullable Path temporary;

  private record Indexed(
      long ordinal,
      boolean deleted,
      String domain,
      String id,
      long textKey,
      @Nullable String title) {}

  private SearchIndex() {}

  /** The folder of a whole index, which is built first if it is missing or is to be renewed. */
  static synchronized Path of(Snapshot state, boolean ignoreAccents, boolean renew)
      throws IOException {
    Path cache = cacheOf(state.workspace());
    Path folder = cache.resolve(PREFIX + digest(state, ignoreAccents));
    if (!renew && exists(folder)) {
      return folder;
    }
    Path draft = Files.createTempDirectory(cache, "draft-");
    try {
      write(state, ignoreAccents, draft);
      try (Stream<Path> all = Files.list(cache)) {
        IOUtils.rm(
            all.filter(each -> String.valueOf(each.getFileName()).startsWith(PREFIX))
                .toArray(Path[]::new));
      }
      Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // Another process may have built the same index in the meantime.
      if (!exists(folder)) {
        throw e;
      }
    } finally {
      IOUtils.rm(draft);
    }
    return folder;
  }

  private static boolean exists(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return false;
    }
    try (Directory directory = FSDirectory.open(folder)) {
      return DirectoryReader.indexExists(directory);
    }
  }

  private static void write(Snapshot state, boolean ignoreAccents, Path folder) throws IOException {
    IndexWriterConfig config = new IndexWriterConfig().setRAMBufferSizeMB(BUFFER_MB);
    try (Directory directory = FSDirectory.open(folder);
        IndexWriter writer = new IndexWriter(directory, config);
        Rows<Indexed> documents = state.scan(Table.DOCUMENTS, 0, Indexed.class);
        Rows<TextRow> texts = state.scan(Table.TEXTS)) {
      // Texts are in the order of their documents, except those that replaced another.
      List<Indexed> replaced = new ArrayList<>();
      for (Indexed each : documents) {
        if (!each.deleted && each.textKey == each.ordinal) {
          add(each, texts, ignoreAccents, writer);
        } else if (!each.deleted) {
          replaced.add(each);
        }
      }
      replaced.sort(Comparator.comparingLong(Indexed::textKey));
      try (Rows<TextRow> later = state.scan(Table.TEXTS)) {
        for (Indexed each : replaced) {
          add(each, later, ignoreAccents, writer);
        }
      }
      writer.commit();
    }
  }

  private static void add(
      Indexed document, Rows<TextRow> texts, boolean ignoreAccents, IndexWriter writer)
      throws IOException {
    TextRow text = texts.find(document.textKey);
    String title = document.title == null ? "" : document.title;
    writer.addDocument(
        List.of(
            new NumericDocValuesField(ORDINAL, document.ordinal),
            new LongPoint(DOMAIN, DocumentId.keyOfDomain(document.domain)),
            new TextField(
                TEXT, new SearchTerms(text == null ? new byte[0] : text.text(), ignoreAccents)),
            new TextField(TEXT, new SearchTerms(document.id.getBytes(UTF_8), ignoreAccents)),
            new TextField(TEXT, new SearchTerms(title.getBytes(UTF_8), ignoreAccents))));
  }

  private static String digest(Snapshot state, boolean ignoreAccents) {
    HashStream64 hash = Hashing.komihash5_0().hashStream().putInt(SearchTerms.VERSION);
    hash.putBoolean(ignoreAccents);
    state.manifest().filesOf(Table.DOCUMENTS, 0).forEach(file -> hash.putString(file.path()));
    return Long.toHexString(hash.getAsLong());
  }

  /**
   * A remote, read-only or full workspace gets a local folder that lasts as long as the process.
   */
  private static Path cacheOf(Workspace workspace) throws IOException {
    if (!Storage.isRemote(workspace.root())
        && Files.isWritable(Path.of(workspace.root()))
        && Files.getFileStore(Path.of(workspace.root())).getUsableSpace() > 0) {
      Path cache = Files.createDirectories(Path.of(workspace.resolve(Leftovers.CACHE)));
      if (Files.isWritable(cache)) {
        return cache;
      }
    }
    if (temporary == null) {
      Path created = Files.createTempDirectory("nearkin-search-");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(created)));
      temporary = created;
    }
    return temporary;
  }

  private static void remove(Path folder) {
    try {
      IOUtils.rm(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
