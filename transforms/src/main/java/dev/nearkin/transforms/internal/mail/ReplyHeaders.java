package dev.nearkin.transforms.internal.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an email's headers call it and the emails before it, as hashes.
 *
 * @param own of its Message-ID and its conversation index
 * @param ancestors the nearest first, and the thread's first email last
 */
public record ReplyHeaders(long[] own, long[] ancestors) {
  private static final Pattern ID = Pattern.compile("<[^<>]++>");
  private static final Pattern BARE_ID = Pattern.compile("(?<![^\\s,;])[^\\s,;<>]++");
  private static final int MOST_ANCESTORS = 64;

  /** A conversation index has so many bytes for the first email, and five more for each reply. */
  private static final int INDEX_ROOT = 22;

  private static final int INDEX_STEP = 5;

  public static ReplyHeaders of(List<String> headers) {
    Hasher64 hasher = Hashing.komihash5_0();
    LongArrayList own = new LongArrayList();
    LongArrayList ancestors = new LongArrayList();
    ids(MailHeader.MESSAGE_ID, headers).limit(1).forEach(id -> own.add(hasher.hashCharsToLong(id)));
    ids(MailHeader.REFERENCES, headers).forEach(id -> ancestors.add(hasher.hashCharsToLong(id)));
    ids(MailHeader.IN_REPLY_TO, headers)
        .limit(1)
        .mapToLong(hasher::hashCharsToLong)
        .filter(id -> ancestors.isEmpty() || id != ancestors.topLong())
        .forEach(ancestors::add);
    byte[] index = index(MailHeader.THREAD_INDEX.in(headers));
    if (index.length >= INDEX_ROOT && (index.length - INDEX_ROOT) % INDEX_STEP == 0) {
      HashStream64 stream = hasher.hashStream().putBytes(index, 0, INDEX_ROOT);
      boolean needed = ancestors.isEmpty();
      for (int at = INDEX_ROOT; at < index.length; at += INDEX_STEP) {
        if (needed) {
          ancestors.add(stream.getAsLong());
        }
        stream.putBytes(index, at, INDEX_STEP);
      }
      own.add(stream.getAsLong());
    }
    if (ancestors.size() > MOST_ANCESTORS) {
      ancestors.removeElements(1, ancestors.size() - MOST_ANCESTORS + 1);
    }
    return new ReplyHeaders(own.toLongArray(), LongArrays.reverse(ancestors.toLongArray()));
  }

  /** The EDRM message identification hash, or null if there is no Message-ID. */
  public static @Nullable String edrmHash(List<String> headers) {
    String id = ids(MailHeader.MESSAGE_ID, headers).findFirst().orElse(null);
    try {
      return id == null
          ? null
          : HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(id.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("the JDK has no MD5", e);
    }
  }

  /** Each with its angle brackets, which load files often drop. */
  private static Stream<String> ids(MailHeader header, List<String> headers) {
    String value = header.in(headers);
    return value.contains("<")
        ? ID.matcher(value).results().map(id -> id.group().replace(" ", ""))
        : BARE_ID
            .matcher(value)
            .results()
            .filter(id -> id.group().contains("@"))
            .map(id -> "<" + id.group() + ">");
  }

  private static byte[] index(String written) {
    try {
      return written.chars().allMatch(HexFormat::isHexDigit)
          ? HexFormat.of().parseHex(written)
          : Base64.getMimeDecoder().decode(written);
    } catch (IllegalArgumentException noIndex) {
      return new byte[0];
    }
  }
}
