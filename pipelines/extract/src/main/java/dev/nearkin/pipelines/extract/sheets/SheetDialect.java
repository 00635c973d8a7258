package dev.nearkin.pipelines.extract.sheets;

import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.rows.ColumnSelection;
import dev.nearkin.pipelines.read.rows.Header;
import dev.nearkin.pipelines.read.rows.RawRow;
import dev.nearkin.pipelines.read.rows.RowReader;
import dev.nearkin.pipelines.read.rows.TableDialect;
import dev.nearkin.pipelines.read.rows.TableOptions;
import dev.nearkin.pipelines.read.rows.TableRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The sheet of an xlsx workbook that holds the records.
 *
 * <p>Unless the user names one, it is the sheet with the most known column names. A number keeps
 * the leading zeros that its format shows.
 *
 * @param otherTables the other sheets whose headers have known names too
 */
public record SheetDialect(String sheet, Header header, List<String> otherTables)
    implements TableDialect {

  /** The sheet that the user named, else the first of those with the most known column names. */
  public static SheetDialect of(String path, TableOptions options) throws IOException {
    try (Workbook workbook = new Workbook(path)) {
      String wanted = options.sheet();
      String best = null;
      Header header = null;
      List<String> tables = new ArrayList<>();
      for (String sheet : workbook.sheets()) {
        if (wanted == null || wanted.equalsIgnoreCase(sheet)) {
          Header found = Header.find(firstRows(workbook.cells(sheet, 0)), options);
          if (found.known() > 0) {
            tables.add(sheet);
          }
          if (header == null || header.names().isEmpty() || found.known() > header.known()) {
            best = sheet;
            header = found;
          }
        }
      }
      if (best == null || header == null) {
        throw new Damage(
            "it has no sheet \"" + wanted + "\", only: " + String.join(", ", workbook.sheets()));
      }
      tables.remove(best);
      return new SheetDialect(best, header, tables);
    }
  }

  private static List<RawRow> firstRows(RawRow.Source source) throws IOException {
    List<RawRow> rows = new ArrayList<>();
    for (RawRow row = source.next();
        row != null && rows.size() < Header.SAMPLE_ROWS;
        row = source.next()) {
      rows.add(row);
    }
    return rows;
  }

  @Override
  public RowReader open(String path, ColumnSelection selection) throws IOException {
    List<String> warnings =
        otherTables.isEmpty()
            ? List.of()
            : List.of(
                "only the sheet "
                    + sheet
                    + " was read, and not "
                    + String.join(", ", otherTables)
                    + "; choose with --sheet");
    Workbook workbook = new Workbook(path);
    try {
      return new TableRows(
          workbook.cells(sheet, header.names().size()), header, selection, false, warnings);
    } catch (IOException | RuntimeException e) {
      workbook.close();
      throw e;
    }
  }

  @Override
  public String toString() {
    return "sheet " + sheet + (header.present() ? "" : ", no header");
  }
}
