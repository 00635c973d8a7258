package dev.nearkin.transforms.internal.text;

import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.ShingleUnit;
import java.io.Serializable;

/** The settings that decide a text's shingles and facts. */
public record TextRules(ShingleUnit unit, int shingleSize, boolean ignoreNumbers)
    implements Serializable {
  public TextRules {
    if (shingleSize < 1) {
      throw new IllegalArgumentException("The shingle size must be 1 or more, not " + shingleSize);
    }
  }

  public static TextRules of(Profile profile) {
    return new TextRules(profile.shingleUnit(), profile.shingleSize(), profile.ignoreNumbers());
  }
}
