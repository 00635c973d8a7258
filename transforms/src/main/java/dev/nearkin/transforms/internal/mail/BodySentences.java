package dev.nearkin.transforms.internal.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.transforms.internal.text.Sentences;

/**
 * Cuts an email's body into sentences. Programs often leave no blank line between what was written
 * and what they add to it. So a sentence also ends above a line of underscores, which opens a
 * list's footer or Outlook's quotation, and below a quoted header block.
 */
public final class BodySentences {
  private static final String RULE = "_".repeat(30);

  private BodySentences() {}

  public static Sentences of(String body) {
    StringBuilder spaced = new StringBuilder(body.length());
    int headers = 0;
    MailHeader last = null;
    for (int at = 0, next; at < body.length(); at = next) {
      next = HeaderBlock.nextLine(body, at);
      int start = at;
      while (start < next && (body.charAt(start) == '>' || body.charAt(start) <= ' ')) {
        start++;
      }
      String line = body.substring(start, next);
      MailHeader header = MailHeader.of(line);
      boolean endsBlock = header == null && headers > 2 && last != MailHeader.RECIPIENTS;
      if (endsBlock || (line.startsWith(RULE) && line.replace('_', ' ').isBlank())) {
        spaced.append("\r\n");
      }
      headers = header == null ? 0 : headers + 1;
      last = header;
      spaced.append(body, at, next);
    }
    return Sentences.of(spaced.toString().getBytes(UTF_8));
  }
}
