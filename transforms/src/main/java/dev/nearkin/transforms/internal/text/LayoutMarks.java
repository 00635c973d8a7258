package dev.nearkin.transforms.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * Marks that look like operators and are not: the angle brackets round an address, and a quoting
 * {@code >} or a list's {@code +} that starts two or more lines in a row. One such line alone may
 * be a formula that was wrapped.
 */
final class LayoutMarks {
  /**
   * How many characters after its bracket, white space aside, an address must show that it is one.
   */
  private static final int ADDRESS_OPENING = 80;

  private LayoutMarks() {}

  /** Overwrites with spaces those that start at one of the first {@code count} offsets. */
  static void erase(FoldedText text, int[] offsets, int count) {
    byte[] bytes = text.bytes();
    int continuation = -1;
    for (int i = 0; i < count; i++) {
      int at = offsets[i];
      if (bytes[at] == '<') {
        eraseAddressBrackets(text, at);
      } else if (marksLine(text, at)) {
        int next = text.skipSpace(lineEnd(text, at));
        boolean continues = bytes[next] == bytes[at] && marksLine(text, next);
        if (continues || at == continuation) {
          eraseLineMarks(bytes, at);
        }
        continuation = continues ? next : -1;
      }
    }
  }

  private static boolean marksLine(FoldedText text, int at) {
    byte[] bytes = text.bytes();
    int start = at;
    if (bytes[at] == '>') {
      while (start > 0 && (bytes[start - 1] == ' ' || bytes[start - 1] == '\t')) {
        start--;
      }
    } else if (bytes[at] != '+' || (bytes[at + 1] != ' ' && bytes[at + 1] != '\t')) {
      return false;
    }
    return (start == 0 || isLineEnd(bytes[start - 1]))
        && (bytes[at] == '>' || text.nextVisible(at) < lineEnd(text, at));
  }

  private static void eraseLineMarks(byte[] bytes, int from) {
    boolean quoted = bytes[from] == '>';
    bytes[from] = ' ';
    for (int at = from; quoted && (bytes[at] == '>' || bytes[at] == ' '); at++) {
      bytes[at] = ' ';
    }
  }

  private static int lineEnd(FoldedText text, int from) {
    int at = from;
    while (at < text.length() && !isLineEnd(text.bytes()[at])) {
      at++;
    }
    return at;
  }

  private static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  private static void eraseAddressBrackets(FoldedText text, int open) {
    byte[] bytes = text.bytes();
    byte[] opening = new byte[ADDRESS_OPENING];
    int size = 0;
    int at = text.nextVisible(open);
    for (; at < text.length() && bytes[at] != '<' && bytes[at] != '>'; at = text.nextVisible(at)) {
      if (size < opening.length) {
        opening[size++] = bytes[at];
      }
    }
    if (bytes[at] == '>' && isAddress(new String(opening, 0, size, ISO_8859_1))) {
      bytes[open] = ' ';
      bytes[at] = ' ';
    }
  }

  private static boolean isAddress(String opening) {
    return opening.contains("@") || opening.contains("://") || opening.contains("www.");
  }
}
