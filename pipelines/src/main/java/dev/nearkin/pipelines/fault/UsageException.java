package dev.nearkin.pipelines.fault;

import org.jspecify.annotations.Nullable;

/** Wrong usage, settings or input: the user has to change something, and nothing was changed. */
public final class UsageException extends NearkinException {
  private static final long serialVersionUID = 1L;

  public UsageException(String message) {
    super(message);
  }

  public UsageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
