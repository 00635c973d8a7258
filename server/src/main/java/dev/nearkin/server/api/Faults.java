package dev.nearkin.server.api;

import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.workspace.AnotherWriterException;
import dev.nearkin.pipelines.workspace.Workspace;
import java.util.function.Consumer;

/** Decides what a caller is told about a failure, and tells the operator the rest. */
record Faults(Workspace workspace, Consumer<String> log) {

  /** Unless {@code inFull}, it withholds messages that may name paths and documents. */
  RefusedRequest explain(Throwable failure, boolean inFull) {
    Throwable cause = failure;
    // A runner wraps what a job throws.
    while (!(cause instanceof NearkinException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof RefusedRequest refusal) {
      return refusal;
    }
    String message =
        cause instanceof NearkinException ? String.valueOf(cause.getMessage()) : cause.toString();
    // Looks for the server's own path, to keep it from the caller, and not for any wording.
    if (cause instanceof UsageException usage && (inFull || !message.contains(workspace.root()))) {
      String argument = failure instanceof ArgumentFault fault ? fault.argument() : null;
      return new RefusedRequest(RefusedRequest.BAD_REQUEST, usage.problem(), argument);
    }
    if (cause instanceof AnotherWriterException) {
      return new RefusedRequest(
          RefusedRequest.CONFLICT,
          "Another change came first, so this one was not made. Try again.");
    }
    log.accept("A request failed: " + message);
    return new RefusedRequest(
        RefusedRequest.FAILED, inFull ? message : "The server failed. Its log has the reason.");
  }
}
