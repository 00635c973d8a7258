package dev.nearkin.pipelines.extract.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nearkin.pipelines.extract.text.ParsedFile;
import dev.nearkin.pipelines.extract.text.TikaText;
import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Encodings;
import dev.nearkin.transforms.standin.ExtraKind;
import java.io.IOException;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.pkcs.ContentInfo;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.SignedData;
import org.jspecify.annotations.Nullable;

/** An email in its Internet form: its text, its attachments, and whether it is signed. */
public final class MimeMail {
  /** A mailbox's separator, perhaps escaped, or the length that Apple Mail writes first. */
  private static final Pattern FIRST_LINE = Pattern.compile("(?:>?From [^:\\s].*|(\\d+) *)\\r?\\n");

  private static final Pattern APPLE_PROPERTIES =
      Pattern.compile("<\\?xml[^>]*>\\s*(?:<!DOCTYPE plist[^>]*>\\s*)?<plist");
  private static final int LONGEST_FIRST_LINE = 400;

  private final ParsedFile mail;
  private final Map<String, String> files = new HashMap<>();
  private final List<MailBody> winmailBodies = new ArrayList<>();

  private MimeMail(ParsedFile mail) {
    this.mail = mail;
  }

  public static ParsedFile parse(byte[] file) throws IOException {
    byte[] bytes =
        withLineFeeds(
            Encodings.evident(file, null).map(encoding -> encoding.toUtf8(file)).orElse(file));
    Matcher first =
        FIRST_LINE.matcher(
            new String(bytes, 0, Math.min(bytes.length, LONGEST_FIRST_LINE), ISO_8859_1));
    int start = first.lookingAt() ? first.end() : 0;
    int end = start > 0 && first.group(1) != null ? startOfAppleProperties(bytes) : bytes.length;
    MimePart message = MimePart.read(bytes, start, end);
    if (message.headers.isEmpty()) {
      throw new Damage("it is no email: it has no headers");
    }
    ParsedFile mail = new MailEnvelope(message).startEmail();
    new MimeMail(mail).whole(message).addTo(mail);
    return mail;
  }

  /** With the line ends of an old Mac, a whole message would be one header. */
  private static byte[] withLineFeeds(byte[] bytes) {
    for (byte each : bytes) {
      if (each == '\n') {
        return bytes;
      }
    }
    return new String(bytes, ISO_8859_1).replace('\r', '\n').getBytes(ISO_8859_1);
  }

  /** The stated length is not used, since it is wrong once the line ends have been converted. */
  private static int startOfAppleProperties(byte[] emlx) {
    return APPLE_PROPERTIES
        .matcher(new String(emlx, ISO_8859_1))
        .results()
        .mapToInt(found -> found.start())
        .max()
        .orElse(emlx.length);
  }

  /** Adds the text and the attachments of a MIME entity to an email. */
  static void addEntity(byte[] bytes, ParsedFile mail) throws IOException {
    new MimeMail(mail).whole(MimePart.read(bytes)).addTo(mail);
  }

  /** Adds what S/MIME has wrapped, unless it is encrypted. */
  static void addPkcs7(byte[] bytes, ParsedFile mail) throws IOException {
    new MimeMail(mail).pkcs7(bytes).addTo(mail);
  }

  /** What a PKCS #7 signature encloses, or null if the envelope is of another kind. */
  public static byte @Nullable [] signedContent(byte[] bytes) throws IOException {
    ContentInfo envelope = ContentInfo.getInstance(ASN1Primitive.fromByteArray(bytes));
    if (!envelope.getContentType().equals(PKCSObjectIdentifiers.signedData)) {
      return null;
    }
    Object inner = SignedData.getInstance(envelope.getContent()).getContentInfo().getContent();
    return inner == null ? new byte[0] : ASN1OctetString.getInstance(inner).getOctets();
  }

  private MailBody whole(MimePart message) throws IOException {
    for (MimePart part : message.all().toList()) {
      // Apple Mail keeps a large attachment in a file of its own, and notes its length.
      mail.accountedFor &= !part.hasStrayLine && part.header("x-apple-content-length").isEmpty();
      String id = part.header("content-id").replaceAll("^<|>$", "");
      if (!id.isEmpty()) {
        files.put("cid:" + id, mail.extras.digest(part.body));
      }
    }
    MailBody body = read(message);
    for (MailBody winmail : winmailBodies) {
      // A winmail.dat that says something else may have been forwarded, so both texts are kept.
      body = body.hasTheWordsOf(winmail) ? body.or(winmail) : MailBody.join(List.of(body, winmail));
    }
    return body;
  }

