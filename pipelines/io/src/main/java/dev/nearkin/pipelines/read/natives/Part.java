package dev.nearkin.pipelines.read.natives;

import dev.nearkin.transforms.model.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One document found in a file: the file itself, or something within it.
 *
 * @param id the file's name, followed by the path within it
 * @param text valid UTF-8
 * @param digest SHA-256 of its bytes, unless they are empty or could not be read
 * @param unreadable why no text could be taken from it
 * @param modified milliseconds since 1970
 * @param extras as {@link ExtrasBuilder} makes them
 * @param bytes the size of the file, attachment or member
 * @param stem for a member, its id without the number that its position gave it: {@code
 *     mail.eml/a.pdf} for {@code mail.eml/a.pdf (2)}, and {@code box.mbox/} for a message
 * @param headers what threading needs of an email, each as {@code Name: value}; otherwise null
 */
public record Part(
    String id,
    Kind kind,
    @Nullable String parent,
    byte[] text,
    byte @Nullable [] digest,
    @Nullable String unreadable,
    boolean signed,
    @Nullable Long modified,
    @Nullable String title,
    List<String> extras,
    long bytes,
    @Nullable String stem,
    @Nullable List<String> headers) {
  /** The name of the member that stands for what is lost of a container. */
  public static final String THE_REST = "(the rest)";
}
