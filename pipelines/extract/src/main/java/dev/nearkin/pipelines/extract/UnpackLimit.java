package dev.nearkin.pipelines.extract;

import dev.nearkin.pipelines.read.decode.Content;
import dev.nearkin.pipelines.read.decode.Damage;
import dev.nearkin.pipelines.read.decode.ZipEntries;
import java.io.IOException;
import java.io.InputStream;

/** How many more bytes may be unpacked from one input file, at all depths together. */
final class UnpackLimit {
  /** Empty members cost work too, and archives of archives can hold billions. */
  private static final int COST_OF_A_MEMBER = 4096;

  private long left;

  UnpackLimit(long storedBytes) {
    this.left = ZipEntries.allowance(storedBytes);
  }

  boolean hasRoomFor(double bytes) {
    return bytes <= left;
  }

  /** Unpacks a stream, which is refused at once if the size that it states is too large. */
  Content copy(InputStream in, long statedSize) throws IOException {
    left -= COST_OF_A_MEMBER;
    if (statedSize > left) {
      throw new Damage(ZipEntries.TOO_MUCH);
    }
    left -= statedSize;
    return Content.copyOf(in, statedSize, "the file is damaged (it is larger than it says)");
  }

  /** Unpacks a stream of unknown size. */
  Content expand(InputStream in) throws IOException {
    try {
      left -= COST_OF_A_MEMBER;
      Content content = Content.copyOf(in, left, ZipEntries.TOO_MUCH);
      left -= content.size();
      return content;
    } catch (Damage tooMuch) {
      left = 0;
      throw tooMuch;
    }
  }
}
