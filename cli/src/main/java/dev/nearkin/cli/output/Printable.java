package dev.nearkin.cli.output;

import dev.nearkin.pipelines.workspace.Workspace;
import java.util.HexFormat;
import java.util.function.IntPredicate;

/** Makes users' text safe for a terminal, by spelling out the characters that would control it. */
public final class Printable {
  private Printable() {}

  /** The text on one line. */
  public static String line(String text) {
    return escape(text, Printable::isControl);
  }

  /** The text with its line feeds and tabs. */
  public static String lines(String text) {
    return escape(text, letter -> letter != '\n' && letter != '\t' && isControl(letter));
  }

  /** The text as one word of a shell command. */
  public static String argument(String text) {
    return Workspace.argument(line(text));
  }

  /** The text as a string of JSON or YAML, which keeps every character. */
  public static String quoted(String text) {
    return '"' + escape(text, letter -> letter == '"' || letter == '\\' || isControl(letter)) + '"';
  }

  static String escape(String text, IntPredicate unsafe) {
    int first = 0;
    while (first < text.length() && !unsafe.test(text.charAt(first))) {
      first++;
    }
    if (first == text.length()) {
      return text;
    }
    StringBuilder safe = new StringBuilder().append(text, 0, first);
    for (int i = first; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (!unsafe.test(letter)) {
        safe.append(letter);
        continue;
      }
      switch (letter) {
        case '\n' -> safe.append("\\n");
        case '\r' -> safe.append("\\r");
        case '\t' -> safe.append("\\t");
        case '"', '\\' -> safe.append('\\').append(letter);
        default -> safe.append("\\u").append(HexFormat.of().toHexDigits(letter));
      }
    }
    return safe.toString();
  }

  /** Control codes, line and paragraph separators, and the codes that reorder a line. */
  private static boolean isControl(int letter) {
    return Character.isISOControl(letter)
        || (letter >= 0x2028 && letter <= 0x202E)
        || (letter >= 0x2066 && letter <= 0x2069);
  }
}
