package dev.nearkin.pipelines.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Lines;
import dev.nearkin.pipelines.read.natives.Limits;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The messages of an mbox file, numbered from 1. Many programs leave a body's "From " lines
 * unescaped, so such a line starts a message only if mail headers follow it.
 */
final class MailboxMembers implements ContainerMembers {
  /** A sender and a date, in the form of {@code Tue Mar 5 09:15:00 2024} or that of a header. */
  private static final Pattern USUAL_SEPARATOR =
      Pattern.compile(
          "From .* \\w{3},? +(?:\\w{3} +\\d+|\\d+ \\w{3} \\d+) +\\d+:\\d\\d[\\d:]*"
              + "(?: +[-+A-Z\\d]+){0,3}(?: remote from \\S+)?\\s*");

  private static final Pattern OTHER_SEPARATOR =
      Pattern.compile("From (?:\\S* .*\\d:\\d\\d.*|\\S*)\\s*");
  private static final Pattern HEADER = Pattern.compile("\\s*(?:[!-9;-~]+:|>From )");
  private static final Pattern MAIL_HEADER =
      Pattern.compile(
          "(?im)^(?:from|to|date|subject|received|message-id|return-path|content-type|x-[\\w-]+):");
  private static final Pattern ORIGIN = Pattern.compile("(?im)^(?:from|received|message-id):");
  private static final Pattern LENGTH = Pattern.compile("(?i)content-length: *(\\d{1,12})\\s*");
  private static final Pattern ESCAPED = Pattern.compile(">+From ");
  private static final int LONGEST_SEPARATOR = 400;
  private static final int HEADER_BYTES_SEARCHED = 1 << 16;

  /** A line's bytes, one to a character, and the offset in the file of the line after it. */
  private record Line(String text, String ending, boolean tooLong, long next) {}

  private final Content content;
  private final Lines lines;
  private final Deque<Line> ahead = new ArrayDeque<>();
  private int count;

  MailboxMembers(Content content) throws IOException {
    this.content = content;
    this.lines = new Lines(content.stream()).endingAlsoAtReturns();
    lines.advance();
  }

  static boolean isUsualSeparator(String line) {
    return mayBeSeparator(line) && USUAL_SEPARATOR.matcher(line).matches();
  }

  /** Whether a "From " line and the text after it are the start of a message. */
  private static boolean startsMessage(String line, String following) {
    return HEADER.matcher(following).lookingAt()
        && (isUsualSeparator(line) ? MAIL_HEADER : ORIGIN)
            .matcher(following.stripLeading().split("\\r?\\n\\r?\\n", 2)[0])
            .find();
  }

  private static boolean mayBeSeparator(String line) {
    return line.startsWith("From ")
        && line.length() <= LONGEST_SEPARATOR
        && OTHER_SEPARATOR.matcher(line).matches();
  }

  @Override
  public @Nullable Member next() throws IOException {
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    Damage refusal = null;
    String blankLine = "";
    long statedLength = 0;
    long statedEnd = -1;
    for (Line line = take(); line != null; line = take()) {
      if (message.size() > 0 && isSeparator(line, statedEnd)) {
        break;
      }
      if (statedEnd < 0) {
        Matcher length = LENGTH.matcher(line.text());
        statedLength = length.matches() ? Long.parseLong(length.group(1)) : statedLength;
        statedEnd = line.text().isEmpty() ? line.next() + statedLength : -1;
      }
      try {
        Limits.requireRoomForText(
            line.tooLong() ? Long.MAX_VALUE : (long) message.size() + line.text().length());
      } catch (Damage tooLong) {
        refusal = tooLong;
        continue;
      }
      // The empty line before a separator is the mailbox's, and so is one > before "From ".
      message.writeBytes(blankLine.getBytes(ISO_8859_1));
      blankLine = line.text().isEmpty() ? line.ending() : "";
      if (blankLine.isEmpty()) {
        boolean escaped = line.text().startsWith(">") && ESCAPED.matcher(line.text()).lookingAt();
        message.writeBytes(line.text().substring(escaped ? 1 : 0).getBytes(ISO_8859_1));
        message.writeBytes(line.ending().getBytes(ISO_8859_1));
      }
    }
    Damage fault = refusal;
    Content.Source bytes =
        () -> {
          if (fault != null) {
            throw fault;
          }
          return Content.of(message.toByteArray());
        };
    return message.size() == 0 && fault == null ? null : Member.message("", ++count, bytes);
  }

  @Override
  public boolean isMailbox() {
    return true;
  }

  private boolean isSeparator(Line line, long statedEnd) throws IOException {
    return mayBeSeparator(line.text())
        && startsMessage(line.text(), nextParagraph())
        && !(line.next() <= statedEnd && messageCanEndAt(statedEnd));
  }

  /** A {@code Content-Length} is often wrong, and is believed only if it leads to such a place. */
  private boolean messageCanEndAt(long offset) throws IOException {
    try (InputStream in = content.stream()) {
      in.skipNBytes(offset);
      String rest = new String(in.readNBytes(LONGEST_SEPARATOR), ISO_8859_1).stripLeading();
      return offset <= content.size()
          && rest.lines().limit(1).allMatch(MailboxMembers::mayBeSeparator);
    } catch (EOFException beyondTheFile) {
      return false;
    }
  }

  /** Reads ahead to the end of the next paragraph, which may be a message's headers. */
  private String nextParagraph() throws IOException {
    StringBuilder text = new StringBuilder();
    ahead.forEach(line -> text.append(line.text()).append('\n'));
    boolean started = ahead.stream().anyMatch(line -> !line.text().isEmpty());
    while (text.length() < HEADER_BYTES_SEARCHED
        && !(started && ahead.getLast().text().isEmpty())) {
      Line line = read();
      if (line == null) {
        break;
      }
      ahead.add(line);
      text.append(line.text()).append('\n');
      started |= !line.text().isEmpty();
    }
    return text.toString();
  }

  private @Nullable Line take() throws IOException {
    return ahead.isEmpty() ? read() : ahead.remove();
  }

  private @Nullable Line read() throws IOException {
    if (!lines.advance()) {
      return null;
    }
    String text =
        new String(lines.buffer(), lines.start(), lines.end() - lines.start(), ISO_8859_1);
    return new Line(text, lines.ending(), lines.isTooLong(), lines.offset());
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
