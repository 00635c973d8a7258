package dev.nearkin.transforms.internal.mail;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a header says of an email. Headers are kept as lines: {@code Name: value}. */
public enum MailHeader {
  FROM("From", "von|de|da|van|från|fra|od|от|差出人|发件人"),
  DATE(
      "Date",
      "sent|sent on|date sent|gesendet|datum|envoyé|enviado|enviado el|enviada em|fecha|data"
          + "|inviato|verzonden|skickat|sendt|отправлено|送信日時|发送时间"),
  SUBJECT("Subject", "betreff|objet|asunto|assunto|oggetto|onderwerp|ämne|emne|тема|件名|主题"),
  /** In any role. */
  RECIPIENTS("To", "cc|bcc|reply-to|an|à|a|para|aan|till|til|kopie|кому|копия|宛先|收件人|抄送"),
  MESSAGE_ID("Message-ID", ""),
  IN_REPLY_TO("In-Reply-To", ""),
  REFERENCES("References", ""),
  /** Outlook's conversation index, in Base64 or in hexadecimal. */
  THREAD_INDEX("Thread-Index", ""),
  /** 1 for a draft. */
  UNSENT("X-Unsent", ""),
  /** The names of the attachments, as a printed email lists them. */
  ATTACHMENT_NAMES("Attachments", "attachment|anlagen|pièces jointes"),
  /** The SHA-256, in hexadecimal, of an attachment that need not be a document of its own. */
  ATTACHMENT_DIGEST("X-Attachment-Digest", ""),
  /** A digest of something that the email shows and its text does not. */
  UNREAD("X-Unread", ""),
  /** The same for what a quotation may keep, such as a link's target. */
  DETAIL("X-Detail", ""),
  /** What may stand among the headers and tells nothing of a thread. */
  OTHER("Importance", "priority|sensitivity|categories|mime-version|content-type");

  private static final Map<String, MailHeader> BY_LABEL = new HashMap<>();
  private static final int LONGEST_LABEL = 24;

  static {
    for (MailHeader header : values()) {
      for (String label : (header.label + "|" + header.otherLabels).split("\\|", -1)) {
        BY_LABEL.put(label.toLowerCase(Locale.ROOT), header);
      }
      BY_LABEL.put(header.label, header);
    }
    BY_LABEL.remove("");
  }

  private final String label;
  private final String otherLabels;

  MailHeader(String label, String otherLabels) {
    this.label = label;
    this.otherLabels = otherLabels;
  }

  /** The header that a line gives, or null. Its label may be bold, as in {@code *From:*}. */
  public static @Nullable MailHeader of(String line) {
    int colon = line.indexOf(':');
    if (colon < 1 || colon > LONGEST_LABEL) {
      return null;
    }
    String label = line.substring(0, colon);
    MailHeader asUsual = BY_LABEL.get(label);
    return asUsual != null ? asUsual : BY_LABEL.get(trimmed(label).toLowerCase(Locale.ROOT));
  }

  public String label() {
    return label;
  }

  /** Adds its line, unless the value is blank. */
  public void addTo(List<String> lines, @Nullable String value) {
    if (value != null && !value.isBlank()) {
      lines.add(label + ": " + value.strip());
    }
  }

  /** Its first value among some lines, which is empty if there is none. */
  public String in(List<String> lines) {
    for (String line : lines) {
      if (isOf(line)) {
        return value(line);
      }
    }
    return "";
  }

  public List<String> allIn(List<String> lines) {
    List<String> values = new ArrayList<>();
    for (String line : lines) {
      if (isOf(line)) {
        values.add(value(line));
      }
    }
    return values;
  }

  /** The first lines, and those of the others whose header is not among them. */
  public static List<String> merge(List<String> first, List<String> others) {
    List<String> merged = new ArrayList<>(first);
    for (String line : others) {
      MailHeader header = of(line);
      if (header != null && header.in(first).isEmpty()) {
        merged.add(line);
      }
    }
    return merged;
  }

  private boolean isOf(String line) {
    return of(line) == this;
  }

  private String value(String line) {
    String value = line.substring(line.indexOf(':') + 1);
    return (line.startsWith("*") ? trimmed(value) : value).strip();
  }

  private static String trimmed(String text) {
    return text.replace('*', ' ').replace('\u00A0', ' ').strip();
  }
}
