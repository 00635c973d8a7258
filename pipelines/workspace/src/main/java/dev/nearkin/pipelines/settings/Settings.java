package dev.nearkin.pipelines.settings;

import static java.util.Objects.requireNonNull;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.source.ReadOption;
import dev.nearkin.pipelines.read.source.ReadSettings;
import dev.nearkin.pipelines.settings.Setting.Scope;
import dev.nearkin.pipelines.workspace.Manifest;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.OnBridge;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.ShingleUnit;
import dev.nearkin.transforms.model.SizeLimits;
import java.io.Serializable;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A valid value for every setting of the {@link SettingTable}. Immutable. */
public final class Settings implements Serializable {
  private static final String IGNORE_ACCENTS = "near.ignore_accents";

  private final TreeMap<String, String> values = new TreeMap<>();
  private final Profile profile;

  private Settings(Map<String, String> given) {
    for (Setting setting : SettingTable.all()) {
      if (setting.scope() != Scope.PRESET) {
        String value = given.getOrDefault(setting.key(), setting.defaultValue());
        boolean usual = value.equals(setting.defaultValue());
        values.put(setting.key(), usual ? value : setting.parse(value, setting.key()));
      }
    }
    profile = toProfile();
  }

  public static Settings defaults() {
    return new Settings(Map.of());
  }

  /** Stored settings. What they lack has its default. */
  public static Settings of(Map<String, String> profileValues, Map<String, String> remembered) {
    Map<String, String> both = new TreeMap<>(remembered);
    both.putAll(profileValues);
    return new Settings(both);
  }

  /** A generation's profile with what the workspace remembers. Pending settings play no part. */
  public static Settings of(Manifest manifest, int generation) {
    return of(manifest.generation(generation).profile(), manifest.settings());
  }

  /** The settings in force: the active generation's, or the defaults before the first run. */
  public static Settings inForce(Manifest manifest) {
    return manifest.hasRun()
        ? of(manifest, manifest.activeGeneration())
        : of(Map.of(), manifest.settings());
  }

  /** Whether a field or a run has named domains. The answer depends on no document. */
  public static boolean namesDomains(Manifest manifest) {
    return manifest.domainsNamed() || inForce(manifest).read().fields().containsKey(Field.DOMAIN);
  }

  /** The values, by key, that make up a profile. */
  public static Map<String, String> valuesOf(Profile profile) {
    Map<String, Object> values = new TreeMap<>();
    values.put("near.shingle", profile.shingleSize());
    values.put("near.shingle_unit", profile.shingleUnit().name().toLowerCase(Locale.ROOT));
    values.put("near.threshold", profile.threshold());
    values.put("near.fixed_threshold", profile.fixedThreshold());
    values.put("near.ignore_numbers", profile.ignoreNumbers());
    values.put(IGNORE_ACCENTS, profile.ignoreAccents());
    values.put(SettingTable.IGNORE_PASSAGES, PassageFile.spell(profile.ignoredPassages()));
    values.put("near.conflict_guard", profile.conflictGuard());
    values.put("near.signature_components", profile.signatureComponents());
    values.put("text.min_size", profile.textLimits().minBytes() + " B");
    values.put("text.max_size", profile.textLimits().maxBytes() + " B");
    values.put("near.min_size", profile.nearLimits().minBytes() + " B");
    values.put("near.max_size", profile.nearLimits().maxBytes() + " B");
    values.put("near.emails", profile.nearEmails());
    values.put("near.attachments", profile.nearAttachments());
    values.put("skip_within_document_chunks", profile.skipWithinDocumentChunks());
    values.put("on_bridge", profile.onBridge().name().toLowerCase(Locale.ROOT));
    Level.VERIFIED.forEach(level -> values.put(level.key() + ".enabled", profile.hasLevel(level)));
    Map<String, String> spelled = new TreeMap<>();
    values.forEach((key, value) -> spelled.put(key, value.toString()));
    return spelled;
  }

  /** The values, by key, of the fields and options that are named. */
  public static Map<String, String> valuesOf(ReadSettings read) {
    Map<String, String> values = new TreeMap<>();
    read.fields().forEach((field, column) -> values.put(SettingTable.key(field), column));
    read.options().forEach((option, value) -> values.put(SettingTable.key(option), value));
    return values;
  }

  /** These settings with some values changed, by key. */
  public Settings with(Map<String, String> changes) {
    return of(changes, values);
  }

  /** Whether each run and each delete is followed by a thread build. */
  public boolean buildsThreads() {
    return isOn(SettingTable.BUILD_THREADS);
  }

