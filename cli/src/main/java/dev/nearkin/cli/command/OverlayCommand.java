package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Figures;
import dev.nearkin.pipelines.jobs.overlay.Overlay;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Write the groups as a load file for a review platform.")
final class OverlayCommand extends WorkspaceCommand {
  @Option(
      names = "--to",
      required = true,
      paramLabel = "FILE",
      description = "The file to write. Its name ends in .dat or .csv.")
  String path;

  @Option(names = "--changed", description = "Only the rows that differ from the last overlay.")
  boolean changed;

  @Option(names = "--domain", paramLabel = "DOMAIN", description = "Only this domain.")
  @Nullable String domain;

  @Option(
      names = "--id-column",
      paramLabel = "NAME",
      description = "The name of the first column. Default: its name in the inputs")
  @Nullable String idColumn;

  @Override
  int execute() {
    openStorage(path);
    Overlay.Written written =
        new Overlay(path, Overlay.LEVELS, changed, domain, idColumn).write(workspace().latest());
    print(
        "Wrote "
            + Figures.count(written.rows(), "row")
            + " to "
            + path
            + (changed
                ? ", and left out " + Figures.count(written.unchanged(), "unchanged row")
                : ""));
    if (changed && Overlay.automatic(written.state()).isPresent()) {
      note(
          "The automatic overlay of each run counts as the last one. For every row, leave out --changed.");
    }
    if (written.earlierVersions() > 0) {
      note(
          "Warning: an overlay has one row for each id, so it leaves out "
              + Figures.count(written.earlierVersions(), "earlier version")
              + ".");
    }
    return DONE;
  }
}
