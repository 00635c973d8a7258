package dev.nearkin.pipelines.jobs.dedup;

import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.transforms.standin.Reason;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * The counts of a plan.
 *
 * <p>The total of bytes leaves out attachments and members of archives, which are counted with the
 * file that holds them.
 *
 * @param groups those with two or more members that are not removed already
 * @param members how many members have each reason
 * @param bytes the size of the files and records that it removes
 * @param lossy how many of its removals lose words
 * @param firstHeld the names of the first few members that a hold protects
 * @param id the same for two plans just when they remove the same contents for the same stand-ins
 */
public record PlanSummary(
    long groups,
    Map<Reason, Long> members,
    long bytes,
    long lossy,
    List<String> firstHeld,
    String id) {
  /** The sum of a hash of each removal, which does not depend on their order. */
  static final String CHECKSUM = "removals_checksum";

  static final String BYTES = "removed_bytes";
  static final String LOSSY = "lossy_removals";

  static PlanSummary of(Counts counts, List<String> firstHeld) {
    Map<Reason, Long> members = new HashMap<>();
    for (Reason reason : Reason.all()) {
      members.put(reason, counts.get(countOf(reason)));
    }
    return new PlanSummary(
        counts.get(countOf(Reason.ANCHOR)),
        members,
        counts.get(BYTES),
        counts.get(LOSSY),
        firstHeld,
        HexFormat.of().toHexDigits(HashCommon.murmurHash3(counts.get(CHECKSUM)), 12));
  }

  static String countOf(Reason reason) {
    return "dedup_" + reason.key();
  }

  public long count(Reason reason) {
    return members.getOrDefault(reason, 0L);
  }

  public long removals() {
    return count(Reason.DUPLICATE);
  }

  public long documents() {
    return members.values().stream().mapToLong(Long::longValue).sum();
  }
}
