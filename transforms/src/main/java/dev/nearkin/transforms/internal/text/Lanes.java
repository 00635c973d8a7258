package dev.nearkin.transforms.internal.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Eight bytes at a time, as the lanes of a long, the first byte lowest. */
final class Lanes {
  static final long LOW_BITS = 0x0101010101010101L;
  static final long HIGH_BITS = 0x8080808080808080L;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Lanes() {}

  static long read(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  static void write(byte[] bytes, int at, long lanes) {
    LONGS.set(bytes, at, lanes);
  }

  /** 1 in each lane from {@code low} to {@code high}. Holds up to the first non-ASCII lane. */
  static long between(long lanes, char low, char high) {
    long atLeast = lanes + (0x80 - low) * LOW_BITS;
    long above = lanes + (0x7F - high) * LOW_BITS;
    return ((atLeast & ~above) >>> 7) & LOW_BITS;
  }

  /** The index of the first lane that is not zero, or 8. */
  static int first(long lanes) {
    return Long.numberOfTrailingZeros(lanes) >>> 3;
  }

  /** The lanes' lowest bits, gathered into one byte. */
  static long gather(long lanes) {
    return ((lanes & LOW_BITS) * 0x0102040810204080L) >>> 56;
  }
}
