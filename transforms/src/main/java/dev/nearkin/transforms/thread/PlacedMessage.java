package dev.nearkin.transforms.thread;

import dev.nearkin.transforms.model.EmailAction;
import dev.nearkin.transforms.model.EmailRef;
import dev.nearkin.transforms.model.InclusiveReason;
import dev.nearkin.transforms.model.ThreadedEmail;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A message with its place in its thread, before it is known whether it has to be read.
 *
 * @param copies in encounter order
 * @param ordinalsWithin for each copy, those of the documents within it
 * @param steps 1 if it answers its parent, and more if messages between them are missing
 * @param answers whether it follows another message, which may be missing
 * @param order its place in time
 * @param alone whether its thread has no other message
 * @param attachments in ascending order
 * @param details those of its first copy, which is the one that is read, in ascending order
 * @param detailsOfAnyCopy those that a cover needs
 */
record PlacedMessage(
    String key,
    List<EmailSketch.Copy> copies,
    List<List<Long>> ordinalsWithin,
    String thread,
    int position,
    int depth,
    @Nullable EmailRef parent,
    int steps,
    boolean answers,
    int order,
    boolean alone,
    boolean mustBeRead,
    long[] attachments,
    long[] details,
    long[] detailsOfAnyCopy) {
  /**
   * Whether a message has to be read.
   *
   * @param reason null if it is covered
   */
  record Verdict(
      @Nullable InclusiveReason reason,
      @Nullable EmailRef coveredBy,
      @Nullable EmailRef alteredIn,
      @Nullable String alteredWords) {}

  EmailRef first() {
    return copies.get(0).email();
  }

  boolean hasAttachmentsOf(PlacedMessage other) {
    return hasAll(attachments, other.attachments);
  }

  boolean hasDetailsOf(PlacedMessage other) {
    return hasAll(details, other.detailsOfAnyCopy);
  }

  private static boolean hasAll(long[] ascending, long[] wanted) {
    return LongStream.of(wanted).allMatch(each -> Arrays.binarySearch(ascending, each) >= 0);
  }

  void forEachCopy(Verdict verdict, Consumer<ThreadedEmail> out) {
    for (int i = 0; i < copies.size(); i++) {
      EmailSketch.Copy copy = copies.get(i);
      out.accept(
          new ThreadedEmail(
              copy.email().ordinal(),
              copy.email().id(),
              thread,
              position,
              depth,
              parent,
              copy.action() == EmailAction.SEND && answers ? EmailAction.REPLY : copy.action(),
              verdict.reason != null,
              verdict.reason,
              verdict.coveredBy,
              copy.email().equals(first()) ? null : first(),
              verdict.alteredIn,
              verdict.alteredWords,
              key,
              copy.edrmHash(),
              copy.sender(),
              copy.sent(),
              copy.subject(),
              copy.bodyBytes(),
              ordinalsWithin.get(i)));
    }
  }
}
