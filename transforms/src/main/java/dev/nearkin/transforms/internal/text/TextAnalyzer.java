package dev.nearkin.transforms.internal.text;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.jspecify.annotations.Nullable;

/** Digests, tokenizes, shingles and signs texts, and hashes their facts. For one thread. */
public final class TextAnalyzer {
  private final TextRules rules;
  private final Signer signer;
  private final MessageDigest sha256;
  private CanonicalText canonical = new CanonicalText();
  private Tokens tokens = new Tokens();
  private ShingleSet set;

  public TextAnalyzer(TextRules rules, int signatureComponents) {
    this.rules = rules;
    this.set = new ShingleSet(rules);
    this.signer = new Signer(signatureComponents);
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
    byte[] signature = signer.sign(set.hashes(), set.size());
    Analysis analysis =
        new Analysis(textDigest, set.tokenCount(), set.size(), setDigest(), facts, signature);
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
}
