package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.cli.output.Figures;
import dev.nearkin.cli.runner.Runners;
import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.passages.OverlapJob;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.settings.Setting;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.CoverageRow;
import dev.nearkin.pipelines.table.CoverageRows;
import dev.nearkin.transforms.passage.CoverageRule;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List the documents that hold the items of a reference, such as a test set.")
final class OverlapCommand extends PipelineCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "REFERENCE",
      description = "Files, folders or globs, in any format that run reads. They are not stored.")
  List<String> reference = new ArrayList<>();

  @Option(
      names = "--coverage",
      paramLabel = "SHARE",
      description =
          "How much of an item must lie in shared runs; with 0, one will do. Default: 0.5")
  String coverage = "0.5";

  @Option(
      names = "--run",
      paramLabel = "N",
      description = "How many tokens in a row must be shared, from 2 to 64. Default: 8")
  int run = CoverageRule.USUAL_RUN;

  @Option(names = "--domain", paramLabel = "DOMAIN", description = "Only this domain.")
  @Nullable String domain;

  @Mixin FormatOption format;

  static CommandSpec create() {
    return SettingFlags.addTo(new OverlapCommand(), each -> each.scope() == Setting.Scope.INPUT);
  }

  @Override
  int execute() {
    double share = PlanOptions.number("--coverage", coverage);
    if (share > 1) {
      throw new UsageException("--coverage must be from 0 to 1, but it is " + coverage + ".");
    }
    if (run < 2 || run > 64) {
      throw new UsageException("--run must be from 2 to 64, but it is " + run + ".");
    }
    ReadSettings read =
        Settings.defaults()
            .with(SettingFlags.given(spec.commandLine().getParseResult(), this::note))
            .read();
    reference.forEach(input -> Runners.requireShared(input, runner, beamArguments));
    reference.forEach(this::openStorage);
    OverlapJob job = new OverlapJob(reference, read, domain, run, share);
    try (OverlapJob.Found found = job.find(workspace().latest(), engine())) {
      LongSet items = new LongOpenHashSet();
      LongSet documents = new LongOpenHashSet();
      Consumer<CoverageRow> count =
          row -> {
            items.add(row.ordinal());
            documents.add(row.containerOrdinal());
          };
      new Columns<CoverageRow>()
          .add("reference", CoverageRow::id)
          .add("reference_version", CoverageRow::version)
          .add("domain", CoverageRow::domain)
          .add("id", CoverageRow::container)
          .add("version", CoverageRow::containerVersion)
          .add("coverage", CoverageRow::coverage)
          .add("longest_run", CoverageRow::longestRun)
          .add("altered", CoverageRow::altered)
          .add("spans", row -> PassagesCommand.words(CoverageRows.spans(row)))
          .print(format.format, out(), row -> found.pairs().forEach(count.andThen(row)));
      long notSought =
          found.notSought().forEach(any -> true, row -> note(OverlapJob.notSought(row)));
      Consumer<String> say = format.isTable() ? this::print : this::note;
      say.accept("");
      say.accept(
          "Found %s of %s in %s.%s"
              .formatted(
                  Figures.count(items.size()),
                  Figures.count(found.items(), "item"),
                  Figures.count(documents.size(), "document"),
                  notSought == 0 ? "" : " " + Figures.count(notSought) + " could not be sought."));
      if (format.isTable() && !items.isEmpty()) {
        print("To leave them out, save this with --format csv, and give it to export --without.");
      }
    }
    return DONE;
  }
}
