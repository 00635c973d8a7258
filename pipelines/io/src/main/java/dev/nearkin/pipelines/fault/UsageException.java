package dev.nearkin.pipelines.fault;

import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/** Wrong usage, settings or input: the user has to change something, and nothing was changed. */
public final class UsageException extends NearkinException {
  private static final long serialVersionUID = 1L;

  private @Nullable String problem;

  @Internal
  public UsageException(String message) {
    super(message);
  }

  @Internal
  public UsageException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** With advice that ends in a command to run, which is of use only at a terminal. */
  @Internal
  public UsageException(String problem, String advice) {
    super(problem + " " + advice);
    this.problem = problem;
  }

  /** The same, with this added to the command of any such advice. */
  @Internal
  public UsageException withArguments(String arguments) {
    return problem == null ? this : new UsageException(getMessage() + arguments, this);
  }

  /** The message without such advice. */
  @Internal
  public String problem() {
    return problem == null ? String.valueOf(getMessage()) : problem;
  }
}
