package dev.nearkin.pipelines.extract.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.natives.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.apache.tika.config.TikaConfig;
import org.apache.tika.exception.EncryptedDocumentException;
import org.apache.tika.exception.TikaException;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.epub.EpubParser;
import org.apache.tika.parser.microsoft.ooxml.OOXMLParser;
import org.apache.tika.parser.microsoft.rtf.RTFParser;
import org.apache.tika.parser.microsoft.xml.WordMLParser;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Takes the text from a document with one of Tika's parsers. Each is named by its caller and none
 * is found on the classpath, so no parser that starts a program or calls a service joins unasked.
 */
public final class TikaText {
  public static final String ENCRYPTED = "it is encrypted; save a copy without a password";

  /** The parsers. */
  public enum Syntax {
    WORD_2003_XML,
    EPUB,
    RTF
  }

  private TikaText() {}

  public static ParsedFile parse(Syntax syntax, Content content) throws IOException {
    Parser parser =
        switch (syntax) {
          case WORD_2003_XML -> new WordMLParser();
          case EPUB -> new EpubParser();
          case RTF -> {
            // Over this limit Tika reads a picture as if it were text. None is larger than its
            // file.
            RTFParser rtf = new RTFParser();
            rtf.setMemoryLimitInKb((int) (Math.min(content.size(), 1 << 30) / 1024 + 1));
            yield rtf;
          }
        };
    ParseContext context = new ParseContext();
    context.set(Locale.class, Locale.US);
    boolean sequential = syntax == Syntax.RTF;
    try (InputStream in =
        sequential ? TikaInputStream.get(content.stream()) : TikaInputStream.get(content.file())) {
      return run(parser, in, context);
    }
  }

  /** Runs a parser that the caller has set up. */
  public static ParsedFile run(Parser parser, InputStream in, ParseContext context)
      throws IOException {
    ParsedFile parsed = new ParsedFile();
    context.set(EmbeddedDocumentExtractor.class, new Embedded(parsed));
    context.set(TikaConfig.class, WithoutParsers.CONFIG);
    Metadata metadata = new Metadata();
    Body body = new Body(parsed.text);
    try {
      parser.parse(in, body, metadata, context);
    } catch (EncryptedDocumentException | org.apache.poi.EncryptedDocumentException e) {
      throw new Damage(ENCRYPTED);
    } catch (SAXException | TikaException e) {
      throw new IOException(e);
    }
    // Some parsers note a failure and return what they have, which is a text cut short.
    if (body.refusal != null) {
      throw body.refusal;
    }
    for (String noted : metadata.getValues(TikaCoreProperties.TIKA_META_EXCEPTION_WARNING)) {
      if (parser instanceof OOXMLParser && noted.matches("(?s)\\S*(SAX|Zip|EOF|IOException).*")) {
        throw new Damage("the file is damaged (a part of it cannot be read to its end)");
      }
      parsed.partlyRead = true;
    }
    parsed.partlyRead |=
        metadata.get(TikaCoreProperties.TIKA_META_EXCEPTION_EMBEDDED_STREAM) != null;
    return parsed;
  }

  /** What a parser gets that asks for Tika's configuration, in place of all on the classpath. */
  private static final class WithoutParsers {
    static final TikaConfig CONFIG = load();

    private static TikaConfig load() {
      String xml =
          "<properties><parsers><parser class='org.apache.tika.parser.EmptyParser'/></parsers>"
              + "<detectors><detector class='org.apache.tika.detect.EmptyDetector'/></detectors></properties>";
      try {
        return new TikaConfig(new ByteArrayInputStream(xml.getBytes(UTF_8)));
      } catch (IOException | SAXException | TikaException e) {
        throw new IllegalStateException("Tika refuses its configuration", e);
      }
    }
  }

  /** Keeps embedded files for later. Tika would write their names, those of pictures too. */
  private record Embedded(ParsedFile parsed) implements EmbeddedDocumentExtractor {
    @Override
    public boolean shouldParseEmbedded(Metadata metadata) {
      String type = String.valueOf(metadata.get(Metadata.CONTENT_TYPE));
      String role = String.valueOf(metadata.get(TikaCoreProperties.EMBEDDED_RESOURCE_TYPE));
      return !type.matches("(image|video|audio)/.*")
          && !role.matches("THUMBNAIL|MACRO|FONT|METADATA|INLINE")
          && !name(metadata).matches("(?i).*\\.(png|jpe?g|gif|bmp|tiff?|[ew]mf|sv[gm]|css|js)");
    }

    @Override
    public void parseEmbedded(
        InputStream in, ContentHandler handler, Metadata metadata, boolean html)
        throws IOException {
      if (shouldParseEmbedded(metadata)) {
        parsed.embedded.add(ParsedFile.Inner.of(name(metadata), OleFolders.bytesOfEmbedded(in)));
      }
    }

    private static String name(Metadata metadata) {
      String name = metadata.get(TikaCoreProperties.RESOURCE_NAME_KEY);
      return name == null ? "object" : name;
    }
  }

  /** Collects what a reader sees: not the title property. */
  private static final class Body extends DefaultHandler {
    private final StringBuilder text;
    private boolean hidden;
    private @Nullable Damage refusal;

    Body(StringBuilder text) {
      this.text = text;
    }

    @Override
    public void startElement(String uri, String name, String qualified, Attributes attributes) {
      hidden |= name.equals("head");
    }

    @Override
    public void endElement(String uri, String name, String qualified) {
      hidden &= !name.equals("head");
    }

    @Override
    public void characters(char[] characters, int start, int length) throws SAXException {
      if (Thread.currentThread().isInterrupted()) {
        throw new SAXException("out of time");
      }
      try {
        Limits.requireRoomForText((long) text.length() + length);
      } catch (Damage tooLong) {
        refusal = tooLong;
        throw new SAXException(tooLong);
      }
      text.append(characters, start, hidden ? 0 : length);
    }

    @Override
    public void ignorableWhitespace(char[] characters, int start, int length) throws SAXException {
      characters(characters, start, length);
    }
  }
}
