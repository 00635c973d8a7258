package dev.nearkin.pipelines.fault;

import org.jspecify.annotations.Nullable;

/** A failure whose message tells the user what went wrong, where, and what to do about it. */
public class NearkinException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NearkinException(String message) {
    super(message);
  }

  public NearkinException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
