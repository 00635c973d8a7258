package dev.nearkin.pipelines.settings;

import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.transforms.model.Level;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The settings of a concept build. They are remembered, and are no part of a profile. */
public record ConceptSettings(Settings all) implements Serializable {
  private static final String SECTION = "concept.";
  private static final String MODEL = SECTION + "embedding_model";
  private static final String POOLING = SECTION + "embedding_pooling";

  /**
   * Combines the stored, pending and requested concept settings; the last wins. Other settings stay
   * as stored.
   */
  public static ConceptSettings decide(
      Manifest stored, int generation, Map<String, String> requested) {
    Map<String, String> changes = new HashMap<>(stored.pending());
    changes.putAll(SettingTable.expand(requested));
    changes.keySet().removeIf(key -> !key.startsWith(SECTION));
    return new ConceptSettings(Settings.of(stored, generation).with(changes));
  }

  /** The pending settings that a build does not take up. */
  public static Map<String, String> stillPending(Manifest stored) {
    Map<String, String> pending = new HashMap<>(stored.pending());
    pending.keySet().removeIf(key -> key.startsWith(SECTION));
    return pending;
  }

  /** Whether the level is switched on. */
  public static boolean isEnabled(Manifest stored) {
    return !"false".equals(stored.settings().get(SECTION + "enabled"));
  }

  /** Whether each run is followed by a build. */
  public boolean followsRuns() {
    return isOn("enabled") && isOn("auto_build");
  }

  /** The path of the user's own model, or empty for the bundled one. */
  public String embeddingModel() {
    return all.get(MODEL);
  }

  public String embeddingPooling() {
    return all.get(POOLING);
  }

  public int embeddingBatch() {
    return (int) number("embedding_batch");
  }

  /**
   * The settings that can change a group, as {@code key=value}. The model's path and pooling are
   * left out, since a build records both in the model's name.
   */
  public List<String> deciding() {
    Set<String> withoutEffect =
        Set.of(
            MODEL,
            POOLING,
            SECTION + "embedding_batch",
            SECTION + "auto_build",
            SECTION + "enabled");
    return all
        .select(each -> each.level() == Level.CONCEPT && !withoutEffect.contains(each.key()))
        .entrySet()
        .stream()
        .map(entry -> entry.getKey() + "=" + entry.getValue())
        .toList();
  }

  /** A switch, by its name within the section. */
  public boolean isOn(String name) {
    return all.isOn(SECTION + name);
  }

  /** A number, by its name within the section. */
  public double number(String name) {
    return Double.parseDouble(all.get(SECTION + name));
  }
}
