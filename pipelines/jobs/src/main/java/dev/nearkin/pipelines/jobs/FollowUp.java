package dev.nearkin.pipelines.jobs;

import dev.nearkin.pipelines.fault.NearkinException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs what follows a commit. The change stands if that fails, so the failure is a warning. */
public final class FollowUp {
  private static final int MOST_CAUSES = 100;

  private FollowUp() {}

  /**
   * Runs one step.
   *
   * @param loss what the user is left with if it fails, as a clause
   * @param remedy a sentence, or empty if the failure has its own
   */
  public static void attempt(Runnable step, String loss, String remedy, Consumer<String> note) {
    try {
      step.run();
    } catch (RuntimeException failure) {
      String reason = explanation(failure).orElseThrow(() -> failure);
      note.accept("Warning: the change was made, but %s. %s".formatted(loss, reason));
      if (!remedy.isEmpty()) {
        note.accept(remedy);
      }
    }
  }

  /** The message for the user, which a runner may have wrapped. */
  private static Optional<String> explanation(Throwable failure) {
    return Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
        .limit(MOST_CAUSES)
        .filter(NearkinException.class::isInstance)
        .findFirst()
        .map(Throwable::getMessage);
  }
}
