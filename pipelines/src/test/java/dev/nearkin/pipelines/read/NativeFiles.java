package dev.nearkin.pipelines.read;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.common.filespecification.PDComplexFileSpecification;
import org.apache.pdfbox.pdmodel.common.filespecification.PDEmbeddedFile;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.interactive.action.PDActionURI;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationFileAttachment;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationLink;
import org.apache.pdfbox.pdmodel.interactive.digitalsignature.PDSignature;
import org.apache.poi.hslf.usermodel.HSLFSlideShow;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.poi.xwpf.usermodel.XWPFDocument;

/** Makes documents, mail and archives for tests. */
final class NativeFiles {

  private NativeFiles() {}

  static byte[] docx(String text) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (XWPFDocument document = new XWPFDocument()) {
      document.getProperties().getCoreProperties().setTitle("Not part of the text");
      text.lines().forEach(line -> document.createParagraph().createRun().setText(line));
      document.write(out);
    }
    return out.toByteArray();
  }

  static byte[] pptx(String text) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (XMLSlideShow show = new XMLSlideShow()) {
      show.createSlide().createTextBox().setText(text);
      show.write(out);
    }
    return out.toByteArray();
  }

  static byte[] ppt(String text) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (HSLFSlideShow show = new HSLFSlideShow()) {
      show.createSlide().createTextBox().setText(text);
      show.write(out);
    }
    return out.toByteArray();
  }

  static byte[] sheet(boolean old, String name, String cell) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (org.apache.poi.ss.usermodel.Workbook workbook =
        old ? new HSSFWorkbook() : new XSSFWorkbook()) {
      workbook.createSheet(name).createRow(0).createCell(0).setCellValue(cell);
      workbook.write(out);
    }
    return out.toByteArray();
  }

  static byte[] odt(String text) throws IOException {
    String content =
        "<o:document-content xmlns:o='urn:oasis:names:tc:opendocument:xmlns:office:1.0' xmlns:t='urn:oasis:names:tc:opendocument:xmlns:text:1.0'>"
            + "<o:body><o:text><t:p>"
            + text
            + "</t:p></o:text></o:body></o:document-content>";
    return zip(
        "mimetype",
        "application/vnd.oasis.opendocument.text",
        "content.xml",
        content,
        "META-INF/manifest.xml",
        "<manifest/>");
  }

  /** One page, with a link whose address is not part of the text. */
  static byte[] pdf(String text) throws IOException {
    try (PDDocument document = new PDDocument()) {
      PDPage page = new PDPage();
      document.addPage(page);
      try (PDPageContentStream content = new PDPageContentStream(document, page)) {
        content.beginText();
        content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 10);
        content.newLineAtOffset(40, 700);
        for (String line : text.lines().toList()) {
          content.showText(line);
          content.newLineAtOffset(0, -12);
        }
        content.endText();
      }
      PDActionURI target = new PDActionURI();
      target.setURI("https://example.com/");
      PDAnnotationLink link = new PDAnnotationLink();
      link.setRectangle(new PDRectangle(9, 9));
      link.setAction(target);
      page.setAnnotations(List.of(link));
      return bytesOf(document);
    }
  }

  static byte[] withFile(byte[] pdf, String name, byte[] file) throws IOException {
    try (PDDocument document = Loader.loadPDF(pdf)) {
      PDComplexFileSpecification specification = new PDComplexFileSpecification();
      specification.setFile(name);
      specification.setEmbeddedFile(new PDEmbeddedFile(document, new ByteArrayInputStream(file)));
      PDAnnotationFileAttachment attachment = new PDAnnotationFileAttachment();
      attachment.setFile(specification);
      document.getPage(0).setAnnotations(List.of(attachment));
      return bytesOf(document);
    }
  }

  static byte[] signed(byte[] pdf) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (PDDocument document = Loader.loadPDF(pdf)) {
      document.addSignature(new PDSignature(), content -> new byte[] {1, 2, 3});
      document.saveIncremental(out);
    }
    return out.toByteArray();
  }

  static byte[] encryptedPdf() throws IOException {
    try (PDDocument document = Loader.loadPDF(pdf("secret"))) {
      document.protect(new StandardProtectionPolicy("owner", "user", new AccessPermission()));
      return bytesOf(document);
    }
  }

  static byte[] encryptedDocx() throws Exception {
    try (POIFSFileSystem file = new POIFSFileSystem()) {
      Encryptor encryptor = new EncryptionInfo(EncryptionMode.standard).getEncryptor();
      encryptor.confirmPassword("password");
      try (OutputStream out = encryptor.getDataStream(file)) {
        out.write(docx("secret"));
      }
      return bytesOf(file);
    }
  }

  /** An archive of names and contents, given in turn; a content is text or bytes. */
  static byte[] zip(Object... members) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(out)) {
      for (int i = 0; i < members.length; i += 2) {
        zip.putNextEntry(new ZipEntry((String) members[i]));
        zip.write(
            members[i + 1] instanceof byte[] bytes
                ? bytes
                : members[i + 1].toString().getBytes(UTF_8));
      }
    }
    return out.toByteArray();
  }

  static byte[] withMember(byte[] archive, String name, Object content) throws IOException {
    List<Object> members = new ArrayList<>(List.of(name, content));
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(archive))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        if (!entry.getName().equals(name)) {
          members.addAll(List.of(entry.getName(), in.readAllBytes()));
        }
      }
    }
    return zip(members.toArray());
  }

  /** An Outlook message with one file attached, and then one message. */
  static byte[] msg(String subject, String body, String fileName, byte[] file) throws IOException {
    try (POIFSFileSystem message = new POIFSFileSystem()) {
      fill(message.getRoot(), 32, subject, body);
      DirectoryEntry first = message.createDirectory("__attach_version1.0_#00000000");
      property(first, "3707001F", fileName.getBytes(UTF_16LE));
      property(first, "37010102", file);
      DirectoryEntry second = message.createDirectory("__attach_version1.0_#00000001");
      fill(second.createDirectory("__substg1.0_3701000D"), 24, "Earlier", "The earlier body");
      return bytesOf(message);
    }
  }

  private static void fill(DirectoryEntry message, int headerBytes, String subject, String body)
      throws IOException {
    message.createDocument(
        "__properties_version1.0", new ByteArrayInputStream(new byte[headerBytes]));
    property(message, "0037001F", subject.getBytes(UTF_16LE));
    property(message, "1000001F", body.getBytes(UTF_16LE));
    property(message, "0C1A001F", "Sales".getBytes(UTF_16LE));
    property(message, "0C1F001F", "sales@example.com".getBytes(UTF_16LE));
  }

  private static void property(DirectoryEntry folder, String tag, byte[] value) throws IOException {
    folder.createDocument("__substg1.0_" + tag, new ByteArrayInputStream(value));
  }

  private static byte[] bytesOf(POIFSFileSystem file) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    file.writeFilesystem(out);
    return out.toByteArray();
  }

  private static byte[] bytesOf(PDDocument document) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    document.save(out);
    return out.toByteArray();
  }
}
