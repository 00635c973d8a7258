package dev.nearkin.transforms.model;

/** Why an email has to be read. Later versions may add reasons. */
public enum InclusiveReason {
  /** No later inclusive email has all its text, or it is a draft. */
  MESSAGE,
  /** A later inclusive email has its text, but not all its attachments. */
  ATTACHMENT,
  /** A reply quotes it, but not as it was sent. */
  ALTERED
}
