package dev.nearkin.transforms.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.codec.InternalField;
import dev.nearkin.transforms.internal.codec.RecordSchemas;
import dev.nearkin.transforms.internal.codec.RowView;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * A text to compare. Immutable.
 *
 * <pre>{@code
 * Document.of("contracts/17", text).withOrdinal(17)
 * }</pre>
 *
 * <p>Within a collection, no two documents may have the same ordinal, and none may have the
 * identity of another with other content.
 */
@DefaultSchema(RecordSchemas.class)
public final class Document {
  private static final Kind[] KINDS = Kind.values();
  private static final byte[] NO_TEXT = {};

  @Internal
  public static final Codec<Document> CODEC = new Codec<>(Document::write, Document::read);

  private final DocumentId id;
  private final long ordinal;
  private final long textKey;
  private final byte[] text;
  private final byte @Nullable [] sourceDigest;
  private final boolean unreadable;
  private final Kind kind;
  private final @Nullable String parent;
  private final @Nullable Fingerprint fingerprint;
  private final @Nullable List<String> mailHeaders;

  @SuppressWarnings({"unused", "UnusedNestedClass"}) // Its schema finds it, as a RowView.
  private record Fields(
      DocumentId id,
      long ordinal,
      String text,
      Kind kind,
      @Nullable String parent,
      byte @Nullable [] sourceDigest,
      @InternalField boolean unreadable,
      @InternalField long textKey,
      @InternalField @Nullable List<String> mailHeaders)
      implements RowView<Document> {
    Fields(Document of) {
      this(
          of.id,
          of.ordinal,
          of.text(),
          of.kind,
          of.parent,
          of.sourceDigest,
          of.unreadable,
          of.textKey,
          of.mailHeaders);
    }

    @Override
    public Document element() {
      return new Document(
              id, ordinal, textKey, text.getBytes(UTF_8), sourceDigest, unreadable, kind, parent)
          .with(mailHeaders);
    }
  }

  /** Keeps the arrays that it is given. */
  @Internal
  public Document(
      DocumentId id,
      long ordinal,
      long textKey,
      byte[] text,
      byte @Nullable [] sourceDigest,
      boolean unreadable,
      Kind kind,
      @Nullable String parent) {
    this(id, ordinal, textKey, text, sourceDigest, unreadable, kind, parent, null, null);
  }

  private Document(
      DocumentId id,
      long ordinal,
      long textKey,
      byte[] text,
      byte @Nullable [] sourceDigest,
      boolean unreadable,
      Kind kind,
      @Nullable String parent,
      @Nullable Fingerprint fingerprint,
      @Nullable List<String> mailHeaders) {
    this.mailHeaders = mailHeaders;
    this.fingerprint = fingerprint;
    this.id = id;
    this.ordinal = ordinal;
    this.textKey = textKey;
    this.text = text;
    this.sourceDigest = sourceDigest;
    this.unreadable = unreadable;
    this.kind = kind;
    this.parent = parent;
  }

  /** The same as {@link #of(DocumentId, String)}, without domain or version. */
  public static Document of(String id, String text) {
    return of(DocumentId.of(id), text);
  }

  /** A document whose ordinal is a hash of its identity: an arbitrary order, but a stable one. */
  public static Document of(DocumentId id, String text) {
    return new Document(
        id, textKeyOf(id), textKeyOf(id), text.getBytes(UTF_8), null, false, Kind.DOCUMENT, null);
  }

  /**
   * One that was fingerprinted where it was read, and whose text has been left in a store. It needs
   * {@link #CODEC}.
   */
  @Internal
  public static Document of(Fingerprint print) {
    return new Document(
        print.id(),
        print.ordinal(),
        print.textKey(),
        NO_TEXT,
        null,
        false,
        Kind.DOCUMENT,
        null,
        print,
        null);
  }

  /** Sets its place in encounter order, which decides pivots. Gaps are fine. */
  public Document withOrdinal(long place) {
    if (place < 0) {
      throw new IllegalArgumentException("an ordinal must not be negative, but it is " + place);
    }
    return new Document(id, place, textKeyOf(id), text, sourceDigest, unreadable, kind, parent)
        .with(mailHeaders);
  }

