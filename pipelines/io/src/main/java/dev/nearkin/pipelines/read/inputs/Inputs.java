package dev.nearkin.pipelines.read.inputs;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.decode.Encodings;
import dev.nearkin.pipelines.read.decode.StoredBytes;
import dev.nearkin.pipelines.read.fields.LoadFileColumns;
import dev.nearkin.pipelines.read.natives.NativeFormats;
import dev.nearkin.pipelines.read.records.FormatDetection;
import dev.nearkin.pipelines.read.records.LinkedPaths;
import dev.nearkin.pipelines.read.records.LinkedStamp;
import dev.nearkin.pipelines.read.records.RecordFile;
import dev.nearkin.pipelines.read.rows.Header;
import dev.nearkin.pipelines.read.rows.RowReader;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.storage.LocalPaths;
import dev.nearkin.pipelines.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What the launcher learns about the inputs before a pipeline starts. */
public final class Inputs {
  private static final int MOST_FILES_OPENED = 64;

  private Inputs() {}

  /**
   * The files that these files, folders and globs stand for, each once, by path in code-point
   * order, and all with number 0. A literal path wins over a glob. System litter and everything
   * below {@code workspace} are left out, and so are the folders that a load file points into and
   * the files that a Delta table no longer has.
   *
   * @throws UsageException for a missing input, or one that stands for no file
   */
  public static List<SourceFile> list(
      List<String> inputs, String workspace, ReadSettings settings) {
    InputListing listing = new InputListing(workspace);
    List<SourceFile> files = listing.list(inputs);
    if (!settings.is(ReadOption.READ_AS, "documents")) {
      List<SourceFile> live = DeltaTables.withoutRemovedFiles(files, listing.litter());
      if (live.isEmpty() && !files.isEmpty()) {
        throw new UsageException(
            files.get(0).name()
                + " was removed from its Delta table, and no other file is left to read.",
            "To delete its stored rows, run with --sync --allow-empty");
      }
      files = live;
    }
    return ShardFolders.withShardsNamed(LinkedFileFilter.withoutLinkedFiles(files, settings));
  }

  /**
   * Whether a Delta table has removed every file that an input stands for.
   *
   * @throws UsageException as {@link #list} does for any other reason
   */
  public static boolean isEmptiedTable(String input, String workspace) {
    InputListing listing = new InputListing(workspace);
    List<SourceFile> files = listing.list(List.of(input));
    return DeltaTables.withoutRemovedFiles(files, listing.litter()).isEmpty();
  }

  /** At most {@code count} elements at even distances, with the first and the last. */
  public static <T> List<T> spread(List<T> all, int count) {
    return all.size() <= count
        ? all
        : IntStream.range(0, count)
            .mapToObj(i -> all.get((int) ((long) i * (all.size() - 1) / (count - 1))))
            .toList();
  }

  /** Whether the first release took other ids from a file's rows than this one does. */
  public static boolean hadOtherIds(SourceFile file, ReadSettings settings) {
    return RecordFile.tryOpenLoadFile(file, settings).orElse(null) instanceof RecordFile.Table table
        && LoadFileColumns.hadOtherIds(table.dialect().header(), table.names(), settings);
  }

  /** The paths that {@link #list} leaves out as litter, in code-point order. */
  public static List<String> litter(List<String> inputs, String workspace) {
    InputListing listing = new InputListing(workspace);
    listing.list(inputs);
    return listing.litter();
  }

  /** Whether a local file is no longer at its path, as after a move of its folder. */
  public static boolean isGone(String path) {
    return !Storage.isRemote(path) && Files.notExists(LocalPaths.file(path));
  }

  /**
   * Whether a file is one plain text that is surely above a limit, by its size and its start. False
   * if that cannot be read.
   */
  public static boolean isTextAbove(long limit, SourceFile file, ReadSettings settings) {
    // In no encoding is a text more than four times as large as in UTF-8.
    if (file.size() / 4 <= limit) {
      return false;
    }
    try (InputStream in = StoredBytes.open(file.path())) {
      return NativeFormats.get()
              .isText(file.name(), in.readNBytes(Encodings.SAMPLE_BYTES), settings.encoding())
          && RecordFile.tryOpen(file, settings).isEmpty();
    } catch (IOException e) {
      return false;
    }
  }

  /** Whether two paths lead to one local file. */
  public static boolean isSameFile(String path, String other) {
    return !Storage.isRemote(path)
        && !Storage.isRemote(other)
        && InputListing.realPath(path).equals(InputListing.realPath(other));
  }

  /** Tells which absolute paths these inputs stand for, whether or not a file is still there. */
  public static Predicate<String> covering(List<String> inputs) {
    List<Predicate<String>> each = inputs.stream().map(InputListing::covering).toList();
    return path -> each.stream().anyMatch(input -> input.test(path));
  }

  /**
   * Looks at the start of the record files. Of very many, it looks at an even sample, and in the
   * rest only for the named id, domain and readers.
   *
   * @return one-line hints
   * @throws UsageException for unusable input, such as a file without the text field
   */
  public static List<String> check(List<SourceFile> files, ReadSettings settings) {
    requireOcr(settings);
    return new InputCheck(settings).check(files);
  }

  /** Throws a {@link UsageException} if the settings ask for OCR that this machine cannot do. */
  public static void requireOcr(ReadSettings settings) {
    String languages = settings.ocrLanguages();
    if (languages != null) {
      NativeFormats.get().requireOcr(languages);
    }
  }

  /** The rough size of the work, from samples all through the files. */
  public static WorkSize estimate(List<SourceFile> files, ReadSettings settings) {
    return SizeEstimator.estimate(files, settings);
  }

  /** What the files hold. Reads every row of the record files, and the start of the others. */
  public static Survey survey(List<SourceFile> files, ReadSettings settings) {
    return Surveyor.survey(files, settings);
  }

  /**
   * The name of the identifier column, as the first record file that has one spells it. Documents
   * and tables without a header have none.
   */
  public static Optional<String> idColumn(List<SourceFile> files, ReadSettings settings) {
    return files.stream()
        .filter(file -> new FormatDetection(file, settings).isCandidate())
        .limit(MOST_FILES_OPENED)
        .flatMap(file -> RecordFile.tryOpen(file, settings).stream())
        .flatMap(records -> idColumn(records).stream())
        .findFirst();
  }

  private static Optional<String> idColumn(RecordFile records) {
    List<String> columns = new ArrayList<>();
    if (records instanceof RecordFile.Table table) {
      Header header = table.dialect().header();
      columns.addAll(header.present() ? header.names() : List.of());
    } else {
      RowReader.drain(records::rows, 0, row -> !columns.addAll(row.names()));
    }
    int column = records.names().find(Field.ID, columns);
    return column < 0 ? Optional.empty() : Optional.of(columns.get(column));
  }

  /**
   * A number that changes when a file that this file's rows name changes, arrives or goes. Nothing
   * if its rows cannot name any. Reads every row, and none of those files.
   */
  public static Optional<Long> stampLinkedFiles(SourceFile file, ReadSettings settings) {
    return RecordFile.tryOpenLoadFile(file, settings)
        .map(records -> LinkedStamp.of(records, new LinkedPaths(file, settings)));
  }
}
