package dev.nearkin.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nearkin.pipelines.resolve.MatchFinder;
import dev.nearkin.pipelines.resolve.Resolver;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Times {@link MatchFinder} against {@link Resolver}. {@code match.sh} runs it. */
public final class MatchTimes {
  private static final int HITS = 50;
  private static final int WARM_UP = 200;
  private static final int MEASURED = 200;
  private static final Set<String> REQUESTER = Set.of("anyone");

  private final Snapshot state;
  private final MatchFinder finder;
  private final Resolver resolver;
  private final List<Stored> documents;
  private final List<Stored> ofThreeKilobytes;
  private final long[] matching = new long[MEASURED];
  private final long[] resolving = new long[MEASURED];
  private final Random random = new Random(1);
  private long matches;

  private record Stored(
      long ordinal, boolean deleted, String domain, String id, long textKey, int textBytes) {}

  private MatchTimes(String workspace) {
    long start = System.nanoTime();
    finder = MatchFinder.open(workspace);
    System.out.printf(
        Locale.ROOT, "%s opened in %.2f s%n", workspace, (System.nanoTime() - start) / 1e9);
    resolver = Resolver.open(workspace);
    state = Workspace.at(workspace).latest();
    documents =
        state
            .scan(Table.DOCUMENTS, 0, Stored.class)
            .toList(row -> !row.deleted() && row.domain().isEmpty());
    ofThreeKilobytes =
        documents.stream().filter(row -> Math.abs(row.textBytes() - 3072) <= 256).toList();
  }

  /** Takes the workspaces. */
  public static void main(String[] args) {
    List<MatchTimes> all = Stream.of(args).map(MatchTimes::new).toList();
    // Taking turns gives each workspace the same compiled code and the same neighbours.
    for (int round = -WARM_UP; round < MEASURED; round++) {
      for (MatchTimes each : all) {
        each.measure(round);
      }
    }
    all.forEach(MatchTimes::print);
  }

  /** The query is a stored text with a word added, so that there is a match to verify. */
  private void measure(int round) {
    String text = new String(state.text(anyOf(ofThreeKilobytes).textKey()), UTF_8) + " again";
    List<String> hits =
        Stream.generate(() -> anyOf(documents).id()).distinct().limit(HITS).toList();
    long start = System.nanoTime();
    int found = finder.find("", REQUESTER, text).size();
    long between = System.nanoTime();
    resolver.resolve("", REQUESTER, hits);
    if (round >= 0) {
      resolving[round] = System.nanoTime() - between;
      matching[round] = between - start;
      matches += found;
    }
  }

  private Stored anyOf(List<Stored> some) {
    return some.get(random.nextInt(some.size()));
  }

  private void print() {
    Arrays.sort(matching);
    Arrays.sort(resolving);
    System.out.printf(
        Locale.ROOT,
        "%,d documents: match %.1f ms (95%%: %.1f, slowest: %.1f), resolve %.1f ms, ratio %.2f, %.1f matches a call%n",
        documents.size(),
        matching[MEASURED / 2] / 1e6,
        matching[MEASURED * 95 / 100] / 1e6,
        matching[MEASURED - 1] / 1e6,
        resolving[MEASURED / 2] / 1e6,
        (double) matching[MEASURED / 2] / resolving[MEASURED / 2],
        (double) matches / MEASURED);
  }
}
