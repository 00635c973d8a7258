package dev.nearkin.cli.output;

import org.jspecify.annotations.Nullable;

/** Rows on their way out. It holds a bounded number of them, however many there are. */
public interface Listing {
  /** One value for each column: text, a number, a boolean, a list of texts, or null. */
  void row(@Nullable Object... values);

  /** Writes what is still held. */
  default void finish() {}
}
