package dev.nearkin.server.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.query.DocumentName;
import dev.nearkin.pipelines.query.DocumentNames;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.server.access.Token;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Level;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An authorized request: who asks, about which domain, and with what arguments. */
public final class Call {
  private final Token token;
  private final ObjectNode arguments;
  private final BooleanSupplier hasDomains;

  /**
   * Refuses a domain that the token does not cover, whether or not it exists.
   *
   * @param hasDomains whether the workspace's documents are read with a field for the domain
   */
  Call(Token token, ObjectNode arguments, BooleanSupplier hasDomains) {
    this.token = token;
    this.arguments = arguments;
    this.hasDomains = hasDomains;
    if (has("domain") && !token.covers(text("domain"))) {
      throw new RefusedRequest(RefusedRequest.FORBIDDEN, "This token is not for that domain.");
    }
  }

  /** The arguments, as they were given. */
  JsonNode arguments() {
    return arguments;
  }

  Token token() {
    return token;
  }

  /** Who a change is recorded for. */
  String user() {
    return token.name();
  }

  /** The domain that the request names, or else the only one that the token can see. */
  String domain() {
    if (has("domain")) {
      return text("domain");
    }
    List<String> own = token.domains();
    if (own == null ? hasDomains.getAsBoolean() : own.size() > 1) {
      throw new UsageException("There are several domains. Name one as \"domain\".");
    }
    return own == null ? "" : own.get(0);
  }

  /**
   * Hides a source from a token of some domains. Domains may share a file, so its name and a line
   * number would reveal something about the others.
   */
  @Nullable String ifForEveryDomain(String source) {
    return token.domains() == null ? source : null;
  }

  boolean has(String name) {
    return arguments.hasNonNull(name);
  }

  String text(String name) {
    if (!has(name)) {
      throw new UsageException("The request lacks \"" + name + "\".");
    }
    return scalar(name, arguments.get(name));
  }

  String text(String name, String usual) {
    return has(name) ? text(name) : usual;
  }

  @Nullable String optional(String name) {
    return has(name) ? text(name) : null;
  }

  List<String> texts(String name) {
    if (!arguments.path(name).isArray()) {
      throw wrong(name, "a list of texts");
    }
    List<String> texts = new ArrayList<>();
    arguments.get(name).forEach(each -> texts.add(scalar(name, each)));
    return texts;
  }

  Map<String, String> textsByName(String name) {
    if (!arguments.path(name).isObject()) {
      throw wrong(name, "an object");
    }
    Map<String, String> texts = new LinkedHashMap<>();
    JsonNode object = arguments.get(name);
    object.fieldNames().forEachRemaining(key -> texts.put(key, scalar(key, object.get(key))));
    return texts;
  }

  String choice(String name, String usual, List<String> choices) {
    String chosen = text(name, usual);
    if (!choices.contains(chosen)) {
      throw wrong(name, "one of " + String.join(", ", choices));
    }
    return chosen;
  }

  boolean flag(String name) {
    return Boolean.parseBoolean(choice(name, "false", List.of("true", "false")));
  }

  int whole(String name, int usual, int least, int most) {
    String digits = text(name, Integer.toString(usual));
    long value = digits.matches("[0-9]{1,10}") ? Long.parseLong(digits) : -1;
    if (value < least || value > most) {
      throw wrong(name, "a whole number from " + least + " to " + most);
    }
    return (int) value;
  }

  double share(String name) {
    String digits = text(name);
    if (!digits.matches("[01]?\\.[0-9]{1,20}|[01]")) {
      throw wrong(name, "a number from 0 to 1, such as 0.9");
    }
    return Double.parseDouble(digits);
  }

  /** The argument {@code level}, which is {@code near} unless it is given. */
  Level level(List<Level> choices) {
    String key = choice("level", Level.NEAR.key(), choices.stream().map(Level::key).toList());
    return Level.valueOf(key.toUpperCase(Locale.ROOT));
  }

  Level level() {
    return level(List.of(Level.values()));
  }

  /** The documents {@code a} and {@code b}. Without its version, a name is read as in a command. */
  List<DocumentName> pair(Slice slice) {
    return List.of(document(slice, "a"), document(slice, "b"));
  }

  private DocumentName document(Slice slice, String name) {
    return document(slice, name, name + "_version");
  }

  /** The document whose id and version are in these two arguments. */
  DocumentName document(Slice slice, String name, String version) {
    return ArgumentFault.check(name, () -> find(slice, name, version));
  }

  /** Whether one of these texts has the argument {@code q}, in any case, or there is none. */
  boolean finds(String... texts) {
    String sought = text("q", "").strip().toLowerCase(Locale.ROOT);
    return Stream.of(texts).anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(sought));
  }

  private DocumentName find(Slice slice, String name, String version) {
    if (!has(version)) {
      return DocumentNames.one(slice, List.of(text(name))).get(0);
    }
    DocumentId wanted = new DocumentId(domain(), text(name), text(version));
    try (Rows<DocumentName> documents = slice.scan(Table.DOCUMENTS, DocumentName.class)) {
      for (DocumentName document : documents) {
        if (!document.deleted() && document.identity().equals(wanted)) {
          return document;
        }
      }
    }
    throw new UsageException("There is no document \"" + wanted + "\".");
  }

  private static String scalar(String name, JsonNode value) {
    if (!value.isValueNode() || value.isNull()) {
      throw wrong(name, "made of texts, numbers or booleans");
    }
    return value.asText();
  }

  private static ArgumentFault wrong(String name, String rule) {
    return new ArgumentFault(name, new UsageException("\"" + name + "\" must be " + rule + "."));
  }
}
