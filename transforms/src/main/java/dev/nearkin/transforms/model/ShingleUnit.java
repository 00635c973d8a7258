package dev.nearkin.transforms.model;

/** What a shingle is a run of. */
public enum ShingleUnit {
  /** Tokens. */
  WORDS,
  /** The code points of the tokens, with nothing between one token and the next. */
  CHARACTERS
}
