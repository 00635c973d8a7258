package dev.nearkin.transforms.model;

import org.apache.beam.sdk.annotations.Internal;

/** A set of levels, in one byte. */
@Internal
public record Levels(int bits) {
  public static final Levels NONE = new Levels(0);

  public static Levels of(Level level) {
    return NONE.with(level);
  }

  public Levels with(Level level) {
    return new Levels(bits | 1 << level.ordinal());
  }

  public boolean has(Level level) {
    return (bits >> level.ordinal() & 1) != 0;
  }

  public boolean isEmpty() {
    return bits == 0;
  }
}
