package dev.nearkin.transforms.internal.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Headers that stand in a text, as Outlook prints them above a body or a quotation. A line that may
 * belong to the body ends the block, since only the body has to be covered.
 *
 * @param headers each on one line
 * @param end where the text goes on after them
 */
public record HeaderBlock(List<String> headers, int end) {
  public static final HeaderBlock NONE = new HeaderBlock(List.of(), 0);

  private static final int BYTES_OF_A_LABEL = 64;

  /** The block that opens a text, or {@link #NONE}. Most texts are not decoded for that. */
  public static HeaderBlock opening(byte[] text) {
    for (int at = 0; at < Math.min(text.length, BYTES_OF_A_LABEL); at++) {
      if (text[at] == ':') {
        return MailHeader.of(new String(text, 0, at + 1, UTF_8).strip()) == null
            ? NONE
            : opening(new String(text, UTF_8));
      }
    }
    return NONE;
  }

  /** The block that opens a text, or {@link #NONE}. */
  public static HeaderBlock opening(String text) {
    int start = 0;
    while (start < text.length() && Character.isWhitespace(text.charAt(start))) {
      start++;
    }
    return at(text, start);
  }

  /** The block that starts with this line, or {@link #NONE}. It may be quoted with {@code >}. */
  static HeaderBlock at(String text, int start) {
    List<String> headers = new ArrayList<>();
    Set<MailHeader> seen = EnumSet.noneOf(MailHeader.class);
    StringBuilder wrapped = new StringBuilder();
    int end = start;
    @Nullable MailHeader last = null;
    for (int at = start; at < text.length(); ) {
      int next = nextLine(text, at);
      String line = text.substring(at, next).strip();
      MailHeader header = MailHeader.of(line);
      if (header == null && last == MailHeader.RECIPIENTS && listsPeople(line)) {
        // It counts only if another header follows.
        wrapped.append(' ').append(line);
      } else if (header == null || !(seen.add(header) || mayRepeat(header, seen))) {
        break;
      } else {
        if (!wrapped.isEmpty()) {
          headers.add(headers.remove(headers.size() - 1) + wrapped);
          wrapped.setLength(0);
        }
        headers.add(line);
        last = header;
        end = next;
      }
      at = next;
    }
    return headers.isEmpty() ? NONE : new HeaderBlock(headers, end);
  }

  /** Whether it names a sender and more, which a body's first line seldom does. */
  public boolean isOfAnEmail() {
    return headers.size() > 1 && !MailHeader.FROM.in(headers).isEmpty();
  }

  /** What follows the block in the text that it was found in. */
  public String rest(String text) {
    return text.substring(end);
  }

  private static int nextLine(String text, int at) {
    int end = at;
    while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
      end++;
    }
    return Math.min(text.length(), end + (text.startsWith("\r\n", end) ? 2 : 1));
  }

  private static boolean mayRepeat(MailHeader header, Set<MailHeader> seen) {
    return header == MailHeader.OTHER
        || (header == MailHeader.RECIPIENTS && !seen.contains(MailHeader.SUBJECT));
  }

  private static boolean listsPeople(String line) {
    return line.contains("@") || line.contains(";");
  }
}
