package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Printable;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that reads results. */
final class SliceOptions {
  @Option(names = "--domain", paramLabel = "DOMAIN", description = "Only this domain.")
  @Nullable String domain;

  @Option(
      names = "--generation",
      paramLabel = "N",
      description = "This generation, in place of the active one.")
  @Nullable Integer generation;

  /** These options again, for the end of a suggested command. */
  String flags() {
    return (domain == null ? "" : " --domain " + Printable.argument(domain))
        + (generation == null ? "" : " --generation " + generation);
  }

  Slice of(Workspace workspace) {
    Snapshot state = workspace.latest();
    return new Slice(
        state, generation == null ? state.manifest().activeGeneration() : generation, domain);
  }
}
