package dev.nearkin.pipelines.jobs.overlay;

import static dev.nearkin.pipelines.jobs.overlay.OverlayWriter.yesOrNo;

import dev.nearkin.pipelines.query.Custodians;
import dev.nearkin.pipelines.query.ThreadBuild;
import dev.nearkin.pipelines.table.ThreadRow;
import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.shuffle.HeldBlocks;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * The threading columns, under Relativity's names. An attachment has its email's place and marks,
 * so that a filter on them keeps families whole.
 */
final class ThreadColumns implements AutoCloseable {
  static final List<String> NAMES =
      List.of(
          "Email Thread Group",
          "Email Threading ID",
          "Indentation",
          "Email Action",
          "Inclusive Email",
          "Inclusive Reason",
          "Email Duplicate Spare",
          "EDRM MIH");

  private static final int BYTES_IN_MEMORY = 8 << 20;
  private static final Codec<Cells> CELLS = Codec.ofRecord(Cells.class);

  private final LongSet leftOut;

  /** The emails that have no row, or an attachment without one. */
  private final LongSet incomplete = new LongOpenHashSet();

  /** For a message whose first copy is incomplete, the first copy that is not. */
  private final Long2LongMap substitutes = new Long2LongOpenHashMap();

  private final ThreadBuild.Cursor emails;

  /** The cells for the attachments of each email that has some, since those may come first. */
  private final HeldBlocks inherited = new HeldBlocks(BYTES_IN_MEMORY);

  private final Long2IntMap blockOfEmail = new Long2IntOpenHashMap();

  private record Cells(List<String> values) {}

  /**
   * @param leftOut the ordinals of documents without a row, which cannot be read in another's place
   */
  ThreadColumns(ThreadBuild build, LongSet leftOut, Custodians families) {
    this.leftOut = leftOut;
    if (!leftOut.isEmpty()) {
      build.forEachEmail(this::noteWhatIsLeftOut);
    }
    emails = build.emails();
    build.forEachEmail(
        email -> {
          if (families.hasMembers(email.identity())) {
            blockOfEmail.put(email.ordinal(), blockOfEmail.size());
            inherited.add(CELLS.encode(new Cells(cellsOf(email, false))));
          }
        });
  }

  /** The ordinals asked for must ascend. The cells are empty outside an email's family. */
  List<String> cells(long ordinal, long headOrdinal) {
    ThreadRow email = emails.find(ordinal);
    if (email != null) {
      return cellsOf(email, true);
    }
    return blockOfEmail.containsKey(headOrdinal)
        ? CELLS.decode(inherited.get(blockOfEmail.get(headOrdinal))).values
        : Collections.nCopies(NAMES.size(), "");
  }

  private void noteWhatIsLeftOut(ThreadRow email) {
    Long first = email.duplicateOfOrdinal();
    if (leftOut.contains(email.ordinal())
        || email.attachments().stream().mapToLong(Long::longValue).anyMatch(leftOut::contains)) {
      incomplete.add(email.ordinal());
    } else if (first != null && incomplete.contains(first.longValue())) {
      substitutes.putIfAbsent(first.longValue(), email.ordinal());
    }
  }

  private List<String> cellsOf(ThreadRow built, boolean own) {
    long self = built.ordinal();
    ThreadRow email =
        built.without(
            leftOut::contains,
            other -> incomplete.contains(other) && substitutes.getOrDefault(other, self) == self);
    return List.of(
        email.thread(),
        email.threadingId(),
        String.valueOf(email.depth() + 1),
        own ? email.action().toUpperCase(Locale.ROOT) : "",
        yesOrNo(email.inclusive()),
        own ? Objects.toString(email.reason(), "").toUpperCase(Locale.ROOT) : "",
        yesOrNo(email.spare()),
        own ? Objects.toString(email.edrmHash(), "") : "");
  }

  @Override
  public void close() {
    emails.close();
    inherited.close();
  }
}
