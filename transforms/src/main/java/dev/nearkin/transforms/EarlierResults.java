package dev.nearkin.transforms;

import dev.nearkin.transforms.internal.shuffle.Blocks;
import dev.nearkin.transforms.internal.shuffle.Either;
import dev.nearkin.transforms.internal.shuffle.ShardWriter;
import dev.nearkin.transforms.internal.shuffle.Shuffle;
import dev.nearkin.transforms.model.Clashes;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Fingerprint;
import dev.nearkin.transforms.model.History;
import dev.nearkin.transforms.model.History.Fate;
import dev.nearkin.transforms.model.Levels;
import dev.nearkin.transforms.model.Placement;
import dev.nearkin.transforms.model.Result;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Tells by identity which documents are new, and what has become of each earlier one. */
record EarlierResults(long profileDigest, boolean deletesAbsent) implements Serializable {
  /** One shuffle by identity. It gives every document under its ordinal, with any history. */
  Blocks<Fingerprint> match(PCollection<Fingerprint> fresh, PCollection<Result> earlier) {
    return Shuffle.scatter(
            "Today", fresh, Fingerprint.CODEC, (print, out) -> out.add(print.id().key(), print))
        .join(
            Shuffle.scatter(
                "Earlier",
                earlier,
                Result.CODEC,
                (result, out) -> out.add(result.id().key(), result)))
        .group("Identify")
        .pack(
            "Identify",
            Fingerprint.CODEC,
            (shard, out) ->
                Either.forEachKey(shard, 1, (key, prints, results) -> match(prints, results, out)));
  }

  /** The key is a hash, which two identities may share. */
  private void match(List<Fingerprint> prints, List<Result> results, ShardWriter<Fingerprint> out) {
    Map<DocumentId, Fingerprint> today = new HashMap<>(2);
    for (Fingerprint print : prints) {
      Fingerprint other = today.put(print.id(), print);
      if (other != null && other.content() != print.content()) {
        throw Clashes.ofIdentity(print.id());
      }
      if (results.stream().noneMatch(result -> result.id().equals(print.id()))) {
        out.add(print.ordinal(), print);
      }
    }
    Set<Long> ordinals = new HashSet<>(2);
    for (Result result : results) {
      if (!ordinals.add(result.document().ordinal())) {
        throw new IllegalArgumentException(
            "The earlier results have %s twice. Continue from the output of one run."
                .formatted(result.id()));
      }
      out.add(result.document().ordinal(), withHistory(result, today.get(result.id())));
    }
  }

  private Fingerprint withHistory(Result result, @Nullable Fingerprint today) {
    Fingerprint old = result.document();
    if (result.profile() != profileDigest) {
      throw new IllegalArgumentException(
          "The earlier result of %s was made with another profile. Continue with that one, or start again without continuing."
              .formatted(old.id()));
    }
    Fate fate = Fate.SETTLED;
    if (today == null ? deletesAbsent : today.content() != old.content()) {
      fate = today == null ? Fate.DELETED : Fate.REPLACED;
    }
    List<Placement> placements = List.of(result.exact(), result.text(), result.near());
    History history = new History(fate, old.status(), placements, Levels.NONE, false, false);
    return (today == null ? old : today).of(old.ordinal(), old.id(), history);
  }
}