  /** Returns a part's share of the body, and adds its attachments to the email. */
  private MailBody read(MimePart part) throws IOException {
    String type = part.type.replace("/x-pkcs7", "/pkcs7");
    mail.signed |= type.equals("multipart/signed");
    if (type.equals("multipart/encrypted")) {
      return encrypted();
    } else if (type.equals("application/pkcs7-mime") && isWholeMessage(part)) {
      return pkcs7(part.body);
    } else if (!part.parts.isEmpty()) {
      List<MailBody> bodies = new ArrayList<>();
      for (MimePart inner : part.parts) {
        MailBody withRtf = isExportedRtf(part, inner) ? orRtf(MailBody.join(bodies), inner) : null;
        if (withRtf != null) {
          bodies = new ArrayList<>(List.of(withRtf));
        } else if (!(type.equals("multipart/signed") && inner.type.endsWith("-signature"))) {
          bodies.add(read(inner));
        }
      }
      return type.equals("multipart/alternative")
          ? bodies.stream().reduce(MailBody.NONE, MailBody::or)
          : MailBody.join(bodies);
    } else if (isBody(part)) {
      return text(part);
    }
    attach(part);
    return MailBody.NONE;
  }

  /** readpst attaches the RTF form of a body, which the message in its store does not have. */
  private static boolean isExportedRtf(MimePart outer, MimePart part) {
    return part.fileName().equals("rtf-body.rtf")
        && Compression.startsWith(part.body, '{', '\\', 'r', 't', 'f')
        && String.valueOf(outer.typeParameter("boundary")).contains("LibPST");
  }

  /** Null if the RTF is damaged or says something else, so that it stays an attachment. */
  private @Nullable MailBody orRtf(MailBody body, MimePart part) {
    try {
      MailBody rtf = MailBody.rtf(part.body, files);
      boolean alike = !rtf.text().isBlank() && body.hasTheWordsOf(rtf);
      return alike || body.text().isBlank() ? body.or(rtf) : null;
    } catch (IOException | RuntimeException reportedWhenTheAttachmentIsRead) {
      Damage.rethrowStorageFailure(reportedWhenTheAttachmentIsRead);
      return null;
    }
  }

  private MailBody text(MimePart part) {
    Charset charset = Encodings.ofLabel(part.typeParameter("charset"));
    if (part.type.equals("text/html")) {
      return MailBody.html(part.body, charset, files);
    }
    String text = MailBody.decode(part.body, charset);
    return MailBody.plain(
        "flowed".equalsIgnoreCase(part.typeParameter("format"))
            ? FlowedText.join(text, "yes".equalsIgnoreCase(part.typeParameter("delsp")))
            : text);
  }

  private void attach(MimePart part) {
    String unnamed = part.type.equals("message/rfc822") ? "message.eml" : "";
    String name = part.fileName().isBlank() ? unnamed : part.fileName();
    ParsedFile parsed = null;
    if (Winmail.is(part.body)) {
      try {
        Winmail winmail = Winmail.read(Content.of(part.body));
        winmailBodies.add(winmail.body);
        parsed = winmail.files;
      } catch (IOException | RuntimeException reportedWhenTheAttachmentIsRead) {
        Damage.rethrowStorageFailure(reportedWhenTheAttachmentIsRead);
      }
    }
    // Each program makes up its own name for an attached message, and winmail.dat only wraps.
    if (unnamed.isEmpty() && parsed == null) {
      addName(name, part.body, mail);
    }
    mail.attachments.add(new ParsedFile.Inner(name, () -> Content.of(part.body), parsed));
  }

  /** The same file says something else as "approved.pdf" than as "refused.pdf". */
  static void addName(String name, byte[] attachment, ParsedFile mail) {
    if (!name.isBlank()) {
      String composed = Normalizer.normalize(name.strip(), Normalizer.Form.NFC);
      mail.extras.add(ExtraKind.ATTACHMENT_NAME, composed, mail.extras.digest(attachment));
    }
  }

  private MailBody pkcs7(byte[] bytes) throws IOException {
    byte[] signed = signedContent(bytes);
    if (signed == null) {
      return encrypted();
    }
    mail.signed = true;
    return new MimeMail(mail).whole(MimePart.read(signed));
  }

  private MailBody encrypted() {
    mail.unreadable = TikaText.ENCRYPTED;
    mail.accountedFor = false;
    return MailBody.NONE;
  }

  private static boolean isWholeMessage(MimePart part) {
    return part.fileName().isEmpty() || part.fileName().equalsIgnoreCase("smime.p7m");
  }

  private static boolean isBody(MimePart part) {
    return (part.type.equals("text/plain") || part.type.equals("text/html"))
        && part.fileName().isEmpty()
        && !part.header("content-disposition").toLowerCase(Locale.ROOT).startsWith("attachment");
  }
}
