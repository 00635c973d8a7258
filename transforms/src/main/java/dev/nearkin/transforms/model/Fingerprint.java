package dev.nearkin.transforms.model;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteSpan;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.codec.InternalField;
import dev.nearkin.transforms.internal.codec.RecordSchemas;
import java.util.Arrays;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * All that one pass over a document's text yields. The arrays must not be changed, and the
 * constructor is internal, as some components are.
 *
 * @param ordinal its document's place in encounter order
 * @param id its document's identity
 * @param status whether it takes part at every level that is switched on
 * @param tokens how many tokens its text has
 * @param sourceDigest the SHA-256 of its source; null if it takes no part at {@code exact}
 * @param textDigest the SHA-256 of its canonical text; null if it takes no part at {@code text}
 * @param near whether it takes part at {@code near}
 * @param shingles how many distinct shingles it has
 * @param setDigest a hash of the set of shingles
 * @param facts a hash of its facts, in order
 * @param family equal for chunks that must not be compared with each other, and otherwise 0
 * @param signature its SuperMinHash, one byte a component; empty if it has no shingles to compare
 * @param history null for a document that no earlier run has placed
 */
@DefaultSchema(RecordSchemas.class)
public record Fingerprint(
    long ordinal,
    DocumentId id,
    @Internal @InternalField long textKey,
    Status status,
    byte @Nullable [] sourceDigest,
    byte @Nullable [] textDigest,
    boolean near,
    int tokens,
    int shingles,
    @Internal @InternalField long setDigest,
    long facts,
    @Internal @InternalField long family,
    byte[] signature,
    @Internal @InternalField @Nullable History history) {
  private static final Status[] STATUSES = Status.values();

  @Internal
  public static final Codec<Fingerprint> CODEC = new Codec<>(Fingerprint::write, Fingerprint::read);

  /** The coder that Beam infers, which has the schema. */
  public static Coder<Fingerprint> coder() {
    return RecordSchemas.coder(Fingerprint.class);
  }

  @Internal
  public Fingerprint withHistory(@Nullable History earlier) {
    return of(ordinal, id, earlier);
  }

  /** The fingerprint of this text as another document's. */
  @Internal
  public Fingerprint of(long otherOrdinal, DocumentId otherId, @Nullable History earlier) {
    return new Fingerprint(
        otherOrdinal,
        otherId,
        textKey,
        status,
        sourceDigest,
        textDigest,
        near,
        tokens,
        shingles,
        setDigest,
        facts,
        family,
        signature,
        earlier);
  }

  /** Refuses the empty text that a look-up gives when it finds none. */
  @Internal
  public byte[] requireText(ByteSpan found) {
    if (found.length() == 0 && tokens > 0) {
      throw new IllegalArgumentException(
          "The text of %s is needed to compare it, and is missing. Pass every document, the earlier ones too; or, for a workspace, run nearkin verify."
              .formatted(id));
    }
    return found.toArray();
  }

  /** A hash of all that decides what it matches. */
  @Internal
  public long content() {
    return Hashing.komihash5_0()
        .hashStream()
        .putByteArray(sourceDigest == null ? new byte[0] : sourceDigest)
        .putByteArray(textDigest == null ? new byte[0] : textDigest)
        .putByteArray(signature)
        .putLong(setDigest)
        .putLong(family)
        // A digest implies the facts, and a later release may read other facts from the same text.
        .putLong(sourceDigest == null && textDigest == null ? facts : 0)
        .putInt(status.ordinal())
        .getAsLong();
  }

  /** Whether their facts differ. Those of an unreadable document are unknown, and never do. */
  @Internal
  public boolean conflictsWith(Fingerprint other) {
    return facts != other.facts && status != Status.UNREADABLE && other.status != Status.UNREADABLE;
  }

  @Internal
  public boolean is(History.Fate fate) {
    return history != null && history.fate() == fate;
  }

  /** Whether it is new in this run, or its text was replaced. */
  @Internal
  public boolean isFresh() {
    return history == null || history.fate() == History.Fate.REPLACED;
  }

  /** Its earlier group at a level, named by that group's pivot ordinal, or -1. */
  @Internal
  public long earlierGroup(Level level) {
    return history == null ? -1 : history.at(level).pivotOrdinal();
  }

  /** Whether its earlier group lost a member, so that the rest must be checked again. */
  @Internal
  public boolean groupLostMember(Level level) {
    return history != null && history.lostMember().has(level);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fingerprint print
        && Arrays.equals(CODEC.encode(this), CODEC.encode(print));
  }

  @Override
  public int hashCode() {
    return Long.hashCode(ordinal);
  }

  @Override
  public String toString() {
    return "Fingerprint[" + id + ", " + status.key() + ", " + tokens + " tokens]";
  }

  private void write(ByteWriter out) {
    out.writeLong(ordinal);
    id.write(out);
    out.writeLong(textKey).writeEnum(status).writeBytes(sourceDigest).writeBytes(textDigest);
    out.writeBoolean(near).writeInt(tokens).writeInt(shingles).writeLong(setDigest);
    out.writeLong(facts).writeLong(family).writeBytes(signature).writeBoolean(history != null);
    if (history != null) {
      history.write(out);
    }
  }

  private static Fingerprint read(ByteReader in) {
    return new Fingerprint(
        in.readLong(),
        DocumentId.read(in),
        in.readLong(),
        STATUSES[in.readByte()],
        in.readNullableBytes(),
        in.readNullableBytes(),
        in.readBoolean(),
        in.readInt(),
        in.readInt(),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readBytes(),
        in.readBoolean() ? History.read(in) : null);
  }
}
