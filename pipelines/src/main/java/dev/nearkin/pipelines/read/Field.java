package dev.nearkin.pipelines.read;

import java.util.Locale;

/** What nearkin can read from a record. Each has a {@code --NAME-field} flag. */
public enum Field {
  ID,
  TEXT,
  DOMAIN,
  VERSION,
  READERS,
  WEIGHT,
  QUALITY,
  MODIFIED,
  KIND,
  PARENT,
  SIGNED,
  HOLD,
  TITLE;

  /** The name in flags and settings. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
