package dev.nearkin.transforms.model;

/** What a document is to its family. */
public enum Kind {
  DOCUMENT,
  EMAIL,
  ATTACHMENT,
  CHUNK
}
