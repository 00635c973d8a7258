package dev.nearkin.pipelines.read;

import java.util.Locale;

/** A setting of the readers. Each is a flag of {@code run} and a key under {@code input}. */
public enum ReadOption {
  ENCODING("Character encoding of text inputs, where it cannot be detected.");

  private final String description;

  ReadOption(String description) {
    this.description = description;
  }

  /** The name in settings. The flag has hyphens for its underscores. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String description() {
    return description;
  }

  /**
   * The value as it is stored.
   *
   * @throws IllegalArgumentException with a message that says what is allowed
   */
  public String validate(String value) {
    return java.nio.charset.Charset.forName(value).name();
  }
}
