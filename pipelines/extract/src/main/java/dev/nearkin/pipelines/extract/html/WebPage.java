package dev.nearkin.pipelines.extract.html;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.extract.text.ParsedFile;
import dev.nearkin.pipelines.read.decode.Encoding;
import dev.nearkin.pipelines.read.decode.Encodings;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;
import org.jspecify.annotations.Nullable;

/** Reads HTML. Nothing that it refers to is fetched, and no script is run. */
public final class WebPage {
  private static final Pattern DECLARED_CHARSET =
      Pattern.compile(
          "(?i)<(?:meta|\\?xml)[^>]{0,200}?(?:charset|encoding)\\s*=\\s*[\"']?(\\w[\\w-]*)");

  /** In HTML, XHTML's {@code <script/>} would take the rest of the page for its content. */
  private static final List<String> MAY_CLOSE_THEMSELVES =
      List.of("script", "style", "title", "iframe", "textarea");

  private WebPage() {}

  /**
   * Reads a file.
   *
   * @param named the encoding that the user gave, for a page that declares none
   */
  public static ParsedFile parse(byte[] page, @Nullable Charset named) {
    Charset declared = declaredCharset(page);
    byte[] utf8 = Encodings.detect(page, declared != null ? declared : named).toUtf8(page);
    return parse(new String(utf8, UTF_8), Map.of());
  }

  /**
   * Reads a page that is decoded already.
   *
   * @param files for each address that names a part of the same email, the digest of that part
   */
  public static ParsedFile parse(String html, Map<String, String> files) {
    Parser parser = Parser.htmlParser();
    for (String name : MAY_CLOSE_THEMSELVES) {
      parser.tagSet().valueOf(name, Parser.NamespaceHtml).set(Tag.SelfClose);
    }
    Document document = Jsoup.parse(html, "", parser);
    ParsedFile page = new ParsedFile();
    PageText text = new PageText(page.text);
    PageExtras extras = new PageExtras(new PageStyles(document), files, text);
    document.traverse(extras);
    extras.addTo(page.extras);
    page.details.addAll(extras.details);
    // Different bytes that could not be decoded have become the same character.
    page.accountedFor = html.indexOf('\uFFFD') < 0;
    return page;
  }

  /** The encoding that a page's own markup names, if that is of any use. */
  public static @Nullable Charset declaredCharset(byte[] page) {
    Matcher declared =
        DECLARED_CHARSET.matcher(new String(page, 0, Math.min(page.length, 4096), ISO_8859_1));
    Charset stated = declared.find() ? Encodings.ofLabel(declared.group(1)) : null;
    return stated != null && !new Encoding(stated, 0).isWide() ? stated : null;
  }
}
