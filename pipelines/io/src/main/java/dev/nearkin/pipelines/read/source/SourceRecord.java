package dev.nearkin.pipelines.read.source;

import dev.nearkin.pipelines.read.natives.Part;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A document as it was read.
 *
 * @param ordinal its place in encounter order; see {@link SourceFile#ordinal}
 * @param text valid UTF-8, and empty if there is none
 * @param sourceDigest SHA-256 of the file's bytes or the record's text; null if that is empty or
 *     could not be read
 * @param unreadable why no text could be taken from it, or null
 * @param readers null for everyone in the domain
 * @param modified milliseconds since 1970, in UTC
 * @param custodian whom it was collected from; several are separated by semicolons
 * @param location where its custodian kept it, if its record says so
 * @param lacksNative whether its row names a native file that could not be read
 * @param extras what its source holds beyond the text
 * @param sourceBytes the size of its file, or null if it has none
 * @param stem see {@link Part#stem}
 * @param headers see {@link Part#headers}
 */
public record SourceRecord(
    long ordinal,
    DocumentId id,
    Place place,
    byte[] text,
    byte @Nullable [] sourceDigest,
    @Nullable String unreadable,
    Kind kind,
    @Nullable String parent,
    @Nullable List<String> readers,
    @Nullable Double weight,
    @Nullable Double quality,
    @Nullable Long modified,
    boolean signed,
    boolean hold,
    @Nullable String title,
    @Nullable String custodian,
    @Nullable String location,
    boolean lacksNative,
    List<String> extras,
    @Nullable Long sourceBytes,
    @Nullable String stem,
    @Nullable List<String> headers) {
  public String source() {
    return place.source();
  }

  /** What is compared of it. */
  public Document toDocument() {
    long key = Document.textKeyOf(id);
    Document read =
        new Document(id, ordinal, key, text, sourceDigest, unreadable != null, kind, parent);
    return headers == null ? read : read.withMailHeaders(headers);
  }

  /** The id of the file or container whose members may be missing, because this is unreadable. */
  public static String damagedContainer(String unreadableId) {
    String rest = "/" + Part.THE_REST;
    return unreadableId.endsWith(rest)
        ? unreadableId.substring(0, unreadableId.length() - rest.length())
        : unreadableId;
  }
}
