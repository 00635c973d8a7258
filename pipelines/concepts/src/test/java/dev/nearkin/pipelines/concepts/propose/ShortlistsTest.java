package dev.nearkin.pipelines.concepts.propose;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.nearkin.pipelines.concepts.model.PairReason;
import dev.nearkin.pipelines.concepts.model.Proposal;
import dev.nearkin.transforms.internal.codec.Codec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.Test;

/** Shortlists against sorting all that was offered. */
public final class ShortlistsTest {
  private static final PairEnd LATER = new PairEnd(100, 100, 0);

  private record Offer(PairEnd end, double score) {}

  @Test
  public void theBestOfEachNearGroupGoFirstHoweverTheOffersWereDivided() {
    long seed = Long.getLong("seed", 7_005);
    Random random = new Random(seed);
    for (int round = 0; round < 2000; round++) {
      List<Offer> offers = new ArrayList<>();
      int groups = 1 + random.nextInt(9);
      for (int ordinal = random.nextInt(25); ordinal >= 0; ordinal--) {
        offers.add(new Offer(new PairEnd(ordinal, random.nextInt(groups), 0), random.nextInt(8)));
      }
      Shortlists merged = divideAndMerge(offers, random);
      List<Proposal> found = new ArrayList<>();
      merged.forEach(found::add);

      offers.sort(
          Comparator.comparingDouble((Offer each) -> -each.score)
              .thenComparingLong(each -> each.end.ordinal()));
      Set<Long> seen = new HashSet<>();
      List<Offer> leaders = offers.stream().filter(each -> seen.add(each.end.near())).toList();
      assertThat(
          "seed " + seed,
          found.stream().map(Proposal::a).sorted().toList(),
          is(
              Stream.concat(leaders.stream(), offers.stream())
                  .map(each -> each.end.ordinal())
                  .distinct()
                  .limit(4)
                  .sorted()
                  .toList()));
      assertThat("seed " + seed, merged.isCrowded(), is(leaders.size() > 4));
    }
  }

  /** Each offer goes to one or two of three workers. */
  private static Shortlists divideAndMerge(List<Offer> offers, Random random) {
    List<Shortlists> parts =
        Stream.generate(() -> new Shortlists(PairReason.RECENT)).limit(3).toList();
    for (Offer each : offers) {
      random.ints(2, 0, 3).forEach(part -> parts.get(part).offer(each.end, LATER, each.score));
    }
    Shortlists merged = new Shortlists(PairReason.RECENT);
    for (Shortlists part : parts) {
      Codec<Shortlists.Part> codec = Shortlists.Part.CODEC;
      part.forEachPart((later, list) -> merged.merge(later, codec.decode(codec.encode(list))));
    }
    return merged;
  }
}
