package dev.nearkin.transforms.internal.mail;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A body in paragraphs, each with how deeply it is quoted: by {@code >} or {@code |}, below a
 * header block, or below "On Monday, Ann wrote:" as in the text of HTML. Those lines are left out.
 * This only helps to find a parent and to word a report. What is covered never depends on it.
 */
public final class Quotations {
  private static final int DEEPEST = 32;
  private static final int LONGEST_ATTRIBUTION = 250;
  private static final Pattern ATTRIBUTION =
      Pattern.compile(
          "(?:wrote|writes|écrit|escribió|escreveu|scritto|写道) ?[:：]$"
              + "|\\b(?:schrieb|schreef|skrev)\\b.*:$");
  private static final Pattern SEPARATOR =
      Pattern.compile("(?i)-{2,} ?\\p{L}+ (?:message|nachricht) ?-{2,}|begin forwarded message:");

  private final List<Paragraph> paragraphs = new ArrayList<>();
  private final StringBuilder open = new StringBuilder();

  /** For each number of marks, how many quotations without marks have begun there. */
  private final int[] unmarked = new int[DEEPEST + 1];

  private String quotedSubject = "";
  private int marks;
  private boolean introduced;
  private boolean inHeaders;

  /**
   * Some lines, without their marks.
   *
   * @param level 0 for the sender's own words, and 1 for those of the email that it answers
   */
  public record Paragraph(int level, String text) {}

  public Quotations(String body) {
    for (int at = 0; at < body.length(); ) {
      int next = HeaderBlock.nextLine(body, at);
      int depth = 0;
      for (; at < next && isMarkOrSpace(body.charAt(at)); at++) {
        depth += body.charAt(at) > ' ' ? 1 : 0;
      }
      read(Math.min(depth, DEEPEST), body.substring(at, next).strip());
      at = next;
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

  private void read(int depth, String line) {
    if (line.isEmpty() || depth != marks) {
      endParagraph();
      inHeaders = false;
      if (line.isEmpty()) {
        return;
      }
      introduced &= depth == marks;
      marks = depth;
    }
    MailHeader header = MailHeader.of(line);
    if (header == MailHeader.FROM
        || (line.length() < LONGEST_ATTRIBUTION && SEPARATOR.matcher(line).matches())) {
      endParagraph();
      introduced = true;
      inHeaders = true;
    } else if (inHeaders && header != null) {
      if (header == MailHeader.SUBJECT && quotedSubject.isEmpty()) {
        quotedSubject = header.in(List.of(line));
      }
    } else if (isAttribution(line)) {
      // A long one is wrapped.
      int last = open.lastIndexOf("\n", open.length() - 2) + 1;
      if (!line.startsWith("On ") && open.indexOf("On ", last) == last) {
        open.setLength(last);
      }
      endParagraph();
      introduced = true;
    } else {
      unmarked[marks] += introduced ? 1 : 0;
      introduced = false;
      open.append(line).append('\n');
    }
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

  private static boolean isAttribution(String line) {
    return (line.endsWith(":") || line.endsWith("："))
        && line.length() < LONGEST_ATTRIBUTION
        && ATTRIBUTION.matcher(line).find();
  }

  private static boolean isMarkOrSpace(char c) {
    return c == '>' || c == '|' || c == ' ' || c == '\t';
  }
}
