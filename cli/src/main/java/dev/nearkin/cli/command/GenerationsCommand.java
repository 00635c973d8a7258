package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.pipelines.jobs.Outcome;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.pipelines.workspace.Generation;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.transforms.model.Level;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = "List, compare or activate the results under different profiles.",
    subcommands = {
      GenerationsCommand.ListGenerations.class,
      CompareCommand.class,
      GenerationsCommand.Activate.class
    })
final class GenerationsCommand extends HelpOption {

  @Command(name = "list", description = "List the generations.")
  static final class ListGenerations extends WorkspaceCommand {
    @Mixin FormatOption format;

    @Override
    int execute() {
      Manifest manifest = workspace().latest().manifest();
      new Columns<Generation>()
          .add("generation", Generation::number)
          .add("active", each -> each.number() == manifest.activeGeneration())
          .add("run", Generation::run)
          .add("documents", each -> each.counts().get(Counts.DOCUMENTS))
          .add("exact_groups", each -> each.counts().get(Counts.groups(Level.EXACT)))
          .add("text_groups", each -> each.counts().get(Counts.groups(Level.TEXT)))
          .add("near_groups", each -> each.counts().get(Counts.groups(Level.NEAR)))
          .add("profile", ListGenerations::changedSettings)
          .print(format.format, out(), manifest.generations()::forEach);
      return DONE;
    }

    private static String changedSettings(Generation generation) {
      Map<String, String> defaults = Settings.defaults().profileValues();
      List<String> changed =
          generation.profile().entrySet().stream()
              .filter(setting -> !setting.getValue().equals(defaults.get(setting.getKey())))
              .map(setting -> setting.getKey() + "=" + setting.getValue())
              .toList();
      return changed.isEmpty() ? "defaults" : String.join(", ", changed);
    }
  }

  @Command(name = "activate", description = "Make a generation the one that commands read.")
  static final class Activate extends PipelineCommand {
    @Parameters(paramLabel = "N", description = "The generation. One that lags catches up first.")
    int generation;

    @Override
    int execute() {
      int before = workspace().latest().manifest().activeGeneration();
      Outcome outcome = jobs().activate(generation);
      printWarnings(outcome);
      print("Generation " + generation + " is active" + (before == generation ? " already" : ""));
      new Summary(this).printGeneration(outcome.state().manifest(), generation);
      writeAutomaticOverlay(outcome);
      ConceptSummary.follow(this, outcome);
      PassagesCommand.follow(this, outcome);
      if (before != generation) {
        print("To go back: " + suggest("generations activate " + before));
      }
      return DONE;
    }
  }
}
