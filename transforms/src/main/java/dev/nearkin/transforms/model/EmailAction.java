package dev.nearkin.transforms.model;

/** What an email's sender did. Later versions may add actions. */
public enum EmailAction {
  /** Started a conversation. */
  SEND,
  /** Answered an email. */
  REPLY,
  /** Passed an email on. */
  FORWARD,
  /** Did not send it. */
  DRAFT
}
