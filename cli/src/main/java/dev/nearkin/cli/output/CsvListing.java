package dev.nearkin.cli.output;

import dev.nearkin.pipelines.report.CsvCell;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** CSV that is safe to open in a spreadsheet and to print in a terminal. */
final class CsvListing implements Listing {
  private final PrintWriter out;

  CsvListing(PrintWriter out, List<String> columns) {
    this.out = out;
    row(columns.toArray());
  }

  @Override
  public void row(@Nullable Object... values) {
    out.append(
        Arrays.stream(values).map(CsvListing::cell).collect(Collectors.joining(",", "", "\n")));
  }

  private static String cell(@Nullable Object value) {
    return CsvCell.of(Printable.escape(CellText.text(value), CsvListing::isControl));
  }

  private static boolean isControl(int letter) {
    return Character.isISOControl(letter) && letter != '\n' && letter != '\t';
  }
}
