package dev.nearkin.transforms.model;

import java.util.Locale;

/** The rule by which two documents matched. */
public enum Method {
  /** Equal SHA-256 of the source. */
  EXACT,
  /** Equal SHA-256 of the canonical text. */
  TEXT,
  /** The exact Jaccard similarity of the shingle sets. */
  JACCARD;

  /** The name in the {@code method} column. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
