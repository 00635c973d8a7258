package dev.nearkin.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearkin.pipelines.query.Member;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.StoredDocument;
import dev.nearkin.pipelines.resolve.Resolver;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.TextRow;
import dev.nearkin.pipelines.workspace.Rows;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.pipelines.workspace.Workspace;
import dev.nearkin.transforms.model.Level;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Times {@link Resolver} against fetching the same texts. {@code resolve.sh} runs it. */
public final class ResolveTimes {
  private static final int HITS = 50;
  private static final int WARM_UP = 100;
  private static final int MEASURED = 100;
  private static final int DUPLICATES = 1_000;

  private final Snapshot state;
  private final Resolver resolver;
  private final List<Stored> documents;
  private final long[] resolving = new long[MEASURED];
  private final long[] fetching = new long[MEASURED];
  private final Random random = new Random(1);
  private final Map<Long, List<Stored>> groups = new LinkedHashMap<>();
  private final List<List<Stored>> groupsOfSeveral;
  private long folded;

  private record Stored(long ordinal, boolean deleted, String domain, String id, long textKey) {}

  private ResolveTimes(String workspace) {
    long start = System.nanoTime();
    resolver = Resolver.open(workspace);
    System.out.printf(
        Locale.ROOT, "%s opened in %.2f s%n", workspace, (System.nanoTime() - start) / 1e9);
    state = Workspace.at(workspace).latest();
    documents =
        state
            .scan(Table.DOCUMENTS, 0, Stored.class)
            .toList(row -> !row.deleted() && row.domain().isEmpty());
    try (Member.Cursor<?> members = Member.scan(Slice.of(state), Level.NEAR)) {
      for (Stored document : documents) {
        Member member = members.find(document.ordinal());
        if (member != null && member.size() > 1) {
          groups.computeIfAbsent(member.pivot(), unused -> new ArrayList<>()).add(document);
        }
      }
    }
    groupsOfSeveral = List.copyOf(groups.values());
  }

  /** Takes a file for the first workspace's first duplicates, and then the workspaces. */
  public static void main(String[] args) throws IOException {
    List<ResolveTimes> all = Stream.of(args).skip(1).map(ResolveTimes::new).toList();
    // Taking turns gives each workspace the same compiled code and the same neighbours.
    for (int round = -WARM_UP; round < MEASURED; round++) {
      for (ResolveTimes each : all) {
        each.measure(round);
      }
    }
    all.forEach(ResolveTimes::print);
    all.get(0).writeDuplicates(Path.of(args[0]));
  }

  /** Ten pairs of duplicates, and the rest from anywhere in the collection. */
  private List<Stored> hits() {
    Set<Stored> hits = new LinkedHashSet<>();
    for (int pair = 0; pair < 10; pair++) {
      hits.addAll(groupsOfSeveral.get(random.nextInt(groupsOfSeveral.size())).subList(0, 2));
    }
    while (hits.size() < HITS) {
      hits.add(documents.get(random.nextInt(documents.size())));
    }
    return List.copyOf(hits);
  }

  private void measure(int round) {
    List<Stored> hits = hits();
    List<String> ids = hits.stream().map(Stored::id).toList();
    long[] keys = hits.stream().mapToLong(Stored::textKey).sorted().toArray();
    // Resolving goes first, so it is the one to meet a cold cache.
    long start = System.nanoTime();
    int shown = resolver.resolve("", Set.of("anyone"), ids).size();
    long between = System.nanoTime();
    try (Rows<TextRow> texts = state.scan(Table.TEXTS)) {
      Arrays.stream(keys).forEach(texts::find);
    }
    if (round >= 0) {
      fetching[round] = System.nanoTime() - between;
      resolving[round] = between - start;
      folded += HITS - shown;
    }
  }

  private void print() {
    Arrays.sort(resolving);
    Arrays.sort(fetching);
    System.out.printf(
        Locale.ROOT,
        "%,d documents: resolve %.1f ms (95%%: %.1f), fetch %.1f ms, %.1f hits folded%n",
        documents.size(),
        resolving[MEASURED / 2] / 1e6,
        resolving[MEASURED * 95 / 100] / 1e6,
        fetching[MEASURED / 2] / 1e6,
        (double) folded / MEASURED);
  }

  private void writeDuplicates(Path file) throws IOException {
    List<Long> ordinals =
        groupsOfSeveral.stream()
            .flatMap(group -> group.stream().limit(10))
            .limit(DUPLICATES)
            .map(Stored::ordinal)
            .toList();
    ObjectMapper json = new ObjectMapper();
    List<String> lines = new ArrayList<>();
    for (StoredDocument each : new TreeMap<>(StoredDocument.fetch(state, ordinals)).values()) {
      lines.add(
          json.writeValueAsString(Map.of("id", each.row().id(), "text", each.document().text())));
    }
    Files.write(file, lines);
  }
}
