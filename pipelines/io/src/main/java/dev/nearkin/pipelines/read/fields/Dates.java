package dev.nearkin.pipelines.read.fields;

import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.read.source.ReadSettings;
import java.math.BigDecimal;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a time of last change in its usual spellings. One without a zone is in UTC.
 *
 * <p>A year or a month alone stands for its start. A time since 1970 may be in any unit from
 * seconds to nanoseconds.
 */
public final class Dates {
  /** Finds the time of day, a.m. or p.m., and the offset, wherever they stand. */
  private static final Pattern TIME =
      Pattern.compile(
          "(?:(?<=\\d)t|\\bat )?(\\d{1,2}:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?) ?(?:([ap])\\.?m\\.?)?"
              + " ?(?:z|utc|gmt)? ?([-+]\\d\\d(?::?\\d\\d)?)?(?: ?\\(\\w+\\)|\\[.+])?");

  private static final Pattern PART = Pattern.compile("(\\d+)(?:st|nd|rd|th)?|\\p{L}+");
  private static final Pattern WEEKDAY = Pattern.compile("^(mon|tue|wed|thu|fri|sat|sun)[a-z]*");
  private static final DateTimeFormatter MONTH_FIRST = format("M d ", true);
  private static final DateTimeFormatter DAY_FIRST = format("d M ", true);
  private static final List<DateTimeFormatter> UNAMBIGUOUS =
      List.of(
          format("uuuu M d", false),
          format("uuuu [MMMM][MMM] d", false),
          format("d [MMMM][MMM] ", true),
          format("[MMMM][MMM] d ", true),
          firstOfMonth("uuuu M"),
          firstOfMonth("[MMMM][MMM] uuuu"));
  private static final long SPREADSHEET_DAY_OF_1970 = 25_569;
  private static final long MILLIS_A_DAY = 86_400_000;

  private Dates() {}

  /** Milliseconds since 1970, or null if there is no value. */
  public static @Nullable Long millis(@Nullable Object value, ReadSettings settings)
      throws BadValue {
    String written = FieldValues.present(value);
    if (written == null) {
      return null;
    }
    try {
      if (value instanceof Instant instant) {
        return instant.toEpochMilli();
      } else if (written.matches("[1-9]\\d{3}(\\.0)?|(19|20)\\d\\d(0[1-9]|1[0-2])")) {
        // A year, or a year and a month. As seconds, it would be in the first days of 1970.
        String month = written.matches("\\d{6}") ? written.substring(4) : "1";
        return fromText(written.substring(0, 4) + "-" + month, settings);
      } else if (written.matches("(19|20)\\d\\d[01]\\d[0-3]\\d(T?\\d{6}Z?)?")) {
        String day = written.replaceFirst("(....)(..)(..).*", "$1-$2-$3");
        String time = written.substring(8).replaceFirst("T?(..)(..)(..)Z?", " $1:$2:$3");
        return fromText(day + time, settings);
      } else if (written.matches("-?\\d+(\\.\\d+)?([eE]\\+?\\d\\d?)?")) {
        return fromNumber(new BigDecimal(written), FieldValues.isText(value));
      }
      return fromText(written, settings);
    } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
      throw new BadValue(
          "is " + FieldValues.quote(written) + "; write a date such as 2024-01-31T09:30:00Z");
    }
  }

  /** Seconds, milli-, micro- or nanoseconds since 1970, told apart by size; or a sheet's days. */
  private static long fromNumber(BigDecimal count, boolean text) {
    double size = count.abs().doubleValue();
    if (text && size >= 20_000 && size < 80_000) {
      return Math.round((size - SPREADSHEET_DAY_OF_1970) * MILLIS_A_DAY / 1000) * 1000;
    }
    int shift = size < 1e11 ? 3 : size < 1e14 ? 0 : size < 1e17 ? -3 : -6;
    return count.scaleByPowerOfTen(shift).toBigInteger().longValueExact();
  }

  private static long fromText(String written, ReadSettings settings) throws BadValue {
    String text = WEEKDAY.matcher(written.toLowerCase(Locale.ROOT)).replaceFirst("");
    LocalTime time = LocalTime.MIDNIGHT;
    ZoneOffset zone = ZoneOffset.UTC;
    Matcher clock = TIME.matcher(text);
    if (clock.find()) {
      String digits = clock.group(1).replace(',', '.');
      time = LocalTime.parse(digits.indexOf(':') == 1 ? "0" + digits : digits);
      if (clock.group(2) != null) {
        time = time.withHour(time.getHour() % 12 + (clock.group(2).equals("p") ? 12 : 0));
      }
      zone = clock.group(3) == null ? zone : ZoneOffset.of(clock.group(3));
      text = text.substring(0, clock.start()) + " " + text.substring(clock.end());
    }
    return day(text, written, settings).atTime(time).toInstant(zone).toEpochMilli();
  }

  private static LocalDate day(String text, String written, ReadSettings settings) throws BadValue {
    // The semicolon makes a format match all the parts, and not only the first ones.
    String parts =
        PART.matcher(text.replaceFirst("sept\\b", "sep"))
            .results()
            .map(part -> part.group(part.group(1) == null ? 0 : 1))
            .collect(Collectors.joining(" ", "", ";"));
    List<DateTimeFormatter> formats = new ArrayList<>(UNAMBIGUOUS);
    if (!settings.is(ReadOption.DATE_ORDER, "mdy")) {
      formats.add(DAY_FIRST);
    }
    if (!settings.is(ReadOption.DATE_ORDER, "dmy")) {
      formats.add(MONTH_FIRST);
    }
    List<LocalDate> days =
        formats.stream().flatMap(format -> parse(parts, format)).distinct().toList();
    if (days.isEmpty()) {
      throw new DateTimeException("not a day, a month and a year");
    }
    // With points, as in 01.02.2024, the day comes first.
    if (days.size() > 1 && !text.contains(".")) {
      throw new BadValue.Ambiguous(
          "is "
              + FieldValues.quote(written)
              + ", where the month or the day may come first; say which with --date-order mdy or dmy");
    }
    return days.get(0);
  }

  private static Stream<LocalDate> parse(String text, DateTimeFormatter format) {
    // This reports a mismatch without the cost of an exception.
    LocalDate day =
        (LocalDate) format.toFormat(LocalDate::from).parseObject(text, new ParsePosition(0));
    return Stream.ofNullable(day);
  }

  private static DateTimeFormatter firstOfMonth(String pattern) {
    return new DateTimeFormatterBuilder()
        .append(format(pattern, false))
        .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
        .toFormatter(Locale.US);
  }

  /** A year at the end may have two digits, for 1950 to 2049. */
  private static DateTimeFormatter format(String pattern, boolean endsWithYear) {
    DateTimeFormatterBuilder format =
        new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
    if (endsWithYear) {
      format.appendValueReduced(ChronoField.YEAR, 2, 4, 1950);
    }
    return format.appendLiteral(';').toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }
}
