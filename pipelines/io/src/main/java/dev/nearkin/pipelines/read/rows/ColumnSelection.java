package dev.nearkin.pipelines.read.rows;

import dev.nearkin.transforms.rows.ColumnKey;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns that a reader is asked for, however they are spelled. For one thread. */
public final class ColumnSelection {
  private static final int MOST_REMEMBERED = 4096;

  private final @Nullable Set<String> keys;
  private final String bulk;
  private final Map<String, Boolean> wanted = new HashMap<>();
  private final Map<String, Boolean> wantedInside = new HashMap<>();

  private ColumnSelection(@Nullable Set<String> keys, String bulk) {
    this.bulk = bulk;
    this.keys = keys;
  }

  public static ColumnSelection all() {
    return new ColumnSelection(null, "text");
  }

  /** These columns, of which {@code bulk} is the one that holds most of the bytes. */
  public static ColumnSelection of(Collection<String> names, String bulk) {
    return new ColumnSelection(
        names.stream().map(ColumnSelection::key).collect(Collectors.toSet()), bulk);
  }

  /** The {@link ColumnKey} of a name. */
  public static String key(String name) {
    return ColumnKey.of(name);
  }

  String bulk() {
    return bulk;
  }

  boolean wants(String path) {
    Set<String> chosen = keys;
    if (chosen == null) {
      return true;
    }
    Boolean known = wanted.get(path);
    return known != null ? known : remember(wanted, path, chosen.contains(key(path)));
  }

  /** Whether any column below {@code path} is asked for. */
  boolean wantsInside(String path) {
    Set<String> chosen = keys;
    if (chosen == null) {
      return true;
    }
    Boolean known = wantedInside.get(path);
    if (known != null) {
      return known;
    }
    String prefix = key(path) + ".";
    return remember(wantedInside, path, chosen.stream().anyMatch(key -> key.startsWith(prefix)));
  }

  private static boolean remember(Map<String, Boolean> answers, String path, boolean answer) {
    if (answers.size() < MOST_REMEMBERED) {
      answers.put(path, answer);
    }
    return answer;
  }
}
