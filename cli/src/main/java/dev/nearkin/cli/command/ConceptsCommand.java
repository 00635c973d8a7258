package dev.nearkin.cli.command;

import dev.nearkin.pipelines.settings.SettingsFile;
import dev.nearkin.transforms.model.Level;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Command(description = "Group documents that are alike more loosely than at near.")
final class ConceptsCommand extends HelpOption {
  static CommandSpec create() {
    return CommandSpec.forAnnotatedObject(new ConceptsCommand())
        .addSubcommand(
            "build", SettingFlags.addTo(new Build(), each -> each.level() == Level.CONCEPT));
  }

  @Command(description = "Propose looser pairs, train the model, and build the concept groups.")
  static final class Build extends PipelineCommand {
    @Option(names = "--retrain", description = "Train, and decide every pair, anew in any case.")
    boolean retrain;

    @Option(names = "--evaluate", description = "Say how well the model agrees with the labels.")
    boolean evaluate;

    @Option(
        names = "--config",
        paramLabel = "FILE",
        description = "A YAML file of settings, of which the concept section counts here.")
    @Nullable String config;

    @Override
    int execute() {
      Map<String, String> requested = new LinkedHashMap<>();
      if (config != null) {
        openStorage(config);
        requested.putAll(SettingsFile.read(config));
      }
      requested.putAll(SettingFlags.given(spec.commandLine().getParseResult(), this::note));
      ConceptSummary summary = ConceptSummary.ofBuild(this, requested, retrain);
      summary.printModels();
      summary.printTopPairs();
      if (evaluate) {
        summary.printEvaluation();
      }
      print("");
      print("Next: " + suggest("groups list --level concept"));
      print("To teach the model: " + suggest("labels suggest"));
      return DONE;
    }
  }
}
