package dev.nearkin.transforms.model;

import dev.nearkin.transforms.internal.codec.RecordSchemas;
import java.util.List;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.jspecify.annotations.Nullable;

/**
 * An email and its place in its thread. Whoever reads those that are inclusive and no duplicate of
 * another reads every sentence and sees every attachment.
 *
 * @param ordinal its place in encounter order
 * @param id its identity
 * @param thread its thread's id
 * @param position its message's place in the thread, where each is followed by its replies
 * @param depth how many parents lie above it
 * @param parent the nearest earlier email of its conversation, if the collection has one
 * @param action what its sender did
 * @param inclusive whether its message has to be read; the same for all copies
 * @param reason why, if it is inclusive
 * @param coveredBy otherwise, the inclusive email that has its body and attachments
 * @param duplicateOf the first copy of its message, if this one is spare
 * @param alteredIn a reply that quotes it with other words
 * @param alteredWords the first such places, as in {@code pay [-500-]{+900+} now}
 * @param message a digest that is the same for the copies of one message
 * @param edrmHash the MD5 of its Message-ID, with the angle brackets
 * @param sender its sender's address, or else name, in lower case
 * @param sent milliseconds since 1970, if its date could be read
 * @param subject its subject
 * @param bodyBytes the size of its body in UTF-8
 * @param attachments the ordinals of the documents within it
 */
@DefaultSchema(RecordSchemas.class)
public record ThreadedEmail(
    long ordinal,
    DocumentId id,
    String thread,
    int position,
    int depth,
    @Nullable EmailRef parent,
    EmailAction action,
    boolean inclusive,
    @Nullable InclusiveReason reason,
    @Nullable EmailRef coveredBy,
    @Nullable EmailRef duplicateOf,
    @Nullable EmailRef alteredIn,
    @Nullable String alteredWords,
    String message,
    @Nullable String edrmHash,
    String sender,
    @Nullable Long sent,
    String subject,
    int bodyBytes,
    List<Long> attachments) {
  @Internal
  public ThreadedEmail {}

  /** The coder that Beam infers, which has the schema. */
  public static Coder<ThreadedEmail> coder() {
    return RecordSchemas.coder(ThreadedEmail.class);
  }
}
