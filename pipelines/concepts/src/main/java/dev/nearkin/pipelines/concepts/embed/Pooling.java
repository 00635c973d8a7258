package dev.nearkin.pipelines.concepts.embed;

import java.util.Locale;

/** How a model's output becomes one vector for a window of tokens. */
public enum Pooling {
  /** The model's own vector for the sentence if it gives one, and else {@link #MEAN}. */
  AUTO,
  /** The mean of the tokens' vectors. */
  MEAN,
  /** The first token's vector. */
  CLS;

  public static Pooling ofKey(String key) {
    return valueOf(key.toUpperCase(Locale.ROOT));
  }
}
