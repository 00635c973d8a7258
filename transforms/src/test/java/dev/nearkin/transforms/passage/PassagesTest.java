package dev.nearkin.transforms.passage;

import static dev.nearkin.transforms.testing.TestRunner.collect;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.nearkin.transforms.model.Coverage;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Passage;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.testing.TestRunner;
import dev.nearkin.transforms.testing.Texts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.PCollection;
import org.junit.BeforeClass;
import org.junit.Test;

/**
 * Holds both runners to brute force on lists of words. Each domain is a random case of its own:
 * documents put together from pieces of a few shared texts and of each other, with edits.
 */
public class PassagesTest {
  private static final long SEED = Long.getLong("seed", 20_271);
  private static final int CASES = 24;

  /** Of each kind of finding, so that no comparison is an empty one. */
  private static final int ENOUGH = 64;

  private static final Profile PROFILE = Profile.defaults();

  private static final List<Document> DOCUMENTS = new ArrayList<>();
  private static final List<Document> ITEMS = new ArrayList<>();
  private static final Map<TestRunner, Found> FOUND = new EnumMap<>(TestRunner.class);

  private record Found(
      List<Coverage> contained, List<Coverage> half, List<Coverage> any, List<Passage> repeated) {}

  @BeforeClass
  public static void search() {
    System.out.println("Replay with -Dseed=" + SEED);
    Random random = new Random(SEED);
    for (int domain = 0; domain < CASES; domain++) {
      addCase("d" + domain, random);
    }
    for (TestRunner runner : TestRunner.values()) {
      Pipeline pipeline = runner.uncheckedPipeline();
      PCollection<Document> documents = pipeline.apply("Documents", Create.of(DOCUMENTS));
      FindOverlaps overlaps = FindOverlaps.with(PROFILE, pipeline.apply("Items", Create.of(ITEMS)));
      FOUND.put(
          runner,
          new Found(
              collect(documents.apply(FindContained.with(PROFILE))),
              collect(documents.apply("Half", overlaps)),
              collect(documents.apply("Any", overlaps.withRun(13).withCoverage(0))),
              collect(documents.apply(FindRepeatedPassages.with(PROFILE).withGroups(3)))));
      pipeline.run().waitUntilFinish();
    }
  }

  @Test
  public void everyContainerIsTrueAndNinetyNineInAHundredAreFound() {
    Set<String> pairs = new HashSet<>();
    Set<Long> contained = new HashSet<>();
    for (Document inner : DOCUMENTS) {
      int tokens = words(inner).size();
      for (Document outer : DOCUMENTS) {
        if (inner.id().domain().equals(outer.id().domain())
            && tokens >= 20
            && 10 * words(outer).size() >= 11 * tokens
            && 10 * covered(inner, outer, 8) >= 9 * tokens) {
          pairs.add(describe(inner, outer, 8));
          contained.add(inner.ordinal());
        }
      }
    }
    assertThat(contained.size(), greaterThan(ENOUGH));
    List<Coverage> found = FOUND.get(TestRunner.DIRECT).contained;
    assertThat(describe(found).stream().filter(each -> !pairs.contains(each)).toList(), empty());
    assertThat(found.stream().map(Coverage::ordinal).distinct().toList(), hasSize(found.size()));
    assertThat(100 * found.size(), greaterThan(99 * contained.size() - 1));
    assertThat(Set.copyOf(FOUND.get(TestRunner.FLINK).contained), is(Set.copyOf(found)));
  }

  @Test
  public void overlapsAreExactlyThoseOfBruteForce() {
    List<String> half = new ArrayList<>();
    List<String> any = new ArrayList<>();
    for (Document item : ITEMS) {
      for (Document document : DOCUMENTS) {
        if (List.of("", document.id().domain()).contains(item.id().domain())) {
          if (2 * covered(item, document, 8) >= words(item).size()) {
            half.add(describe(item, document, 8));
          }
          if (covered(item, document, 13) > 0) {
            any.add(describe(item, document, 13));
          }
        }
      }
    }
    assertThat(half.size(), greaterThan(ENOUGH));
    for (Found found : FOUND.values()) {
      assertThat(describe(found.half), is(half.stream().sorted().toList()));
      assertThat(describe(found.any), is(any.stream().sorted().toList()));
    }
  }

  @Test
  public void repeatedPassagesAreExactlyThoseOfBruteForce() {
    List<String> expected = new ArrayList<>();
    DOCUMENTS.stream()
        .collect(Collectors.groupingBy(each -> each.id().domain()))
        .values()
        .forEach(documents -> addRepeats(documents, expected));
    assertThat(expected.size(), greaterThan(ENOUGH));
    for (Found found : FOUND.values()) {
      assertThat(
          found.repeated.stream()
              .map(each -> each.first() + " " + each.documents() + " " + each.text())
              .sorted()
              .toList(),
          is(expected.stream().sorted().toList()));
      assertThat(
          found.repeated.stream().map(Passage::id).distinct().toList(), hasSize(expected.size()));
    }
  }

