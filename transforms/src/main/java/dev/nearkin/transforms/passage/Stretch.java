package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.codec.Codec;

/**
 * Tokens that lie in common windows, with the documents that have just these in a row. Its key is
 * the hash of its first window.
 *
 * @param before a hash of the token before the first, or 0 if no common window has that
 * @param starts each place in {@code tokens} at which the first window stands, from 0
 * @param places where the tokens start in each document
 */
record Stretch(
    long before, long[] tokens, int[] starts, long[] ordinals, long[] groups, int[] places) {
  static final Codec<Stretch> CODEC = Codec.ofRecord(Stretch.class);
}
