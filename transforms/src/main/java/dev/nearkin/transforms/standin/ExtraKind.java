package dev.nearkin.transforms.standin;

import java.util.Locale;

/**
 * What a source can hold that its text does not show. The keys are stored, so they never change. A
 * reason names the first kind that the anchor lacks, so the more telling kinds come first.
 */
public enum ExtraKind {
  PICTURE("a picture"),
  CHART("a chart"),
  EQUATION("an equation"),
  OBJECT("an embedded object"),
  FORM_VALUE("a form value"),
  TRACKED_CHANGE("a tracked change"),
  STRUCK_TEXT("struck-through text"),
  ANNOTATION("an annotation"),
  DRAWING("a drawing"),
  /** A glyph that no character stands for, such as a tick from a symbol font. */
  SYMBOL("a symbol"),
  /** Content that a viewer can show or hide. */
  LAYER("a layer"),
  /** Where an entry stands in a printed form or table. */
  TEXT_PLACE("text in a box or column"),
  /** Of a chat or joined fields: the roles, each short part, and how each long one begins. */
  PARTS("fields or messages (their order, roles, or a short one)"),
  LINK("a link target"),
  /** What computes a text or fetches it, such as a date that is always today's. */
  FIELD("a field code"),
  SLIDE("a slide (its shapes, formatting or design)"),
  CELLS("cells (places, values or formulas)"),
  SCRIPT("a script"),
  SENDER("a sender"),
  RECIPIENT("a recipient"),
  DATE("a date"),
  BODY_PART("a body part"),
  ATTACHMENT_NAME("a name for an attachment"),
  /** What a reader sees on the page and the text does not have, such as a list's numbers. */
  UNREAD_TEXT("text outside its body"),
  /** Formatting that changes the meaning: raised, lowered, highlighted or hidden text. */
  MARKED_TEXT("marked text"),
  /** Any other style, element or attribute of HTML that is not known to be plain. */
  MARKUP("a style or other markup"),
  /** The sender, recipients or date in a load file's row, which its native file need not have. */
  ROW_ENVELOPE("a sender, recipient or date in its row"),
  /** The hash that a row supplies, or the path of a native file that could not be read. */
  ROW_NATIVE("a native file"),
  /**
   * Of an attached email, all that it says and holds. No anchor needs it: it takes the place of the
   * bytes in {@link Attachments}, since each program saves an attached email in its own way.
   */
  ATTACHED_EMAIL("an attached email"),
  /** All of a file whose format cannot be accounted for. */
  BYTES("bytes");

  private final String words;

  ExtraKind(String words) {
    this.words = words;
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  static ExtraKind ofKey(String key) {
    return valueOf(key.toUpperCase(Locale.ROOT));
  }

  /**
   * Whether a text may say something else with it: a raised 2 makes 10² of 102. Bytes can hold any
   * mark.
   */
  boolean altersText() {
    return this == STRUCK_TEXT || this == MARKED_TEXT || this == BYTES;
  }

  /** Whether it comes from a load file's row, and so is no part of the source's bytes. */
  boolean isOfARow() {
    return this == ROW_ENVELOPE || this == ROW_NATIVE;
  }

  /** A noun phrase, as in "has a picture". */
  public String words() {
    return words;
  }
}
