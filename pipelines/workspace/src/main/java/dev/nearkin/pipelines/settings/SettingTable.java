package dev.nearkin.pipelines.settings;

import static dev.nearkin.pipelines.settings.ValueType.SIZE;
import static dev.nearkin.pipelines.settings.ValueType.SWITCH;
import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.settings.Setting.Scope;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.standin.PlanPolicy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every setting. Flags, the settings file, {@code config show} and the docs follow from it. */
public final class SettingTable {
  /** The key of the switch that makes every plan lossless. */
  public static final String LOSSLESS = "dedup.lossless";

  static final String BUILD_THREADS = "thread.auto_build";
  static final String IGNORE_PASSAGES = "ignore_passages";

  /** The key of the quality margin that a plan has unless it is given another. */
  public static final String QUALITY_MARGIN = "dedup.quality_margin";

  private static final List<Setting> ALL = new Builder().build();

  private SettingTable() {}

  /** In the order of the docs: those without a section first, then section by section. */
  public static List<Setting> all() {
    return ALL;
  }

  /** The setting that has this key or flag, whatever the letter case and the separators. */
  public static Optional<Setting> find(String name) {
    String bare = Spelling.bare(name);
    for (Setting setting : ALL) {
      if (Spelling.bare(setting.key()).equals(bare) || Spelling.bare(setting.flag()).equals(bare)) {
        return Optional.of(setting);
      }
    }
    return Optional.empty();
  }

  /** Like {@link #find}, but refuses an unknown name. The message starts with {@code place}. */
  static Setting require(String name, String place) {
    return find(name)
        .orElseThrow(
            () ->
                new UsageException(
                    "%sThere is no setting %s. Did you mean %s?"
                        .formatted(place, Spelling.quote(name), nearest(name).key()),
                    "To see them all: nearkin config show"));
  }

  /** Checks keys and values, and puts a preset's values beneath the others. */
  static Map<String, String> expand(Map<String, String> requested) {
    Map<String, String> values = new LinkedHashMap<>();
    requested.forEach(
        (name, value) -> {
          Setting setting = require(name, "");
          values.put(setting.key(), setting.parse(value, setting.key()));
        });
    String preset = values.remove("preset");
    if (preset != null) {
      Presets.values(preset).forEach(values::putIfAbsent);
    }
    return values;
  }

  static String key(Field field) {
    return "fields." + field.key();
  }

  static String key(ReadOption option) {
    return "input." + option.key();
  }

  private static Setting nearest(String name) {
    Map<String, Setting> byName = new LinkedHashMap<>();
    ALL.forEach(setting -> byName.put(setting.key(), setting));
    ALL.forEach(setting -> byName.putIfAbsent(setting.flag(), setting));
    // A right name in the wrong section is nearer than any misspelling.
    Optional<Setting> moved = find(name.substring(name.lastIndexOf('.') + 1));
    return moved.orElse(requireNonNull(byName.get(Spelling.nearest(name, byName.keySet()))));
  }

  private static final class Builder {
    private static final String BUNDLED_MODEL = "(?i)(sentence-transformers/)?all-MiniLM-L6-v2";

    private final List<Setting> rows = new ArrayList<>();

    List<Setting> build() {
      general();
      enabled(Level.EXACT, "Group documents whose sources are the same, byte for byte.");
      enabled(Level.TEXT, "Group documents whose text is the same but for white space.");
      limitsAndOverlay(Level.TEXT);
      enabled(Level.NEAR, "Group documents whose shingles overlap enough.");
      near();
      limitsAndOverlay(Level.NEAR);
      concept();
      passage();
      add(
          BUILD_THREADS,
          "threads",
          Scope.WORKSPACE,
          SWITCH,
          "false",
          "Thread the emails when a run ends.");
      add(
          LOSSLESS,
          "lossless",
          Scope.WORKSPACE,
          SWITCH,
          "false",
          "Let dedup and export remove only what the anchor covers.");
      add(
          QUALITY_MARGIN,
          "quality-margin",
          Scope.WORKSPACE,
          ValueType.share("0"),
          Double.toString(PlanPolicy.USUAL_QUALITY_MARGIN),
          "How far below the best an anchor's quality may be, in dedup and export.");
      for (Field field : Field.values()) {
        String description =
            "The column to read "
                + field.key()
                + " from."
                + (field == Field.TEXT ? " Repeat it to join several." : "");
        add(key(field), field.key() + "-field", Scope.INPUT, ValueType.text("F"), "", description);
      }
      for (ReadOption option : ReadOption.remembered()) {
        boolean isSwitch = option == ReadOption.OCR;
        ValueType type = isSwitch ? SWITCH : new ValueType("VALUE", option::validate);
        String usual = isSwitch ? "false" : "";
        add(key(option), option.key(), Scope.INPUT, type, usual, option.description());
      }
      return List.copyOf(rows);
    }

    private void general() {
      add(
          "preset",
          "preset",
          Scope.PRESET,
          ValueType.choice("ediscovery", "web", "ocr", "code"),
          "ediscovery",
          "Sets the shingles, the threshold, the conflict guard and the bridge rule at once.");
      add(
          "on_bridge",
          "on-bridge",
          Scope.GENERATION,
          ValueType.choice("attach", "merge"),
          "attach",
          "Whether a new document that matches two old groups joins one or merges them.");
      add(
          "skip_within_document_chunks",
          "skip-within-document-chunks",
          Scope.PROFILE,
          SWITCH,
          "true",
          "Do not compare chunks of one parent with each other.");
      add(
          IGNORE_PASSAGES,
          "ignore-passages",
          Scope.PROFILE,
          PassageFile.TYPE,
          "",
          "Leave the passages in this file out of the shingles.");
      add(
          "overlay_file",
          "overlay-file",
          Scope.WORKSPACE,
          ValueType.FILE,
          "",
          "Where the automatic overlay goes, if not to overlay.dat in the workspace.");
    }

