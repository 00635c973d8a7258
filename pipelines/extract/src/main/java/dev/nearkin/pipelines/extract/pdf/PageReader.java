package dev.nearkin.pipelines.extract.pdf;

import dev.nearkin.pipelines.extract.text.ParsedFile;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.natives.Limits;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.contentstream.operator.state.EmptyGraphicsStackException;
import org.apache.pdfbox.contentstream.operator.state.SetLineDashPattern;
import org.apache.pdfbox.contentstream.operator.state.SetLineWidth;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;

/** Runs a page's content once, for its lines of text and for all else that it paints. */
final class PageReader extends PDFTextStripper {
  private final ParsedFile file;
  private final ObjectDigests digests;
  private final List<TextPosition> string = new ArrayList<>();
  private final List<DrawnLine> lines = new ArrayList<>();
  private DrawnLine line = new DrawnLine();
  private Overprints overprints = new Overprints();
  private PagePaint paint;
  private GlyphMarks glyphs;
  private final FontSigns signs = new FontSigns();
  private final SkippedColumns columns = new SkippedColumns();
  private long characters;
  private boolean scan;

  PageReader(ParsedFile file, ObjectDigests digests) {
    this.file = file;
    this.digests = digests;
    startMarks(0);
    output = Writer.nullWriter();
    // PDFBox drops any letter that meets its like, also where two different texts overlap.
    setSuppressDuplicateOverlappingText(false);
    addOperator(new SetLineWidth(this));
    addOperator(new SetLineDashPattern(this));
  }

  List<PdfPage.Line> read(PDPage page, int number) throws IOException {
    PageMarks marks = startMarks(number);
    overprints = new Overprints();
    lines.clear();
    processPage(page);
    writeLineSeparator();
    for (PDAnnotation annotation : page.getAnnotations(PdfAnnotations::liesOnThePage)) {
      Rectangle2D area = annotation.getRectangle().toGeneralPath().getBounds2D();
      if (!marks.textUnder(area).isEmpty()) {
        marks.obscure();
      }
    }
    glyphs.finish();
    columns.add(lines, marks);
    TextPlaces.add(lines, marks);
    marks.finish();
    scan = marks.isScan(page.getCropBox().getWidth() * page.getCropBox().getHeight());
    boolean rightToLeft = lines.stream().mapToInt(DrawnLine::rightToLeftLead).sum() > 0;
    return new ArrayList<>(lines.stream().map(each -> each.read(rightToLeft)).toList());
  }

  /** Whether the page that was read last has words that only OCR could find. */
  boolean isScan() {
    return scan;
  }

  private PageMarks startMarks(int page) {
    PageMarks marks = new PageMarks(file.extras, page);
    paint = new PagePaint(this, digests, marks);
    glyphs = new GlyphMarks(signs, digests, marks, paint);
    return marks;
  }

  @Override
  protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("out of time");
    }
    try {
      paint.accept(operator, operands);
    } catch (RuntimeException malformed) {
      file.accountedFor = false;
    }
    if (operator.getName().equals("Do")) {
      PagePaint.Saved outside = paint.enterForm();
      super.processOperator(operator, operands);
      paint.leaveForm(outside);
    } else {
      super.processOperator(operator, operands);
    }
    if (!string.isEmpty()) {
      takeString();
    }
  }

  private void takeString() throws Damage {
    if (!overprints.repeats(string)) {
      characters += string.size();
      Limits.requireRoomForText(characters);
      string.forEach(super::processTextPosition);
    }
    string.clear();
  }

  /** PDFBox goes on after most faults, and a viewer may show what it passes over. */
  @Override
  protected void operatorException(Operator operator, List<COSBase> operands, IOException fault)
      throws IOException {
    if (fault instanceof Damage || fault instanceof InterruptedIOException) {
      throw fault;
    }
    file.accountedFor &= fault instanceof EmptyGraphicsStackException;
    super.operatorException(operator, operands, fault);
  }

  @Override
  protected void showGlyph(Matrix place, PDFont font, int code, Vector advance) throws IOException {
    if (string.isEmpty()) {
      glyphs.startString(getGraphicsState());
    }
    int before = string.size();
    super.showGlyph(place, font, code, advance);
    TextPosition extracted = string.size() > before ? string.get(before) : null;
    glyphs.add(place, font, code, advance.getX(), extracted);
  }

  @Override
  protected void processTextPosition(TextPosition glyph) {
    string.add(glyph);
  }

  @Override
  protected void writeString(String text, List<TextPosition> drawn) {
    line.append(text, drawn);
  }

  @Override
  protected void writeWordSeparator() {
    line.append(" ", List.of());
  }

  @Override
  protected void writeLineSeparator() {
    if (!line.glyphs().isEmpty()) {
      lines.add(line);
    }
    line = new DrawnLine();
  }

  @Override
  protected void writeParagraphEnd() throws IOException {
    super.writeParagraphEnd();
    writeLineSeparator();
    if (!lines.isEmpty()) {
      lines.get(lines.size() - 1).endParagraph();
    }
  }
}
