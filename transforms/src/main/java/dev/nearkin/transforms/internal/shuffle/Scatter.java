package dev.nearkin.transforms.internal.shuffle;

import java.io.Serializable;

/** Turns one element into records for a shuffle. Each thread has its own copy. */
public interface Scatter<T> extends Serializable {

  void write(T element, ShardWriter out);

  /** Forgets earlier bundles, whose output a runner is free to discard. */
  default void startBundle() {}

  /** Writes what it has gathered over a bundle. Side inputs are out of reach here. */
  default void finishBundle(ShardWriter out) {}
}
