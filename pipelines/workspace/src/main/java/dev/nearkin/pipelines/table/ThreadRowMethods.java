package dev.nearkin.pipelines.table;

import dev.nearkin.transforms.model.DocumentId;
import java.util.Locale;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** What a {@link ThreadRow} can do beyond giving its columns. */
public sealed interface ThreadRowMethods permits ThreadRow {
  default DocumentId identity() {
    return new DocumentId(row().domain(), row().id(), row().version());
  }

  /** Whether an earlier email is a copy of the same message. */
  default boolean spare() {
    return row().duplicateOfOrdinal() != null;
  }

  /** Whether it is among the emails that together show every sentence and attachment. */
  default boolean isToRead() {
    return row().inclusive() && !spare();
  }

  /** The same for the copies of one message. Sorting by it lists each thread as its tree. */
  default String threadingId() {
    return String.format(Locale.ROOT, "%s-%06d", row().thread(), row().position());
  }

  /**
   * This row without what it says of other emails.
   *
   * @param gone the ordinals of those that have gone
   * @param unreliable the ordinals of those that can no longer be read in its place
   */
  default ThreadRow without(LongPredicate gone, LongPredicate unreliable) {
    ThreadRow left = row();
    if (names(left.parentOrdinal(), gone)) {
      left = left.withParentOrdinal(null).withParent(null).withParentVersion(null);
    }
    if (names(left.duplicateOfOrdinal(), unreliable)) {
      left = left.withDuplicateOfOrdinal(null).withDuplicateOf(null).withDuplicateOfVersion(null);
    }
    if (names(left.alteredInOrdinal(), gone)) {
      left = left.withAlteredInOrdinal(null).withAlteredIn(null).withAlteredInVersion(null);
      left = left.withAlteredWords(null);
      left = "altered".equals(left.reason()) ? left.withReason("message") : left;
    }
    if (names(left.coveredByOrdinal(), unreliable)) {
      left = left.withCoveredByOrdinal(null).withCoveredBy(null).withCoveredByVersion(null);
      left = left.withInclusive(true).withReason("message");
    }
    return left;
  }

  private static boolean names(@Nullable Long ordinal, LongPredicate some) {
    return ordinal != null && some.test(ordinal);
  }

  private ThreadRow row() {
    return (ThreadRow) this;
  }
}
