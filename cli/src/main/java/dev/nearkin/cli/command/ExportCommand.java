package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.runner.Runners;
import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.jobs.export.Export;
import dev.nearkin.pipelines.jobs.export.ExportRequest;
import dev.nearkin.pipelines.jobs.export.Exported;
import dev.nearkin.pipelines.query.Rejects;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.table.SourceRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.transforms.model.Level;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Write the documents that are kept, in the form that they came in.")
final class ExportCommand extends PipelineCommand {
  private static final int LITTER_NAMED = 5;

  @Option(
      names = "--to",
      required = true,
      paramLabel = "DIR",
      description = "A new or empty folder, or one in which an export was cut short.")
  String to;

  @Option(
      names = "--dedup",
      paramLabel = Choices.LEVELS,
      description =
          "Also leave out what a plan at this level would remove. The ledger is not changed.")
  @Nullable Level level;

  @Mixin PlanOptions options;

  @Option(names = "--domain", paramLabel = "DOMAIN", description = "Only this domain.")
  @Nullable String domain;

  @Option(
      names = "--without",
      paramLabel = "LISTING",
      description = "Also leave out the documents in this CSV or JSONL listing, such as overlap's.")
  @Nullable String without;

  @Option(
      names = "--since",
      paramLabel = "RUN",
      description =
          "Only what was added or replaced after this run. Earlier sources may have gone.")
  int since;

  @Option(
      names = "--list-removed",
      description =
          "Also write tables of the removed documents and their stand-ins, in DIR/"
              + Exported.TABLES
              + ".")
  boolean listRemoved;

  @Option(names = "--strict", description = "Refuse if the sources have rejected records.")
  boolean strict;

  @Option(
      names = "--link",
      description = "Make hard links to the files that are kept whole, in place of copies.")
  boolean link;

  @Override
  int execute() {
    if (level == null && options.areGiven()) {
      throw new UsageException(
          "The options of a plan need a level. Add, for example: --dedup near");
    }
    Runners.requireShared(to, runner, beamArguments);
    openStorage(to);
    if (without != null) {
      Runners.requireShared(without, runner, beamArguments);
      openStorage(without);
    }
    String listing = without == null ? null : Storage.absolute(without);
    if (strict && Rejects.countSince(workspace().latest(), since) > 0) {
      throw new NearkinException(
          "The sources have rejected records, so nothing was exported. To see them: "
              + suggest("rejects"));
    }
    DedupRequest request = level == null ? null : options.at(level, domain);
    options.warnOfStaleBuilds(this, level, domain);
    Exported done =
        new Export(workspace(), engine())
            .to(to, new ExportRequest(request, domain, since, link, listRemoved, listing));
    print(
        "Exported %s in %s to %s, and left out %s removed%s."
            .formatted(
                Figures.count(done.kept(), "document"),
                Figures.count(done.files(), "file"),
                to,
                Figures.count(done.removed()),
                without == null ? "" : " or listed"));
    explain(done);
    warn(done);
    return DONE;
  }

  private void explain(Exported done) {
    if (listRemoved) {
      print(
          "The removed documents and their stand-ins are listed in "
              + to
              + "/"
              + Exported.TABLES
              + ".");
    }
    if (done.made().linked() > 0) {
      print(
          "Made %s. A change to a linked file is a change to its source."
              .formatted(Figures.count(done.made().linked(), "hard link")));
    }
    PlanCommand.warnOfLostWords(done.planned().lossy(), this::print);
    if (done.planned().unknownExtras() > 0) {
      print(
          "Kept %s because of unknown extras. To compare all that they hold: %s"
              .formatted(
                  Figures.count(done.planned().unknownExtras(), "document"),
                  suggest("run --reread")));
    }
    List<String> litter = done.litter();
    if (!litter.isEmpty()) {
      print(
          "Left out %s as system litter: %s%s"
              .formatted(
                  Figures.count(litter.size(), "file"),
                  String.join(", ", litter.stream().limit(LITTER_NAMED).toList()),
                  litter.size() > LITTER_NAMED ? " and more" : ""));
    }
  }

  private void warn(Exported done) {
    if (done.made().notLinked() > 0) {
      note(
          "Warning: copied %s that could not be linked. A hard link needs both ends on one file system, and may need the right to write the source."
              .formatted(Figures.count(done.made().notLinked(), "file")));
    }
    if (done.made().withoutAttributes() > 0) {
      note(
          "Warning: could not give %s the time and mode of the source."
              .formatted(Figures.count(done.made().withoutAttributes(), "file")));
    }
    if (done.withoutSource() > 0) {
      note(
          "Warning: no source has %s any more, or none with the present readers, signed and hold%s. The stored text and fields are in %s."
              .formatted(
                  Figures.count(done.withoutSource(), "kept document"),
                  without == null ? "" : ", or only a file that holds a listed document too",
                  Exported.WITHOUT_SOURCE_FILE));
      if (workspace().latest().scan(Table.SOURCES).count(SourceRow::isCollection) > 0) {
        note(
            "A document that a pipeline delivered through UpdateWorkspace has no source file, so it cannot be exported in the form that it came in.");
      }
    }
    if (done.leftInContainers() > 0) {
      note(
          "Warning: %s went along inside files that also hold kept ones, such as: %s"
              .formatted(
                  Figures.count(done.leftInContainers(), "removed or deleted document"),
                  String.join(", ", done.containers())));
    }
    if (done.rejects() > 0) {
      note(
          "Warning: the export lacks %s. To see why: %s"
              .formatted(Figures.count(done.rejects(), "rejected record"), suggest("rejects")));
    }
  }
}
