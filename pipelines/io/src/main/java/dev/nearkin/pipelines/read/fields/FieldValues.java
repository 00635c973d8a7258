package dev.nearkin.pipelines.read.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.read.decode.Utf8Bytes;
import dev.nearkin.pipelines.read.rows.BinaryCell;
import dev.nearkin.pipelines.read.rows.Row;
import dev.nearkin.transforms.model.Kind;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns the values of a {@link Row} into fields, however people and programs spell them.
 *
 * <p>A domain or version loses only the space around a table's cell, and an id is never parsed as a
 * number.
 */
public final class FieldValues {
  private static final int LONGEST_QUOTE = 40;
  private static final Set<String> YES =
      Set.of("true", "yes", "y", "t", "1", "1.0", "-1", "on", "x", "wahr", "ja", "vrai", "oui");
  private static final Set<String> NO =
      Set.of("false", "no", "n", "f", "0", "0.0", "off", "", "falsch", "nein", "faux", "non");
  private static final Set<String> MISSING =
      Set.of("", "nan", "nat", "null", "none", "n/a", "na", "#n/a", "-", "\\n");

  private FieldValues() {}

  public static boolean isText(@Nullable Object value) {
    return value instanceof String || value instanceof byte[] || value instanceof BinaryCell;
  }

  public static byte[] text(@Nullable Object value) throws BadValue {
    if (value instanceof byte[] bytes) {
      return bytes;
    } else if (value instanceof BinaryCell cell) {
      return cell.text();
    } else if (value instanceof String text) {
      return Utf8Bytes.encode(text);
    } else if (value == null) {
      throw new BadValue("is null; give the record a text, or an empty one");
    }
    throw new BadValue("is " + describe(value) + " and not text");
  }

  /** A single value as the file spells it; empty for null. */
  public static String single(@Nullable Object value) throws BadValue {
    if (value instanceof List || value instanceof Map) {
      throw new BadValue("is " + describe(value) + " and not a single value");
    } else if (value instanceof byte[] bytes) {
      return new String(bytes, UTF_8);
    }
    return value == null ? "" : Utf8Bytes.wellFormed(value.toString());
  }

  /** Like {@link #single}, for a value that is only shown and never compared. */
  public static String prose(@Nullable Object value) throws BadValue {
    return single(value instanceof BinaryCell cell ? cell.text() : value);
  }

  /** One name or a list of them, on one line, with semicolons between them. */
  public static String custodians(@Nullable Object value) throws BadValue {
    StringJoiner names = new StringJoiner("; ");
    for (Object cell : value instanceof List<?> list ? list : Collections.singletonList(value)) {
      prose(cell).lines().map(String::strip).filter(name -> !name.isEmpty()).forEach(names::add);
    }
    return names.toString();
  }

  /** A single value without the space around it; null if it is one of the marks for none. */
  static @Nullable String present(@Nullable Object value) throws BadValue {
    FieldLimits.check(FieldLimits.SHORT_VALUE, value);
    String text = tidy(single(value));
    return MISSING.contains(text.toLowerCase(Locale.ROOT)) ? null : text;
  }

  public static boolean flag(@Nullable Object value) throws BadValue {
    if (value == null) {
      return false;
    }
    String word = tidy(single(value)).toLowerCase(Locale.ROOT);
    if (!YES.contains(word) && !NO.contains(word)) {
      throw new BadValue("is " + quote(single(value)) + "; write true or false");
    }
    return YES.contains(word);
  }

  public static Kind kind(@Nullable Object value) throws BadValue {
    String word = present(value);
    return switch (word == null ? "document" : word.toLowerCase(Locale.ROOT)) {
      case "document", "doc", "edoc", "e-doc", "efile", "loose file", "file" -> Kind.DOCUMENT;
      case "email", "e-mail", "mail", "message" -> Kind.EMAIL;
      case "attachment", "attach", "email attachment", "e-mail attachment" -> Kind.ATTACHMENT;
      case "chunk" -> Kind.CHUNK;
      default ->
          throw new BadValue(
              "is " + quote(single(value)) + "; write document, email, attachment or chunk");
    };
  }

  /** Principals from a list, from a list written as text, or from names with separators. */
  public static @Nullable List<String> readers(@Nullable Object value) throws BadValue {
    if (value == null) {
      return null;
    }
    List<String> readers = new ArrayList<>();
    if (value instanceof List<?> list) {
      for (Object element : list) {
        if (!(isText(element) || element instanceof Row.Numeral) || single(element).isBlank()) {
          throw badReaders();
        }
        readers.add(single(element).strip());
      }
      return readers;
    }
    String text = isText(value) ? single(value).strip() : "";
    if (text.startsWith("[")) {
      return bracketed(text);
    }
    // The commas of CN=a,DC=b are part of one name.
    boolean commas = !text.matches("(?s).*[;|\n=].*");
    for (String name : text.split(commas ? "," : "[;|\n]", -1)) {
      if (!name.isBlank()) {
        readers.add(name.strip());
      }
    }
    if (readers.isEmpty() || text.matches("(?s).*[\\[\\]{}\"].*")) {
      throw badReaders();
    }
    return readers;
  }

  /** A list as JSON, Python, NumPy or a database prints it. */
  private static List<String> bracketed(String text) throws BadValue {
    Matcher element =
        Pattern.compile(
                "\\G\\s*(?:\"([^\"]+)\"|'([^']+)'|([^\\s,'\"\\[\\]{}][^,'\"\\[\\]{}]*))\\s*,?")
            .matcher(text)
            .region(1, text.length());
    List<String> readers = new ArrayList<>();
    int end = 1;
    while (element.find()) {
      String quoted = element.group(1) != null ? element.group(1) : element.group(2);
      readers.add(unescape(quoted != null ? quoted : element.group(3)).strip());
      end = element.end();
    }
    if (!text.substring(end).strip().equals("]") || readers.contains("")) {
      throw badReaders();
    }
    return readers;
  }

  private static String unescape(String name) {
    return Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|([\\\\/]))")
        .matcher(name)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    escape.group(1) == null
                        ? escape.group(2)
                        : Character.toString(Integer.parseInt(escape.group(1), 16))));
  }

  private static BadValue badReaders() {
    return new BadValue(
        "is not a list of names; write [\"a\", \"b\"], or [] for no one, or leave it out for everyone");
  }

  /** A short value for a message, on one line. */
  public static String quote(String value) {
    String start =
        value.length() > LONGEST_QUOTE ? value.substring(0, LONGEST_QUOTE) + "..." : value;
    return "\"" + Utf8Bytes.wellFormed(start).replaceAll("[\\p{Cc}\\p{Cf}]", " ") + "\"";
  }

  private static String tidy(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC).strip();
  }

  private static String describe(Object value) {
    if (value instanceof List) {
      return "a list";
    } else if (value instanceof Map) {
      return "an object";
    }
    return value instanceof Row.Numeral
        ? "a number"
        : value instanceof Boolean ? "a flag" : "a date";
  }
}
