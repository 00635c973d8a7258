package dev.nearkin.pipelines.read;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.rows.Header;
import dev.nearkin.pipelines.read.rows.RowReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the launcher learns about the inputs before a pipeline starts. Internal. */
public final class Inputs {
  private static final int MOST_FILES_OPENED = 64;

  private Inputs() {}

  /**
   * The files that these files, folders and globs stand for, each once, by path in code-point
   * order, and all with number 0. A literal path wins over a glob. System litter and everything
   * below {@code workspace} are left out, and so are the folders that a load file points into.
   *
   * @throws UsageException for a missing input, or one that stands for no file
   */
  public static List<SourceFile> list(
      List<String> inputs, String workspace, ReadSettings settings) {
    return Deliveries.withoutLinkedFiles(new InputListing(workspace).list(inputs), settings);
  }

  /** The absolute form of an input, as {@link SourceFile#input} has it. */
  public static String absolute(String input) {
    return InputListing.absolute(input);
  }

  /**
   * Looks at the start of the record files, or of an even sample of very many.
   *
   * @return one-line hints
   * @throws UsageException for unusable input, such as a file without the text field
   */
  public static List<String> check(List<SourceFile> files, ReadSettings settings) {
    return new InputCheck(settings).check(files);
  }

  /** The rough size of the work, from sizes, extensions and a small sample. */
  public static Volume estimate(List<SourceFile> files, ReadSettings settings) {
    return Volume.of(files, settings);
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
   * Whether the file's rows may name other files, so that its documents can change while it does
   * not. Only tables are opened to tell, unless the user named a column of paths.
   */
  public static boolean refersToOtherFiles(SourceFile file, ReadSettings settings) {
    return new FormatDetection(file, settings).mayReferToFiles()
        && RecordFile.tryOpen(file, settings)
            .map(records -> records.names().refersToFiles())
            .orElse(false);
  }
}
