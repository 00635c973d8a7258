package dev.nearkin.transforms.testing;

import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Synthetic texts with known overlaps. */
public final class Texts {
  private Texts() {}

  /** A word of letters that no other number gives. */
  public static String word(int number) {
    StringBuilder word = new StringBuilder("w");
    Integer.toString(number).chars().forEach(digit -> word.append((char) (digit - '0' + 'a')));
    return word.toString();
  }

  /** Consecutive words of one endless text without repeats. */
  public static String window(int start, int length) {
    return IntStream.range(start, start + length)
        .mapToObj(Texts::word)
        .collect(Collectors.joining(" "));
  }

  /**
   * One of a family of short texts that match in chains at a threshold of 0.75, with copies at
   * every level and a few texts that have nothing to match by.
   */
  public static String relative(Random random) {
    String text = window(random.nextInt(16), 30 + 2 * random.nextInt(2));
    return switch (random.nextInt(16)) {
      case 0, 1 -> text.replace(" ", "\n ");
      case 2 -> text.toUpperCase(Locale.ROOT);
      case 3 -> text.replaceFirst(" ", "");
      case 4 -> new String[] {"", " ", "?!", "? !"}[random.nextInt(4)];
      default -> text;
    };
  }
}
