package dev.nearkin.transforms.standin;

import java.util.Locale;

/** Why a document is kept or removed. */
public enum Reason {
  ANCHOR("it is the anchor"),
  /** The only reason to remove. */
  DUPLICATE("the anchor stands in for it"),
  NO_MATCH("it does not match the anchor directly"),
  CONFLICT("its facts conflict with the anchor's"),
  LABELLED("a label says that it is no duplicate of the anchor"),
  HELD("it is under hold"),
  SIGNED("it is signed"),
  STANDS_IN("it stands in for a removed document"),
  EMAIL_STAYS("it is an attachment of an email that stays"),
  OTHER_ATTACHMENTS("its attachments differ from the anchor's"),
  READERS("one of its readers cannot read the anchor");

  private final String words;

  Reason(String words) {
    this.words = words;
  }

  /** The name in tables. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** A clause about the document. */
  public String words() {
    return words;
  }
}
