package dev.nearkin.cli.runner;

import org.apache.beam.sdk.options.PipelineOptions;

/** Prepares one runner for one job, and cleans up after it. */
interface Setup extends AutoCloseable {

  /** Sets the runner and whatever the user has left to nearkin. */
  void configure(PipelineOptions options, BeamArguments given, Sizing sizing);

  /** The fewest shards that keep every worker of this runner busy. */
  int fewestShards(int parallelism);

  @Override
  default void close() {}
}
