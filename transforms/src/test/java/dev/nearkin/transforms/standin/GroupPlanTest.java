package dev.nearkin.transforms.standin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.nearkin.transforms.internal.text.Sentences;
import dev.nearkin.transforms.internal.text.TextCover;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Kind;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.score.Comparison;
import dev.nearkin.transforms.standin.DedupDocument.Mark;
import dev.nearkin.transforms.testing.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;

/** The plan of one group, against the rule followed literally. */
public class GroupPlanTest {
  private static final long SEED = Long.getLong("seed", 7_002);
  private static final Profile PROFILE =
      Profile.defaults().withThreshold(0.75).withFixedThreshold(true);

  private final ComparisonSet.Maker maker = new ComparisonSet.Maker(PROFILE);
  private final LabelIndex labelIndex = new LabelIndex();
  private boolean lossless;

  @Test
  public void aPlanEqualsTheRuleFollowedLiterally() {
    System.out.println("Replay with -Dseed=" + SEED);
    Random random = new Random(SEED);
    int removals = 0;
    for (int round = 0; round < 600; round++) {
      List<DedupDocument> members = new ArrayList<>();
      int size = 2 + random.nextInt(round % 4 == 0 ? 40 : 8);
      for (int i = 0; i < size; i++) {
        members.add(randomMember(100L * round + i, random));
      }
      for (int left = size / 2; left > 0; left--) {
        long a = 100L * round + random.nextInt(size);
        long b = 100L * round + random.nextInt(size);
        labelIndex.put(a, b, random.nextBoolean() ? PairLabel.DUPLICATE : PairLabel.DISTINCT);
      }
      Level level = Level.VERIFIED.get(Math.min(2, random.nextInt(5)));
      StandInRules rules = new StandInRules(PROFILE, level, 0, random.nextInt(4) == 0);
      lossless = random.nextInt(3) == 0;
      Map<Long, Long> expected = literally(rules, members);
      Collections.shuffle(members, random);
      assertThat(
          "round " + round, standIns(plan(rules, PosteriorModel.NONE, members)), is(expected));
      removals += expected.size();
    }
    assertThat(removals, greaterThan(500));
  }

  @Test
  public void theFirstOfAChainNeverStandsInForTheLast() {
    List<DedupDocument> chain =
        IntStream.range(0, 30).mapToObj(i -> plain(i, Texts.window(1_000 + 8 * i, 200))).toList();
    Map<Long, Long> standIns = standIns(plan(near(0), PosteriorModel.NONE, chain));
    assertThat(standIns.size(), is(22));
    standIns.forEach((removed, anchor) -> assertThat(anchor, is(removed / 4 * 4)));
  }

  @Test
  public void aThresholdRaisesTheBarAndNeverLowersIt() {
    List<DedupDocument> members =
        List.of(
            plain(0, Texts.window(0, 41)),
            plain(1, Texts.window(1, 41)),
            plain(2, Texts.window(9, 41)));
    assertThat(standIns(plan(near(0.95), PosteriorModel.NONE, members)), is(Map.of(1L, 0L)));
    assertThat(standIns(plan(near(0.9501), PosteriorModel.NONE, members)), is(Map.of()));
    assertThat(standIns(plan(near(0.2), PosteriorModel.NONE, members)), is(Map.of(1L, 0L)));
  }

  @Test
  public void atConceptAPosteriorOrALabelMatchesAndAConflictStillGuards() {
    List<DedupDocument> members =
        List.of(
            plain(0, Texts.window(0, 30)),
            plain(1, Texts.window(100, 30)),
            plain(2, Texts.window(200, 30) + " 12"),
            plain(3, Texts.window(300, 30)),
            plain(4, Texts.window(400, 30)),
            plain(5, Texts.window(500, 30)));
    labelIndex.put(0, 4, PairLabel.DUPLICATE);
    labelIndex.put(0, 5, PairLabel.DISTINCT);
    PosteriorModel model =
        (a, b) -> a.ordinal() > 0 || b.ordinal() == 3 || b.ordinal() == 4 ? 0.79 : 0.8;
    List<Decision> plan =
        plan(new StandInRules(PROFILE, Level.CONCEPT, 0.8, false), model, members);
    assertThat(
        plan.stream().map(each -> each.match().reason()).toList(),
        contains(
            Reason.ANCHOR,
            Reason.DUPLICATE,
            Reason.CONFLICT,
            Reason.NO_MATCH,
            Reason.DUPLICATE,
            Reason.LABELLED));
  }

  @Test
  public void aReasonNamesTheExtraAndRaisedTextNeverStandsInForPlainText() {
    String text = Texts.window(0, 30);
    List<DedupDocument> members =
        List.of(
            withExtras(0, text, "marked_text:1", "link:1"),
            withExtras(1, text, "marked_text:1"),
            withExtras(2, text, "marked_text:1", "picture:1"),
            withExtras(3, text));
    assertThat(
        plan(near(0), PosteriorModel.NONE, members).stream()
            .map(each -> each.match().reason().key())
            .toList(),
        contains("anchor", "duplicate", "has_picture", "anchor_marks"));
  }

  private static DedupDocument withExtras(long ordinal, String text, String... extras) {
    return new DedupDocument(
        file(ordinal, text, text + ordinal),
        0,
        0,
        1.0,
        null,
        Set.of(),
        new Extras(List.of(extras)),
        0,
        new byte[0]);
  }

  private static StandInRules near(double threshold) {
    return new StandInRules(PROFILE, Level.NEAR, threshold, false);
  }

  private List<Decision> plan(
      StandInRules rules, PosteriorModel posterior, List<DedupDocument> members) {
    return GroupPlan.of(
        new PlanPolicy(rules, lossless, 0.05, labelIndex, posterior, false), maker, members);
  }

