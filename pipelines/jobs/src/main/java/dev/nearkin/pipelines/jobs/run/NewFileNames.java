package dev.nearkin.pipelines.jobs.run;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.read.inputs.Inputs;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Names the new files of one run. Documents are named after their files, so a file that takes a
 * stored one's name replaces it. That is right for a folder that was moved or copied, and wrong for
 * another person's folder that is also called "Documents", whose files gain the folders above them.
 *
 * <p>The changed files of a moved folder replace the stored ones too, except a mailbox with other
 * messages. Once a file has a name it keeps it, whichever input leads to it later.
 */
final class NewFileNames {
  private static final int MOST_FILES_COMPARED = 32;
  private static final int MOST_DOCUMENTS_COMPARED = 5_000;

  private final Snapshot state;
  private final ReadSettings settings;
  private final Map<String, SourceRow> stored;
  private final Consumer<String> notes;
  private final Set<String> taken = new HashSet<>();
  private final Map<String, SourceFile> byPath = new HashMap<>();

  /**
   * @param stored the present sources, by name
   * @param added the listed files whose paths are not stored
   */
  NewFileNames(
      Snapshot state,
      ReadSettings settings,
      Map<String, SourceRow> stored,
      List<SourceFile> added,
      Consumer<String> notes) {
    this.state = state;
    this.settings = settings;
    this.stored = stored;
    this.notes = notes;
    added.forEach(file -> taken.add(file.name()));
    added.stream()
        .filter(file -> stored.containsKey(file.name()))
        .collect(Collectors.groupingBy(SourceFile::input, TreeMap::new, Collectors.toList()))
        .values()
        .forEach(this::name);
  }

  /** The file under its own name, or a longer one if that is another file's. */
  SourceFile named(SourceFile file) {
    return byPath.getOrDefault(file.path(), file);
  }

  /** Whether a stored file was read with another {@code --domain}, and so is a different file. */
  static boolean isOfOtherDomain(@Nullable SourceRow source, ReadSettings settings) {
    return source != null
        && !source.readWith().equals(SourcePlan.stamp(settings))
        && !SourcePlan.settingsOf(source.readWith()).domain().equals(settings.domain());
  }

  /** Names the files of one input that have the names of stored ones. */
  private void name(List<SourceFile> files) {
    List<SourceFile> renamed = unrelated(files);
    for (List<SourceFile> clashing = renamed; !clashing.isEmpty(); ) {
      List<SourceFile> next = new ArrayList<>();
      for (SourceFile file : clashing) {
        SourceFile longer = longer(file);
        byPath.put(file.path(), longer);
        if (stored.containsKey(longer.name()) && !longer.equals(file)) {
          next.add(longer);
        }
      }
      clashing = next.isEmpty() ? next : unrelated(next);
    }
    if (!renamed.isEmpty()) {
      SourceFile file = renamed.get(0);
      notes.accept(
          "%s is named %s, since the name %s is that of a different file, read from %s."
              .formatted(file.path(), named(file).name(), file.name(), sourceOf(file).path()));
    }
  }

  private SourceFile longer(SourceFile file) {
    SourceFile longer = file;
    while (!longer.name().equals(longer.path())) {
      longer = longer.withLongerName();
      if (taken.add(longer.name())) {
        break;
      }
    }
    return longer;
  }

  /**
   * Those that must not replace the stored files of their names. That is all of them, unless each
   * is the stored one or most of the stored folder is there. Even then, a mailbox with other
   * messages is not just a changed file. Of many files it compares a sample.
   */
  private List<SourceFile> unrelated(List<SourceFile> files) {
    if (files.stream().anyMatch(file -> isOfOtherDomain(sourceOf(file), settings))) {
      return files;
    }
    List<SourceFile> otherMailboxes = new ArrayList<>();
    List<SourceFile> sample = Inputs.spread(files, MOST_FILES_COMPARED);
    Set<String> names = sample.stream().map(SourceFile::name).collect(Collectors.toSet());
    EarlierReadings earlier = EarlierReadings.of(state, names);
    long same = 0;
    for (SourceFile file : sample) {
      SourceRow source = sourceOf(file);
      List<DocumentRow> documents =
          earlier
              .documents(
                  state,
                  List.of(file.name()),
                  row ->
                      row.files().contains((int) source.number())
                          && !row.kind().equals(DocumentRow.ATTACHMENT),
                  MOST_DOCUMENTS_COMPARED)
              .getOrDefault(file.name(), List.of());
      if (Inputs.isSameFile(source.path(), file.path())
          || SameFileCheck.isSame(file, settings, source, documents)) {
        same++;
      } else if (documents.stream()
          .anyMatch(row -> row.kind().equals("email") && !row.isLooseFile())) {
        otherMailboxes.add(file);
      }
    }
    String from = sourceOf(files.get(0)).input();
    long inFolder = stored.values().stream().filter(row -> row.input().equals(from)).count();
    boolean copy =
        same == sample.size()
            || 2 * same * files.size() > Math.max(inFolder, files.size()) * sample.size();
    if (copy && !files.get(0).input().equals(from)) {
      notes.accept(
          "%s is taken for %s, moved or copied, so its files replace those of the same names."
              .formatted(files.get(0).input(), from));
    }
    return copy ? otherMailboxes : files;
  }

  private SourceRow sourceOf(SourceFile file) {
    return requireNonNull(stored.get(file.name()));
  }
}
