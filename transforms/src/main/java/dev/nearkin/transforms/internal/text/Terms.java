package dev.nearkin.transforms.internal.text;

import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;

/**
 * A text as a bag of words and a set of phrases, each hashed to 32 bits.
 *
 * @param words the distinct tokens, ascending; the hash of a number is odd and any other is even
 * @param counts how often each occurs, as an unsigned byte that stops at 255
 * @param phrases the distinct pairs of neighbouring tokens, ascending
 * @param spellings each of the words in UTF-8, followed by a space; numbers and code are left empty
 */
public record Terms(int[] words, byte[] counts, int[] phrases, byte[] spellings) {
  public static boolean isNumber(int word) {
    return (word & 1) != 0;
  }

  public void write(ByteWriter out) {
    out.writeInts(words).writeBytes(counts).writeInts(phrases).writeBytes(spellings);
  }

  public static Terms read(ByteReader in) {
    return new Terms(in.readInts(), in.readBytes(), in.readInts(), in.readBytes());
  }
}
