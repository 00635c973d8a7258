package dev.nearkin.pipelines.read;

import java.util.Locale;
import org.apache.beam.sdk.annotations.Internal;

/**
 * What nearkin can read from a record. {@link #ID}, {@link #TEXT}, {@link #READERS}, {@link
 * #SIGNED} and {@link #HOLD} are read from columns of their own names, and the others only when
 * they are named or a load file has their usual column. Later versions may add fields.
 */
public enum Field {
  /** Without one, a record is named by its file and line. */
  ID,
  /** What is compared. */
  TEXT,
  /** The set of documents that it may be compared with, such as a tenant. */
  DOMAIN,
  /** Tells documents of one id apart. */
  VERSION,
  /** The principals who may see it. */
  READERS,
  /** Its authority; the higher wins. */
  WEIGHT,
  /** From 0 to 1. */
  QUALITY,
  /** Its time of last change. */
  MODIFIED,
  /** Document, email, attachment or chunk. */
  KIND,
  /** The id of the email or document that it is part of. */
  PARENT,
  /** Whether it is digitally signed. */
  SIGNED,
  /** Whether it is under legal hold. */
  HOLD,
  /** What is shown beside its id. */
  TITLE,
  /** The path of a file that holds the text. */
  TEXT_PATH,
  /** The path of the native file, whose bytes decide the {@code exact} level. */
  NATIVE,
  /** What an email and its attachments share: the email's id, or a number of the family's own. */
  FAMILY,
  /** Whom it was collected from. */
  CUSTODIAN,
  /** Where its custodian kept it, such as a folder of a mailbox. */
  LOCATION;

  /** The name in flags and settings. */
  @Internal
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The flag that names its column. */
  @Internal
  public String flag() {
    return "--" + key().replace('_', '-') + "-field";
  }

  /** Whether overlooking it could expose or remove a document. */
  @Internal
  public boolean protects() {
    return this == READERS || this == SIGNED || this == HOLD;
  }
}
