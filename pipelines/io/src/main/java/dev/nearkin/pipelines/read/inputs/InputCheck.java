package dev.nearkin.pipelines.read.inputs;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.fields.AmbiguousValueCheck;
import dev.nearkin.pipelines.read.fields.FieldHints;
import dev.nearkin.pipelines.read.fields.FieldNames;
import dev.nearkin.pipelines.read.fields.InputFormat;
import dev.nearkin.pipelines.read.fields.JoinedText;
import dev.nearkin.pipelines.read.fields.RowLinks;
import dev.nearkin.pipelines.read.records.FormatDetection;
import dev.nearkin.pipelines.read.records.RecordFile;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.read.rows.PartitionKeys;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.pipelines.read.rows.RowReader;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.read.source.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A quick look at the record files, to refuse what is unusable before anything is written. */
final class InputCheck {
  private static final int MOST_FILES = 64;
  private static final int ROWS_IN_ALL = 200;
  private static final int FEWEST_ROWS = 5;
  private static final int MOST_BAD_ROWS = 1_000;
  private static final long LONGEST_SEARCH_BYTES = 32 << 20;
  private static final int MOST_COLUMNS = 2_000;
  private static final int MOST_COLUMNS_SHOWN = 40;

  /** A JSON shard without one of these is a mistake. The other fields may be rare. */
  private static final Set<Field> IN_EVERY_FILE =
      EnumSet.of(Field.ID, Field.TEXT, Field.DOMAIN, Field.READERS);

  private static final EnumSet<Field> ENOUGH_TO_READ =
      EnumSet.of(Field.ID, Field.TEXT, Field.TEXT_PATH, Field.NATIVE, Field.DOMAIN, Field.READERS);

  private final ReadSettings settings;
  private final Map<Field, String> hints = new EnumMap<>(Field.class);
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<Field> seen = EnumSet.noneOf(Field.class);
  private final Map<Field, Look> lacking = new EnumMap<>(Field.class);

  InputCheck(ReadSettings settings) {
    this.settings = settings;
  }

  List<String> check(List<SourceFile> files) {
    List<SourceFile> all =
        files.stream().filter(file -> new FormatDetection(file, settings).isCandidate()).toList();
    List<SourceFile> candidates = Inputs.spread(all, MOST_FILES);
    List<String> failures = new ArrayList<>();
    for (SourceFile file : candidates) {
      String fault = checkFile(file, Math.max(FEWEST_ROWS, ROWS_IN_ALL / candidates.size()));
      if (fault != null) {
        failures.add(file.name() + " cannot be read: " + fault + ".");
      }
    }
    // Among other files, a damaged one is a reject and the run goes on.
    if (!failures.isEmpty() && failures.size() == files.size()) {
      throw new UsageException(failures.get(0));
    }
    if (all.size() > candidates.size()) {
      requireNamedFields(all);
    }
    lacking.keySet().removeAll(seen);
    lacking.forEach((field, look) -> look.complainOf(field));
    if (candidates.isEmpty()
        && !files.isEmpty()
        && !settings.options().containsKey(ReadOption.READ_AS)
        && files.stream().allMatch(file -> InputFormat.suggestedBy(file.name()).isSpreadsheet())) {
      notes.add(
          "Each table in a folder is one document. To read their rows: --read-as records --sync");
    }
    notes.addAll(hints.values());
    return List.copyOf(notes);
  }

  /**
   * A sample is not enough for these fields: a JSON shard without them would be read all the same,
   * under other ids, in another domain, open to everyone or without a part of its text.
   */
  private void requireNamedFields(List<SourceFile> files) {
    if (Stream.of(Field.ID, Field.DOMAIN, Field.READERS).noneMatch(settings.fields()::containsKey)
        && !FieldNames.of(settings, InputFormat.JSON).joinsTexts()) {
      return;
    }
    Map<Field, String> fields = new HashMap<>(settings.fields());
    // The search for a rare field would go through much of every file.
    fields.keySet().removeAll(EnumSet.complementOf(ENOUGH_TO_READ));
    ReadSettings essential = new ReadSettings(fields, settings.options());
    Optional<UsageException> first =
        files.parallelStream().flatMap(file -> refusalOf(file, essential).stream()).findFirst();
    if (first.isPresent()) {
      throw first.get();
    }
  }

