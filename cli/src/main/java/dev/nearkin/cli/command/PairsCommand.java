package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Listing;
import dev.nearkin.pipelines.query.Pairs;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.EdgeRow;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "List the verified matches that connect the groups.")
final class PairsCommand extends WorkspaceCommand {
  @Mixin FormatOption format;
  @Mixin SliceOptions options;

  @Option(names = "--conflicts", description = "Only pairs whose facts differ.")
  boolean conflicts;

  @Option(names = "--bridges", description = "Only pairs between groups that were kept apart.")
  boolean bridges;

  @Override
  int execute() {
    Slice slice = options.of(workspace());
    Listing listing =
        format.open(
            out(),
            "domain",
            "a",
            "a_version",
            "b",
            "b_version",
            "method",
            "score",
            "threshold",
            "conflict",
            "bridge",
            "review");
    Pairs.forEach(slice, edge -> add(edge, listing));
    listing.finish();
    return DONE;
  }

  private void add(EdgeRow edge, Listing listing) {
    if ((edge.conflict() || !conflicts) && (edge.bridge() || !bridges)) {
      listing.row(
          edge.domain(),
          edge.a(),
          edge.aVersion(),
          edge.b(),
          edge.bVersion(),
          edge.method(),
          edge.score(),
          edge.threshold(),
          edge.conflict(),
          edge.bridge(),
          edge.review());
    }
  }
}
