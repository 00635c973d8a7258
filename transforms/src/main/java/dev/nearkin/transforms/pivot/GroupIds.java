package dev.nearkin.transforms.pivot;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Level;
import org.apache.beam.sdk.annotations.Internal;

/** Group ids: the level's initial and 80 bits of a hash, so that billions of groups stay apart. */
@Internal
public final class GroupIds {
  /** Crockford's base 32, which has no letters that are mistaken for digits. */
  private static final byte[] DIGITS = "0123456789abcdefghjkmnpqrstvwxyz".getBytes(US_ASCII);

  private static final byte[] INITIALS = "etnc".getBytes(US_ASCII);

  private GroupIds() {}

  public static String of(Level level, DocumentId foundingPivot, int foundingRun) {
    HashValue128 hash =
        Hashing.murmur3_128()
            .hashStream()
            .putString(foundingPivot.domain())
            .putString(foundingPivot.id())
            .putString(foundingPivot.version())
            .putByte(INITIALS[level.ordinal()])
            .putInt(foundingRun)
            .get();
    byte[] id = new byte[18];
    id[0] = INITIALS[level.ordinal()];
    id[1] = '-';
    for (int i = 0; i < 8; i++) {
      id[2 + i] = DIGITS[(int) (hash.getMostSignificantBits() >>> 5 * i) & 31];
      id[10 + i] = DIGITS[(int) (hash.getLeastSignificantBits() >>> 5 * i) & 31];
    }
    return new String(id, US_ASCII);
  }
}
