package dev.nearkin.pipelines.read.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The value of the text field's setting: one column's name, or a JSON list of the columns to join.
 */
public final class TextColumns {
  private TextColumns() {}

  /** The setting for these columns. Empty and repeated names are left out. */
  public static String spell(List<String> columns) {
    List<String> names = columns.stream().filter(name -> !name.isEmpty()).distinct().toList();
    return names.size() < 2
        ? String.join("", names)
        : names.stream()
            .map(name -> new String(JsonStringEncoder.getInstance().quoteAsString(name)))
            .collect(Collectors.joining("\", \"", "[\"", "\"]"));
  }

  /** The columns of a setting; at least one. */
  public static List<String> parse(String setting) {
    if (!setting.startsWith("[\"") || !setting.endsWith("\"]")) {
      return List.of(setting);
    }
    try {
      List<?> names = new ObjectMapper().readValue(setting, List.class);
      return names.stream().map(String::valueOf).toList();
    } catch (JsonProcessingException oneName) {
      return List.of(setting);
    }
  }
}
