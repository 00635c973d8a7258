package dev.nearkin.pipelines.extract.mail;

import static dev.nearkin.pipelines.extract.mail.OutlookMail.first;
import static dev.nearkin.pipelines.extract.mail.OutlookMail.property;
import static dev.nearkin.pipelines.extract.mail.OutlookMail.string;

import dev.nearkin.pipelines.read.decode.Utf8Bytes;
import dev.nearkin.transforms.internal.mail.MailHeader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Calendar;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.hsmf.MAPIMessage;
import org.apache.poi.hsmf.datatypes.ByteChunk;
import org.apache.poi.hsmf.datatypes.Chunk;
import org.apache.poi.hsmf.datatypes.Chunks;
import org.apache.poi.hsmf.datatypes.MAPIProperty;
import org.apache.poi.hsmf.datatypes.RecipientChunks;
import org.apache.poi.hsmf.exceptions.ChunkNotFoundException;

/**
 * The envelope of a {@code .msg} file. Its properties are what Outlook shows. Where they name
 * someone only by an Exchange address, the headers that it arrived with give the Internet address.
 */
final class OutlookEnvelope {
  /** The roles in the order of their numbers, which start at 1. */
  private static final List<String> ROLES = List.of("To", "Cc", "Bcc");

  private static final int SENDER_SMTP_ADDRESS = 0x5D01;
  private static final int AUTHOR_SMTP_ADDRESS = 0x5D02;
  private static final int UNSENT_FLAG = 8;

  private OutlookEnvelope() {}

  static MailEnvelope of(MAPIMessage message) throws IOException, ChunkNotFoundException {
    Chunks main = message.getMainChunks();
    String headers = string(main, MAPIProperty.TRANSPORT_MESSAGE_HEADERS.id);
    MailEnvelope envelope = new MailEnvelope(MimePart.read(Utf8Bytes.encode(headers)));
    envelope.subject = message.getSubject();
    if (property(main, MAPIProperty.CLIENT_SUBMIT_TIME) instanceof Calendar submitted) {
      envelope.sent = submitted.toInstant();
    } else if (envelope.sent == null && message.getMessageDate() != null) {
      envelope.sent = message.getMessageDate().toInstant();
    }
    envelope.put(MailHeader.MESSAGE_ID, string(main, MAPIProperty.INTERNET_MESSAGE_ID.id));
    envelope.put(MailHeader.IN_REPLY_TO, string(main, MAPIProperty.IN_REPLY_TO_ID.id));
    envelope.put(MailHeader.REFERENCES, string(main, MAPIProperty.INTERNET_REFERENCES.id));
    for (Chunk chunk : main.getChunks()) {
      if (chunk.getChunkId() == MAPIProperty.CONVERSATION_INDEX.id
          && chunk instanceof ByteChunk index) {
        envelope.put(MailHeader.THREAD_INDEX, Base64.getEncoder().encodeToString(index.getValue()));
      }
    }
    if (property(main, MAPIProperty.MESSAGE_FLAGS) instanceof Integer flags
        && (flags & UNSENT_FLAG) != 0) {
      envelope.markAsDraft();
    }
    addSenders(main, envelope);
    List<String> shown =
        List.of(
            first(message.getDisplayTo()),
            first(message.getDisplayCC()),
            first(message.getDisplayBCC()));
    for (int role = 0; role < ROLES.size(); role++) {
      List<Correspondent> recipients = new ArrayList<>();
      for (RecipientChunks recipient : message.getRecipientDetailsChunks()) {
        if (roleOf(recipient) == role) {
          recipients.add(correspondent(recipient));
        }
      }
      if (message.getRecipientDetailsChunks().length == 0) {
        Arrays.stream(shown.get(role).split(";", -1))
            .forEach(name -> recipients.add(Correspondent.of(name, null)));
      }
      put(envelope, ROLES.get(role), recipients);
    }
    return envelope;
  }

  /** The author, who is the header's From, and whoever sent it on the author's behalf. */
  private static void addSenders(Chunks main, MailEnvelope envelope) {
    String senderAddress = string(main, MAPIProperty.SENDER_EMAIL_ADDRESS.id);
    String authorAddress = string(main, MAPIProperty.SENT_REPRESENTING_EMAIL_ADDRESS.id);
    Correspondent sender =
        Correspondent.of(
            string(main, MAPIProperty.SENDER_NAME.id),
            first(string(main, SENDER_SMTP_ADDRESS), senderAddress));
    Correspondent author =
        Correspondent.of(
            string(main, MAPIProperty.SENT_REPRESENTING_NAME.id),
            first(string(main, AUTHOR_SMTP_ADDRESS), authorAddress));
    if (author.isNobody()
        || authorAddress.equalsIgnoreCase(senderAddress)
        || authorAddress.isEmpty()) {
      boolean better = author.hasInternetAddress() || sender.isNobody();
      put(envelope, "From", List.of(better ? author : sender));
    } else {
      put(envelope, "From", List.of(author));
      put(envelope, "Sender", List.of(sender));
    }
  }

  private static int roleOf(RecipientChunks recipient) {
    // The higher bits are flags.
    int type = property(recipient, MAPIProperty.RECIPIENT_TYPE) instanceof Integer bits ? bits : 0;
    return Math.max(0, (type & 3) - 1);
  }

  private static Correspondent correspondent(RecipientChunks recipient) {
    String name = recipient.getRecipientName();
    String stored = string(recipient, MAPIProperty.EMAIL_ADDRESS.id);
    // POI shortens an Exchange address to its last steps, which several people may share.
    Correspondent found = Correspondent.of(name, recipient.getRecipientEmailAddress());
    return found.hasInternetAddress() || stored.isBlank() ? found : Correspondent.of(name, stored);
  }

  /**
   * Takes the headers' word for whoever has no Internet address: by name, or else for all of them
   * if the headers list just as many others.
   */
  private static void put(MailEnvelope envelope, String role, List<Correspondent> stored) {
    List<Correspondent> unclaimed = new ArrayList<>(envelope.get(role));
    List<Correspondent> known = new ArrayList<>();
    List<Correspondent> unknown = new ArrayList<>();
    for (Correspondent each : stored.stream().filter(each -> !each.isNobody()).toList()) {
      Correspondent found =
          each.hasInternetAddress()
              ? each
              : unclaimed.stream()
                  .filter(
                      listed ->
                          !each.name().isEmpty() && listed.name().equalsIgnoreCase(each.name()))
                  .findFirst()
                  .orElse(each);
      (found.hasInternetAddress() ? known : unknown).add(found);
      unclaimed.removeIf(listed -> listed.address().equals(found.address()));
    }
    boolean replace = unknown.size() == unclaimed.size() || (known.isEmpty() && unknown.isEmpty());
    envelope.put(
        role, Stream.concat(known.stream(), (replace ? unclaimed : unknown).stream()).toList());
  }
}
