package dev.nearkin.transforms.model;

import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;
import java.util.List;
import org.apache.beam.sdk.annotations.Internal;

/**
 * What an earlier run decided about a document, and what has happened to it since.
 *
 * @param status its status then
 * @param placements its groups then, in the order of {@link Level#VERIFIED}
 * @param shaken the levels at which a member of its group has since been deleted or replaced
 * @param unrelated whether it was replaced by a text that has next to nothing of the old one
 */
@Internal
public record History(
    Fate fate, Status status, List<Placement> placements, Levels shaken, boolean unrelated) {
  private static final Fate[] FATES = Fate.values();
  private static final Status[] STATUSES = Status.values();

  /** What has happened to the document itself. */
  public enum Fate {
    /** Nothing, and it has been compared with every other such document. */
    SETTLED,
    /** Nothing, but it is to be compared again, because its bridges are to become merges. */
    REOPENED,
    REPLACED,
    DELETED
  }

  public Placement at(Level level) {
    return placements.get(level.ordinal());
  }

  void write(ByteWriter out) {
    out.writeEnum(fate).writeEnum(status);
    placements.forEach(placement -> placement.write(out));
    out.writeByte(shaken.bits()).writeBoolean(unrelated);
  }

  static History read(ByteReader in) {
    return new History(
        FATES[in.readByte()],
        STATUSES[in.readByte()],
        List.of(Placement.read(in), Placement.read(in), Placement.read(in)),
        new Levels(in.readByte()),
        in.readBoolean());
  }
}
