package dev.nearkin.cli.command;

import dev.nearkin.cli.output.Printable;
import dev.nearkin.pipelines.read.source.TextColumns;
import dev.nearkin.pipelines.settings.Setting;
import dev.nearkin.pipelines.settings.SettingTable;
import dev.nearkin.pipelines.settings.SettingsFile;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Gives a command a flag for each setting. A switch has two: {@code --x} and {@code --no-x}. */
final class SettingFlags {
  private SettingFlags() {}

  static CommandSpec addTo(Object annotated) {
    return addTo(annotated, setting -> true);
  }

  static CommandSpec addTo(Object annotated, Predicate<Setting> wanted) {
    CommandSpec command = CommandSpec.forAnnotatedObject(annotated);
    for (Setting setting : SettingTable.all().stream().filter(wanted).toList()) {
      if (setting.type().isSwitch()) {
        boolean on = Boolean.parseBoolean(setting.defaultValue());
        command.addOption(toggle(setting.flag(), setting.description(), on));
        command.addOption(toggle(negation(setting), "Switch off: " + setting.description(), !on));
      } else {
        String usual =
            setting.defaultValue().isEmpty() ? "" : " Default: " + setting.defaultValue();
        command.addOption(
            OptionSpec.builder(setting.flag())
                .type(String.class)
                .paramLabel(setting.type().label())
                .description((setting.description() + usual).replace("%", "%%"))
                .build());
      }
    }
    return command;
  }

  /**
   * The values of the flags that were given, by key. Of two for one setting the later wins, except
   * that the text's columns are joined.
   */
  static Map<String, String> given(ParseResult parsed, Consumer<String> warn) {
    Map<String, String> values = new LinkedHashMap<>();
    for (OptionSpec option : parsed.matchedOptions()) {
      String flag = option.longestName();
      for (Setting setting : SettingTable.all()) {
        if (flag.equals(setting.flag()) && setting.joinsValues()) {
          values.put(setting.key(), TextColumns.spell(option.originalStringValues()));
        } else if (flag.equals(setting.flag())) {
          Object value = option.getValue();
          boolean first = values.put(setting.key(), setting.parse(value.toString(), flag)) == null;
          if (first
              && setting.namesAColumn()
              && Set.copyOf(option.originalStringValues()).size() > 1) {
            warn.accept(
                "Warning: %s is given more than once, and only the last counts: %s. Only --text-field joins fields."
                    .formatted(flag, Printable.argument(value.toString())));
          }
        } else if (flag.equals(negation(setting))) {
          values.put(setting.key(), "false");
        }
      }
    }
    return values;
  }

  /** The values of a settings file, if one is named, overlaid by those of the flags. */
  static Map<String, String> requested(WorkspaceCommand command, @Nullable String config) {
    Map<String, String> requested = new LinkedHashMap<>();
    if (config != null) {
      command.openStorage(config);
      requested.putAll(SettingsFile.read(config));
    }
    ParseResult parsed = command.spec.commandLine().getParseResult();
    command.openStorage(parsed.matchedOptionValue("--ignore-passages", ""));
    requested.putAll(given(parsed, command::note));
    return requested;
  }

  private static OptionSpec toggle(String flag, String description, boolean hidden) {
    return OptionSpec.builder(flag)
        .type(boolean.class)
        .description(description.replace("%", "%%"))
        .hidden(hidden)
        .build();
  }

  private static String negation(Setting setting) {
    return "--no-" + setting.flag().substring(2);
  }
}