  private static void addCase(String domain, Random random) {
    // The words of every case are the same, so that a leak between domains shows.
    List<List<String>> pool = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      int vocabulary = i == 0 ? 1 + random.nextInt(2) : 1_000;
      Random words = new Random(i + 3L * random.nextInt(4));
      pool.add(words.ints(i == 0 ? 40 : 120, 0, vocabulary).mapToObj(Texts::word).toList());
    }
    for (int i = 4 + random.nextInt(domain.endsWith("0") ? 100 : 24); i > 0; i--) {
      List<String> words = new ArrayList<>();
      for (int pieces = 1 + random.nextInt(3); pieces > 0; pieces--) {
        words.addAll(piece(pool, random));
      }
      if (random.nextInt(3) == 0 && words.size() < 150) {
        pool.add(words);
      }
      DocumentId id = new DocumentId(domain, domain + "/" + i, "");
      DOCUMENTS.add(Document.of(id, String.join(" ", words)).withOrdinal(DOCUMENTS.size()));
    }
    for (int i = 0; i < 4; i++) {
      DocumentId id = new DocumentId(ITEMS.size() % 25 == 0 ? "" : domain, "i" + ITEMS.size(), "");
      ITEMS.add(Document.of(id, String.join(" ", piece(pool, random))).withOrdinal(ITEMS.size()));
    }
  }

  private static List<String> piece(List<List<String>> pool, Random random) {
    List<String> source = pool.get(random.nextInt(pool.size()));
    int from = random.nextInt(source.size()) * random.nextInt(2);
    int to = random.nextBoolean() ? source.size() : from + 1 + random.nextInt(source.size() - from);
    List<String> words = new ArrayList<>(source.subList(from, to));
    for (int edits = random.nextInt(4); edits > 0; edits--) {
      int at = random.nextInt(words.size());
      words.add(at, Texts.word(1_000 + random.nextInt(3)));
      if (random.nextBoolean()) {
        words.remove(at + 1);
      }
    }
    return words;
  }

  /** Grows every run by a token at a time, while three documents have it. */
  private static void addRepeats(List<Document> documents, List<String> out) {
    Map<List<String>, Set<Integer>> shorter = Map.of();
    for (int length = 20; length == 20 || !shorter.isEmpty(); length++) {
      Map<List<String>, Set<Integer>> holders = new HashMap<>();
      for (Document document : documents) {
        for (List<String> run : runs(document, length)) {
          holders.computeIfAbsent(run, unused -> new TreeSet<>()).add((int) document.ordinal());
        }
      }
      holders.values().removeIf(each -> each.size() < 3);
      for (Map.Entry<List<String>, Set<Integer>> longer : holders.entrySet()) {
        for (int from = 0; from < 2 && length > 20; from++) {
          shorter.remove(longer.getKey().subList(from, from + length - 1), longer.getValue());
        }
      }
      shorter.forEach(
          (run, in) ->
              out.add(
                  DOCUMENTS.get(in.iterator().next()).id()
                      + " "
                      + in.size()
                      + " "
                      + String.join(" ", run)));
      shorter = holders;
    }
  }

  private static List<String> describe(List<Coverage> found) {
    return found.stream()
        .map(each -> each.id() + " " + each.source() + " " + each.share() + " " + each.longestRun())
        .sorted()
        .toList();
  }

  private static String describe(Document inner, Document outer, int run) {
    String[] a = inner.text().split(" ");
    String[] b = outer.text().split(" ");
    int longest = 0;
    int[] lengths = new int[b.length + 1];
    for (String word : a) {
      for (int j = b.length; j > 0; j--) {
        lengths[j] = word.equals(b[j - 1]) ? lengths[j - 1] + 1 : 0;
        longest = Math.max(longest, lengths[j]);
      }
    }
    double share = (double) covered(inner, outer, run) / a.length;
    return inner.id() + " " + outer.id() + " " + share + " " + longest;
  }

  private static int covered(Document inner, Document outer, int run) {
    Set<List<String>> shared = new HashSet<>(runs(outer, run));
    List<List<String>> runs = runs(inner, run);
    BitSet covered = new BitSet();
    for (int i = 0; i < runs.size(); i++) {
      if (shared.contains(runs.get(i))) {
        covered.set(i, i + run);
      }
    }
    return covered.cardinality();
  }

  private static List<List<String>> runs(Document document, int length) {
    List<String> words = words(document);
    return IntStream.rangeClosed(length, words.size())
        .mapToObj(end -> words.subList(end - length, end))
        .toList();
  }

  private static List<String> words(Document document) {
    return List.of(document.text().split(" "));
  }
}
