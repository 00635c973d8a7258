package dev.nearkin.transforms.bucket;

import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.model.Method;

/**
 * Says that two documents belong in one bucket.
 *
 * @param weightA about how many shingles the bucket's worker has to hold for the first
 */
record Link(Method method, long a, int weightA, long b, int weightB) {
  private static final Method[] METHODS = Method.values();

  void write(ByteWriter out) {
    out.writeEnum(method).writeLong(a).writeInt(weightA).writeLong(b).writeInt(weightB);
  }

  static Link read(ByteReader in) {
    return new Link(
        METHODS[in.readByte()], in.readLong(), in.readInt(), in.readLong(), in.readInt());
  }
}