  private static Optional<UsageException> refusalOf(SourceFile file, ReadSettings settings) {
    try {
      new InputCheck(settings).checkFile(file, 1);
      return Optional.empty();
    } catch (UsageException refusal) {
      return Optional.of(refusal);
    }
  }

  /** Returns the fault of a file in which no record can be read. */
  private @Nullable String checkFile(SourceFile file, int rows) {
    Look look;
    try {
      Optional<RecordFile> records = RecordFile.open(file, settings);
      if (records.isEmpty()) {
        hints.computeIfAbsent(Field.TEXT, unused -> hintOfUnreadRecords(file));
        return null;
      }
      look = new Look(file, records.get().names(), rows);
      if (records.get() instanceof RecordFile.Parquet parquet) {
        parquet.table(ColumnSelection.all()).names().forEach(name -> look.columns.put(name, 0L));
        if (settings.fields().containsKey(Field.MODIFIED)) {
          RowReader.drain(() -> parquet.rows(parquet.names().selection()), 0, look::take);
        }
      } else {
        if (records.get() instanceof RecordFile.Table table) {
          table.dialect().header().names().forEach(name -> look.columns.put(name, 0L));
        }
        RowReader.drain(() -> records.get().rows(ColumnSelection.all()), 0, look::take);
      }
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      return Damage.describe(e);
    }
    if (look.columns.isEmpty()) {
      return look.firstFault;
    }
    look.judge();
    if (look.linked && !file.named()) {
      notes.add(
          "The TEXT, NATIVES and IMAGES folders of a load file are read only through its rows.");
    }
    return null;
  }

  /** For a file that is read as one document. A single JSON object is seldom meant as a record. */
  private @Nullable String hintOfUnreadRecords(SourceFile file) {
    if (InputFormat.suggestedBy(file.name()) != InputFormat.JSON
        && !InputFormat.isShard(file.name())) {
      return null;
    }
    RecordFile records = RecordFile.tryOpen(file.asNamed(), settings).orElse(null);
    if (records == null) {
      return null;
    }
    Look look = new Look(file, records.names(), FEWEST_ROWS);
    RowReader.drain(
        () -> records.rows(ColumnSelection.all()),
        0,
        row -> look.count(row) && row.position() < FEWEST_ROWS);
    if (look.columns.isEmpty() || (look.rows < 2 && !InputFormat.isShard(file.name()))) {
      return null;
    }
    return file.name()
        + " has no text field, so it is one document. To read its records instead, name that field and sync, for example: "
        + FieldHints.flag(Field.TEXT, look.example(Field.TEXT))
        + " --sync. To refuse such files: --read-as records";
  }

  /** What the start of one file shows. */
  private final class Look {
    private final SourceFile file;
    private final FieldNames names;
    private final int wantedRows;
    private final AmbiguousValueCheck doubts;
    private final PartitionKeys partitionKeys;

    /** Each column, and the bytes of text seen in it. */
    private final Map<String, Long> columns = new LinkedHashMap<>();

    private final Set<Field> sought = EnumSet.of(Field.TEXT);
    private @Nullable String firstFault;
    private boolean linked;
    private int rows;
    private int badRows;
    private long bytes;

    Look(SourceFile file, FieldNames names, int wantedRows) {
      this.file = file;
      this.names = names;
      this.wantedRows = wantedRows;
      this.partitionKeys = names.partitionKeys(file, settings);
      this.doubts = new AmbiguousValueCheck(file, settings, names);
      settings.fields().keySet().stream()
          .filter(
              field ->
                  isInEveryFile(field) || !(seen.contains(field) || lacking.containsKey(field)))
          .forEach(sought::add);
    }

