package dev.nearkin.transforms.passage;

import dev.nearkin.transforms.internal.codec.Codec;

/**
 * A group that has a run. Its key is the run's hash.
 *
 * @param before a hash of the token before the run, or 0 if there is none or it does not matter
 */
record Sighting(long group, long before) {
  static final Codec<Sighting> CODEC =
      new Codec<>(
          (each, out) -> {
            out.writeLong(each.group).writeBoolean(each.before != 0);
            if (each.before != 0) {
              out.writeLong(each.before);
            }
          },
          in -> new Sighting(in.readLong(), in.readBoolean() ? in.readLong() : 0));
}
