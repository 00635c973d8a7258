package dev.nearkin.cli.output;

import dev.nearkin.pipelines.report.Report;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A report as one page, with no script and nothing to load. */
public final class HtmlReport {
  private static final int MOST_RUNS = 20;
  private static final List<String> CHARTED =
      List.of(
          "prevalence",
          "near",
          "precision",
          "recall",
          "pivot_changes",
          "representative_changes",
          "repetition");

  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>Duplicate report</title>
      <style>
      body { font: 15px/1.5 system-ui, sans-serif; color: #1c2530; max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }
      main { columns: 30rem; column-gap: 1rem; }
      section { border: 1px solid #dde2e8; border-radius: 10px; padding: 1rem 1.25rem; margin-bottom: 1rem; overflow-x: auto; break-inside: avoid; }
      h1, h2 { margin: 0; } h2 { font-size: 1.05rem; } p { color: #5b6775; margin: 0 0 1rem; }
      p::first-letter, figcaption::first-letter, th::first-letter { text-transform: uppercase; }
      table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
      th, td { text-align: right; padding: .3rem .4rem; border-bottom: 1px solid #edf0f3; }
      th { font-size: .8rem; color: #5b6775; } th:first-child, td:first-child { text-align: left; }
      figure { display: grid; grid-template-columns: auto 1fr auto; gap: .3rem .7rem; align-items: center; margin: 0 0 1rem; font-size: .85rem; }
      figcaption { grid-column: 1 / -1; font-weight: 600; }
      figure b { font-weight: 400; text-align: right; }
      figure div { height: .9rem; border-radius: 3px; print-color-adjust: exact; }
      figure > div { background: #edf0f3; }
      figure .bar { background: #14746f; }
      @media (max-width: 40rem) { section { padding: .75rem; } table { font-size: .75rem; } th { font-size: .62rem; font-weight: 400; } th, td { padding-inline: .15rem; } }
      </style>
      <h1>Duplicate report</h1>
      """;

  private final StringBuilder page = new StringBuilder(HEAD);

  private HtmlReport() {}

  public static String of(Report report) {
    HtmlReport html = new HtmlReport();
    html.element("p", ReportSection.headline(report) + ".");
    html.page.append("<main>\n");
    ReportSection.of(report).forEach(html::section);
    return html.page.append("</main>\n</html>\n").toString();
  }

  private void section(ReportSection section) {
    page.append("<section>\n");
    element("h2", section.title());
    element("p", section.meaning() + ".");
    for (String column : CHARTED) {
      if (section.columns().contains(column)) {
        chart(section, column);
      }
    }
    page.append("<table>\n<tr>");
    section
        .columns()
        .forEach(column -> element("th", column.replace("redundant_", "").replace('_', ' ')));
    for (List<Object> row : section.rows()) {
      page.append("</tr>\n<tr>");
      row.forEach(cell -> element("td", words(cell)));
    }
    page.append("</tr>\n</table>\n</section>\n");
  }

  /**
   * A bar for each of the last rows, as long as its share: for a count, that of the column's sum. A
   * column without a figure above zero has no chart.
   */
  private void chart(ReportSection section, String key) {
    int column = section.columns().indexOf(key);
    List<List<Object>> all =
        section.rows().stream().filter(row -> row.get(column) != null).toList();
    List<List<Object>> rows = all.subList(Math.max(0, all.size() - MOST_RUNS), all.size());
    double sum = all.stream().mapToDouble(row -> size(row.get(column))).sum();
    if (sum == 0) {
      return;
    }
    page.append("<figure>");
    String name = key.replace('_', ' ');
    element(
        "figcaption",
        (name.equals("near") ? "near groups" : name) + " by " + section.columns().get(0));
    for (List<Object> row : rows) {
      element("span", words(row.get(0)));
      page.append(
          String.format(
              Locale.ROOT,
              "<div><div class=\"bar\" style=\"width: %.1f%%\"></div></div>",
              100 * size(row.get(column)) / (row.get(column) instanceof Double ? 1 : sum)));
      element("b", words(row.get(column)));
    }
    page.append("</figure>\n");
  }

  private void element(String tag, String text) {
    String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    page.append('<').append(tag).append('>').append(escaped).append("</").append(tag).append('>');
  }

  private static double size(@Nullable Object cell) {
    return cell instanceof Number number ? number.doubleValue() : 0;
  }

  private static String words(@Nullable Object cell) {
    if (cell instanceof Double share) {
      return String.format(Locale.ROOT, "%.1f%%", Math.floor(1000 * share + 1e-6) / 10);
    }
    if (cell instanceof Number count) {
      return Figures.count(count.longValue());
    }
    return cell == null ? "–" : cell.toString();
  }
}
