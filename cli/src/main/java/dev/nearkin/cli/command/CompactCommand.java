package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Figures;
import dev.nearkin.pipelines.jobs.Compaction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Drop superseded files, and erase the text of deleted documents.")
final class CompactCommand extends PipelineCommand {
  @Option(
      names = "--discard-lost-changes",
      description = "First give up the changes whose manifests have gone, and delete their files.")
  boolean discardLostChanges;

  @Override
  int execute() {
    Compaction done = jobs().compact(discardLostChanges);
    print(
        "Removed %s. The workspace had %s and now has %s."
            .formatted(
                Figures.count(done.filesRemoved(), "file"),
                Figures.bytes(done.bytesBefore()),
                Figures.bytes(done.bytesAfter())));
    return DONE;
  }
}
