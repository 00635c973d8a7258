package dev.nearkin.pipelines.extract.pdf;

import dev.nearkin.pipelines.extract.text.Ocr;
import dev.nearkin.pipelines.extract.text.ParsedFile;
import dev.nearkin.transforms.standin.ExtraKind;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import javax.imageio.ImageIO;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.filter.MissingImageReaderException;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.rendering.PageDrawer;
import org.apache.pdfbox.rendering.PageDrawerParameters;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;

/** Reads pages by OCR. It draws them without their text and comments, which are read already. */
final class ScannedPages extends PDFRenderer {
  private static final double PIXELS_A_POINT = 300.0 / 72;

  /** A little more than A3 has. A larger page is drawn more coarsely. */
  private static final double MOST_PIXELS = 20e6;

  static {
    // A cluster's worker may have looked for decoders before this job brought the one for JBIG2.
    ImageIO.scanForPlugins();
  }

  private final Ocr ocr;
  private final ParsedFile file;
  private boolean warned;

  ScannedPages(PDDocument pdf, Ocr ocr, ParsedFile file) {
    super(pdf);
    this.ocr = ocr;
    this.file = file;
    setAnnotationsFilter(annotation -> false);
  }

  /** Pages are numbered from 1. */
  String read(int number) throws IOException {
    PDRectangle box = document.getPage(number - 1).getCropBox();
    double fitting = Math.sqrt(MOST_PIXELS / (box.getWidth() * box.getHeight()));
    float scale = (float) Math.min(PIXELS_A_POINT, fitting);
    String text = ocr.readPage(() -> renderImage(number - 1, scale, ImageType.GRAY));
    if (text.isEmpty()) {
      return "";
    }
    // OCR may misread, so the scan must not stand in for a document that really has this text.
    file.extras.add(ExtraKind.MARKED_TEXT, "recognised on page " + number);
    return text + "\n\n\n";
  }

  @Override
  protected PageDrawer createPageDrawer(PageDrawerParameters parameters) throws IOException {
    return new PageDrawer(parameters) {
      @Override
      protected void showGlyph(Matrix place, PDFont font, int code, Vector advance) {}

      @Override
      protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException("out of time");
        }
        super.processOperator(operator, operands);
      }

      @Override
      protected void operatorException(Operator operator, List<COSBase> operands, IOException fault)
          throws IOException {
        if (fault instanceof InterruptedIOException) {
          throw fault;
        } else if (!(fault instanceof MissingImageReaderException)) {
          file.partlyRead = true;
        } else if (!warned) {
          warned = true;
          file.warnings.add("its pictures in JPEG 2000 are not read by OCR; convert them first");
        }
      }
    };
  }
}
