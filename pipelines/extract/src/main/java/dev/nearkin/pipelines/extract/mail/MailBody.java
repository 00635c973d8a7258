package dev.nearkin.pipelines.extract.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.extract.html.WebPage;
import dev.nearkin.pipelines.extract.text.ParsedFile;
import dev.nearkin.pipelines.extract.text.TikaText;
import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.Encodings;
import dev.nearkin.pipelines.read.decode.Utf8Bytes;
import dev.nearkin.pipelines.read.natives.ExtrasBuilder;
import dev.nearkin.transforms.internal.mail.MailHeader;
import dev.nearkin.transforms.internal.text.Words;
import dev.nearkin.transforms.standin.ExtraKind;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An email's body or a part of it, from any of the forms that it may take.
 *
 * @param extras each in its stored form, which starts with its kind
 * @param details as {@link ParsedFile#details}
 */
record MailBody(String text, List<String> extras, Set<String> details) {
  static final MailBody NONE = plain("");

  private static final String STRUCK = ExtraKind.STRUCK_TEXT.key() + ":";

  private static final Pattern QUOTING_OR_SPACE =
      Pattern.compile("(?md)^[> ]+|[\\s\\p{Z}\\p{Cf}\\x00]");

  static MailBody plain(String text) {
    return new MailBody(text, List.of(), Set.of());
  }

  static String decode(byte[] bytes, @Nullable Charset declared) {
    return new String(Encodings.detect(bytes, declared).toUtf8(bytes), UTF_8);
  }

  /** See {@link WebPage#parse(String, Map)} for {@code files}. */
  static MailBody html(byte[] page, @Nullable Charset declared, Map<String, String> files) {
    return html(decode(page, declared != null ? declared : WebPage.declaredCharset(page)), files);
  }

  static MailBody html(String page, Map<String, String> files) {
    ParsedFile parsed = WebPage.parse(page, files);
    return new MailBody(parsed.text.toString(), parsed.extras.build(), parsed.details);
  }

  static MailBody rtf(byte[] rtf, Map<String, String> files) throws IOException {
    WrappedInRtf wrapped = WrappedInRtf.unwrap(rtf);
    if (wrapped != null) {
      return wrapped.isHtml() ? html(wrapped.text(), files) : plain(wrapped.text());
    }
    ParsedFile parsed = TikaText.parse(TikaText.Syntax.RTF, Content.of(rtf));
    List<String> extras = parsed.extras.build();
    Set<String> struck =
        extras.stream().filter(each -> each.startsWith(STRUCK)).collect(Collectors.toSet());
    MailBody body = new MailBody(parsed.text.toString(), extras, struck);
    boolean whole = parsed.accountedFor && !parsed.partlyRead && parsed.embedded.isEmpty();
    return whole ? body : body.withUnread(rtf);
  }

  /** Reads one form of a body, which may fail. */
  interface Form {
    MailBody read() throws IOException;
  }

  /** Like {@link #or}, but a form that is damaged matters only if there is no text without it. */
  MailBody orIfReadable(byte[] bytes, Form form) throws IOException {
    try {
      return or(form.read());
    } catch (IOException | RuntimeException damaged) {
      Damage.rethrowStorageFailure(damaged);
      if (text.isBlank()) {
        throw damaged;
      }
      return withUnread(bytes);
    }
  }

  /**
   * This and a richer form of the same body. The text stays this one's unless it is a stub, and the
   * other text becomes an extra unless it is the same.
   */
  MailBody or(MailBody richer) {
    List<String> both = new ArrayList<>(extras);
    both.addAll(richer.extras);
    Set<String> shown = new TreeSet<>(details);
    shown.addAll(richer.details);
    String mine = characters(text);
    String others = characters(richer.text);
    if (mine.isEmpty() || others.isEmpty() || mine.equals(others)) {
      return new MailBody(mine.isEmpty() ? richer.text : text, both, shown);
    }
    // A far shorter text is itself the stub.
    if (!hasTheWordsOf(richer) && others.length() >= mine.length() / 4) {
      return new MailBody(richer.text, both, shown).withUnread(Utf8Bytes.encode(mine));
    }
    Map<String, Integer> left = new HashMap<>();
    Words.tokens(Utf8Bytes.encode(text)).forEach(word -> left.merge(word, 1, Integer::sum));
    for (String word : Words.tokens(Utf8Bytes.encode(richer.text)).toList()) {
      if (left.merge(word, -1, Integer::sum) < 0) {
        shown.add(ExtraKind.BODY_PART.key() + ":" + word);
      }
    }
    return new MailBody(text, both, shown).withUnread(Utf8Bytes.encode(others));
  }

  /** Whether this has at least four fifths of another's words. */
  boolean hasTheWordsOf(MailBody other) {
    Set<String> mine = Words.tokens(Utf8Bytes.encode(text)).collect(Collectors.toSet());
    List<String> others = Words.tokens(Utf8Bytes.encode(other.text)).toList();
    return 5 * others.stream().filter(mine::contains).count() >= 4L * others.size();
  }

  /**
   * The parts of a body in a row. Their extras stay apart, since each counts places from its start.
   */
  static MailBody join(List<MailBody> parts) {
    StringBuilder text = new StringBuilder();
    List<String> extras = new ArrayList<>();
    Set<String> details = new TreeSet<>();
    int number = 0;
    for (MailBody part : parts) {
      if (!part.text.isBlank() || !part.extras.isEmpty()) {
        String suffix = number++ == 0 ? "" : "/" + number;
        part.extras.forEach(extra -> extras.add(extra + suffix));
        details.addAll(part.details);
        text.append(text.isEmpty() ? "" : "\n").append(part.text);
      }
    }
    return new MailBody(text.toString(), extras, details);
  }

  MailBody withUnread(byte[] bytes) {
    List<String> more = new ArrayList<>(extras);
    more.add(ExtraKind.BODY_PART.key() + ":" + new ExtrasBuilder().digest(bytes));
    return new MailBody(text, more, details);
  }

  void addTo(ParsedFile mail) {
    mail.text.append(text);
    for (String extra : extras) {
      String kind = extra.substring(0, extra.indexOf(':')).toUpperCase(Locale.ROOT);
      mail.extras.add(ExtraKind.valueOf(kind), extra);
    }
    for (String detail : new TreeSet<>(details)) {
      // With words struck out, the same text is another message.
      MailHeader header = detail.startsWith(STRUCK) ? MailHeader.UNREAD : MailHeader.DETAIL;
      header.addTo(mail.headers, mail.extras.digest(Utf8Bytes.encode(detail)));
    }
    // Different bytes that could not be decoded have become the same character.
    mail.accountedFor &= mail.text.indexOf("\uFFFD") < 0;
  }

  private static String characters(String text) {
    return QUOTING_OR_SPACE.matcher(text).replaceAll("");
  }
}
