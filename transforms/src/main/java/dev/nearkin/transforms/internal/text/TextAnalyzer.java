package dev.nearkin.transforms.internal.text;

import com.dynatrace.hash4j.similarity.ElementHashProvider;
import com.dynatrace.hash4j.similarity.SimilarityHasher;
import com.dynatrace.hash4j.similarity.SimilarityHashing;
import com.dynatrace.hash4j.similarity.SuperMinHashVersion;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.jspecify.annotations.Nullable;

/**
 * Digests, tokenizes, shingles and signs texts, and hashes their facts. For one thread.
 *
 * <p>The signature is Ertl's SuperMinHash (2017), whose cost does not multiply by its components.
 */
public final class TextAnalyzer {
  private final TextRules rules;
  private final SimilarityHasher signer;
  private final MessageDigest sha256;
  private CanonicalText canonical = new CanonicalText();
  private Tokens tokens = new Tokens();
  private ShingleSet set;

  public TextAnalyzer(TextRules rules, int signatureComponents) {
    this.rules = rules;
    this.set = new ShingleSet(rules);
    this.signer =
        SimilarityHashing.superMinHash(signatureComponents, Byte.SIZE, SuperMinHashVersion.V1)
            .createHasher();
    try {
      this.sha256 = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256", e);
    }
  }

  /** Analyzes a UTF-8 text, in which invalid bytes count as U+FFFD. */
  public Analysis analyze(byte[] text) {
    byte[] textDigest = textDigest(text);
    tokens.read(text);
    set.read(tokens);
    long facts = Facts.hash(tokens, rules.ignoreNumbers());
    Analysis analysis =
        new Analysis(textDigest, set.tokenCount(), set.size(), setDigest(), facts, signature());
    if (text.length > Buffers.LARGEST_KEPT_TEXT) {
      canonical = new CanonicalText();
      tokens = new Tokens();
      set = new ShingleSet(rules);
    }
    return analysis;
  }

  private byte @Nullable [] textDigest(byte[] text) {
    canonical.read(text);
    if (canonical.length() == 0) {
      return null;
    }
    sha256.update(canonical.bytes(), 0, canonical.length());
    return sha256.digest();
  }

  private long setDigest() {
    long[] hashes = set.hashes();
    long sum = 0;
    for (int i = 0; i < set.size(); i++) {
      sum += hashes[i];
    }
    return sum;
  }

  private byte[] signature() {
    if (set.size() == 0) {
      return new byte[0];
    }
    long[] hashes = set.hashes();
    return signer.compute(ElementHashProvider.ofFunction(i -> hashes[i], set.size()));
  }
}
