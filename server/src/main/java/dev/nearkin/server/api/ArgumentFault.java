package dev.nearkin.server.api;

import dev.nearkin.pipelines.fault.UsageException;
import java.util.function.Supplier;

/** Says which argument a failure is about, so that a form can show it beside that field. */
final class ArgumentFault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String argument;

  ArgumentFault(String argument, UsageException cause) {
    super(null, cause, false, false);
    this.argument = argument;
  }

  /** Blames an argument for whatever {@code reading} refuses. */
  static <T> T check(String argument, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (UsageException wrong) {
      throw new ArgumentFault(argument, wrong);
    }
  }

  String argument() {
    return argument;
  }
}
