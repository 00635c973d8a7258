package dev.nearkin.server.api;

import org.jspecify.annotations.Nullable;

/** A request that is not served, with the HTTP status that says why. */
public final class RefusedRequest extends RuntimeException {
  public static final int BAD_REQUEST = 400;
  public static final int UNAUTHORIZED = 401;
  public static final int FORBIDDEN = 403;
  public static final int NOT_FOUND = 404;
  public static final int WRONG_METHOD = 405;
  public static final int CONFLICT = 409;
  public static final int TOO_LARGE = 413;
  public static final int FAILED = 500;

  private final int status;

  private final @Nullable String argument;

  public RefusedRequest(int status, String message) {
    this(status, message, null);
  }

  RefusedRequest(int status, String message, @Nullable String argument) {
    super(message, null, false, false);
    this.argument = argument;
    this.status = status;
  }

  public int status() {
    return status;
  }

  /** The answer's body, which names the argument at fault if there is one. */
  public Object toJson() {
    return argument == null
        ? Json.object("error", getMessage())
        : Json.object("argument", argument, "error", getMessage());
  }
}
