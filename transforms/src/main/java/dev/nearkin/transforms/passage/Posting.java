package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.codec.Codec;

/**
 * A run's place in a text. Its key is the run's hash.
 *
 * @param tokens the length of the text
 * @param place the run's first token, if the text seeks sources by it, or else {@link #NOT_SOUGHT}
 * @param offered whether the text may be a source for others
 */
record Posting(long ordinal, int tokens, int place, boolean offered) {
  static final int NOT_SOUGHT = -1;

  static final Codec<Posting> CODEC =
      new Codec<>(
          (each, out) ->
              out.writeLong(each.ordinal)
                  .writeInt(each.tokens)
                  .writeInt(each.place + 1)
                  .writeBoolean(each.offered),
          in -> new Posting(in.readLong(), in.readInt(), in.readInt() - 1, in.readBoolean()));
}
