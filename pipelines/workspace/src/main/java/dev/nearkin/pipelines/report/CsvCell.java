package dev.nearkin.pipelines.report;

import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;

/** Writes users' text into CSV so that no spreadsheet takes it for a formula. */
public final class CsvCell {
  /** The signs that start a formula, also in their full-width forms. */
  private static final String FORMULA_SIGNS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";

  private static final Pattern NUMBER = Pattern.compile("[+-][0-9]+(\\.[0-9]+)?");
  private static final CSVFormat QUOTED =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

  /** Some spreadsheets split at semicolons and tabs, and what follows could be a formula. */
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[,;\"\\t\\r\\n]|^ | \\z");

  private CsvCell() {}

  public static String of(String value) {
    String text = isFormula(value) ? "'" + value : value;
    return NEEDS_QUOTES.matcher(text).find() ? QUOTED.format(text) : text;
  }

  private static boolean isFormula(String text) {
    String start = text.stripLeading();
    return start.length() > 1
        && FORMULA_SIGNS.indexOf(start.charAt(0)) >= 0
        && !NUMBER.matcher(start).matches();
  }
}
