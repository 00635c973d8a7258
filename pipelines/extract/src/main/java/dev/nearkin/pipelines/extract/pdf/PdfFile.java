package dev.nearkin.pipelines.extract.pdf;

import dev.nearkin.pipelines.extract.text.Ocr;
import dev.nearkin.pipelines.extract.text.ParsedFile;
import dev.nearkin.pipelines.extract.text.TikaText;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.natives.Limits;
import dev.nearkin.transforms.standin.ExtraKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.io.MemoryUsageSetting;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a PDF. Its text is that of its pages, each followed by its comments, and then its form. Its
 * properties, bookmarks and tags are neither text nor extras.
 */
public final class PdfFile {
  private static final long MOST_BUFFERED_BYTES = 512 << 20;
  private static final Pattern NO_CHARACTER =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF\\p{Cs}]");

  private PdfFile() {}

  /** Without {@code ocr}, a scanned page has no text. */
  public static ParsedFile parse(Content content, @Nullable Ocr ocr) throws IOException {
    BundledFont.install();
    try (PDDocument pdf =
        Loader.loadPDF(
            content.file().toFile(),
            MemoryUsageSetting.setupMixed(MOST_BUFFERED_BYTES).streamCache)) {
      return read(pdf, content, ocr);
    } catch (InvalidPasswordException e) {
      throw new Damage(TikaText.ENCRYPTED);
    }
  }

  private static ParsedFile read(PDDocument pdf, Content content, @Nullable Ocr ocr)
      throws IOException {
    // Else all rights-managed files have one text, that of their cover.
    if (PdfAttachments.hasEncryptedPayload(pdf)) {
      throw new Damage(TikaText.ENCRYPTED);
    }
    ParsedFile file = new ParsedFile();
    file.accountedFor = true;
    ObjectDigests digests = new ObjectDigests(file);
    PdfAttachments attachments = new PdfAttachments(file);
    PdfAnnotations annotations = new PdfAnnotations(file.extras, digests, attachments);
    PageReader reader = new PageReader(file, digests);
    ScannedPages scans = ocr == null ? null : new ScannedPages(pdf, ocr, file);
    List<PdfPage> pages = new ArrayList<>();
    for (PDPage page : pdf.getPages()) {
      int number = pages.size() + 1;
      List<PdfPage.Line> lines = reader.read(page, number);
      String recognised = scans != null && reader.isScan() ? scans.read(number) : "";
      pages.add(new PdfPage(recognised, lines, annotations.read(page, number)));
      attachments.addAssociated(page.getCOSObject());
    }
    attachments.addAll(pdf.getDocumentCatalog());
    COSDictionary catalog = pdf.getDocumentCatalog().getCOSObject();
    COSBase layers = catalog.getDictionaryObject("OCProperties");
    if (layers != null) {
      file.extras.add(ExtraKind.LAYER, digests.of(layers));
    }
    COSBase scripts = catalog.getObjectFromPath("Names/JavaScript");
    if (scripts != null) {
      file.extras.add(ExtraKind.SCRIPT, digests.of(scripts));
    }
    String text = layOut(pages) + PdfForm.read(pdf, content, file, digests);
    Limits.requireRoomForText(text.length());
    // The Symbol font has its bullet at a private code.
    file.text.append(NO_CHARACTER.matcher(text.replace('\uF0B7', '•')).replaceAll("\uFFFD"));
    return file;
  }

  private static String layOut(List<PdfPage> pages) {
    RepeatedLines running = RepeatedLines.takeFrom(pages);
    LineEndHyphens hyphens = new LineEndHyphens(pages);
    StringBuilder text = new StringBuilder();
    running.headers().forEach(header -> text.append(header).append("\n\n"));
    for (PdfPage page : pages) {
      text.append(page.recognised());
      for (Iterator<PdfPage.Line> lines = page.lines().iterator(); lines.hasNext(); ) {
        PdfPage.Line line = lines.next();
        if (hyphens.splitsWord(line)) {
          String start = line.text().stripTrailing();
          text.append(start, 0, start.length() - 1);
        } else {
          String end = line.endsParagraph() ? "\n\n" : "\n";
          text.append(line.text()).append(lines.hasNext() ? end : "\n\n\n");
        }
      }
      text.append(page.comments());
    }
    running.footers().forEach(footer -> text.append(footer).append("\n\n"));
    return text.toString();
  }
}
