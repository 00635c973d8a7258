package dev.nearkin.transforms.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A text cut into {@link SpacedWords words}, each with the white space before it. */
final class CutText {
  final List<String> words = new ArrayList<>();
  private final byte[] text;

  /** Where each word's leading white space starts, and last of all where the last word ends. */
  private int[] cuts = new int[64];

  CutText(String source) {
    text = source.getBytes(UTF_8);
    int start = SpacedWords.skipBlanks(text, 0);
    while (start < text.length) {
      int end = SpacedWords.end(text, start);
      words.add(new String(text, start, end - start, UTF_8));
      if (words.size() == cuts.length) {
        cuts = Arrays.copyOf(cuts, 2 * cuts.length);
      }
      cuts[words.size()] = end;
      start = SpacedWords.skipBlanks(text, end);
    }
  }

  int size() {
    return words.size();
  }

  int bytes(int from, int to) {
    return cuts[to] - cuts[from];
  }

  String slice(int from, int to) {
    return new String(text, cuts[from], bytes(from, to), UTF_8);
  }

  /** After the last word, the white space that ends the text. */
  String spaceBefore(int word) {
    return new String(
        text, cuts[word], SpacedWords.skipBlanks(text, cuts[word]) - cuts[word], UTF_8);
  }

  boolean startsLine(int word) {
    String space = spaceBefore(word);
    return word == size() || space.indexOf('\n') >= 0 || space.indexOf('\r') >= 0;
  }
}
