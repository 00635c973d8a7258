package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Columns;
import dev.nearkin.cli.output.ListingFormat;
import dev.nearkin.cli.output.Printable;
import dev.nearkin.pipelines.read.source.TextColumns;
import dev.nearkin.pipelines.settings.PendingSettings;
import dev.nearkin.pipelines.settings.Setting;
import dev.nearkin.pipelines.settings.Setting.Scope;
import dev.nearkin.pipelines.settings.SettingTable;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.transforms.model.Level;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Show the settings, or reset them.",
    subcommands = {ConfigCommand.Show.class, ConfigCommand.Reset.class})
final class ConfigCommand extends HelpOption {

  @Command(name = "show", description = "Show the next run's settings, as a file for --config.")
  static final class Show extends WorkspaceCommand {
    /** What the reader of a settings file would take for a word processor's doing. */
    private static final Pattern MENDED_ON_READING =
        Pattern.compile("[\\u2018-\\u201E\\uFEFF\\u200B\\p{Zs}&&[^ ]]");

    @Option(
        names = "--format",
        paramLabel = "table|csv|jsonl",
        description = "A listing, in place of YAML.")
    @Nullable ListingFormat format;

    @Override
    int execute() {
      Manifest manifest = workspace().latestOrEmpty().manifest();
      Settings current = Settings.inForce(manifest);
      Settings next = current.with(manifest.pending());
      List<Setting> settings =
          SettingTable.all().stream().filter(each -> each.scope() != Scope.PRESET).toList();
      if (!manifest.hasRun()) {
        note("There has been no run in " + folder + ", so these are the defaults.");
      }
      if (format == null) {
        printYaml(settings, current, next);
        return DONE;
      }
      new Columns<Setting>()
          .add("key", Setting::key)
          .add("value", current::get)
          .add("pending", setting -> manifest.pending().get(setting.key()))
          .add("default", Setting::defaultValue)
          .add("profile", setting -> setting.scope() == Scope.PROFILE)
          .add("flag", setting -> setting.flag().substring(2))
          .print(format, out(), settings::forEach);
      return DONE;
    }

    private void printYaml(List<Setting> settings, Settings current, Settings next) {
      String section = "";
      for (Setting setting : settings) {
        int dot = setting.key().indexOf('.');
        if (dot > 0 && !setting.key().substring(0, dot).equals(section)) {
          section = setting.key().substring(0, dot);
          print(section + ":");
        }
        String value = next.get(setting);
        String was = current.get(setting);
        print(
            (dot > 0 ? "  " : "")
                + (value.isEmpty() ? "# " : "")
                + setting.key().substring(dot + 1)
                + (value.isEmpty() ? ":" : ": " + yaml(setting, value))
                + (value.equals(was) ? "" : "  # pending; now " + yaml(setting, was)));
      }
    }

    private static String yaml(Setting setting, String value) {
      List<String> parts = setting.joinsValues() ? TextColumns.parse(value) : List.of(value);
      return parts.size() == 1
          ? yaml(value)
          : parts.stream().map(Show::yaml).collect(Collectors.joining(", ", "[", "]"));
    }

    private static String yaml(String value) {
      boolean plain = value.matches("\\w([\\w ./-]*\\w)?") && !value.equalsIgnoreCase("null");
      return plain
          ? value
          : MENDED_ON_READING
              .matcher(Printable.quoted(value))
              .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }
  }

  @Command(name = "reset", description = "Set the settings to their defaults, from the next run.")
  static final class Reset extends WorkspaceCommand {
    @Parameters(
        arity = "0..1",
        paramLabel = "LEVEL",
        description = "Only this level's. Default: all but the field names and input options")
    @Nullable Level level;

    @Option(names = "--level", paramLabel = Choices.LEVELS, description = "The same as LEVEL.")
    @Nullable Level levelOption;

    @Override
    int execute() {
      Level chosen = levelOption == null ? level : levelOption;
      Manifest manifest =
          PendingSettings.reset(workspace().latest(), chosen, Change.begin("config reset"))
              .manifest();
      if (manifest.pending().isEmpty()) {
        print("These settings have their defaults already.");
        return DONE;
      }
      Settings current = Settings.inForce(manifest);
      print("Pending for the next run:");
      manifest
          .pending()
          .forEach(
              (key, value) ->
                  print("  " + key + ": " + words(current.get(key)) + " -> " + words(value)));
      if (PendingSettings.alterProfile(manifest)) {
        print("They alter the profile, so that run builds a new generation: " + suggest("run"));
      }
      return DONE;
    }

    private static String words(String value) {
      return value.isEmpty() ? "(not set)" : value;
    }
  }
}