  /** Sets what it is, and the id of the email or document that it is part of. */
  public Document withKind(Kind newKind, @Nullable String newParent) {
    return new Document(id, ordinal, textKey, text, sourceDigest, unreadable, newKind, newParent)
        .with(mailHeaders);
  }

  /** Sets the SHA-256 of the file that the text came from, to compare at {@code exact}. */
  public Document withSourceDigest(byte[] sha256) {
    if (sha256.length != 32) {
      throw new IllegalArgumentException("a SHA-256 has 32 bytes, but this has " + sha256.length);
    }
    return new Document(id, ordinal, textKey, text, sha256.clone(), unreadable, kind, parent)
        .with(mailHeaders);
  }

  /**
   * Sets an email's headers, each as {@code Name: value}. Threading reads From, Date, Subject,
   * Message-ID, In-Reply-To, References, Thread-Index and X-Unsent.
   */
  public Document withMailHeaders(List<String> headers) {
    return with(List.copyOf(headers));
  }

  private Document with(@Nullable List<String> headers) {
    return headers == null
        ? this
        : new Document(
            id, ordinal, textKey, text, sourceDigest, unreadable, kind, parent, null, headers);
  }

  /** Null unless they were set. */
  @Internal
  public @Nullable List<String> mailHeaders() {
    return mailHeaders;
  }

  /** The coder that Beam infers, which has the schema. */
  public static Coder<Document> coder() {
    return RecordSchemas.coder(Document.class);
  }

  /** Its identity. */
  public DocumentId id() {
    return id;
  }

  /** Its place in encounter order. */
  public long ordinal() {
    return ordinal;
  }

  /** Its text, which is empty if there is none. */
  public String text() {
    return new String(text, UTF_8);
  }

  /** What it is to its family. */
  public Kind kind() {
    return kind;
  }

  /** The id of the email or document that it is part of, or null. */
  public @Nullable String parent() {
    return parent;
  }

  /** What its text is looked up by: a hash of its identity, or its key in a workspace. */
  @Internal
  public long textKey() {
    return textKey;
  }

  /** The key outside a workspace. Unlike a position, it means the same document on a later day. */
  @Internal
  public static long textKeyOf(DocumentId id) {
    return id.key() >>> 1;
  }

  /** The text itself, not a copy. */
  @Internal
  public byte[] utf8() {
    return text;
  }

  /** Null where the text is the source. */
  @Internal
  public byte @Nullable [] sourceDigest() {
    return sourceDigest;
  }

  @Internal
  public boolean unreadable() {
    return unreadable;
  }

  /** Null, unless it was made from its fingerprint. */
  @Internal
  public @Nullable Fingerprint fingerprint() {
    return fingerprint;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Document document
        && Arrays.equals(CODEC.encode(this), CODEC.encode(document));
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return "Document[" + id + "]";
  }

  private void write(ByteWriter out) {
    id.write(out);
    out.writeLong(ordinal).writeLong(textKey).writeBytes(text).writeBytes(sourceDigest);
    out.writeBoolean(unreadable).writeEnum(kind).writeString(parent);
    out.writeBoolean(fingerprint != null);
    if (fingerprint != null) {
      Fingerprint.CODEC.write(fingerprint, out);
    }
    out.writeBoolean(mailHeaders != null);
    if (mailHeaders != null) {
      out.writeInt(mailHeaders.size());
      mailHeaders.forEach(out::writeString);
    }
  }

  private static Document read(ByteReader in) {
    return new Document(
        DocumentId.read(in),
        in.readLong(),
        in.readLong(),
        in.readBytes(),
        in.readNullableBytes(),
        in.readBoolean(),
        KINDS[in.readByte()],
        in.readNullableString(),
        in.readBoolean() ? Fingerprint.CODEC.read(in) : null,
        in.readBoolean() ? Stream.generate(in::readString).limit(in.readInt()).toList() : null);
  }
}
