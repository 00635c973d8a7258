package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Listing;
import dev.nearkin.pipelines.query.Rejects;
import dev.nearkin.pipelines.workspace.Snapshot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List the records that did not become documents, and why.")
final class RejectsCommand extends WorkspaceCommand {
  @Mixin FormatOption format;

  @Override
  int execute() {
    Snapshot state = workspace().latest();
    Listing listing = format.open(out(), "run", "file", "line", "id", "reason");
    Rejects.forEach(
        state, row -> listing.row(row.run(), row.file(), row.line(), row.id(), row.reason()));
    listing.finish();
    return DONE;
  }
}
