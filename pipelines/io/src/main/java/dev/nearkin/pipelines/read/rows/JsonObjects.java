package dev.nearkin.pipelines.read.rows;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.nearkin.pipelines.read.decode.Lines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the selected members of one JSON object after another. */
final class JsonObjects {
  /** Takes what Python writes (NaN) and what editors leave (a raw tab, a last comma). */
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Lines.LONGEST)
                  // No number is converted here, and a long one must cost only its own record.
                  .maxNumberLength(Lines.LONGEST)
                  .build())
          .build();

  static final String NOT_AN_OBJECT = "not a JSON object; a record looks like {\"text\": \"...\"}";

  private final ColumnSelection selection;
  private List<String> names = new ArrayList<>();
  private List<@Nullable Object> values = new ArrayList<>();
  private int elements;

  JsonObjects(ColumnSelection selection) {
    this.selection = selection;
  }

  /** Reads up to the end of the object that the parser is in. */
  void members(JsonParser parser, String prefix) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      member(parser, prefix.isEmpty() ? name : prefix + name);
    }
  }

  /** Reads the value that the parser is at. */
  void member(JsonParser parser, String path) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT && selection.wantsInside(path)) {
      if (selection.wants(path)) {
        add(path, Map.of());
      }
      members(parser, path + ".");
    } else if (!selection.wants(path)) {
      parser.skipChildren();
    } else if (parser.currentToken() == JsonToken.START_OBJECT) {
      parser.skipChildren();
      add(path, Map.of());
    } else {
      elements = 0;
      Object value = value(parser);
      add(path, elements > Row.MOST_ELEMENTS ? Row.Oversized.VALUE : value);
    }
  }

  void add(String path, @Nullable Object value) {
    names.add(path);
    values.add(value);
  }

  /** What was collected since the last call. */
  Row take(long position, long line, @Nullable String fault, boolean restOfFile) {
    Row row = new Row(position, line, names, values, fault, restOfFile);
    names = new ArrayList<>(4);
    values = new ArrayList<>(4);
    return row;
  }

  private @Nullable Object value(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Row.Numeral(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case START_ARRAY -> {
        List<@Nullable Object> list = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          if (hasRoomFor(parser)) {
            list.add(value(parser));
          }
        }
        yield list;
      }
      case START_OBJECT -> {
        Map<String, @Nullable Object> members = new HashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          if (hasRoomFor(parser)) {
            members.put(name, value(parser));
          }
        }
        yield members;
      }
      default -> null;
    };
  }

  /** Counts the value that the parser is at, and skips it if it is past the limit. */
  private boolean hasRoomFor(JsonParser parser) throws IOException {
    elements = Math.min(elements, Row.MOST_ELEMENTS) + 1;
    if (elements > Row.MOST_ELEMENTS) {
      parser.skipChildren();
    }
    return elements <= Row.MOST_ELEMENTS;
  }

  /** Jackson's own messages quote the input. */
  static String describe(JsonProcessingException e) {
    if (e instanceof StreamConstraintsException) {
      return "the JSON is nested more than 1,000 deep, or has a value beyond the size limit";
    }
    return e instanceof JsonEOFException
        ? "the JSON ends too early; a record is cut off or has a line break within it"
        : "not valid JSON; look for a missing comma or brace, or an unescaped quote or backslash";
  }
}
