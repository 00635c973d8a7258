package dev.nearkin.pipelines.read.natives;

import dev.nearkin.pipelines.read.decode.Damage;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What one document may cost.
 *
 * @param timeout for taking the text from one document, or from one page by OCR
 * @param largestBytes of one document; archives and mailboxes may be larger
 * @param ocrLanguages those in which its scans are read, as Tesseract names them; null for no OCR
 */
public record Limits(Duration timeout, long largestBytes, @Nullable String ocrLanguages) {
  public static final Limits DEFAULTS = new Limits(Duration.ofMinutes(2), 1L << 30, null);

  /** How many archives, emails and documents may lie within each other. */
  public static final int DEEPEST = 16;

  private static final long LONGEST_TEXT = 256 << 20;

  /** Several threads hold a text at once, each in several forms. */
  private static final int SHARES_OF_THE_HEAP = 12;

  /** Refuses a text that is too long to hold, before it can exhaust the heap. */
  public static void requireRoomForText(long bytes) throws Damage {
    if (bytes > LONGEST_TEXT) {
      throw new Damage("it holds more than 256 MB of text; split it");
    } else if (bytes > Runtime.getRuntime().maxMemory() / SHARES_OF_THE_HEAP) {
      throw Damage.noRoomForText();
    }
  }

  public void requireSize(long bytes) throws Damage {
    if (bytes > largestBytes) {
      throw new Damage("it is larger than " + (largestBytes >> 20) + " MB; raise --max-file-mb");
    }
  }
}
