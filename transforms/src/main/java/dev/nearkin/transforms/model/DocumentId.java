package dev.nearkin.transforms.model;

import java.io.Serializable;

/**
 * What identifies a document. All three parts are text, so {@code 007} is not {@code 7}.
 *
 * @param domain the set of documents that it may be compared with, or empty
 * @param id the user's own identifier
 * @param version one of several versions under that identifier, or empty
 */
public record DocumentId(String domain, String id, String version) implements Serializable {

  /** An identifier without domain or version. */
  public static DocumentId of(String id) {
    return new DocumentId("", id, "");
  }

  /** The form that the command line takes: {@code ID}, or {@code ID@VERSION}. */
  @Override
  public String toString() {
    return version.isEmpty() ? id : id + "@" + version;
  }
}
