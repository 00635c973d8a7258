package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Figures;
import dev.nearkin.pipelines.jobs.Compaction;
import picocli.CommandLine.Command;

@Command(description = "Drop superseded files, and erase the text of deleted documents.")
final class CompactCommand extends PipelineCommand {
  @Override
  int execute() {
    Compaction done = jobs().compact();
    print(
        "Removed %s. The workspace had %s and now has %s."
            .formatted(
                Figures.count(done.filesRemoved(), "file"),
                Figures.bytes(done.bytesBefore()),
                Figures.bytes(done.bytesAfter())));
    return DONE;
  }
}
