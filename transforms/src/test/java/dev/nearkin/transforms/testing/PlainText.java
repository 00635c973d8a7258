package dev.nearkin.transforms.testing;

import dev.nearkin.transforms.model.Level;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The rules of matching for ASCII text, written plainly with strings: the tests' oracle. */
public record PlainText(String text, String canonical, int tokens, Set<List<String>> shingles) {

  public static PlainText of(String text) {
    List<String> words =
        Arrays.stream(text.toLowerCase(Locale.ROOT).split("[^a-z0-9]+"))
            .filter(word -> !word.isEmpty())
            .toList();
    Set<List<String>> shingles = new HashSet<>();
    int size = Math.min(3, words.size());
    for (int i = 0; size > 0 && i + size <= words.size(); i++) {
      shingles.add(words.subList(i, i + size));
    }
    String canonical = text.strip().replaceAll("\\s+", " ").replaceAll("(?<!\\d) | (?!\\d)", "");
    return new PlainText(text, canonical, words.size(), shingles);
  }

  public double jaccard(PlainText other) {
    long shared = shared(other);
    long total = shingles.size() + other.shingles.size() - shared;
    return total == 0 ? 1 : (double) shared / total;
  }

  public boolean equalAt(Level level, PlainText other) {
    return level == Level.EXACT
        ? !text.isEmpty() && text.equals(other.text)
        : !canonical.isEmpty() && canonical.equals(other.canonical);
  }

  /** The threshold is the median one, in basis points, and is adjusted up to 5,000 tokens. */
  public boolean matches(Level level, PlainText other, int threshold) {
    if (equalAt(level, other) || level != Level.NEAR) {
      return equalAt(level, other);
    }
    double smaller = Math.max(50, Math.min(200, Math.min(tokens, other.tokens)));
    long needed = Math.round(threshold + 500 * Math.log(200 / smaller) / Math.log(4));
    long shared = shared(other);
    long total = shingles.size() + other.shingles.size() - shared;
    return shared > 0 && shared * 10_000 >= total * needed;
  }

  private long shared(PlainText other) {
    return shingles.stream().filter(other.shingles::contains).count();
  }
}
