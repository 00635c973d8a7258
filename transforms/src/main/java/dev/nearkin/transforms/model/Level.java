package dev.nearkin.transforms.model;

import java.util.List;
import java.util.Locale;

/** How alike two documents must be to match, from the strictest to the loosest. */
public enum Level {
  /** The same source bytes. */
  EXACT,
  /** The same canonical text. */
  TEXT,
  /** The same canonical text, or shingle sets that reach the pair's threshold. */
  NEAR,
  /** Near, or alike by one of the concept methods. */
  CONCEPT;

  /** The levels that {@code FindDuplicates} groups at. */
  public static final List<Level> VERIFIED = List.of(EXACT, TEXT, NEAR);

  /** The name in flags and columns. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
