package dev.nearkin.pipelines.resolve;

/** A text is too large to be compared under the workspace's profile. */
public final class TextTooLargeException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  TextTooLargeException(long bytes, long limit) {
    super(
        "The text has %s bytes, and this workspace compares at most %s. Match it in parts, or build a generation with a higher near.max_size."
            .formatted(bytes, limit));
  }
}
