package dev.nearkin.pipelines.settings;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.source.TextColumns;
import dev.nearkin.transforms.model.Level;
import org.jspecify.annotations.Nullable;

/**
 * One row of the {@link SettingTable}.
 *
 * @param key its name in a settings file and in a manifest; a dot ends the name of its section
 * @param flag its flag of {@code run}, with the hyphens in front
 * @param defaultValue in the stored spelling; empty for a setting that may be unset
 */
public record Setting(
    String key, String flag, Scope scope, ValueType type, String defaultValue, String description) {

  /** What a setting decides, and so where it is kept. */
  public enum Scope {
    /** What counts as a match. It belongs to a generation and never changes there. */
    PROFILE,
    /** How groups grow. It belongs to a generation, and may change there from run to run. */
    GENERATION,
    /** How inputs are read. It is remembered, also through a reset or a fresh run. */
    INPUT,
    /** Anything else. It is remembered, and may change from run to run. */
    WORKSPACE,
    /** The values of other settings, as a preset does. It is not kept itself. */
    PRESET
  }

  /** The level whose section it is in, if any. */
  public @Nullable Level level() {
    for (Level level : Level.values()) {
      if (key.startsWith(level.key() + ".")) {
        return level;
      }
    }
    return null;
  }

  /** Whether it names the column of a field. */
  public boolean namesAColumn() {
    return key.startsWith("fields.");
  }

  /** Whether it takes several values, as {@link TextColumns} spells them. */
  public boolean joinsValues() {
    return key.equals(SettingTable.key(Field.TEXT));
  }

  /**
   * The stored spelling of a value.
   *
   * @param name how the message about a wrong value starts: the flag, or the file, line and key
   */
  public String parse(String value, String name) {
    if (value.isEmpty() && defaultValue.isEmpty()) {
      return "";
    }
    try {
      return type.parser().apply(value);
    } catch (IllegalArgumentException e) {
      String found = value.isBlank() ? "empty" : Spelling.quote(value);
      throw new UsageException(name + " " + e.getMessage() + ", but it is " + found + ".", e);
    }
  }
}
