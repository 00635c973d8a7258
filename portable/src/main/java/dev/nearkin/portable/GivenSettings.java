package dev.nearkin.portable;

import static dev.nearkin.portable.ProviderSetting.CONFLICT_GUARD;
import static dev.nearkin.portable.ProviderSetting.FIXED_THRESHOLD;
import static dev.nearkin.portable.ProviderSetting.ID_FIELD;
import static dev.nearkin.portable.ProviderSetting.IGNORE_ACCENTS;
import static dev.nearkin.portable.ProviderSetting.IGNORE_NUMBERS;
import static dev.nearkin.portable.ProviderSetting.PRESET;
import static dev.nearkin.portable.ProviderSetting.SHINGLE;
import static dev.nearkin.portable.ProviderSetting.SHINGLE_UNIT;
import static dev.nearkin.portable.ProviderSetting.SHUFFLE_SHARDS;
import static dev.nearkin.portable.ProviderSetting.SIGNATURE_COMPONENTS;
import static dev.nearkin.portable.ProviderSetting.TEXT_FIELD;
import static dev.nearkin.portable.ProviderSetting.THRESHOLD;

import dev.nearkin.transforms.model.NearkinOptions;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.ShingleUnit;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;

/** The settings that one transform was given. Each refusal starts with the setting's name. */
final class GivenSettings {
  private enum Preset {
    EDISCOVERY,
    WEB,
    OCR,
    CODE
  }

  private final Map<ProviderSetting, Object> values = new EnumMap<>(ProviderSetting.class);

  /** Reads a row that has some of the known settings, in any order. Null is not given. */
  GivenSettings(Row configuration, Set<ProviderSetting> known) {
    List<String> keys = known.stream().map(ProviderSetting::key).toList();
    for (String name : configuration.getSchema().getFieldNames()) {
      if (!keys.contains(name)) {
        throw new IllegalArgumentException(
            name + ": there is no such setting. The settings are: " + String.join(", ", keys));
      }
      Object value = configuration.getValue(name);
      if (value != null) {
        values.put(ProviderSetting.valueOf(name.toUpperCase(Locale.ROOT)), value);
      }
    }
  }

  /** The preset, with the other settings on top of it. */
  Profile profile() {
    Profile profile = withChoice(PRESET, List.of(Preset.values()), Profile.defaults(), this::of);
    profile = with(THRESHOLD, Number.class, profile, (p, v) -> p.withThreshold(v.doubleValue()));
    profile = with(FIXED_THRESHOLD, Boolean.class, profile, Profile::withFixedThreshold);
    profile = withWhole(SHINGLE, profile, (p, size) -> p.withShingles(size, p.shingleUnit()));
    profile =
        withChoice(
            SHINGLE_UNIT,
            List.of(ShingleUnit.values()),
            profile,
            (p, unit) -> p.withShingles(p.shingleSize(), unit));
    profile = with(IGNORE_NUMBERS, Boolean.class, profile, Profile::withIgnoreNumbers);
    profile = with(IGNORE_ACCENTS, Boolean.class, profile, Profile::withIgnoreAccents);
    profile = with(CONFLICT_GUARD, Boolean.class, profile, Profile::withConflictGuard);
    return withWhole(SIGNATURE_COMPONENTS, profile, Profile::withSignatureComponents);
  }

  /** The one input, which must have the named fields. The transforms check their types. */
  PCollection<Row> rowsOf(PCollectionRowTuple input) {
    PCollection<Row> rows = input.getSinglePCollection();
    if (!rows.hasSchema()) {
      throw new IllegalArgumentException(
          "The input has no schema. In Python, make beam.Row elements, or register RowCoder for their NamedTuple.");
    }
    requireFields(rows.getSchema());
    return rows;
  }

  private void requireFields(Schema rows) {
    Map<ProviderSetting, Object> named = new EnumMap<>(Map.of(ID_FIELD, "id", TEXT_FIELD, "text"));
    named.putAll(values);
    named.forEach(
        (setting, value) -> {
          String name = value.toString();
          if (setting.namesField() && !rows.hasField(name) && !rows.hasField(outermost(name))) {
            throw refusal(
                setting,
                "the rows have no field \"%s\". Their fields are: %s"
                    .formatted(name, String.join(", ", rows.getFieldNames())));
          }
        });
  }

  /** Builds steps with {@code shuffle_shards}, since other SDKs cannot pass Java's options. */
  <T> T sharded(Pipeline pipeline, Supplier<T> steps) {
    NearkinOptions options = pipeline.getOptions().as(NearkinOptions.class);
    int usual = options.getShuffleShards();
    int shards = withWhole(SHUFFLE_SHARDS, usual, (unused, given) -> atLeastOne(given));
    options.setShuffleShards(shards);
    try {
      return steps.get();
    } finally {
      options.setShuffleShards(usual);
    }
  }

  /** The target, changed by a setting if that was given. */
  <T, V> T with(ProviderSetting setting, Class<V> type, T target, BiFunction<T, V, T> change) {
    Object value = values.get(setting);
    if (value == null) {
      return target;
    }
    if (!type.isInstance(value)) {
      String expected = type.getSimpleName().toLowerCase(Locale.ROOT);
      throw refusal(setting, "it must be a %s, but it is \"%s\"".formatted(expected, value));
    }
    try {
      return change.apply(target, type.cast(value));
    } catch (IllegalArgumentException e) {
      throw refusal(setting, String.valueOf(e.getMessage()));
    }
  }

  <T, E extends Enum<E>> T withChoice(
      ProviderSetting setting, List<E> choices, T target, BiFunction<T, E, T> change) {
    return with(setting, String.class, target, (t, name) -> change.apply(t, choose(name, choices)));
  }

  private <T> T withWhole(ProviderSetting setting, T target, BiFunction<T, Integer, T> change) {
    return with(setting, Number.class, target, (t, number) -> change.apply(t, whole(number)));
  }

  private Profile of(Profile defaults, Preset preset) {
    return switch (preset) {
      case EDISCOVERY -> defaults;
      case WEB -> Profile.web();
      case OCR -> Profile.ocr();
      case CODE -> Profile.code();
    };
  }

  private static <E extends Enum<E>> E choose(String name, List<E> choices) {
    List<String> names = choices.stream().map(e -> e.name().toLowerCase(Locale.ROOT)).toList();
    int place = names.indexOf(name.toLowerCase(Locale.ROOT));
    if (place < 0) {
      throw new IllegalArgumentException(
          "it must be one of %s, but it is \"%s\"".formatted(String.join(", ", names), name));
    }
    return choices.get(place);
  }

  private static int whole(Number number) {
    if (number.intValue() != number.doubleValue()) {
      throw new IllegalArgumentException("it must be a small whole number, but it is " + number);
    }
    return number.intValue();
  }

  private static int atLeastOne(int number) {
    if (number < 1) {
      throw new IllegalArgumentException("it must be at least 1, but it is " + number);
    }
    return number;
  }

  private static String outermost(String path) {
    return path.contains(".") ? path.substring(0, path.indexOf('.')) : path;
  }

  private static IllegalArgumentException refusal(ProviderSetting setting, String reason) {
    return new IllegalArgumentException(setting.key() + ": " + reason);
  }
}
