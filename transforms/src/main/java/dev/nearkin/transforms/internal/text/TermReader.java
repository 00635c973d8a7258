package dev.nearkin.transforms.internal.text;

import com.dynatrace.hash4j.similarity.ElementHashProvider;
import com.dynatrace.hash4j.similarity.FastSimHashVersion;
import com.dynatrace.hash4j.similarity.SimilarityHasher;
import com.dynatrace.hash4j.similarity.SimilarityHashing;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.model.ShingleUnit;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a text for the concept level. Each {@link #read} overwrites the last. For one thread. */
public final class TermReader {
  /** The bytes of a MinHash. */
  public static final int COMPONENTS = 128;

  private static final int MOST_COUNTED = 255;

  private final boolean ignoreNumbers;
  private final TokenHashes tokens;
  private final ShingleSet distinct;
  private final Signer signer = new Signer(COMPONENTS);
  private final SimilarityHasher simHasher =
      SimilarityHashing.fastSimHash(Long.SIZE, FastSimHashVersion.V1).createHasher();

  /** Two sketches of the set of a text's tokens. */
  public record Sketches(byte[] minHash, long simHash) {}

  public TermReader(TextRules rules) {
    ignoreNumbers = rules.ignoreNumbers();
    tokens = rules.newTokenizer();
    distinct =
        new ShingleSet(new TextRules(ShingleUnit.WORDS, 1, ignoreNumbers, rules.ignoreAccents()));
  }

  public TermReader read(byte[] text) {
    tokens.read(text);
    return this;
  }

  /** Null for a text without a token. */
  public @Nullable Sketches sketches() {
    distinct.read(tokens);
    long[] hashes = distinct.hashes();
    int size = distinct.size();
    if (size == 0) {
      return null;
    }
    byte[] simHash = simHasher.compute(ElementHashProvider.ofFunction(i -> hashes[i], size));
    return new Sketches(signer.sign(hashes, size), ByteBuffer.wrap(simHash).getLong());
  }

  /** The words of {@link #terms} alone. */
  public int[] words() {
    return sortedSet(wordsOf(inOrder()));
  }

  public Terms terms() {
    long[] places = inOrder();
    // A text of one token is one phrase.
    int[] phrases = places.length < 2 ? wordsOf(places) : new int[places.length - 1];
    for (int i = 0; i + 1 < places.length; i++) {
      phrases[i] = (int) Hashes.mix((long) wordOf(places[i]) << 32 | places[i + 1] >>> 32);
    }
    Arrays.sort(places);
    int[] words = new int[places.length];
    byte[] counts = new byte[places.length];
    ByteWriter spellings = new ByteWriter();
    int kept = 0;
    for (int start = 0; start < places.length; kept++) {
      words[kept] = wordOf(places[start]);
      int end = start + 1;
      while (end < places.length && wordOf(places[end]) == words[kept]) {
        end++;
      }
      counts[kept] = (byte) Math.min(MOST_COUNTED, end - start);
      if (tokens instanceof Tokens prose && !Terms.isNumber(words[kept])) {
        int token = (int) places[start];
        int from = prose.start(token);
        spellings.append(prose.folded().bytes(), from, prose.end(token) - from);
      }
      spellings.writeByte(' ');
      start = end;
    }
    return new Terms(
        Arrays.copyOf(words, kept),
        Arrays.copyOf(counts, kept),
        sortedSet(phrases),
        spellings.toArray());
  }

  /** Each token's word in the high half, and its place in the text in the low half. */
  private long[] inOrder() {
    long[] hashes = tokens.hashes();
    long[] places = new long[tokens.count()];
    int kept = 0;
    for (int token = 0; token < places.length; token++) {
      boolean number = tokens.isNumber(token);
      if (!number || !ignoreNumbers) {
        places[kept++] = (hashes[token] << 1 | (number ? 1 : 0)) << 32 | token;
      }
    }
    return kept == places.length ? places : Arrays.copyOf(places, kept);
  }

  private static int wordOf(long place) {
    return (int) (place >> 32);
  }

  private static int[] wordsOf(long[] places) {
    int[] words = new int[places.length];
    Arrays.setAll(words, i -> wordOf(places[i]));
    return words;
  }

  private static int[] sortedSet(int[] values) {
    Arrays.sort(values);
    int kept = 0;
    for (int value : values) {
      if (kept == 0 || values[kept - 1] != value) {
        values[kept++] = value;
      }
    }
    return Arrays.copyOf(values, kept);
  }
}