  public Profile profile() {
    return profile;
  }

  public ReadSettings read() {
    Map<Field, String> fields = new EnumMap<>(Field.class);
    for (Field field : Field.values()) {
      fields.put(field, get(SettingTable.key(field)));
    }
    Map<ReadOption, String> options = new EnumMap<>(ReadOption.class);
    for (ReadOption option : ReadOption.remembered()) {
      options.put(option, get(SettingTable.key(option)));
    }
    fields.values().removeIf(String::isEmpty);
    options.values().removeIf(String::isEmpty);
    ReadSettings read =
        new ReadSettings(Collections.unmodifiableMap(fields), Collections.unmodifiableMap(options));
    // Any other option than before has every file read again.
    return read.ocrLanguages() == null ? read.withoutOcr() : read;
  }

  /**
   * What a generation keeps: the settings of the profile, and the rule for bridges. A setting that
   * format 1 lacked is kept only when it is on, so that a profile stored then stays equal.
   */
  public Map<String, String> profileValues() {
    Map<String, String> kept = select(Settings::isOfAGeneration);
    kept.remove(IGNORE_ACCENTS, "false");
    kept.remove(SettingTable.IGNORE_PASSAGES, "");
    return kept;
  }

  /** The keys, in order, of the generation's settings in which another differs. */
  public List<String> differencesFrom(Settings other) {
    return select(Settings::isOfAGeneration).keySet().stream()
        .filter(key -> !get(key).equals(other.get(key)))
        .toList();
  }

  /** The settings that decide a match. */
  Map<String, String> matchValues() {
    return select(setting -> setting.scope() == Scope.PROFILE);
  }

  private static boolean isOfAGeneration(Setting setting) {
    return setting.scope() == Scope.PROFILE || setting.scope() == Scope.GENERATION;
  }

  /** The other settings, where they differ from their defaults, for a manifest. */
  public Map<String, String> rememberedValues() {
    return select(
        setting -> !isOfAGeneration(setting) && !get(setting).equals(setting.defaultValue()));
  }

  /** A value in its stored spelling, which is empty if it is unset. */
  public String get(String key) {
    return requireNonNull(values.get(key), key);
  }

  public String get(Setting setting) {
    return get(setting.key());
  }

  /** The value of a switch. */
  public boolean isOn(String key) {
    return Boolean.parseBoolean(get(key));
  }

  Map<String, String> select(Predicate<Setting> wanted) {
    Map<String, String> selected = new TreeMap<>();
    for (Setting setting : SettingTable.all()) {
      if (setting.scope() != Scope.PRESET && wanted.test(setting)) {
        selected.put(setting.key(), get(setting));
      }
    }
    return selected;
  }

  private Profile toProfile() {
    Profile built =
        Profile.defaults()
            .withShingles(
                Integer.parseInt(get("near.shingle")),
                ShingleUnit.valueOf(get("near.shingle_unit").toUpperCase(Locale.ROOT)))
            .withThreshold(Double.parseDouble(get("near.threshold")))
            .withFixedThreshold(isOn("near.fixed_threshold"))
            .withIgnoreNumbers(isOn("near.ignore_numbers"))
            .withIgnoreAccents(isOn(IGNORE_ACCENTS))
            .withIgnoredPassages(PassageFile.passagesOf(get(SettingTable.IGNORE_PASSAGES)))
            .withConflictGuard(isOn("near.conflict_guard"))
            .withSignatureComponents(Integer.parseInt(get("near.signature_components")))
            .withTextLimits(limits(Level.TEXT))
            .withNearLimits(limits(Level.NEAR))
            .withNearEmails(isOn("near.emails"))
            .withNearAttachments(isOn("near.attachments"))
            .withSkipWithinDocumentChunks(isOn("skip_within_document_chunks"))
            .withOnBridge(OnBridge.valueOf(get("on_bridge").toUpperCase(Locale.ROOT)));
    for (Level level : Level.VERIFIED) {
      built = built.withLevel(level, isOn(level.key() + ".enabled"));
    }
    return built;
  }

  private SizeLimits limits(Level level) {
    String least = level.key() + ".min_size";
    String most = level.key() + ".max_size";
    if (ValueType.bytes(get(least)) > ValueType.bytes(get(most))) {
      throw new UsageException(
          "%s (%s) must not be above %s (%s).".formatted(least, get(least), most, get(most)));
    }
    return new SizeLimits(ValueType.bytes(get(least)), ValueType.bytes(get(most)));
  }
}
