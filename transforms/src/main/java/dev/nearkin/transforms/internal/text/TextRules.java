package dev.nearkin.transforms.internal.text;

import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.ShingleUnit;
import java.io.Serializable;
import java.util.List;

/** The settings that decide a text's canonical form, tokens, shingles and facts. */
public record TextRules(
    ShingleUnit unit,
    int shingleSize,
    boolean ignoreNumbers,
    boolean ignoreAccents,
    List<String> ignoredPassages)
    implements Serializable {
  public static final TextRules DEFAULTS = of(Profile.defaults());

  public TextRules {
    if (shingleSize < 1) {
      throw new IllegalArgumentException("The shingle size must be 1 or more, not " + shingleSize);
    }
  }

  public TextRules(
      ShingleUnit unit, int shingleSize, boolean ignoreNumbers, boolean ignoreAccents) {
    this(unit, shingleSize, ignoreNumbers, ignoreAccents, List.of());
  }

  public static TextRules of(Profile profile) {
    return new TextRules(
        profile.shingleUnit(),
        profile.shingleSize(),
        profile.ignoreNumbers(),
        profile.ignoreAccents(),
        profile.ignoredPassages());
  }

  public TextRules ignoringAccents() {
    return new TextRules(unit, shingleSize, ignoreNumbers, true, ignoredPassages);
  }

  TokenHashes newTokenizer() {
    return unit == ShingleUnit.CODE ? new CodeText(ignoreAccents) : new Tokens(ignoreAccents);
  }
}
