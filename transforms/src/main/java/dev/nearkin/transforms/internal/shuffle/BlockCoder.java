package dev.nearkin.transforms.internal.shuffle;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.ByteArrayCoder;

/**
 * A block, always with its length. Without one, the Direct runner decodes each block that it clones
 * through a buffer that it grows step by step.
 */
final class BlockCoder extends AtomicCoder<byte[]> {
  private static final long serialVersionUID = 1L;

  @Override
  public void encode(byte[] block, OutputStream out) throws IOException {
    ByteArrayCoder.of().encode(block, out);
  }

  @Override
  public byte[] decode(InputStream in) throws IOException {
    return ByteArrayCoder.of().decode(in);
  }
}
