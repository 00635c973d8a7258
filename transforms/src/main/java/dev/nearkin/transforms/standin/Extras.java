package dev.nearkin.transforms.standin;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a document's source holds and its text does not show.
 *
 * @param digests each as {@code kind:digest}; null if the release that read it did not look
 */
public record Extras(@Nullable List<String> digests) {
  public static final Extras NONE = new Extras(List.of());
  public static final Extras UNKNOWN = new Extras(null);

  public boolean areKnown() {
    return digests != null;
  }

  /** The first of this kind, if there is any. */
  Optional<String> find(ExtraKind kind) {
    String start = kind.key() + ":";
    return digests == null
        ? Optional.empty()
        : digests.stream().filter(extra -> extra.startsWith(start)).findFirst();
  }

  /**
   * Why another document cannot take this one's place, or null if it has all of these and none that
   * makes their common text say something else.
   *
   * @param sameSource whether the two have the same bytes, and so the same of all that those hold
   */
  @Nullable Reason lackedBy(Extras other, boolean sameSource) {
    if (!sameSource && (digests == null || (other.digests == null && !digests.isEmpty()))) {
      return Reason.UNKNOWN_EXTRAS;
    }
    List<ExtraKind> lacked = kindsLackedBy(other, sameSource);
    if (!lacked.isEmpty()) {
      return Reason.lacking(lacked.get(0));
    }
    return other.kindsLackedBy(this, sameSource).stream().anyMatch(ExtraKind::altersText)
        ? Reason.ANCHOR_MARKS
        : null;
  }

  /** The kinds of which the other is not known to have all, the most telling first. */
  List<ExtraKind> kindsLackedBy(Extras other, boolean sameSource) {
    if (digests == null || digests.isEmpty() || digests.equals(other.digests)) {
      return List.of();
    }
    Set<String> lacked = new HashSet<>(digests);
    if (other.digests != null) {
      other.digests.forEach(lacked::remove);
    }
    return lacked.stream()
        .map(extra -> ExtraKind.ofKey(extra.substring(0, extra.indexOf(':'))))
        .filter(kind -> kind != ExtraKind.ATTACHED_EMAIL)
        .filter(kind -> !sameSource || kind.isOfARow())
        .distinct()
        .sorted()
        .toList();
  }
}
