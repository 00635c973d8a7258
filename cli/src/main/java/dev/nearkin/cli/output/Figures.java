package dev.nearkin.cli.output;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Numbers for people, the same in every locale. */
public final class Figures {
  private static final List<String> UNITS = List.of("KB", "MB", "GB", "TB");

  private Figures() {}

  /** A count of zero or more, as in 1,204. */
  public static String count(long count) {
    StringBuilder digits = new StringBuilder(Long.toString(count));
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** A count with a noun whose plural takes an s. */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String bytes(long bytes) {
    if (bytes < 1024) {
      return count(bytes, "byte");
    }
    double size = bytes / 1024.0;
    int unit = 0;
    for (; size >= 1024 && unit < UNITS.size() - 1; unit++) {
      size /= 1024;
    }
    return BigDecimal.valueOf(size).setScale(size < 10 ? 1 : 0, RoundingMode.HALF_UP)
        + " "
        + UNITS.get(unit);
  }

  public static String duration(Duration time) {
    return time.toMinutes() < 2
        ? String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0)
        : time.toMinutes() + " min " + time.toSecondsPart() + " s";
  }

  /** Four decimals, rounded down, so that a score never seems to reach what it missed. */
  public static String share(double share) {
    return BigDecimal.valueOf(share).setScale(4, RoundingMode.FLOOR).toPlainString();
  }
}
