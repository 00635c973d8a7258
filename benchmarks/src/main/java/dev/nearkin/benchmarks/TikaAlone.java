package dev.nearkin.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.AutoDetectParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.html.JSoupParser;
import org.apache.tika.parser.microsoft.OfficeParser;
import org.apache.tika.parser.microsoft.OfficeParserConfig;
import org.apache.tika.parser.microsoft.ooxml.OOXMLParser;
import org.apache.tika.parser.microsoft.rtf.RTFParser;
import org.apache.tika.parser.odf.OpenDocumentParser;
import org.apache.tika.parser.pdf.PDFParser;
import org.apache.tika.parser.pdf.PDFParserConfig;
import org.apache.tika.parser.txt.TXTParser;
import org.apache.tika.sax.BodyContentHandler;
import org.xml.sax.SAXException;

/** Takes the text from a folder's files with Tika, on every core, and only counts it. */
public final class TikaAlone {
  private TikaAlone() {}

  /** Takes the folder. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Parser parser =
        new AutoDetectParser(
            new OOXMLParser(),
            new OfficeParser(),
            new PDFParser(),
            new OpenDocumentParser(),
            new RTFParser(),
            new JSoupParser(),
            new TXTParser());
    ExecutorService cores =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    List<Future<Integer>> lengths;
    try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
      lengths =
          files
              .filter(Files::isRegularFile)
              .map(file -> cores.submit(() -> length(parser, file)))
              .toList();
    } finally {
      cores.shutdown();
    }
    long characters = 0;
    int failed = 0;
    for (Future<Integer> length : lengths) {
      try {
        characters += length.get();
      } catch (ExecutionException unreadable) {
        failed++;
      }
    }
    System.out.printf(
        "%d files, %d unreadable, %d characters%n", lengths.size(), failed, characters);
  }

  /** With the faster parsers for Word and PowerPoint, which nearkin uses too. */
  private static int length(Parser parser, Path file)
      throws IOException, SAXException, TikaException {
    OfficeParserConfig office = new OfficeParserConfig();
    office.setUseSAXDocxExtractor(true);
    office.setUseSAXPptxExtractor(true);
    PDFParserConfig pdf = new PDFParserConfig();
    pdf.setOcrStrategy(PDFParserConfig.OCR_STRATEGY.NO_OCR);
    ParseContext context = new ParseContext();
    context.set(OfficeParserConfig.class, office);
    context.set(PDFParserConfig.class, pdf);
    Metadata metadata = new Metadata();
    BodyContentHandler text = new BodyContentHandler(-1);
    try (TikaInputStream in = TikaInputStream.get(file, metadata)) {
      parser.parse(in, text, metadata, context);
    }
    return text.toString().length();
  }
}
