package dev.nearkin.pipelines.read;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.jspecify.annotations.Nullable;

/** The digest of a source. Empty content has none, since it matches nothing. For one thread. */
final class Sha256 {
  private final MessageDigest digest;

  Sha256() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  byte @Nullable [] of(byte[] content) {
    return content.length == 0 ? null : digest.digest(content);
  }
}