  private static Map<Long, Long> standIns(List<Decision> plan) {
    return plan.stream()
        .filter(Decision::removes)
        .collect(
            Collectors.toMap(each -> each.member().ordinal(), each -> each.anchor().ordinal()));
  }

  /** The members are in encounter order. Qualities are whole hundredths. */
  private Map<Long, Long> literally(StandInRules rules, List<DedupDocument> members) {
    Map<Long, Long> standIns = new HashMap<>();
    List<DedupDocument> rest = new ArrayList<>(members);
    while (!rest.isEmpty()) {
      List<DedupDocument> left = highest(rest, DedupDocument::weight);
      left = highest(left, each -> each.has(Mark.NESTED) ? 0 : 1);
      List<DedupDocument> rank = highest(left, each -> each.has(Mark.PDF) ? 0 : 1);
      left =
          highest(
              rank,
              each ->
                  rank.stream().anyMatch(other -> covers(other, each) && !covers(each, other))
                      ? 0
                      : 1);
      double best = left.stream().mapToDouble(DedupDocument::quality).max().orElseThrow();
      DedupDocument anchor =
          left.stream()
              .filter(each -> Math.round(100 * (best - each.quality())) <= 5)
              .findFirst()
              .orElseThrow();
      rest.remove(anchor);
      rest.stream()
          .filter(each -> mayGo(rules, anchor, each))
          .forEach(each -> standIns.put(each.ordinal(), anchor.ordinal()));
      rest.removeIf(each -> standIns.containsKey(each.ordinal()));
    }
    return standIns;
  }

  private boolean mayGo(StandInRules rules, DedupDocument anchor, DedupDocument member) {
    Comparison comparison = Comparison.of(PROFILE, anchor.document(), member.document());
    PairLabel pairLabel = labelIndex.about(anchor.ordinal()).get(member.ordinal());
    return comparison.matchesAt(rules.level())
        && pairLabel != PairLabel.DISTINCT
        && (!comparison.conflict() || rules.allowConflicts() || pairLabel == PairLabel.DUPLICATE)
        && Collections.disjoint(member.marks(), Set.of(Mark.SIGNED, Mark.HELD, Mark.STANDS_IN))
        && (lossless ? covers(anchor, member) : hasExtrasOf(anchor, member))
        && Stream.of("a", "b", "anyone").allMatch(who -> !reads(member, who) || reads(anchor, who));
  }

  private static List<DedupDocument> highest(
      List<DedupDocument> all, ToDoubleFunction<DedupDocument> value) {
    double most = all.stream().mapToDouble(value).max().orElseThrow();
    return all.stream().filter(each -> value.applyAsDouble(each) == most).toList();
  }

  private static boolean covers(DedupDocument a, DedupDocument b) {
    return hasExtrasOf(a, b)
        && TextCover.holds(Sentences.of(a.document().utf8()), Sentences.of(b.document().utf8()));
  }

  private static boolean hasExtrasOf(DedupDocument a, DedupDocument b) {
    List<String> own = a.extras().digests();
    return Arrays.equals(a.document().sourceDigest(), b.document().sourceDigest())
        || (b.extras().areKnown()
            && (own == null ? List.<String>of() : own).containsAll(b.extras().digests()));
  }

  private static boolean reads(DedupDocument document, String who) {
    return document.readers() == null || document.readers().contains(who);
  }

  private static DedupDocument randomMember(long ordinal, Random random) {
    List<List<String>> readers =
        Arrays.asList(null, null, null, List.of(), List.of("a"), List.of("a", "b"));
    int mark = random.nextInt(14);
    String text = random.nextBoolean() ? Texts.relative(random) : someSentences(random);
    text += random.nextInt(4) == 0 ? " 7" : "";
    Set<Mark> marks = EnumSet.noneOf(Mark.class);
    if (mark < 5) {
      marks.add(List.of(Mark.SIGNED, Mark.HELD, Mark.STANDS_IN, Mark.NESTED, Mark.PDF).get(mark));
    }
    List<List<String>> extras =
        Arrays.asList(
            null, List.of("link:1"), List.of("link:1", "picture:1"), List.of("picture:2"));
    int kind = random.nextInt(12);
    return new DedupDocument(
        file(ordinal, text, text + Math.min(kind, extras.size())),
        0,
        random.nextInt(3) / 2,
        (80 + random.nextInt(12)) / 100.0,
        readers.get(random.nextInt(readers.size())),
        marks,
        kind < extras.size() ? new Extras(extras.get(kind)) : Extras.NONE,
        0,
        new byte[0]);
  }

  /** Versions of one text, each without a few of its sentences. */
  private static String someSentences(Random random) {
    return IntStream.range(0, 16)
        .filter(sentence -> sentence % 4 != 0 || random.nextInt(3) > 0)
        .mapToObj(sentence -> Texts.window(5_000 + 8 * sentence, 8) + ".")
        .collect(Collectors.joining(" "));
  }

  private static Document file(long ordinal, String text, String bytes) {
    byte[] digest = Hashing.murmur3_128().hashCharsTo128Bits(bytes).toByteArray();
    return new Document(
        DocumentId.of("d" + ordinal),
        ordinal,
        ordinal,
        text.getBytes(UTF_8),
        Arrays.copyOf(digest, 32),
        false,
        Kind.DOCUMENT,
        null);
  }

  private static DedupDocument plain(long ordinal, String text) {
    return new DedupDocument(
        Document.of("d" + ordinal, text).withOrdinal(ordinal),
        0,
        0,
        1.0,
        null,
        Set.of(),
        Extras.NONE,
        0,
        new byte[0]);
  }
}
