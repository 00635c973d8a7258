package dev.nearkin.transforms.thread;

import dev.nearkin.transforms.internal.codec.ByteWriter;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The copies of one message: the same sender, instant, subject, body and attachments.
 *
 * @param key a digest of those
 * @param copies in encounter order
 * @param attachments in ascending order
 */
record Message(String key, List<EmailSketch> copies, @Nullable Long sent, long[] attachments) {
  private static final int DIGEST_BYTES = 16;
  private static final long MINUTE = 60_000;

  /** Earlier before later. Of those without a date, which come last, a longer one may quote. */
  private static final Comparator<Message> IN_TIME =
      Comparator.<Message>comparingLong(each -> each.sent == null ? Long.MAX_VALUE : each.sent)
          .thenComparingInt(each -> each.sent == null ? each.first().copy().bodyBytes() : 0)
          .thenComparingLong(each -> each.first().ordinal());

  private record Minute(String edrmHash, long minute) {}

  /** The messages of one domain, the earliest first. */
  static List<Message> of(List<EmailSketch> emails, Families families) {
    emails.sort(Comparator.comparingLong(EmailSketch::ordinal));
    // A load file often drops the seconds. Under the same Message-ID, that is the same instant.
    Map<Minute, Long> withSeconds = new HashMap<>();
    for (EmailSketch email : emails) {
      EmailSketch.Copy copy = email.copy();
      families.addEmail(copy.email().id());
      if (copy.edrmHash() != null && copy.sent() != null && copy.sent() % MINUTE != 0) {
        long minute = copy.sent() - Math.floorMod(copy.sent(), MINUTE);
        withSeconds.putIfAbsent(new Minute(copy.edrmHash(), minute), copy.sent());
      }
    }
    Map<String, Message> byKey = new HashMap<>();
    for (EmailSketch email : emails) {
      String edrmHash = email.copy().edrmHash();
      Long sent = email.copy().sent();
      if (edrmHash != null && sent != null) {
        sent = withSeconds.getOrDefault(new Minute(edrmHash, sent), sent);
      }
      long[] attachments = families.attachmentsOf(email, sent);
      ByteWriter all = new ByteWriter().writeBytes(email.content()).writeString("" + sent);
      all.writeLongs(attachments);
      String key = HexFormat.of().formatHex(digest(all));
      Message fresh = new Message(key, new ArrayList<>(1), sent, attachments);
      byKey.computeIfAbsent(key, unused -> fresh).copies.add(email);
    }
    return byKey.values().stream().sorted(IN_TIME).toList();
  }

  EmailSketch first() {
    return copies.get(0);
  }

  static byte[] digest(ByteWriter parts) {
    return Arrays.copyOf(sha256(parts.toArray()), DIGEST_BYTES);
  }

  static byte[] sha256(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("the JDK has no SHA-256", e);
    }
  }
}
