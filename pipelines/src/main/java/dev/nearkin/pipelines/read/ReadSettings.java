package dev.nearkin.pipelines.read;

import java.io.Serializable;
import java.util.Map;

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
}
