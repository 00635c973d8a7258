package dev.nearkin.pipelines.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.decode.Encodings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.mime.MimeTypes;
import org.jspecify.annotations.Nullable;

/** What a native file is. Its first bytes decide, and its name only where they leave it open. */
public enum FileType {
  TEXT("text"),
  HTML("HTML"),
  RTF("RTF"),
  PDF("PDF"),
  /** A ZIP archive, or an Office, OpenDocument or EPUB file. */
  ZIP("ZIP"),
  /** Word, Excel or PowerPoint before 2007, an Outlook message, or an encrypted Office file. */
  OLE("Office"),
  FLAT_OPEN_DOCUMENT("OpenDocument"),
  WORD_XML("Office"),
  MIME("email"),
  MAILBOX("mailbox"),
  /** Outlook's PST or OST. */
  STORE("mailbox"),
  TAR("tar"),
  SEVEN_ZIP("7z"),
  TNEF("email"),
  PKCS7("S/MIME"),
  COMPRESSED("compressed"),
  /** In a format that Tesseract reads. */
  PICTURE("picture"),
  /** Other pictures, sound, video, programs and whatever else is not known to hold text. */
  WITHOUT_TEXT("without text"),
  UNSUPPORTED("not supported"),
  DAMAGED("damaged");

  private static final int SEARCHED_BYTES = 2048;

  /** Given more, Tika finds a signature that a text or an archive merely contains. */
  private static final int SIGNATURE_BYTES = 8;

  private static final String OLE_SIGNATURE = "\u00D0\u00CF\u0011\u00E0\u00A1\u00B1";
  private static final MimeTypes SIGNATURES = MimeTypes.getDefaultMimeTypes();
  private static final int MOST_DETECTED = 4_096;
  private static final Map<String, String> DETECTED = new ConcurrentHashMap<>();
  private static final Map<String, FileType> BY_MEDIA_TYPE =
      Map.of(
          "application/pdf", PDF,
          "application/zip", ZIP,
          "application/rtf", RTF,
          "application/vnd.ms-tnef", TNEF,
          "application/x-7z-compressed", SEVEN_ZIP,
          "image/jpeg", PICTURE,
          "image/png", PICTURE,
          "image/tiff", PICTURE,
          "image/gif", PICTURE);
  private static final Set<String> NEVER_TEXT =
      Set.of(
          "pdf", "docx", "docm", "dotx", "xlsx", "xlsm", "pptx", "pptm", "ppt", "odt", "ods", "odp",
          "epub", "zip");
  private static final Set<String> ALWAYS_WITH_TEXT =
      Set.of(
          "doc", "xls", "rtf", "msg", "eml", "mbox", "txt", "text", "md", "csv", "tsv", "htm",
          "html", "tar", "7z", "pst", "ost");
  private static final Set<String> NOT_READ =
      Set.of(
          "nsf", "rar", "xz", "wpd", "wps", "pages", "numbers", "key", "one", "mdb", "accdb",
          "parquet", "avro");
  private static final Set<String> PROGRAMS = Set.of("jar", "war", "ear", "apk", "whl", "nupkg");
  private static final Pattern MAIL_HEADERS =
      Pattern.compile(
          "(?im)^(from|to|date|subject|received|message-id|mime-version|return-path|content-type):");

  private final String label;

  FileType(String label) {
    this.label = label;
  }

  /** A word for users. Office files of every age are told from archives by their names here. */
  public String label(String name) {
    String extension = Compression.extension(name);
    if (this == ZIP && !extension.equals("zip")) {
      return extension.startsWith("o")
          ? "OpenDocument"
          : extension.equals("epub") ? "EPUB" : "Office";
    }
    return this == OLE && extension.equals("msg") ? "email" : label;
  }

