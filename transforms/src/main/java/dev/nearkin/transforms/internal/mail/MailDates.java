package dev.nearkin.transforms.internal.mail;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the dates of mail headers. Mime4j and Tika take an unknown zone for UTC and guess the order
 * of day and month, which would give two messages one instant. Here such a date is not read.
 */
public final class MailDates {
  private static final Pattern COMMENT_OR_WEEKDAY =
      Pattern.compile("\\([^()]*\\)|^\\s*(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*|\\bAT\\b|,");

  /** The time and its zone. The day stands before them, but its year may follow. */
  private static final Pattern PARTS =
      Pattern.compile(
          "(?<day>.*?)[ T](?<hour>\\d\\d?):(?<minute>\\d\\d?)(?::(?<second>\\d\\d?)(?:\\.\\d+)?)?"
              + " ?(?<half>[AP]M\\b)?(?<year> \\d{4})? ?(?<zone>[A-Z]+)?"
              + " ?(?:(?<sign>[-+])(?<hours>\\d\\d?):?(?<minutes>\\d\\d)?(?: [A-Z]+)?)?"
              + "(?<lastYear> ?\\d{4})?");

  private static final DateTimeFormatter DAY =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("[uuuu M d][d MMM uuuu][MMM d uuuu]")
          .optionalStart()
          .appendPattern("d MMM ")
          .appendValueReduced(ChronoField.YEAR, 2, 2, 1950)
          .toFormatter(Locale.US)
          .withResolverStyle(ResolverStyle.STRICT);

  /** The names of RFC 5322, and others that mail uses for only one offset. */
  private static final Map<String, ZoneOffset> ZONES = new HashMap<>();

  static {
    String table =
        "-10 HST,-09 AKST,-08 PST AKDT,-07 MST PDT,-06 CST MDT,-05 EST CDT,-04 EDT,-03 ADT BRT,"
            + "+00 UT UTC GMT Z WET,+01 CET MET MEZ BST WEST,+02 CEST MEST MESZ EET SAST,+03 EEST,"
            + "+08 HKT SGT AWST,+09 JST KST,+09:30 ACST,+10 AEST,+10:30 ACDT,+11 AEDT,+12 NZST,"
            + "+13 NZDT";
    for (String row : table.split(",", -1)) {
      String[] cells = row.split(" ", -1);
      for (int at = 1; at < cells.length; at++) {
        ZONES.put(cells[at], ZoneOffset.of(cells[0]));
      }
    }
  }

  private static final int LONGEST = 200;

  private MailDates() {}

  /** The instant, or null if it is not certain. A time without any zone is taken as UTC. */
  public static @Nullable Instant parse(String written) {
    if (written.length() > LONGEST) {
      return null;
    }
    // A zone that is named only in a comment is still the zone.
    String upper =
        written.toUpperCase(Locale.ROOT).replaceFirst("(:\\d\\d) \\((\\w+)\\)$", "$1 $2");
    Matcher parts =
        PARTS.matcher(
            COMMENT_OR_WEEKDAY.matcher(upper).replaceAll(" ").strip().replaceAll("\\s+", " "));
    if (!parts.matches()) {
      return null;
    }
    String day =
        String.join(" ", parts.group("day"), text(parts, "year"), text(parts, "lastYear"))
            .replaceAll("(?<=[A-Z]{3})[A-Z]+|(?<=\\d)(?:ST|ND|RD|TH)\\b", "")
            .replaceAll("[-/. ]+", " ")
            .strip();
    int hour = number(parts, "hour");
    if (parts.group("half") != null) {
      hour = hour % 12 + (parts.group("half").equals("PM") ? 12 : 0);
    }
    try {
      ZoneOffset offset = offset(parts);
      return offset == null
          ? null
          : LocalDate.parse(day, DAY)
              .atTime(hour, number(parts, "minute"), number(parts, "second"))
              .toInstant(offset);
    } catch (DateTimeException noDate) {
      return null;
    }
  }

  private static @Nullable ZoneOffset offset(Matcher parts) {
    if (parts.group("sign") == null) {
      return parts.group("zone") == null ? ZoneOffset.UTC : ZONES.get(parts.group("zone"));
    }
    int sign = parts.group("sign").equals("-") ? -1 : 1;
    return ZoneOffset.ofHoursMinutes(
        sign * number(parts, "hours"), sign * number(parts, "minutes"));
  }

  private static String text(Matcher parts, String name) {
    return parts.group(name) == null ? "" : parts.group(name);
  }

  private static int number(Matcher parts, String name) {
    return parts.group(name) == null ? 0 : Integer.parseInt(parts.group(name));
  }
}
