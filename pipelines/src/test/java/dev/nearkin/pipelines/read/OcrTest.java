package dev.nearkin.pipelines.read;

import static dev.nearkin.pipelines.read.Reading.write;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.TestWorkspace;
import dev.nearkin.pipelines.jobs.dedup.Dedup;
import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.transforms.model.Level;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.graphics.image.LosslessFactory;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Pages are rendered from a known text, and read back by Tesseract. */
public final class OcrTest {
  private static final PDRectangle PAPER = new PDRectangle(400, 130);
  private static final String LETTER =
      """
      The tenant shall return the keys to the office on the last day
      of the lease, and leave the rooms as clean as they were found.
      The deposit is paid back within thirty days, less the cost of
      any repair that goes beyond ordinary wear.""";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  /** One page: a picture of some text, and over it text of its own. Either may be empty. */
  private record Page(String scanned, String typed, RenderingMode mode) {
    Page(String scanned, String typed) {
      this(scanned, typed, RenderingMode.FILL);
    }
  }

  @Test
  public void aScanMatchesItsSourceOnceOcrIsOnAndNeitherTakesTheOthersPlace() throws IOException {
    Installed.assumeProgram("tesseract");
    write(path("in/a.png"), png(LETTER));
    write(path("in/b.pdf"), pdf(new Page(LETTER, "")));
    write(path("in/source.txt"), LETTER);
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    workspace.run(Map.of("preset", "ocr"));
    assertThat(workspace.result("in/a.png").status(), is("no_text"));
    assertThat(workspace.result("in/b.pdf").status(), is("no_text"));
    String group = workspace.result("in/source.txt").nearGroup();

    workspace.run(Map.of("ocr", "true"));
    assertThat(
        workspace.results().stream().map(row -> row.nearGroup()).toList(),
        contains(group, group, group));
    new Dedup(workspace.workspace(), workspace).apply(DedupRequest.at(Level.NEAR), null, "test");
    assertThat(workspace.state().scan(Table.REMOVALS).toList(any -> true), is(empty()));
  }

  @Test
  public void scansWithOneTextAndDifferentPicturesAreBothKept() throws IOException {
    Installed.assumeProgram("tesseract");
    BufferedImage marked = picture(LETTER);
    marked.setRGB(900, 340, 0);
    write(path("in/a.png"), png(LETTER));
    ImageIO.write(marked, "png", path("in/b.png").toFile());
    write(path("in/c.pdf"), pdf(new Page(LETTER, "")));
    write(path("in/d.pdf"), pdf(new Page(LETTER.replace("the keys", "the  keys"), "")));
    write(path("in/e.png"), png(LETTER));
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    workspace.run(Map.of("ocr", "true"));
    assertThat(workspace.results().stream().map(row -> row.textGroup()).distinct().count(), is(1L));
    new Dedup(workspace.workspace(), workspace).apply(DedupRequest.at(Level.NEAR), null, "test");
    assertThat(
        workspace.state().scan(Table.REMOVALS).toList(any -> true).stream()
            .map(row -> row.id())
            .toList(),
        contains("in/e.png"));
  }

  @Test
  public void eachPageIsReadOnceAndInItsPlace() throws IOException {
    Installed.assumeProgram("tesseract");
    byte[] pdf =
        pdf(
            new Page("", "A typed page"),
            new Page("A bare scan", ""),
            new Page("A stamped scan", "\n\n\nABC000017"),
            new Page("An earlier reading", "An ear1ier reading", RenderingMode.NEITHER));
    Reading reading = Reading.of(write(path("a.pdf"), pdf), ReadOption.OCR, "true");
    assertThat(
        lines(reading),
        contains(
            "A typed page", "A bare scan", "A stamped scan", "ABC000017", "An ear1ier reading"));
    assertThat(reading.get("a.pdf").extras(), hasItem(startsWith("picture:")));
  }

  @Test
  public void everyPageOfATiffIsReadAndADamagedPictureIsUnreadable() throws IOException {
    Installed.assumeProgram("tesseract");
    Files.createDirectories(path("in"));
    ImageWriter tiff = ImageIO.getImageWritersByFormatName("tiff").next();
    try (ImageOutputStream out = ImageIO.createImageOutputStream(path("in/a.tif").toFile())) {
      tiff.setOutput(out);
      tiff.prepareWriteSequence(null);
      for (String text : List.of("The first sheet", "The second sheet")) {
        tiff.writeToSequence(new IIOImage(picture(text), null, null), null);
      }
      tiff.endWriteSequence();
    }
    write(path("in/b.png"), Arrays.copyOf(png(LETTER), 200));
    Reading reading = Reading.of(path("in"), ReadOption.OCR, "true");
    assertThat(lines(reading), contains("The first sheet", "The second sheet"));
    assertThat(reading.get("in/b.png").unreadable(), containsString("damaged"));
  }

  @Test
  public void aLanguageThatIsMissingIsRefusedBeforeAnyWork() throws IOException {
    Installed.assumeProgram("tesseract");
    write(path("in/a.txt"), LETTER);
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    UsageException refusal =
        assertThrows(
            UsageException.class,
            () -> workspace.run(Map.of("ocr", "true", "ocr_language", "eng, xyz")));
    assertThat(refusal.getMessage(), containsString("tesseract-ocr-xyz"));
    assertThat(workspace.pipelines(), is(0));
    assertThat(Files.exists(path("ws")), is(false));
  }

  private static List<String> lines(Reading reading) {
    return reading
        .texts()
        .get(0)
        .lines()
        .filter(line -> !line.isBlank())
        .map(String::strip)
        .toList();
  }

  private Path path(String name) {
    return folder.getRoot().toPath().resolve(name);
  }

  private static byte[] png(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageIO.write(picture(text), "png", bytes);
    return bytes.toByteArray();
  }

  private static BufferedImage picture(String text) throws IOException {
    try (PDDocument source = Loader.loadPDF(pdf(new Page("", text)))) {
      return new PDFRenderer(source).renderImageWithDPI(0, 200, ImageType.GRAY);
    }
  }

  private static byte[] pdf(Page... pages) throws IOException {
    String fontFile = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";
    try (PDDocument pdf = new PDDocument()) {
      PDType0Font font = PDType0Font.load(pdf, PDDocument.class.getResourceAsStream(fontFile));
      for (Page page : pages) {
        PDPage sheet = new PDPage(PAPER);
        pdf.addPage(sheet);
        try (PDPageContentStream out = new PDPageContentStream(pdf, sheet)) {
          if (!page.scanned().isEmpty()) {
            out.drawImage(
                LosslessFactory.createFromImage(pdf, picture(page.scanned())),
                0,
                0,
                PAPER.getWidth(),
                PAPER.getHeight());
          }
          out.beginText();
          out.setFont(font, 12);
          out.setRenderingMode(page.mode());
          out.newLineAtOffset(20, 100);
          for (String line : page.typed().lines().toList()) {
            out.showText(line);
            out.newLineAtOffset(0, -18);
          }
          out.endText();
        }
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      pdf.save(bytes);
      return bytes.toByteArray();
    }
  }
}
