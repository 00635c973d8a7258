package dev.nearkin.transforms.internal.mail;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A body in paragraphs, each with how deeply it is quoted: by {@code >} or {@code |}, below a
 * header block, or below "On Monday, Ann wrote:" as in the text of HTML. Those lines are left out.
 * This only helps to find a parent and to word a report. What is covered never depends on it.
 */
public final class Quotations {
  private static final int LONGEST_ATTRIBUTION = 250;
  private static final int MOST_LINES_OF_A_HEADER = 4;
  private static final int MOST_LINES_OF_A_BLOCK = 64;
  private static final Pattern ATTRIBUTION =
      Pattern.compile(
          "(?:wrote|writes|écrit|escribió|escreveu|scritto|写道)\\h?[:：]$"
              + "|\\b(?:schrieb|schreef|skrev)\\b.*:$");
  private static final Pattern SEPARATOR =
      Pattern.compile(
          "(?i)-{2,} ?(?:\\p{L}+ (?:message|nachricht) ?-{2,}|forwarded by .*)"
              + "|begin forwarded message:");

  private final List<BodyLine> lines;
  private final List<Paragraph> paragraphs = new ArrayList<>();
  private final StringBuilder open = new StringBuilder();

  /** For each number of marks, how many quotations without marks have begun there. */
  private final int[] unmarked = new int[BodyLine.DEEPEST + 1];

  private String quotedSubject = "";
  private int marks;
  private Introduction pending = Introduction.NONE;

  /**
   * Some lines, without their marks.
   *
   * @param level 0 for the sender's own words, and 1 for those of the email that it answers
   */
  public record Paragraph(int level, String text) {}

  /** What announces a quotation, in the order in which they may stand above the same one. */
  private enum Introduction {
    NONE,
    SEPARATOR,
    HEADERS,
    ATTRIBUTION
  }

  public Quotations(String body) {
    lines = BodyLine.allOf(body);
    for (int at = 0; at < lines.size(); ) {
      at = read(at);
    }
    endParagraph();
  }

  public List<Paragraph> paragraphs() {
    return paragraphs;
  }

  /** The subject in the first quoted header block, which is empty if there is none. */
  public String quotedSubject() {
    return quotedSubject;
  }

  /** Returns the number of the next line to read. */
  private int read(int at) {
    String line = lines.get(at).text();
    if (line.isEmpty()) {
      endParagraph();
      return at + 1;
    } else if (lines.get(at).marks() != marks) {
      endParagraph();
      marks = lines.get(at).marks();
      pending = Introduction.NONE;
    }
    int end = readHeaders(at);
    if (end > at) {
      introduce(Introduction.HEADERS);
      return end;
    } else if (isSeparator(line)) {
      introduce(Introduction.SEPARATOR);
    } else if (isAttribution(line)) {
      // A long one is wrapped.
      int last = open.lastIndexOf("\n", open.length() - 2) + 1;
      if (!line.startsWith("On ") && open.indexOf("On ", last) == last) {
        open.setLength(last);
      }
      introduce(Introduction.ATTRIBUTION);
    } else {
      unmarked[marks] += pending == Introduction.NONE ? 0 : 1;
      pending = Introduction.NONE;
      open.append(line).append('\n');
    }
    return at + 1;
  }

  /** A quoted email may itself open with a quotation. Only a separator and headers are one. */
  private void introduce(Introduction next) {
    endParagraph();
    boolean same = pending == Introduction.SEPARATOR && next == Introduction.HEADERS;
    unmarked[marks] += pending == Introduction.NONE || same ? 0 : 1;
    pending = next;
  }

  /**
   * The end of the header block that starts at this line, or that line if there is none. A block
   * has a sender or a subject, and another header. Its lines may be wrapped or spaced.
   */
  private int readHeaders(int start) {
    if (MailHeader.of(lines.get(start).text()) == null) {
      return start;
    }
    Set<MailHeader> seen = EnumSet.noneOf(MailHeader.class);
    String subject = "";
    int end = start;
    int limit = Math.min(lines.size(), start + MOST_LINES_OF_A_BLOCK);
    for (int at = start; at < limit && at - end < MOST_LINES_OF_A_HEADER; at++) {
      String line = lines.get(at).text();
      MailHeader header = MailHeader.of(line);
      if (header != null && !seen.add(header) && header != MailHeader.RECIPIENTS) {
        break;
      } else if (header != null) {
        subject = header == MailHeader.SUBJECT ? header.in(List.of(line)) : subject;
        end = at + 1;
      } else if (!line.isEmpty() && lines.get(at - 1).text().isEmpty()) {
        break;
      }
    }
    if (seen.size() < 2 || !(seen.contains(MailHeader.FROM) || seen.contains(MailHeader.SUBJECT))) {
      return start;
    }
    quotedSubject = quotedSubject.isEmpty() ? subject : quotedSubject;
    return end;
  }

  private void endParagraph() {
    if (!open.isEmpty()) {
      int level = marks;
      for (int depth = 0; depth <= marks; depth++) {
        level += unmarked[depth];
      }
      paragraphs.add(new Paragraph(level, open.toString()));
      open.setLength(0);
    }
  }

  private static boolean isSeparator(String line) {
    return (line.startsWith("--") || line.endsWith(":"))
        && line.length() < LONGEST_ATTRIBUTION
        && SEPARATOR.matcher(line).matches();
  }

  private static boolean isAttribution(String line) {
    return (line.endsWith(":") || line.endsWith("："))
        && line.length() < LONGEST_ATTRIBUTION
        && ATTRIBUTION.matcher(line).find();
  }
}
