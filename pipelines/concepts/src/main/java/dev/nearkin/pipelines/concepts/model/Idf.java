package dev.nearkin.pipelines.concepts.model;

import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import dev.nearkin.transforms.internal.text.Terms;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of how many of a domain's documents have each word. A word's IDF is {@code ln((1 +
 * documents) / frequency)}. For the cosine, its weight in a text is {@code (1 + ln count) * (1 +
 * ln((1 + documents) / (1 + frequency)))}. Immutable.
 */
public final class Idf {
  public static final Codec<Idf> CODEC =
      new Codec<>(
          (idf, out) ->
              out.writeString(idf.domain)
                  .writeInt(idf.documents)
                  .writeInts(idf.words)
                  .writeInts(idf.frequencies),
          in -> new Idf(in.readString(), in.readInt(), in.readInts(), in.readInts()));

  private static final int MOST_WORDS = 1 << 17;
  private static final double[] OF_COUNT =
      IntStream.range(0, 256).mapToDouble(n -> 1 + StrictMath.log(Math.max(n, 1))).toArray();

  private final String domain;
  private final int documents;
  private final int[] words;
  private final int[] frequencies;
  private final Int2IntOpenHashMap byWord;

  /** The IDF of each frequency. */
  private final double[] idfs;

  private Idf(String domain, int documents, int[] words, int[] frequencies) {
    this.domain = domain;
    this.documents = documents;
    this.words = words;
    this.frequencies = frequencies;
    byWord = new Int2IntOpenHashMap(words, frequencies, 0.5f);
    byWord.defaultReturnValue(1);
    idfs = new double[documents + 2];
    Arrays.setAll(idfs, frequency -> StrictMath.log((1.0 + documents) / frequency));
  }

  /** The snapshot in which every word weighs the same. */
  public static Idf empty(String domain) {
    return new Idf(domain, 1, new int[0], new int[0]);
  }

  /** Keeps the commonest words. Any other counts as being in one document. */
  public static Idf of(String domain, int documents, Int2IntOpenHashMap frequencies) {
    long[] rarestFirst =
        frequencies.int2IntEntrySet().stream()
            .filter(entry -> entry.getIntValue() > 1)
            .mapToLong(entry -> (long) entry.getIntValue() << 32 | entry.getIntKey() & 0xffffffffL)
            .sorted()
            .toArray();
    long[] kept =
        Arrays.copyOfRange(
            rarestFirst, Math.max(0, rarestFirst.length - MOST_WORDS), rarestFirst.length);
    return new Idf(
        domain,
        documents,
        Arrays.stream(kept).mapToInt(entry -> (int) entry).toArray(),
        Arrays.stream(kept).mapToInt(entry -> (int) (entry >>> 32)).toArray());
  }

  public static Coder<Idf> coder() {
    return CodecCoder.of(Idf.class, CODEC);
  }

  public String domain() {
    return domain;
  }

  /** How many documents it was taken from. */
  public int documents() {
    return documents;
  }

  public WeightedTerms weigh(Terms terms) {
    float[] weights = new float[terms.words().length];
    float[] ofWords = new float[weights.length];
    double squares = 0;
    double sum = 0;
    int numbers = 0;
    for (int i = 0; i < weights.length; i++) {
      int word = terms.words()[i];
      int frequency = byWord.get(word);
      weights[i] = (float) (OF_COUNT[terms.counts()[i] & 0xff] * (1 + idfs[frequency + 1]));
      squares += (double) weights[i] * weights[i];
      ofWords[i] = Terms.isNumber(word) ? 0 : (float) idfs[frequency];
      sum += ofWords[i];
      numbers += Terms.isNumber(word) ? 1 : 0;
    }
    return new WeightedTerms(
        terms, weights, squares, numbers, ofWords, sum, (float) idfs[2], new Spellings(terms));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Idf idf && Arrays.equals(CODEC.encode(this), CODEC.encode(idf));
  }

  @Override
  public int hashCode() {
    return domain.hashCode();
  }
}
