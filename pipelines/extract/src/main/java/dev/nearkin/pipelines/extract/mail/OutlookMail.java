package dev.nearkin.pipelines.extract.mail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nearkin.pipelines.extract.text.OleFolders;
import dev.nearkin.pipelines.extract.text.ParsedFile;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Encodings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.poi.hmef.attribute.MAPIRtfAttribute;
import org.apache.poi.hsmf.MAPIMessage;
import org.apache.poi.hsmf.datatypes.AttachmentChunks;
import org.apache.poi.hsmf.datatypes.ByteChunk;
import org.apache.poi.hsmf.datatypes.Chunk;
import org.apache.poi.hsmf.datatypes.ChunkGroup;
import org.apache.poi.hsmf.datatypes.ChunkGroupWithProperties;
import org.apache.poi.hsmf.datatypes.Chunks;
import org.apache.poi.hsmf.datatypes.MAPIProperty;
import org.apache.poi.hsmf.datatypes.PropertyValue;
import org.apache.poi.hsmf.datatypes.StringChunk;
import org.apache.poi.hsmf.datatypes.Types;
import org.apache.poi.hsmf.exceptions.ChunkNotFoundException;
import org.apache.poi.poifs.filesystem.DirectoryNode;
import org.apache.poi.poifs.filesystem.Entry;
import org.apache.poi.util.CodePageUtil;
import org.jspecify.annotations.Nullable;

/** An item that Outlook has saved as a {@code .msg} file. */
public final class OutlookMail {
  /** The classes of what is sent or posted, unlike a contact, an appointment or a task. */
  private static final Pattern MAIL_CLASSES =
      Pattern.compile(
          "(ipm)?|(report|ipm\\.(note|post|schedule\\.meeting|taskrequest|outlook\\.recall))\\b.*");

  private OutlookMail() {}

  public static ParsedFile parse(DirectoryNode folder) throws IOException {
    MAPIMessage message = new MAPIMessage(folder);
    message.setReturnNullOnMissingChunk(true);
    if (message.has7BitEncodingStrings()) {
      message.guess7BitEncoding();
    }
    ParsedFile mail;
    try {
      mail = OutlookEnvelope.of(message).startEmail();
    } catch (ChunkNotFoundException e) {
      throw new IOException(e);
    }
    String messageClass = messageClass(folder);
    mail.email = MAIL_CLASSES.matcher(messageClass).matches();
    // Appointments, contacts, tasks and custom forms show properties that are not read.
    mail.accountedFor = messageClass.matches("(ipm\\.note(\\.smime.*)?)?");
    AttachmentChunks[] attachments = message.getAttachmentFiles();
    if (messageClass.contains("smime")
        && attachments.length == 1
        && attachments[0].getAttachData() != null) {
      // The whole MIME message is the one attachment.
      byte[] wrapped = attachments[0].getAttachData().getValue();
      if (messageClass.contains("multipartsigned")) {
        MimeMail.addEntity(wrapped, mail);
      } else {
        MimeMail.addPkcs7(wrapped, mail);
      }
      return mail;
    }
    Map<String, String> files = new HashMap<>();
    for (AttachmentChunks attachment : attachments) {
      ParsedFile.Inner inner = inner(attachment);
      mail.attachments.add(inner);
      ByteChunk data = attachment.getAttachData();
      if (data != null) {
        MimeMail.addName(inner.name(), data.getValue(), mail);
      }
      if (data != null && attachment.getAttachContentId() != null) {
        files.put(
            "cid:" + value(attachment.getAttachContentId()), mail.extras.digest(data.getValue()));
      }
      // Such an attachment is a link to a file that lies elsewhere.
      mail.accountedFor &= data != null || attachment.getAttachmentDirectory() != null;
    }
    body(message.getMainChunks(), files).addTo(mail);
    return mail;
  }

  public static boolean isSigned(DirectoryNode folder) throws IOException {
    return messageClass(folder).contains("multipartsigned");
  }

  private static String messageClass(DirectoryNode folder) throws IOException {
    for (Entry entry : folder) {
      if (entry.isDocumentEntry() && entry.getName().startsWith("__substg1.0_001A")) {
        try (InputStream in = folder.createDocumentInputStream(entry)) {
          return new String(in.readAllBytes(), ISO_8859_1)
              .replace("\0", "")
              .toLowerCase(Locale.ROOT);
        }
      }
    }
    return "";
  }

  private static MailBody body(Chunks main, Map<String, String> files) throws IOException {
    MailBody body = MailBody.plain(first(value(main.getTextBodyChunk())));
    if (main.getHtmlBodyChunkBinary() != null) {
      Charset declared =
          property(main, MAPIProperty.INTERNET_CPID) instanceof Integer page ? charset(page) : null;
      body = body.or(MailBody.html(main.getHtmlBodyChunkBinary().getValue(), declared, files));
    } else if (main.getHtmlBodyChunkString() != null) {
      body = body.or(MailBody.html(main.getHtmlBodyChunkString().getValue(), files));
    }
    if (main.getRtfBodyChunk() == null) {
      return body;
    }
    byte[] packed = main.getRtfBodyChunk().getValue();
    return body.orIfReadable(packed, () -> MailBody.rtf(unpack(packed), files));
  }

  private static byte[] unpack(byte[] rtf) throws IOException {
    return new MAPIRtfAttribute(MAPIProperty.RTF_COMPRESSED, Types.BINARY.getId(), rtf).getData();
  }

  /** The encoding that a Windows code page stands for, if that is of any use. */
  static @Nullable Charset charset(int codePage) throws IOException {
    return codePage <= 0
        ? null
        : Encodings.ofLabel(CodePageUtil.codepageToEncoding(codePage, true));
  }

  /** A property of fixed length, such as a number or a time. */
  static @Nullable Object property(ChunkGroupWithProperties group, MAPIProperty property) {
    List<PropertyValue> values = group.getProperties().get(property);
    return values == null || values.isEmpty() ? null : values.get(0).getValue();
  }

  /** A property that is text, which is empty if there is none. */
  static String string(ChunkGroup group, int id) {
    for (Chunk chunk : group.getChunks()) {
      if (chunk.getChunkId() == id && chunk instanceof StringChunk text) {
        return text.getValue().replace("\0", "");
      }
    }
    return "";
  }

  private static ParsedFile.Inner inner(AttachmentChunks attachment) throws IOException {
    String name =
        first(value(attachment.getAttachLongFileName()), value(attachment.getAttachFileName()));
    if (attachment.getAttachmentDirectory() == null) {
      ByteChunk data = attachment.getAttachData();
      return ParsedFile.Inner.of(name, data == null ? new byte[0] : data.getValue());
    }
    DirectoryNode folder = attachment.getAttachmentDirectory().getDirectory();
    byte[] bytes = OleFolders.bytesOf(folder);
    ParsedFile message = folder.hasEntry("__properties_version1.0") ? parse(folder) : null;
    return new ParsedFile.Inner(name, () -> Content.of(bytes), message);
  }

  private static @Nullable String value(@Nullable StringChunk chunk) {
    return chunk == null ? null : chunk.getValue();
  }

  static String first(@Nullable String... choices) {
    return Stream.of(choices)
        .filter(choice -> choice != null && !choice.isBlank())
        .findFirst()
        .orElse("");
  }
}
