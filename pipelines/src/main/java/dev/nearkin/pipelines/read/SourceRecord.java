package dev.nearkin.pipelines.read;

import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A document as it was read.
 *
 * @param ordinal its place in encounter order; see {@link SourceFile#ordinal}
 * @param source its file's name, with its line or row where it has one: {@code docs.jsonl:17}
 * @param text valid UTF-8, and empty if there is none
 * @param sourceDigest SHA-256 of the file's bytes or the record's text; null if that is empty or
 *     could not be read
 * @param unreadable why no text could be taken from it, or null
 * @param readers null for everyone in the domain
 * @param modified milliseconds since 1970, in UTC
 */
public record SourceRecord(
    long ordinal,
    DocumentId id,
    String source,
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
    @Nullable String title) {}
