package dev.nearkin.pipelines.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.extract.html.WebPage;
import dev.nearkin.pipelines.extract.mail.MimeMail;
import dev.nearkin.pipelines.extract.mail.Winmail;
import dev.nearkin.pipelines.extract.office.OdfFiles;
import dev.nearkin.pipelines.extract.office.RtfFiles;
import dev.nearkin.pipelines.extract.pdf.PdfFile;
import dev.nearkin.pipelines.extract.text.Ocr;
import dev.nearkin.pipelines.extract.text.ParsedFile;
import dev.nearkin.pipelines.extract.text.TikaText;
import dev.nearkin.pipelines.read.decode.Compression;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Encodings;
import dev.nearkin.pipelines.read.decode.Utf8Bytes;
import dev.nearkin.pipelines.read.decode.ZipEntries;
import dev.nearkin.pipelines.read.natives.Limits;
import dev.nearkin.transforms.standin.ExtraKind;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens one document, email or archive, without going on to its attachments or members. */
final class OpenedFile implements Closeable {
  private static final byte[] NO_TEXT = {};
  private static final Pattern WHITE_SPACE = Pattern.compile("[\\s\\p{Z}]+");

  private final Limits limits;
  private final @Nullable Charset encoding;
  private final List<Closeable> held = new ArrayList<>();
  private @Nullable UnpackLimit allowance;

  byte[] text = NO_TEXT;
  byte @Nullable [] digest;
  long size;
  @Nullable String unreadable;
  ParsedFile parsed = new ParsedFile();
  @Nullable ContainerMembers members;
  boolean signed;
  final List<String> warnings = new ArrayList<>();

  /**
   * Prepares to open one.
   *
   * @param allowance that of the input file, or null if this is the input file
   */
  OpenedFile(Limits limits, @Nullable Charset encoding, @Nullable UnpackLimit allowance) {
    this.limits = limits;
    this.encoding = encoding;
    this.allowance = allowance;
  }

