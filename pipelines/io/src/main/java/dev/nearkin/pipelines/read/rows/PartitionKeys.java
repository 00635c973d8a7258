package dev.nearkin.pipelines.read.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The columns that the Hive layout keeps in the names of a file's folders: {@code lang=en/}.
 *
 * <p>A record's own column of that name wins. An id or a text comes from a folder only if the user
 * named that column.
 */
public final class PartitionKeys {
  private static final Pattern FOLDER = Pattern.compile("/([^/=]+)=([^/]*)(?=/)");
  private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  private final Map<String, @Nullable String> values = new LinkedHashMap<>();

  private int start;

  /** Of two folders with one key, the inner one counts. */
  public PartitionKeys(String path, ColumnSelection selection) {
    start = path.length();
    for (Matcher folder = FOLDER.matcher(path); folder.find(); ) {
      String key = unescape(folder.group(1));
      if (selection.wants(key)) {
        start = Math.min(start, folder.start(1));
        values.put(key, folder.group(2).equals(NULL) ? null : unescape(folder.group(2)));
      }
    }
  }

  /** The folder above the partitions that a file lies in, or else the file's own. */
  public static String tableFolder(String path) {
    int end = path.lastIndexOf('/');
    while (end > 0 && path.lastIndexOf('=', end) > path.lastIndexOf('/', end - 1)) {
      end = path.lastIndexOf('/', end - 1);
    }
    return path.substring(0, Math.max(end, 0));
  }

  /** The text for its escapes, such as {@code %2F}; or as it is, if they are not UTF-8. */
  public static String unescape(String escaped) {
    String strict = STRAY_PERCENT.matcher(escaped).replaceAll("%25").replace("+", "%2B");
    String text = URLDecoder.decode(strict, UTF_8);
    return text.contains("\uFFFD") ? escaped : text;
  }

  /** Where the first folder with a selected key starts in the path, or else the path's length. */
  public int start() {
    return start;
  }

  public List<String> names() {
    return List.copyOf(values.keySet());
  }

  /** The row with each of these columns that it does not have itself. */
  public Row addTo(Row row) {
    if (values.isEmpty()) {
      return row;
    }
    List<String> names = new ArrayList<>(row.names());
    List<@Nullable Object> all = new ArrayList<>(row.values());
    List<String> own = names.stream().map(ColumnSelection::key).toList();
    values.forEach(
        (name, value) -> {
          if (!own.contains(ColumnSelection.key(name))) {
            names.add(name);
            all.add(value);
          }
        });
    return new Row(row.position(), row.line(), names, all, row.fault(), row.restOfFile());
  }
}