    /** Notes a row's columns, and says whether to go on. */
    boolean count(Row row) {
      if (row.fault() != null) {
        firstFault = firstFault != null ? firstFault : "at line " + row.line() + ", " + row.fault();
        return ++badRows < MOST_BAD_ROWS;
      }
      for (int i = 0; i < row.names().size() && columns.size() < MOST_COLUMNS; i++) {
        Object value = row.values().get(i);
        columns.merge(
            row.names().get(i), JoinedText.accepts(value) ? Row.weightOf(value) : 0, Long::sum);
      }
      rows++;
      return true;
    }

    boolean take(Row stored) {
      Row row = partitionKeys.addTo(stored);
      boolean goesOn = count(row);
      if (row.fault() != null) {
        return goesOn;
      }
      doubts.check(row);
      linked |= names.refersToFiles() && !RowLinks.of(row, names).paths().isEmpty();
      sought.removeIf(
          field ->
              field != Field.TEXT
                  ? names.find(field, row.names()) >= 0
                  : names.joinsTexts()
                      ? names.lacking(field, List.copyOf(columns.keySet())).isEmpty()
                      : names.findsText(row.names()));
      bytes += row.weight() + MOST_COLUMNS_SHOWN;
      boolean searching = !sought.isEmpty() && names.format() == InputFormat.JSON;
      return (rows < wantedRows || searching) && bytes < LONGEST_SEARCH_BYTES;
    }

    void judge() {
      partitionKeys.names().forEach(name -> columns.putIfAbsent(name, 0L));
      List<String> present = List.copyOf(columns.keySet());
      List<String> offered = new ArrayList<>(present);
      offered.addAll(new PartitionKeys(file.name(), ColumnSelection.all()).names());
      for (Field field : Field.values()) {
        if ((names.find(field, present) >= 0 && names.lacking(field, present).isEmpty())
            || (field == Field.DOMAIN && !settings.domain().isEmpty())) {
          seen.add(field);
        } else if (field == Field.TEXT && !settings.fields().containsKey(field)) {
          if (!names.findsText(present) && names.columns().containsKey(field)) {
            complainOf(field);
          }
        } else if (!settings.fields().containsKey(field)) {
          FieldHints.hint(field, file, offered).ifPresent(hint -> hints.putIfAbsent(field, hint));
        } else if (isInEveryFile(field)) {
          complainOf(field);
        } else {
          lacking.putIfAbsent(field, this);
        }
      }
    }

    private boolean isInEveryFile(Field field) {
      return names.format() != InputFormat.JSON || IN_EVERY_FILE.contains(field);
    }

    /** The column that is most likely meant for a field. */
    String example(Field field) {
      List<String> present = List.copyOf(columns.keySet());
      String longest =
          columns.entrySet().stream().max(Map.Entry.comparingByValue()).orElseThrow().getKey();
      return FieldHints.find(field, present).orElse(field == Field.TEXT ? longest : present.get(0));
    }

    void complainOf(Field field) {
      List<String> present = List.copyOf(columns.keySet());
      String lack = file.name() + " has no field \"" + names.lacking(field, present).get(0) + "\"";
      if (bytes >= LONGEST_SEARCH_BYTES && !IN_EVERY_FILE.contains(field)) {
        hints.put(field, lack + " in its first " + rows + " records. Check " + field.flag() + ".");
        return;
      }
      String shown =
          present.stream()
              .limit(MOST_COLUMNS_SHOWN)
              .map(FieldHints::printable)
              .collect(Collectors.joining(", "));
      throw new UsageException(
          lack
              + ". Its fields are: "
              + shown
              + (present.size() > MOST_COLUMNS_SHOWN ? ", ..." : ".")
              + "\nName the right one, for example: "
              + FieldHints.flag(field, example(field))
              + ((file.path().equals(file.input()) && !names.format().isSpreadsheet())
                      || field != Field.TEXT
                  ? ""
                  : "\nOr take each file as one document: --read-as documents"));
    }
  }
}
