package dev.nearkin.pipelines.read;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How inputs are read.
 *
 * @param fields the columns that the user named
 * @param options the {@link ReadOption}s that the user set, as validated text
 */
public record ReadSettings(Map<Field, String> fields, Map<ReadOption, String> options)
    implements Serializable {

  public static ReadSettings defaults() {
    return new ReadSettings(Map.of(), Map.of());
  }

  @Nullable Charset encoding() {
    String name = options.get(ReadOption.ENCODING);
    return name == null ? null : Charset.forName(name);
  }

  boolean is(ReadOption option, String value) {
    return value.equals(options.get(option));
  }
}
