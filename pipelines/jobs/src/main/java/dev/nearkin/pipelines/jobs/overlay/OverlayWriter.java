package dev.nearkin.pipelines.jobs.overlay;

import dev.nearkin.pipelines.query.FamilyCopies;
import dev.nearkin.pipelines.query.Results;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.UniqueIds;
import dev.nearkin.pipelines.table.OverlayRow;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.TableFile;
import dev.nearkin.pipelines.workspace.TableWriter;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Placement;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over the results, which writes an overlay and stores the rows that differ. */
final class OverlayWriter {
  private final Overlay overlay;
  private final Slice slice;
  private Snapshot state;

  /** Opened for the first row that differs, so that an overlay without changes commits nothing. */
  private @Nullable TableWriter<OverlayRow> changedRows;

  private long rows;
  private long unchanged;

  OverlayWriter(Overlay overlay, Slice slice) {
    this.overlay = overlay;
    this.slice = slice;
    this.state = slice.state();
  }

  Overlay.Written write(String idColumn, Change change) {
    LongSet earlierVersions = UniqueIds.acrossDomains(slice);
    FamilyCopies families = new FamilyCopies(slice, earlierVersions);
    try (MailColumns mail = new MailColumns(slice, earlierVersions);
        LoadFileWriter file = new LoadFileWriter(overlay.path());
        Rows<OverlayRow> remembered = state.scan(Table.OVERLAYS)) {
      file.write(header(idColumn, mail));
      Results.forEach(
          slice,
          result -> {
            ResultRow row = result.groups();
            OverlayRow last = remembered.find(row.ordinal());
            OverlayRow never = new OverlayRow(row.ordinal(), 0, 0, null);
            if (!earlierVersions.contains(row.ordinal())) {
              writeRow(row, last == null ? never : last, families, mail, file);
            } else if (last != null && !last.equals(never)) {
              // A later version overwrites its row, so any row that it gets again is a change.
              remember(never);
            }
          });
      TableFile stored = changedRows == null ? null : changedRows.finish();
      file.finish();
      Manifest manifest = state.manifest();
      Snapshot after =
          stored == null
              ? state
              : state.workspace().commit(manifest.next(change).withFiles(List.of(stored)));
      return new Overlay.Written(after, rows, unchanged, earlierVersions.size());
    } finally {
      if (changedRows != null) {
        changedRows.close();
      }
    }
  }

  private List<String> header(String idColumn, MailColumns mail) {
    List<String> names = new ArrayList<>(List.of(idColumn));
    for (Level level : overlay.levels()) {
      String start = prefix(level);
      names.addAll(List.of(start + "Group", start + "Pivot", start + "Similarity"));
    }
    overlay.levels().forEach(level -> names.add(prefix(level) + "Conflict"));
    names.addAll(
        List.of(
            "Analysis Status",
            "Exact Duplicate Group",
            "Exact Duplicate Pivot",
            "Family Duplicate"));
    names.addAll(mail.names());
    return names;
  }

  private static String prefix(Level level) {
    return level == Level.NEAR ? "Near Duplicate " : "Text Duplicate ";
  }

  private void writeRow(
      ResultRow result,
      OverlayRow last,
      FamilyCopies families,
      MailColumns mail,
      LoadFileWriter file) {
    List<String> line = new ArrayList<>(List.of(result.id()));
    List<String> conflicts = new ArrayList<>();
    OverlayRow now = last;
    for (Level level : overlay.levels()) {
      Placement place = result.at(level);
      String pivot = yesOrNo(place.pivotOrdinal() == result.ordinal());
      String similarity = percent(place.similarity());
      String conflict = yesOrNo(place.conflict());
      line.addAll(List.of(place.group(), pivot, similarity));
      conflicts.add(conflict);
      now = now.after(level, result.id(), List.of(place.group(), pivot, similarity, conflict));
    }
    List<String> common =
        new ArrayList<>(
            List.of(
                result.status(),
                result.exactGroup(),
                yesOrNo(result.exactPivotOrdinal() == result.ordinal()),
                yesOrNo(families.isInACopy(result.domain(), result.id()))));
    common.addAll(mail.cells(result.ordinal()));
    line.addAll(conflicts);
    line.addAll(common);
    now = now.afterCommon(result.id(), common);
    if (!now.equals(last)) {
      remember(now);
    } else if (overlay.changedOnly()) {
      unchanged++;
      return;
    }
    file.write(line);
    rows++;
  }

  private void remember(OverlayRow row) {
    if (changedRows == null) {
      state = state.begin();
      changedRows = state.workspace().write(Table.OVERLAYS, 0, state.manifest().number() + 1);
    }
    changedRows.write(row);
  }

  static String yesOrNo(boolean value) {
    return value ? "Yes" : "No";
  }

  /** Rounded down, so that 100 means the same shingles. */
  private static String percent(double similarity) {
    return similarity == 1
        ? "100"
        : BigDecimal.valueOf(similarity)
            .movePointRight(2)
            .setScale(2, RoundingMode.FLOOR)
            .stripTrailingZeros()
            .toPlainString();
  }
}
