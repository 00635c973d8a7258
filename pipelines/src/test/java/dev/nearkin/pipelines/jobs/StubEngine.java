package dev.nearkin.pipelines.jobs;

/** An engine for which a test says only what becomes of a job. */
@FunctionalInterface
public interface StubEngine extends Engine {
  @Override
  default void note(String message) {}

  @Override
  default int parallelism() {
    return 2;
  }
}
