package dev.nearkin.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.poi.xwpf.usermodel.XWPFDocument;

/** Writes a folder like an office's share, of made-up words. One file in five repeats a text. */
public final class MixedFiles {
  private static final List<String> FORMATS =
      List.of("docx", "pdf", "xlsx", "docx", "pdf", "pptx", "xls", "rtf", "html", "txt");
  private static final int WORDS_A_LINE = 12;
  private static final int LINES_A_PAGE = 50;
  private static final int MOST_PAGES = 10;

  private MixedFiles() {}

  /** Takes a folder and a number of files. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    Random random = new Random(1);
    for (int file = 0; file < Integer.parseInt(arguments[1]); file++) {
      int text = random.nextInt(5) == 0 ? random.nextInt(file + 1) : file;
      String format = FORMATS.get(file % FORMATS.size());
      try (OutputStream out = Files.newOutputStream(folder.resolve(file + "." + format))) {
        write(format, lines(new Random(text * 0x9E3779B97F4A7C15L)), out);
      }
    }
  }

  private static List<String> lines(Random random) {
    List<String> lines = new ArrayList<>();
    for (int left = 10 + random.nextInt(LINES_A_PAGE * MOST_PAGES); left > 0; left--) {
      List<String> words = new ArrayList<>();
      while (words.size() < WORDS_A_LINE) {
        // Ranks spread evenly in the logarithm, as those of real words are.
        long rank = (long) Math.pow(50_000, random.nextDouble());
        StringBuilder word = new StringBuilder();
        for (long letters = rank * rank * 31; letters > 0; letters /= 26) {
          word.append((char) ('a' + letters % 26));
        }
        words.add(word.toString());
      }
      lines.add(String.join(" ", words));
    }
    return lines;
  }

  private static void write(String format, List<String> lines, OutputStream out)
      throws IOException {
    switch (format) {
      case "docx" -> {
        try (XWPFDocument document = new XWPFDocument()) {
          lines.forEach(line -> document.createParagraph().createRun().setText(line));
          document.write(out);
        }
      }
      case "pptx" -> {
        try (XMLSlideShow show = new XMLSlideShow()) {
          pages(lines)
              .forEach(page -> show.createSlide().createTextBox().setText(String.join("\n", page)));
          show.write(out);
        }
      }
      case "xlsx", "xls" -> writeSheet(format.equals("xls"), lines, out);
      case "pdf" -> writePdf(lines, out);
      case "rtf" ->
          out.write(("{\\rtf1\\ansi " + String.join("\\par ", lines) + "}").getBytes(UTF_8));
      case "html" -> out.write(("<html><body><p>" + String.join("<p>", lines)).getBytes(UTF_8));
      default -> out.write(String.join("\n", lines).getBytes(UTF_8));
    }
  }

  private static void writeSheet(boolean old, List<String> lines, OutputStream out)
      throws IOException {
    try (Workbook workbook = old ? new HSSFWorkbook() : new XSSFWorkbook()) {
      Sheet sheet = workbook.createSheet();
      for (int i = 0; i < lines.size(); i++) {
        Row row = sheet.createRow(i);
        row.createCell(0).setCellValue(i);
        row.createCell(1).setCellValue(lines.get(i));
      }
      workbook.write(out);
    }
  }

  private static void writePdf(List<String> lines, OutputStream out) throws IOException {
    try (PDDocument document = new PDDocument()) {
      PDFont font = new PDType1Font(Standard14Fonts.FontName.HELVETICA);
      for (List<String> onPage : pages(lines)) {
        PDPage page = new PDPage();
        document.addPage(page);
        try (PDPageContentStream content = new PDPageContentStream(document, page)) {
          content.beginText();
          content.setFont(font, 9);
          content.newLineAtOffset(40, 740);
          for (String line : onPage) {
            content.showText(line);
            content.newLineAtOffset(0, -13);
          }
          content.endText();
        }
      }
      document.save(out);
    }
  }

  private static List<List<String>> pages(List<String> lines) {
    List<List<String>> pages = new ArrayList<>();
    for (int first = 0; first < lines.size(); first += LINES_A_PAGE) {
      pages.add(lines.subList(first, Math.min(lines.size(), first + LINES_A_PAGE)));
    }
    return pages;
  }
}