  /** Whatever is wrong with the document ends up in {@link #unreadable}. */
  void read(ParsedFile.Inner inner, int depth) {
    try {
      Content content = hold(inner.bytes().open());
      digest = content.digest();
      size = content.size();
      allowance = allowance == null ? new UnpackLimit(content.size()) : allowance;
      if (inner.parsed() != null) {
        accept(inner.parsed(), depth);
        FileExtras.complete(FileType.OLE, content, text, parsed);
      } else {
        read(inner.name(), content, depth);
      }
    } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError e) {
      text = NO_TEXT;
      unreadable = Damage.reason(e);
    }
  }

  UnpackLimit allowance() {
    return allowance == null ? new UnpackLimit(0) : allowance;
  }

  boolean isReadableEmail() {
    return parsed.email && unreadable == null;
  }

  /** Stands for its text, extras and attachments, whatever form it was saved in. */
  String digestOfEmail(int depth) {
    List<String> parts = new ArrayList<>();
    for (ParsedFile.Inner attachment : parsed.attachments) {
      parts.add(digestOfAttachment(attachment, depth + 1));
    }
    Collections.sort(parts);
    // The text names the sender, whose Exchange address a converter may have dropped.
    parsed.extras.build().stream()
        .filter(extra -> !extra.startsWith(ExtraKind.SENDER.key()))
        .forEach(parts::add);
    parts.add("signed " + signed);
    parts.add(WHITE_SPACE.matcher(new String(text, UTF_8)).replaceAll(" "));
    return parsed.extras.digest(Utf8Bytes.encode(String.join("\n", parts)));
  }

  /** Only what may be an email is parsed for this. */
  private String digestOfAttachment(ParsedFile.Inner attachment, int depth) {
    if (attachment.parsed() != null || Compression.extension(attachment.name()).equals("eml")) {
      try (OpenedFile inner = new OpenedFile(limits, encoding, allowance())) {
        inner.read(attachment, depth);
        if (inner.isReadableEmail()) {
          return inner.digestOfEmail(depth);
        }
      }
    }
    try (Content content = attachment.bytes().open()) {
      return Arrays.toString(content.digest());
    } catch (IOException unknown) {
      return Arrays.toString(digest);
    }
  }

  private void read(String name, Content content, int depth) throws IOException {
    if (depth > Limits.DEEPEST) {
      throw new Damage(
          "it lies more than " + Limits.DEEPEST + " archives or emails deep; unpack it first");
    }
    FileType type = FileType.of(name, content.head(), encoding);
    signed |= Signatures.isSigned(type, content);
    switch (type) {
      case TEXT -> {
        byte[] bytes = bytes(content);
        text = Encodings.detect(bytes, encoding).toUtf8(bytes);
        FileExtras.ofPlainText(name, bytes, text, parsed);
      }
      case COMPRESSED -> {
        try (InputStream in = Compression.expand(content.stream())) {
          read(name, hold(allowance().expand(in)), depth + 1);
        }
      }
      case PKCS7 -> {
        byte[] enclosed = MimeMail.signedContent(bytes(content));
        if (enclosed == null) {
          throw new Damage(TikaText.ENCRYPTED);
        }
        signed = true;
        read(name.substring(0, name.lastIndexOf('.')), hold(Content.of(enclosed)), depth + 1);
      }
      case ZIP -> readZip(content, depth);
      case TAR -> members = hold(new ContainerMembers.Tar(content, allowance()));
      case SEVEN_ZIP -> members = hold(new SevenZipMembers(content, allowance()));
      case STORE -> members = hold(new StoreMembers(content, limits, encoding));
      case MAILBOX -> members = hold(new MailboxMembers(content));
      case HTML -> parse(content, depth, () -> WebPage.parse(bytes(content), encoding));
      case MIME -> parse(content, depth, () -> MimeMail.parse(bytes(content)));
      case TNEF -> parse(content, depth, () -> Winmail.parse(content));
      case OLE -> parse(content, depth, () -> OleFiles.parse(content));
      case RTF -> parse(content, depth, () -> RtfFiles.parse(content));
      case PDF -> readPdf(content, depth);
      case PICTURE -> readPicture(content, depth);
      case WORD_XML -> parse(TikaText.Syntax.WORD_2003_XML, content, depth);
      case FLAT_OPEN_DOCUMENT -> parse(content, depth, () -> OdfFiles.parseFlat(content));
      case WITHOUT_TEXT -> text = NO_TEXT;
      case UNSUPPORTED ->
          throw new Damage(
              "."
                  + Compression.extension(name)
                  + " files are not read as documents; export or unpack it first");
      case DAMAGED ->
          throw new Damage(
              "the file is damaged, or is no ." + Compression.extension(name) + " file");
    }
    if (type != FileType.TEXT && type != FileType.COMPRESSED && type != FileType.PKCS7) {
      FileExtras.complete(type, content, text, parsed);
    }
  }

  private void readZip(Content content, int depth) throws IOException {
    Optional<Callable<ParsedFile>> parser = ContainerMembers.packageParser(content);
    if (parser.isPresent()) {
      limits.requireSize(content.size());
      ZipEntries.requireModestExpansion(content);
      parse(content, depth, parser.get());
    } else {
      members = hold(new ContainerMembers.Zip(content, allowance()));
    }
  }

  private void readPdf(Content content, int depth) throws IOException {
    limits.requireSize(content.size());
    Deadline deadline = new Deadline(limits.timeout());
    String languages = limits.ocrLanguages();
    Ocr ocr = languages == null ? null : new Ocr(languages, deadline::restart);
    accept(deadline.run(() -> PdfFile.parse(content, ocr)), depth);
  }

  private void readPicture(Content content, int depth) throws IOException {
    String languages = limits.ocrLanguages();
    if (languages != null) {
      limits.requireSize(content.size());
      Deadline deadline = new Deadline(limits.timeout());
      Ocr ocr = new Ocr(languages, deadline::restart);
      accept(deadline.run(() -> ocr.readFile(content)), depth);
    }
  }

  private byte[] bytes(Content content) throws IOException {
    limits.requireSize(content.size());
    Limits.requireRoomForText(content.size());
    return content.bytes();
  }

  private void parse(TikaText.Syntax syntax, Content content, int depth) throws IOException {
    parse(content, depth, () -> TikaText.parse(syntax, content));
  }

  private void parse(Content content, int depth, Callable<ParsedFile> parser) throws IOException {
    limits.requireSize(content.size());
    accept(Deadline.within(limits.timeout(), parser), depth);
  }

  private void accept(ParsedFile found, int depth) throws IOException {
    parsed = found;
    signed |= found.signed;
    unreadable = found.unreadable;
    warnings.addAll(found.warnings);
    if (found.partlyRead) {
      warnings.add("a part of it is damaged, so some text may be missing");
    }
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    all.writeBytes(Utf8Bytes.encode(found.text.toString().strip()));
    for (ParsedFile.Inner inner : found.embedded) {
      appendEmbedded(inner, depth + 1, all);
    }
    text = unreadable == null ? all.toByteArray() : NO_TEXT;
  }

  /** Two covers with different files inside must not pass for the same text. */
  private void appendEmbedded(ParsedFile.Inner inner, int depth, ByteArrayOutputStream all)
      throws IOException {
    try (OpenedFile embedded = new OpenedFile(limits, encoding, allowance())) {
      embedded.read(inner, depth);
      warnings.addAll(embedded.warnings);
      List<String> within = embedded.parsed.extras.build();
      if (embedded.unreadable != null) {
        parsed.extras.addNext(ExtraKind.OBJECT, Arrays.toString(embedded.digest));
      } else {
        parsed.extras.addNext(
            ExtraKind.OBJECT, parsed.extras.digest(embedded.text), within.toString());
      }
      if (embedded.unreadable != null) {
        warnings.add(
            "the text of the embedded " + inner.name() + " is left out: " + embedded.unreadable);
      } else if (embedded.text.length > 0) {
        Limits.requireRoomForText((long) all.size() + embedded.text.length);
        all.write('\n');
        all.writeBytes(embedded.text);
      }
      for (ParsedFile.Inner attachment : embedded.parsed.attachments) {
        appendEmbedded(attachment, depth + 1, all);
      }
      ContainerMembers inside = embedded.members;
      for (ContainerMembers.Member member; inside != null && (member = inside.next()) != null; ) {
        appendEmbedded(new ParsedFile.Inner(member.name(), member.bytes(), null), depth + 1, all);
      }
    }
  }

  private <T extends Closeable> T hold(T resource) {
    held.add(0, resource);
    return resource;
  }

  @Override
  public void close() {
    for (Closeable resource : held) {
      try {
        resource.close();
      } catch (IOException e) {
        warnings.add("a temporary file was left behind: " + e.getMessage());
      }
    }
  }
}
