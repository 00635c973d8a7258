package dev.nearkin.transforms.standin;

import dev.nearkin.transforms.internal.codec.ByteReader;
import dev.nearkin.transforms.internal.codec.ByteWriter;

/**
 * Whether the contents of two documents let one stand in for the other.
 *
 * @param reason {@link Reason#DUPLICATE} if they do
 * @param method the strictest level at which they match, {@link #POSTERIOR}, {@link #LABEL}, {@link
 *     #CONTAINED}, or empty
 * @param score their posterior if that decided, and otherwise their Jaccard similarity
 * @param conflict whether their facts differ, even if that was overridden
 */
public record StandInMatch(Reason reason, String method, double score, boolean conflict) {
  public static final String POSTERIOR = "posterior";
  public static final String LABEL = "label";
  public static final String CONTAINED = "contained";

  static final StandInMatch ITSELF = new StandInMatch(Reason.ANCHOR, "", 1, false);

  public boolean standsIn() {
    return reason == Reason.DUPLICATE;
  }

  StandInMatch because(Reason other) {
    return new StandInMatch(other, method, score, conflict);
  }

  void write(ByteWriter out) {
    out.writeString(reason.key()).writeString(method).writeDouble(score).writeBoolean(conflict);
  }

  static StandInMatch read(ByteReader in) {
    return new StandInMatch(
        Reason.ofKey(in.readString()), in.readString(), in.readDouble(), in.readBoolean());
  }
}
