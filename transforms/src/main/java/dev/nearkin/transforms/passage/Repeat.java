package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.codec.Codec;

/**
 * A repeated passage that has no text yet. Its key is the ordinal of its first document.
 *
 * @param place its first token there
 */
record Repeat(long hash, int place, int tokens, int documents, int groups) {
  static final Codec<Repeat> CODEC = Codec.ofRecord(Repeat.class);
}