    private void near() {
      near(
          "threshold",
          ValueType.share("0.1"),
          "0.9",
          "The Jaccard similarity that a pair of median size must reach, as 0.9 or 90%.");
      near("fixed_threshold", SWITCH, "false", "Use the same threshold for pairs of every size.");
      near("shingle", ValueType.whole(1, 64), "3", "The length of a shingle.");
      near(
          "shingle_unit",
          ValueType.choice("words", "characters", "code"),
          "words",
          "What a shingle is a run of.");
      near("ignore_numbers", SWITCH, "false", "Leave numbers out of the shingles and the facts.");
      near(
          "ignore_accents",
          SWITCH,
          "false",
          "Leave accents and vowel marks out of the tokens, and fold variants of letters and digits.");
      near("conflict_guard", SWITCH, "true", "Mark matches whose facts differ as conflicts.");
      near(
          "signature_components",
          ValueType.whole(16, 1024),
          "128",
          "The size of the signature that proposes pairs.");
      profile("near.emails", SWITCH, "true", "Compare emails at near.");
      profile("near.attachments", SWITCH, "true", "Compare attachments at near.");
    }

    private void concept() {
      ValueType share = ValueType.share("0.1");
      concept(
          "enabled",
          "concept-level",
          SWITCH,
          "true",
          "Allow concept builds, and show their groups.");
      concept(
          "auto_build", "concepts", SWITCH, "false", "Build the concept groups when a run ends.");
      concept("simhash", SWITCH, "true", "Match texts whose SimHashes are close.");
      concept(
          "simhash_distance",
          ValueType.whole(0, 8),
          "4",
          "The most bits of 64 in which they may differ.");
      concept(
          "simhash_jaccard",
          share,
          "0.72",
          "The Jaccard similarity of their tokens that simhash needs.");
      concept(
          "recent", SWITCH, "true", "Match similar texts that were encountered close together.");
      concept(
          "recent_window", ValueType.whole(1, 4096), "128", "How many places apart they may be.");
      concept(
          "recent_jaccard",
          share,
          "0.85",
          "The Jaccard similarity of their tokens that recent needs.");
      concept(
          "embeddings", "embeddings", SWITCH, "false", "Match texts whose embeddings are close.");
      concept(
          "embedding_cosine",
          ValueType.share("0.5"),
          "0.85",
          "The cosine that two embeddings must reach.");
      concept(
          "embedding_model",
          new ValueType("FILE", name -> name.matches(BUNDLED_MODEL) ? "" : Storage.absolute(name)),
          "",
          "An ONNX model with a tokenizer.json beside it, in place of all-MiniLM-L6-v2.");
      concept(
          "embedding_pooling",
          ValueType.choice("auto", "mean", "cls"),
          "auto",
          "What that model's vector is: its own sentence output if it has one, the mean of its tokens, or its first token.");
      concept(
          "embedding_batch",
          ValueType.whole(1, 1024),
          "64",
          "The most passages that the model takes at once.");
      concept("bayes", SWITCH, "true", "Match pairs by a model that learns from labels.");
      concept("posterior", share, "0.8", "The posterior that such a pair must reach.");
    }

    private void passage() {
      String build = "Build the passages when a run ends.";
      add("passage.auto_build", "passages", Scope.WORKSPACE, SWITCH, "false", build);
      passage("run", ValueType.whole(2, 64), "8", "How many tokens in a row count as shared.");
      passage(
          "coverage",
          ValueType.share("0.1"),
          "0.9",
          "The share of a document that must be shared for it to be contained.");
      passage(
          "min_tokens", ValueType.whole(8, 1000), "20", "The fewest tokens of a repeated passage.");
      passage(
          "min_groups",
          ValueType.whole(2, 1_000_000),
          "10",
          "The fewest near groups in which it must stand.");
    }

    private void passage(String name, ValueType type, String defaultValue, String description) {
      add("passage." + name, "passage." + name, Scope.WORKSPACE, type, defaultValue, description);
    }

    private void concept(String name, ValueType type, String defaultValue, String description) {
      concept(name, "concept." + name, type, defaultValue, description);
    }

    private void concept(
        String name, String flag, ValueType type, String value, String description) {
      add("concept." + name, flag, Scope.WORKSPACE, type, value, description);
    }

    private void near(String name, ValueType type, String defaultValue, String description) {
      add("near." + name, name, Scope.PROFILE, type, defaultValue, description);
    }

    private void enabled(Level level, String description) {
      String name = level.key();
      add(name + ".enabled", name + "-level", Scope.PROFILE, SWITCH, "true", description);
    }

    private void limitsAndOverlay(Level level) {
      String name = level.key();
      profile(name + ".min_size", SIZE, "0 B", "Leave smaller texts out of " + name + ".");
      profile(name + ".max_size", SIZE, "16 MB", "Leave larger texts out of " + name + ".");
      String key = name + ".auto_overlay";
      String description = "Write an overlay with the " + name + " columns when a run ends.";
      add(key, key, Scope.WORKSPACE, SWITCH, "false", description);
    }

    private void profile(String key, ValueType type, String defaultValue, String description) {
      add(key, key, Scope.PROFILE, type, defaultValue, description);
    }

    private void add(
        String key, String flag, Scope scope, ValueType type, String value, String description) {
      String hyphenated = "--" + flag.replace('.', '-').replace('_', '-');
      rows.add(new Setting(key, hyphenated, scope, type, value, description));
    }
  }
}
