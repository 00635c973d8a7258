package dev.nearkin.transforms.concept.model;

import dev.nearkin.transforms.internal.codec.Codec;
import dev.nearkin.transforms.internal.codec.CodecCoder;
import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/**
 * A pair and what became of it.
 *
 * @param logOdds of the posterior, or NaN without a model
 * @param match null if it is no concept edge
 * @param bridge whether it matches across two groups that were kept apart
 */
public record JudgedPair(MeasuredPair pair, double logOdds, @Nullable Match match, boolean bridge) {
  public static final Codec<JudgedPair> CODEC =
      new Codec<>(
          (each, out) -> {
            MeasuredPair.CODEC.write(each.pair, out);
            Match.write(each.match, out.writeDouble(each.logOdds));
            out.writeBoolean(each.bridge);
          },
          in ->
              new JudgedPair(
                  MeasuredPair.CODEC.read(in), in.readDouble(), Match.read(in), in.readBoolean()));

  public static Coder<JudgedPair> coder() {
    return CodecCoder.of(JudgedPair.class, CODEC);
  }

  public JudgedPair asBridge() {
    return new JudgedPair(pair, logOdds, match, true);
  }
}
