package dev.nearkin.transforms.internal.text;

/** How reused buffers grow, and when they are let go. */
final class Buffers {
  /** After a text of more bytes than this, buffers are dropped and not kept for the next. */
  static final int LARGEST_KEPT_TEXT = 1 << 20;

  private Buffers() {}

  /** A capacity of at least {@code needed}, with room so that growing stays rare. */
  static int grown(int needed) {
    return (int) Math.min(Integer.MAX_VALUE - 8L, needed + needed / 4L + 64);
  }
}
