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
  TITLE,
  /** The path of a file that holds the text. */
  TEXT_PATH,
  /** The path of the native file, whose bytes decide the {@code exact} level. */
  NATIVE,
  /** What an email and its attachments share: the email's id, or a number of the family's own. */
  FAMILY;

  /** The name in flags and settings. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The flag that names its column. */
  String flag() {
    return "--" + key().replace('_', '-') + "-field";
  }

  /** Whether overlooking it could expose or remove a document. */
  boolean protects() {
    return this == READERS || this == SIGNED || this == HOLD;
  }
}
