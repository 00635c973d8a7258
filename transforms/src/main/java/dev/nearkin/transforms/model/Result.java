package dev.nearkin.transforms.model;

import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.codec.InternalField;
import dev.nearkin.transforms.internal.codec.RecordSchemas;
import dev.nearkin.transforms.internal.codec.RowView;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;

/**
 * A document and its group at each level. Without a match it is a group of one.
 *
 * @param document its fingerprint
 * @param exact its group of equal sources
 * @param text its group of equal canonical texts
 * @param near its group of similar texts
 * @param profile the digest of the profile that it was made with
 */
@DefaultSchema(RecordSchemas.class)
public record Result(
    Fingerprint document,
    Placement exact,
    Placement text,
    Placement near,
    @Internal @InternalField long profile) {
  @Internal public static final Codec<Result> CODEC = new Codec<>(Result::write, Result::read);

  @SuppressWarnings({"unused", "UnusedNestedClass"}) // Its schema finds it, as a RowView.
  private record Fields(
      DocumentId id,
      Fingerprint document,
      Placement exact,
      Placement text,
      Placement near,
      @InternalField long profile)
      implements RowView<Result> {
    Fields(Result of) {
      this(of.id(), of.document, of.exact, of.text, of.near, of.profile);
    }

    @Override
    public Result element() {
      return new Result(document, exact, text, near, profile);
    }
  }

  @Internal
  public Result {}

  /** The coder that Beam infers, which has the schema. */
  public static Coder<Result> coder() {
    return RecordSchemas.coder(Result.class);
  }

  /** The document's identity. */
  public DocumentId id() {
    return document.id();
  }

  /** The group at one of {@link Level#VERIFIED}. */
  public Placement at(Level level) {
    return switch (level) {
      case EXACT -> exact;
      case TEXT -> text;
      case NEAR -> near;
      case CONCEPT -> throw new IllegalArgumentException("concept groups are built separately");
    };
  }

  private void write(ByteWriter out) {
    Fingerprint.CODEC.write(document, out);
    exact.write(out);
    text.write(out);
    near.write(out);
    out.writeLong(profile);
  }

  private static Result read(ByteReader in) {
    return new Result(
        Fingerprint.CODEC.read(in),
        Placement.read(in),
        Placement.read(in),
        Placement.read(in),
        in.readLong());
  }
}
