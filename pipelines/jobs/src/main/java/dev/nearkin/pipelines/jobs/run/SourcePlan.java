package dev.nearkin.pipelines.jobs.run;

import static java.util.stream.Collectors.toSet;

import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import dev.nearkin.pipelines.table.SourceRow;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which files a run reads, and which stored sources stop being current.
 *
 * @param bySettings the files to read, in the order of their numbers, by how they are read
 * @param superseded the stored sources that those files replace
 * @param swept with {@code --sync}, the stored sources within the inputs, except those skipped as
 *     unchanged
 * @param linkedFiles by number, the stamp of the files that each load file names
 * @param forced whether the user asked for unchanged files to be read again
 * @param collection what the run takes in place of files, or null
 */
public record SourcePlan(
    Map<ReadSettings, List<SourceFile>> bySettings,
    int unchanged,
    List<SourceRow> superseded,
    List<SourceRow> swept,
    Rereads rereads,
    Map<Integer, Long> linkedFiles,
    boolean forced,
    @Nullable CollectionSource collection) {

  public static SourcePlan nothing() {
    return new SourcePlan(Map.of(), 0, List.of(), List.of(), Rereads.NONE, Map.of(), false, null);
  }

  static SourcePlan of(CollectionSource collection) {
    return new SourcePlan(
        Map.of(), 0, List.of(), List.of(), Rereads.NONE, Map.of(), false, collection);
  }

  /** This plan, and then one for other files that are read with other settings. */
  public SourcePlan and(SourcePlan next) {
    return new SourcePlan(
        Rereads.both(bySettings, next.bySettings),
        unchanged + next.unchanged,
        Stream.concat(superseded.stream(), next.superseded.stream()).toList(),
        Stream.concat(swept.stream(), next.swept.stream()).toList(),
        rereads.and(next.rereads),
        Rereads.both(linkedFiles, next.linkedFiles),
        forced || next.forced,
        collection);
  }

  public List<SourceFile> toRead() {
    return bySettings.values().stream().flatMap(List::stream).toList();
  }

  /** How many numbers of sources the run uses up. */
  int newSources() {
    return collection == null ? toRead().size() : 1;
  }

  /**
   * The numbers that a document no longer lists once this run delivers it. A collection stands for
   * all earlier ones, or a list would grow with every run.
   */
  Set<Integer> outdated() {
    return collection == null ? numbers(superseded) : collection.earlier();
  }

  /** Whether the user asked for a second reading, and no file is new or changed. */
  public boolean onlyRereads() {
    return forced && rereads.earlier().size() == toRead().size();
  }

  /** Whether an unchanged file is read with other fields or options than before. */
  boolean rereadsOtherwise() {
    Set<String> stamps = bySettings.keySet().stream().map(SourcePlan::stamp).collect(toSet());
    Set<Integer> reread = new IntOpenHashSet(rereads.earlier().values());
    return superseded.stream()
        .anyMatch(row -> reread.contains((int) row.number()) && !stamps.contains(row.readWith()));
  }

  /** The earlier numbers of the unchanged files whose members this reading decides anew. */
  Set<Integer> recut() {
    return forced ? new IntOpenHashSet(rereads.earlier().values()) : Set.of();
  }

  /** Whether the user asked for another reading of the same bytes: outright, or by an option. */
  boolean prefersNewReadings() {
    Set<String> decodings = bySettings.keySet().stream().map(SourcePlan::decoding).collect(toSet());
    return forced
        || superseded.stream()
            .map(SourceRow::readWith)
            .distinct()
            .anyMatch(stamp -> !decodings.contains(decoding(settingsOf(stamp))));
  }

  private static String decoding(ReadSettings settings) {
    return settings.encoding() + " " + settings.ocrLanguages();
  }

  public boolean isEmpty() {
    return toRead().isEmpty() && swept.isEmpty();
  }

  public long bytes() {
    return toRead().stream().mapToLong(SourceFile::size).sum();
  }

  /** The rows of the sources table that this run changes. */
  List<SourceRow> rows(int run) {
    Map<Long, SourceRow> rows = new HashMap<>();
    superseded.forEach(row -> rows.put(row.number(), row.withState(SourceRow.SUPERSEDED, run)));
    swept.forEach(row -> rows.put(row.number(), row.withState(SourceRow.SWEPT, run)));
    bySettings.forEach((settings, files) -> addCurrent(files, stamp(settings), run, rows));
    if (collection != null) {
      rows.put((long) collection.number(), collection.row(run));
    }
    return rows.values().stream().sorted(Comparator.comparingLong(SourceRow::number)).toList();
  }

  private void addCurrent(
      List<SourceFile> files, String stamp, int run, Map<Long, SourceRow> rows) {
    for (SourceFile file : files) {
      rows.put(
          (long) file.number(),
          new SourceRow(
              file.number(),
              run,
              SourceRow.CURRENT,
              file.path(),
              file.name(),
              file.input(),
              file.named(),
              file.size(),
              file.modifiedNanos(),
              stamp,
              linkedFiles.get(file.number())));
    }
  }

  static Set<Integer> numbers(List<SourceRow> rows) {
    return IntOpenHashSet.toSet(rows.stream().mapToInt(row -> (int) row.number()));
  }

  /** The settings as text that changes only when they do. */
  static String stamp(ReadSettings settings) {
    Map<String, String> values = new TreeMap<>();
    settings.fields().forEach((field, column) -> values.put(field.key() + "_field", column));
    settings.options().forEach((option, value) -> values.put(option.key(), value));
    return values.toString();
  }

  /** The settings that a source was read with, from its stamp. */
  public static ReadSettings settingsOf(String stamp) {
    Map<String, Field> fieldsByKey = new HashMap<>();
    Map<String, ReadOption> optionsByKey = new HashMap<>();
    Stream.of(Field.values()).forEach(field -> fieldsByKey.put(field.key() + "_field", field));
    Stream.of(ReadOption.values()).forEach(option -> optionsByKey.put(option.key(), option));
    String keys =
        String.join("|", fieldsByKey.keySet()) + "|" + String.join("|", optionsByKey.keySet());
    Matcher entry =
        Pattern.compile("(?s)(" + keys + ")=(.*?)(?:, (?=(?:" + keys + ")=)|\\}\\z)")
            .matcher(stamp);
    Map<Field, String> fields = new EnumMap<>(Field.class);
    Map<ReadOption, String> options = new EnumMap<>(ReadOption.class);
    while (entry.find()) {
      Field field = fieldsByKey.get(entry.group(1));
      if (field != null) {
        fields.put(field, entry.group(2));
      } else {
        options.put(optionsByKey.get(entry.group(1)), entry.group(2));
      }
    }
    return new ReadSettings(fields, options);
  }
}