  public static FileType of(String name, byte[] head, @Nullable Charset named) {
    String extension = Compression.extension(name);
    String start = new String(head, 0, Math.min(head.length, SEARCHED_BYTES), ISO_8859_1);
    FileType bySignature =
        start.startsWith(OLE_SIGNATURE) ? OLE : BY_MEDIA_TYPE.get(mediaType(start));
    if (head.length == 0) {
      return TEXT;
    } else if (Compression.of(head) != Compression.NONE) {
      return COMPRESSED;
    } else if (extension.equals("pdf") && start.contains("%PDF-")) {
      return PDF;
    } else if (bySignature == ZIP && PROGRAMS.contains(extension)) {
      return WITHOUT_TEXT;
    } else if (bySignature == ZIP && NOT_READ.contains(extension)) {
      return UNSUPPORTED;
    } else if (bySignature != null) {
      return bySignature;
    } else if (start.startsWith("!BDN") && start.indexOf(0) >= 0) {
      return STORE;
    } else if (extension.equals("bmp") && start.startsWith("BM") && start.indexOf(0) >= 0) {
      return PICTURE;
    } else if (start.startsWith("ustar", 257) && start.indexOf(0) >= 0) {
      return TAR;
    } else if (extension.equals("p7m") && head[0] == 0x30) {
      return PKCS7;
    } else if (NEVER_TEXT.contains(extension)) {
      return DAMAGED;
    } else if (Encodings.looksLikeText(head, named)) {
      return ofText(
          extension,
          start.replace("\0", "").replaceFirst("^[\u00EF\u00BB\u00BF\u00FE\u00FF]+", ""));
    }
    return NOT_READ.contains(extension)
        ? UNSUPPORTED
        : ALWAYS_WITH_TEXT.contains(extension) ? DAMAGED : WITHOUT_TEXT;
  }

  /** Tika tries every signature on a text, which would be a third of the time for an email. */
  private static String mediaType(String start) {
    if (DETECTED.size() > MOST_DETECTED) {
      DETECTED.clear();
    }
    return DETECTED.computeIfAbsent(
        start.substring(0, Math.min(start.length(), SIGNATURE_BYTES)), FileType::detect);
  }

  private static String detect(String signature) {
    try {
      return SIGNATURES
          .detect(new ByteArrayInputStream(signature.getBytes(ISO_8859_1)), new Metadata())
          .toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Tika takes a log or source code that holds a tag for a web page, which would lose its text. */
  private static FileType ofText(String extension, String start) {
    return switch (extension) {
      case "md" -> TEXT;
      case "txt", "text" -> isListArchive(start) ? MAILBOX : TEXT;
      case "html", "htm", "xhtml" -> HTML;
      case "eml", "emlx", "mht", "mhtml" -> MIME;
      case "fodt", "fods", "fodp" -> FLAT_OPEN_DOCUMENT;
      default -> {
        String lower = start.stripLeading().toLowerCase(Locale.ROOT);
        if (lower.startsWith("<!doctype html") || lower.startsWith("<html")) {
          yield HTML;
        } else if (lower.startsWith("<?xml") && lower.contains("<w:worddocument")) {
          yield WORD_XML;
        } else if (start.startsWith("From ")
            && (extension.equals("mbox") || hasMailHeaders(start))) {
          yield MAILBOX;
        }
        boolean header =
            start.indexOf(':') > 0 && start.substring(0, start.indexOf(':')).matches("[\\w-]+");
        yield header && hasMailHeaders(start) ? MIME : TEXT;
      }
    };
  }

  /** Mailing lists name their mailboxes .txt, and prose may start with "From" too. */
  private static boolean isListArchive(String start) {
    String[] firstLineAndRest = start.split("\\r?\\n", 2);
    return firstLineAndRest.length == 2
        && MailboxMembers.isUsualSeparator(firstLineAndRest[0])
        && hasMailHeaders(firstLineAndRest[1]);
  }

  private static boolean hasMailHeaders(String start) {
    return MAIL_HEADERS.matcher(start.split("\\r?\\n\\r?\\n", 2)[0]).results().count() >= 3;
  }
}
