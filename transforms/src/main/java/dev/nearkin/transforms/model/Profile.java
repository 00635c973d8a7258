package dev.nearkin.transforms.model;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.Serializable;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.jspecify.annotations.Nullable;

/**
 * Every setting that decides a match. Immutable: each {@code with} method checks its argument and
 * returns a changed copy.
 *
 * <pre>{@code
 * Profile.web().withThreshold(0.85)
 * }</pre>
 */
public final class Profile implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A similarity of 1, in the basis points that thresholds are held in. */
  @Internal public static final int WHOLE = 10_000;

  private static final int SIZE_ADJUSTMENT = 500;
  private static final int LOWEST_THRESHOLD = 1_000;

  private ShingleUnit shingleUnit = ShingleUnit.WORDS;
  private int shingleSize = 3;
  private int threshold = 9_000;
  private boolean fixedThreshold;
  private boolean ignoreNumbers;
  private boolean ignoreAccents;
  private String[] ignoredPassages = {};
  private boolean conflictGuard = true;
  private int signatureComponents = 128;
  private EnumSet<Level> levels = EnumSet.allOf(Level.class);
  private SizeLimits textLimits = SizeLimits.DEFAULT;
  private SizeLimits nearLimits = SizeLimits.DEFAULT;
  private boolean nearEmails = true;
  private boolean nearAttachments = true;
  private boolean skipWithinDocumentChunks = true;
  private OnBridge onBridge = OnBridge.ATTACH;

  private Profile() {}

  /** The {@code ediscovery} preset: 3 words, 0.90 adjusted for size, with the conflict guard. */
  public static Profile defaults() {
    return new Profile();
  }

  /** The {@code web} preset: 5 words, 0.80 fixed, no conflict guard, and groups that merge. */
  public static Profile web() {
    return defaults()
        .withShingles(5, ShingleUnit.WORDS)
        .withThreshold(0.80)
        .withFixedThreshold(true)
        .withConflictGuard(false)
        .withOnBridge(OnBridge.MERGE);
  }

  /** The {@code ocr} preset: 4 characters, 0.50 fixed, with the conflict guard. */
  public static Profile ocr() {
    return defaults()
        .withShingles(4, ShingleUnit.CHARACTERS)
        .withThreshold(0.50)
        .withFixedThreshold(true);
  }

  /**
   * The {@code code} preset: 5 {@linkplain ShingleUnit#CODE tokens of source code}, 0.80 fixed, no
   * conflict guard, and groups that merge.
   */
  public static Profile code() {
    return web().withShingles(5, ShingleUnit.CODE);
  }

  /** Sets what a shingle is a run of, and how many of them: from 1 to 64. */
  public Profile withShingles(int size, ShingleUnit unit) {
    check(size >= 1 && size <= 64, "a shingle must be from 1 to 64 long", size);
    return changed(
        copy -> {
          copy.shingleSize = size;
          copy.shingleUnit = unit;
        });
  }

  /** Sets the median threshold, which is rounded to whole basis points. */
  public Profile withThreshold(double similarity) {
    long points = Math.round(similarity * WHOLE);
    check(
        points >= LOWEST_THRESHOLD && points <= WHOLE,
        "the threshold must be from 0.1 to 1",
        similarity);
    return changed(copy -> copy.threshold = (int) points);
  }

  /** Uses the median threshold for every pair, whatever its size. */
  public Profile withFixedThreshold(boolean fixed) {
    return changed(copy -> copy.fixedThreshold = fixed);
  }

  /** Leaves numbers out of the shingles and the facts. */
  public Profile withIgnoreNumbers(boolean ignore) {
    return changed(copy -> copy.ignoreNumbers = ignore);
  }

  /**
   * Leaves accents and vowel marks out of the tokens and the facts, and folds the digits of other
   * scripts and the variants of a letter. The {@code exact} and {@code text} levels do not change.
   */
  public Profile withIgnoreAccents(boolean ignore) {
    return changed(copy -> copy.ignoreAccents = ignore);
  }

  /**
   * Leaves these texts out of the shingles, wherever all the tokens of one stand in a row. Digests,
   * token counts and facts do not change. One of fewer than 4 tokens has no effect.
   */
  public Profile withIgnoredPassages(Collection<String> passages) {
    String[] lines =
        passages.stream()
            .map(each -> each.replaceAll("(?U)\\s+", " ").strip())
            .distinct()
            .sorted()
            .toArray(String[]::new);

    return changed(copy -> copy.ignoredPassages = lines);
  }

  /** Marks matches whose facts differ. */
  public Profile withConflictGuard(boolean guard) {
    return changed(copy -> copy.conflictGuard = guard);
  }

  /** Sets the length of a signature, from 16 to 1024. A longer one proposes fewer pairs in vain. */
  public Profile withSignatureComponents(int components) {
    check(
        components >= 16 && components <= 1024,
        "a signature must have from 16 to 1024 components",
        components);
    return changed(copy -> copy.signatureComponents = components);
  }

  /** Switches a level on or off. At a level that is off, every document is alone. */
  public Profile withLevel(Level level, boolean on) {
    return changed(
        copy -> {
          if (on) {
            copy.levels.add(level);
          } else {
            copy.levels.remove(level);
          }
        });
  }

  /** Sets the sizes that take part at {@code text}. */
  public Profile withTextLimits(SizeLimits limits) {
    return changed(copy -> copy.textLimits = limits);
  }

  /** Sets the sizes that take part at {@code near}. */
  public Profile withNearLimits(SizeLimits limits) {
    return changed(copy -> copy.nearLimits = limits);
  }

  /** Whether emails take part at {@code near}. */
  public Profile withNearEmails(boolean included) {
    return changed(copy -> copy.nearEmails = included);
  }

  /** Whether attachments take part at {@code near}. */
  public Profile withNearAttachments(boolean included) {
    return changed(copy -> copy.nearAttachments = included);
  }

  /** Whether chunks of one parent are kept from being compared with each other. */
  public Profile withSkipWithinDocumentChunks(boolean skip) {
    return changed(copy -> copy.skipWithinDocumentChunks = skip);
  }

  /** Sets what happens when a new document matches two earlier groups. */
  public Profile withOnBridge(OnBridge rule) {
    return changed(copy -> copy.onBridge = rule);
  }

  /** What a shingle is a run of. */
  public ShingleUnit shingleUnit() {
    return shingleUnit;
  }

  /** How many units a shingle has. */
  public int shingleSize() {
    return shingleSize;
  }

  /** The median threshold. */
  public double threshold() {
    return (double) threshold / WHOLE;
  }

  /** Whether every pair has the median threshold. */
  public boolean fixedThreshold() {
    return fixedThreshold;
  }

  /** Whether numbers are left out of the shingles and the facts. */
  public boolean ignoreNumbers() {
    return ignoreNumbers;
  }

  /** Whether accents are left out of the tokens and the facts. */
  public boolean ignoreAccents() {
    return ignoreAccents;
  }

  /** The texts that are left out of the shingles, each on one line. */
  public List<String> ignoredPassages() {
    return List.of(ignoredPassages);
  }

  /** Whether matches with different facts are marked. */
  public boolean conflictGuard() {
    return conflictGuard;
  }

  /** The length of a signature. */
  public int signatureComponents() {
    return signatureComponents;
  }

  /** Whether a level is switched on. */
  public boolean hasLevel(Level level) {
    return levels.contains(level);
  }

  /** The sizes that take part at {@code text}. */
  public SizeLimits textLimits() {
    return textLimits;
  }

  /** The sizes that take part at {@code near}. */
  public SizeLimits nearLimits() {
    return nearLimits;
  }

  /** Whether emails take part at {@code near}. */
  public boolean nearEmails() {
    return nearEmails;
  }

  /** Whether attachments take part at {@code near}. */
  public boolean nearAttachments() {
    return nearAttachments;
  }

  /** Whether chunks of one parent are kept from being compared. */
  public boolean skipWithinDocumentChunks() {
    return skipWithinDocumentChunks;
  }

  /** What happens when a new document matches two earlier groups. */
  public OnBridge onBridge() {
    return onBridge;
  }

  /**
   * The threshold, in basis points, of a pair whose smaller document has this many tokens. It never
   * rises with the size.
   */
  public int thresholdFor(int tokens) {
    if (fixedThreshold) {
      return threshold;
    }
    double shift = SIZE_ADJUSTMENT * (1 - ramp(tokens, 50, 200) - ramp(tokens, 5_000, 50_000));
    return (int) Math.min(WHOLE, Math.rint(threshold + shift));
  }

  /** From 0 at {@code from} to 1 at {@code to}, linear in the logarithm. */
  private static double ramp(int tokens, int from, int to) {
    if (tokens <= from || tokens >= to) {
      return tokens <= from ? 0 : 1;
    }
    return StrictMath.log((double) tokens / from) / StrictMath.log((double) to / from);
  }

  /** Shows the main settings in a runner's view of a transform. */
  @Internal
  public void display(DisplayData.Builder builder) {
    String unit = shingleUnit.name().toLowerCase(Locale.ROOT);
    builder
        .add(DisplayData.item("shingles", shingleSize + " " + unit).withLabel("Shingles"))
        .add(DisplayData.item("threshold", threshold()).withLabel("Threshold"))
        .add(DisplayData.item("fixedThreshold", fixedThreshold).withLabel("Fixed threshold"))
        .add(DisplayData.item("conflictGuard", conflictGuard).withLabel("Conflict guard"))
        .add(DisplayData.item("onBridge", onBridge.name()).withLabel("On a bridge"));
  }

  /**
   * A hash of all but the rule for bridges, which results carry into Parquet. It covers only what
   * differs from the defaults, so a new setting at the end of {@link #values} changes none.
   */
  @Internal
  public long digest() {
    List<Object> usual = defaults().values();
    List<Object> own = withOnBridge(defaults().onBridge).values();
    HashStream64 hash = Hashing.komihash5_0().hashStream();
    for (int i = 0; i < own.size(); i++) {
      if (!own.get(i).equals(usual.get(i))) {
        hash.putInt(i).putString(own.get(i).toString());
      }
    }
    return hash.getAsLong();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Profile profile && values().equals(profile.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  @Override
  public String toString() {
    return "Profile" + values();
  }

  private List<Object> values() {
    return List.of(
        shingleUnit,
        shingleSize,
        threshold,
        fixedThreshold,
        ignoreNumbers,
        ignoreAccents,
        conflictGuard,
        signatureComponents,
        levels,
        textLimits,
        nearLimits,
        nearEmails,
        nearAttachments,
        skipWithinDocumentChunks,
        onBridge,
        ignoredPassages());
  }

  private Profile changed(Consumer<Profile> change) {
    Profile copy = new Profile();
    copy.shingleUnit = shingleUnit;
    copy.shingleSize = shingleSize;
    copy.threshold = threshold;
    copy.fixedThreshold = fixedThreshold;
    copy.ignoreNumbers = ignoreNumbers;
    copy.ignoreAccents = ignoreAccents;
    copy.ignoredPassages = ignoredPassages;
    copy.conflictGuard = conflictGuard;
    copy.signatureComponents = signatureComponents;
    copy.levels = EnumSet.copyOf(levels);
    copy.textLimits = textLimits;
    copy.nearLimits = nearLimits;
    copy.nearEmails = nearEmails;
    copy.nearAttachments = nearAttachments;
    copy.skipWithinDocumentChunks = skipWithinDocumentChunks;
    copy.onBridge = onBridge;
    change.accept(copy);
    return copy;
  }

  private static void check(boolean holds, String rule, Object value) {
    if (!holds) {
      throw new IllegalArgumentException(rule + ", but it is " + value);
    }
  }
}
