package dev.nearkin.pipelines.extract.text;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.apache.tika.exception.TikaConfigException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.ocr.TesseractOCRConfig;
import org.apache.tika.parser.ocr.TesseractOCRParser;
import org.jspecify.annotations.Nullable;

/** Recognises the text in pictures, with the Tesseract that is on the PATH. */
public final class Ocr {
  private static final int MOST_REMEMBERED = 1_000;
  private static final int LONGEST_REMEMBERED = 10_000;

  /** The texts of recent pictures, by languages and digest. One logo may be in every email. */
  private static final Map<String, String> RECENT =
      Collections.synchronizedMap(
          new LinkedHashMap<>(MOST_REMEMBERED, 0.75f, /* accessOrder= */ true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, String> eldest) {
              return size() > MOST_REMEMBERED;
            }
          });

  private static @Nullable TesseractOCRParser tesseract;

  private final String languages;
  private final IntConsumer allowTime;

  /**
   * Prepares to read one document.
   *
   * @param languages Tesseract's names for them, joined by {@code +}
   * @param allowTime is told how many pages are about to be read
   */
  public Ocr(String languages, IntConsumer allowTime) {
    this.languages = languages;
    this.allowTime = allowTime;
  }

  /** Throws a {@link UsageException} unless this machine can read these languages. */
  public static void require(String languages) {
    parser(languages);
  }

  /** Without the program Tika returns no text, and without a language Tesseract may go on. */
  private static synchronized TesseractOCRParser parser(String languages) {
    TesseractOCRParser parser = tesseract == null ? lookForTesseract() : tesseract;
    for (String language : languages.split("\\+", -1)) {
      if (!parser.getLangs().contains(language)) {
        throw new UsageException(
            "Tesseract has no data for the language %s. Install it (on Debian: tesseract-ocr-%s), or name one of these with --ocr-language: %s."
                .formatted(
                    language,
                    language.replace('_', '-'),
                    String.join(", ", new TreeSet<>(parser.getLangs()))));
      }
    }
    tesseract = parser;
    return parser;
  }

  private static TesseractOCRParser lookForTesseract() {
    TesseractOCRParser parser = new TesseractOCRParser();
    try {
      if (!parser.hasTesseract()) {
        throw new UsageException(
            "--ocr needs the program tesseract on the PATH, on a cluster on every worker too."
                + " Install it (on Debian: tesseract-ocr), or add --no-ocr.");
      }
      parser.setPreloadLangs(true);
      parser.setLanguage("");
      parser.initialize(Map.of());
      return parser;
    } catch (TikaConfigException e) {
      throw new UsageException("Tesseract cannot be started: " + e.getMessage(), e);
    }
  }

  /** Reads a picture file, which as a TIFF may have many pages. */
  public ParsedFile readFile(Content picture) throws IOException {
    allowTime.accept(countPages(picture));
    return read(picture);
  }

  /** Draws a page. */
  public interface Page {
    BufferedImage draw() throws IOException;
  }

  public String readPage(Page page) throws IOException {
    allowTime.accept(1);
    ByteArrayOutputStream bitmap = new ByteArrayOutputStream();
    ImageIO.write(page.draw(), "bmp", bitmap);
    try (Content picture = Content.of(bitmap.toByteArray())) {
      return read(picture).text.toString().strip();
    }
  }

  private ParsedFile read(Content picture) throws IOException {
    String key = languages + Arrays.toString(picture.digest());
    String text = RECENT.get(key);
    if (text == null) {
      text = recognise(picture);
      if (text.length() <= LONGEST_REMEMBERED) {
        RECENT.put(key, text);
      }
    }
    ParsedFile file = new ParsedFile();
    file.text.append(text);
    return file;
  }

  private String recognise(Content picture) throws IOException {
    TesseractOCRConfig config = new TesseractOCRConfig();
    config.setLanguage(languages);
    // The caller keeps the time. Its interrupt ends the process.
    config.setTimeoutSeconds(Integer.MAX_VALUE / 1000);
    ParseContext context = new ParseContext();
    context.set(TesseractOCRConfig.class, config);
    TesseractOCRParser parser = parser(languages);
    try (InputStream in = TikaInputStream.get(picture.file())) {
      return TikaText.run(parser, in, context).text.toString();
    } catch (Damage known) {
      throw known;
    } catch (IOException e) {
      throw new Damage("Tesseract cannot read the picture, which may be damaged or too large");
    }
  }

  private static int countPages(Content picture) {
    try (ImageInputStream in = ImageIO.createImageInputStream(picture.file().toFile())) {
      Iterator<ImageReader> readers = ImageIO.getImageReadersByFormatName("tiff");
      ImageReader reader = readers.next();
      reader.setInput(in);
      return reader.getOriginatingProvider().canDecodeInput(in)
          ? Math.max(1, reader.getNumImages(true))
          : 1;
    } catch (IOException | IndexOutOfBoundsException leftForTesseractToJudge) {
      return 1;
    }
  }
}
