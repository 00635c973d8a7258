package dev.nearkin.transforms.internal.mail;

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
    StringBuilder spaced = new StringBuilder();
    int copied = 0;
    int headers = 0;
    MailHeader last = null;
    for (BodyLine line : BodyLine.allOf(body)) {
      String text = line.text();
      MailHeader header = MailHeader.of(text);
      boolean endsBlock = header == null && headers > 2 && last != MailHeader.RECIPIENTS;
      boolean rule = text.startsWith(RULE) && text.replace('_', ' ').isBlank();
      if ((endsBlock && !text.isEmpty()) || rule) {
        spaced.append(body, copied, line.start()).append("\r\n");
        copied = line.start();
      }
      headers = header == null ? 0 : headers + 1;
      last = header;
    }
    return Sentences.of(spaced.isEmpty() ? body : spaced.append(body.substring(copied)).toString());
  }
}
