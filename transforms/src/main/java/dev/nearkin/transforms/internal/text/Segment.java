package dev.nearkin.transforms.internal.text;

/** A stretch of a word diff. */
public record Segment(Op op, String text) {
  /** Which of the two texts has the stretch. */
  public enum Op {
    /** Both. */
    SAME,
    /** Only the first. */
    REMOVED,
    /** Only the second. */
    ADDED,
    /** Both, but only the first has it here. */
    MOVED_OUT,
    /** Both, but only the second has it here. */
    MOVED_IN
  }
}
