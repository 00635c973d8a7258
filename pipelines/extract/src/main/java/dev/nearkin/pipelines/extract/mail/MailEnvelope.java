package dev.nearkin.pipelines.extract.mail;

import dev.nearkin.pipelines.extract.text.ParsedFile;
import dev.nearkin.transforms.internal.mail.MailDates;
import dev.nearkin.transforms.internal.mail.MailHeader;
import dev.nearkin.transforms.standin.ExtraKind;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Who sent an email, to whom, when and under what subject, whatever form it was saved in.
 *
 * <p>A date is given in UTC, or as it is written if its zone or the order of day and month is
 * uncertain.
 */
final class MailEnvelope {
  private static final List<String> ROLES_IN_THE_TEXT = List.of("From", "To", "Cc");
  private static final List<String> SENDERS = List.of("From", "Sender", "Reply-To", "Resent-From");
  private static final List<String> RECIPIENTS =
      List.of("To", "Cc", "Bcc", "Resent-To", "Resent-Cc", "Resent-Bcc");
  private static final List<MailHeader> REPLY_HEADERS =
      List.of(
          MailHeader.MESSAGE_ID,
          MailHeader.IN_REPLY_TO,
          MailHeader.REFERENCES,
          MailHeader.THREAD_INDEX,
          MailHeader.UNSENT);

  private final Map<String, List<Correspondent>> roles = new HashMap<>();
  private final String writtenDate;
  @Nullable Instant sent;
  @Nullable String subject;

  /** The reply headers and the draft mark, as they are written. A store may know them better. */
  private final Map<MailHeader, String> replyHeaders = new EnumMap<>(MailHeader.class);

  /** The envelope that some headers give. */
  MailEnvelope(MimePart headers) {
    for (List<String> some : List.of(SENDERS, RECIPIENTS)) {
      for (String role : some) {
        put(role, Correspondent.parse(headers.joined(role.toLowerCase(Locale.ROOT))));
      }
    }
    writtenDate = headers.header("date").replaceAll("\\s+", " ");
    sent = MailDates.parse(writtenDate);
    subject = headers.subject();
    for (MailHeader header : REPLY_HEADERS) {
      put(header, headers.header(header.label().toLowerCase(Locale.ROOT)));
    }
  }

  /** Sets the Message-ID, In-Reply-To, References or Thread-Index, unless the value is blank. */
  void put(MailHeader header, @Nullable String value) {
    if (value != null && !value.isBlank()) {
      replyHeaders.put(header, value);
    }
  }

  void markAsDraft() {
    put(MailHeader.UNSENT, "1");
  }

  List<Correspondent> get(String role) {
    return roles.getOrDefault(role, List.of());
  }

  void put(String role, List<Correspondent> correspondents) {
    roles.put(role, correspondents.stream().filter(each -> !each.isNobody()).toList());
  }

  /** An email that has these for the first lines of its text, and for its extras. */
  ParsedFile startEmail() {
    ParsedFile mail = new ParsedFile();
    mail.email = true;
    mail.accountedFor = true;
    mail.subject = subject;
    mail.sent = sent == null ? null : sent.toEpochMilli();
    for (String role : ROLES_IN_THE_TEXT) {
      line(
          mail,
          role,
          get(role).stream()
              .map(Correspondent::shown)
              .sorted()
              .distinct()
              .collect(Collectors.joining("; ")));
    }
    String date =
        sent == null ? writtenDate : Instant.ofEpochSecond(sent.getEpochSecond()).toString();
    line(mail, "Date", date);
    line(mail, "Subject", subject);
    mail.text.append(mail.text.isEmpty() ? "" : "\n");

    if (!date.isEmpty()) {
      mail.extras.add(ExtraKind.DATE, date);
    }
    List<String> authors = identities("From");
    MailHeader.FROM.addTo(
        mail.headers, String.join("; ", get("From").stream().map(Correspondent::shown).toList()));
    MailHeader.DATE.addTo(mail.headers, date);
    MailHeader.SUBJECT.addTo(mail.headers, subject);
    replyHeaders.forEach((header, value) -> header.addTo(mail.headers, value));
    for (String role : SENDERS) {
      identities(role).stream()
          .filter(sender -> role.equals("From") || !authors.contains(sender))
          .forEach(sender -> mail.extras.add(ExtraKind.SENDER, role, sender));
    }
    // A converter may keep only the name of an Exchange sender. The original can then replace it.
    get("From").stream()
        .filter(author -> !author.hasInternetAddress() && !author.name().isEmpty())
        .map(author -> Correspondent.of(author.name(), null).identity())
        .forEach(name -> mail.extras.add(ExtraKind.SENDER, "From", name));
    for (String role : RECIPIENTS) {
      identities(role).forEach(recipient -> mail.extras.add(ExtraKind.RECIPIENT, role, recipient));
    }
    return mail;
  }

  private List<String> identities(String role) {
    return get(role).stream().map(Correspondent::identity).toList();
  }

  private static void line(ParsedFile mail, String label, @Nullable String value) {
    if (value != null && !value.isBlank()) {
      mail.text.append(label).append(": ").append(value.strip()).append('\n');
    }
  }
}
