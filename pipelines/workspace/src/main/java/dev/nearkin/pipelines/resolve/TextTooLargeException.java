package dev.nearkin.pipelines.resolve;

import dev.nearkin.transforms.model.Profile;
import org.apache.beam.sdk.annotations.Internal;

/** A text is too large to be compared under the workspace's profile. */
public final class TextTooLargeException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** The size of the largest text that is compared, in UTF-8. */
  @Internal
  public static long limit(Profile profile) {
    return Math.max(profile.textLimits().maxBytes(), profile.nearLimits().maxBytes());
  }

  @Internal
  public TextTooLargeException(long bytes, Profile profile) {
    super(
        "The text has %s bytes, and this workspace compares at most %s. Match it in parts, or build a generation with a higher near.max_size."
            .formatted(bytes, limit(profile)));
  }
}
