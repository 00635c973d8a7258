package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.cli.output.Figures;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.FollowUp;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.jobs.passages.PassageJob;
import dev.nearkin.pipelines.query.PassageBuild;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.settings.PassageSettings;
import dev.nearkin.pipelines.table.CoverageRow;
import dev.nearkin.pipelines.table.CoverageRows;
import dev.nearkin.pipelines.table.PassageBuildRow;
import dev.nearkin.transforms.model.Span;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Command(description = "Find the documents that are inside others, and the boilerplate.")
final class PassagesCommand extends HelpOption {

  static CommandSpec create() {
    return CommandSpec.forAnnotatedObject(new PassagesCommand())
        .addSubcommand("build", SettingFlags.addTo(new Build(), PassageSettings::includes))
        .addSubcommand("contained", CommandSpec.forAnnotatedObject(new Contained()))
        .addSubcommand("repeated", CommandSpec.forAnnotatedObject(new Repeated()));
  }

  /** Builds after a change of the documents or generations, if the settings ask for that. */
  static void follow(PipelineCommand command, Outcome change) {
    if (PassageJob.isDueAfter(change)) {
      command.print("");
      FollowUp.attempt(
          () -> build(command, Map.of()),
          "the passages are out of date",
          "Once that is mended: " + command.suggest("passages build"),
          command::note);
    }
  }

  /** Refuses a slice without a build, and says on standard error if its build is not current. */
  static PassageBuild lastBuild(WorkspaceCommand command, Slice slice) {
    PassageBuild build = PassageBuild.require(slice);
    if (!build.hasEveryRun() || !build.hasSettings()) {
      command.noteStale("passage", build.hasEveryRun() ? "its settings" : "the last run");
    }
    return build;
  }

  /** Each as {@code START-END=START-END}, with a mark after an altered one. */
  static List<String> words(List<Span> spans) {
    return spans.stream()
        .map(
            each ->
                each.start()
                    + "-"
                    + each.end()
                    + (each.altered() ? "~" : "=")
                    + each.sourceStart()
                    + "-"
                    + each.sourceEnd())
        .toList();
  }

  private static void build(PipelineCommand command, Map<String, String> requested) {
    long start = System.nanoTime();
    Outcome outcome =
        new PassageJob(command.workspace(), command.engine())
            .build(requested, WorkspaceCommand.user());
    PassageBuildRow built = PassageBuild.require(Slice.of(outcome.state())).row();
    command.print(
        outcome.changed()
            ? "Searched for passages in "
                + Figures.duration(Duration.ofNanos(System.nanoTime() - start))
            : "The passages are current: no document or setting has changed.");
    command.print(
        "  %s contained in a longer one, %s of them altered"
            .formatted(
                Figures.count(built.contained(), "document"), Figures.count(built.altered())));
    command.print("  " + Figures.count(built.repeated(), "repeated passage"));
  }

  @Command(description = "Search the stored texts for contained documents and repeated passages.")
  static final class Build extends PipelineCommand {
    @Option(
        names = "--config",
        paramLabel = "FILE",
        description = "A YAML file of settings, of which the passage section counts here.")
    @Nullable String config;

    @Override
    int execute() {
      Map<String, String> requested = SettingFlags.requested(this, config);
      build(this, requested);
      print("");
      print("Next: " + suggest("passages contained") + ", or " + suggest("passages repeated"));
      return DONE;
    }
  }

  @Command(description = "List each document that is inside a longer one, with one container.")
  static final class Contained extends WorkspaceCommand {
    @Mixin FormatOption format;
    @Mixin SliceOptions options;

    @Override
    int execute() {
      PassageBuild build = lastBuild(this, options.of(workspace()));
      new Columns<CoverageRow>()
          .add("domain", CoverageRow::domain)
          .add("id", CoverageRow::id)
          .add("version", CoverageRow::version)
          .add("container", CoverageRow::container)
          .add("container_version", CoverageRow::containerVersion)
          .add("tokens", CoverageRow::tokens)
          .add("coverage", CoverageRow::coverage)
          .add("altered", CoverageRow::altered)
          .add("spans", row -> words(CoverageRows.spans(row)))
          .print(format.format, out(), build::forEachContained);
      return DONE;
    }
  }

  @Command(description = "List the passages that many documents have, the most common first.")
  static final class Repeated extends WorkspaceCommand {
    @Mixin FormatOption format;
    @Mixin SliceOptions options;

    @Option(names = "--count", paramLabel = "N", description = "Only the first N.")
    long count = Long.MAX_VALUE;

    @Override
    int execute() {
      if (count < 1) {
        throw new UsageException("--count must be 1 or more, but it is " + count + ".");
      }
      PassageBuild build = lastBuild(this, options.of(workspace()));
      new Columns<PassageBuild.Quoted>()
          .add("domain", each -> each.row().domain())
          .add("passage", each -> HexFormat.of().toHexDigits(each.row().passage()))
          .add("documents", each -> each.row().documents())
          .add("groups", each -> each.row().groups())
          .add("tokens", each -> each.row().tokens())
          .add("first", each -> each.first().id())
          .add("first_version", each -> each.first().version())
          .add("text", PassageBuild.Quoted::text)
          .print(format.format, out(), row -> build.forEachRepeated(count, row));
      return DONE;
    }
  }
}
