package dev.nearkin.transforms.internal.text;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import dev.nearkin.transforms.internal.text.Segment.Op;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.Test;

/** What a person is shown of two texts. */
public class WordDiffTest {
  @Test
  public void changedWordsAreMarkedWithTheirPunctuation() {
    assertThat(
        marked("Pay $500 by May.", "Pay €500 by May. Thanks"),
        is("Pay[ $500]{ €500} by May.{ Thanks}"));
    assertThat(marked("Draft terms", "terms"), is("[Draft ]terms"));
    assertThat(marked("", "new"), is("{new}"));
    assertThat(WordDiff.of("", ""), is(empty()));
  }

  @Test
  public void whiteSpaceIsMarkedOnlyBetweenDigits() {
    assertThat(marked("a foot ball\nmatch", "a  football match\n"), is("a  football match\n"));
    assertThat(marked("pay 1 20", "pay 12 0"), is("pay[ 1 20]{ 12 0}"));
  }

  @Test
  public void unspacedScriptsAreComparedByCharacter() {
    assertThat(marked("今天天气很好", "今天天氣很好"), is("今天天[气]{氣}很好"));
  }

  @Test
  public void aLongTextWithManyEditsIsStillAligned() {
    String text = SampleTexts.distinctWords("w", 50_000);
    List<Segment> segments = WordDiff.of(text, text.replace("0x", "0y"));
    assertThat(joined(segments, Op.REMOVED, Op.REMOVED).trim().split(" ", -1).length, is(5000));
    assertThat(joined(segments, Op.SAME, Op.ADDED), is(text.replace("0x", "0y")));
  }

  @Test
  public void longUnrelatedTextsAreOneReplacement() {
    List<Segment> segments =
        WordDiff.of(
            SampleTexts.distinctWords("a", 50_000).trim(),
            SampleTexts.distinctWords("b", 50_000).trim());
    assertThat(segments.stream().map(Segment::op).toList(), contains(Op.REMOVED, Op.ADDED));
  }

  @Test
  public void bothTextsCanBeReadBackFromTheSegments() {
    Random random = new Random(SampleTexts.SEED);
    for (int i = 0; i < 1000; i++) {
      String shared = SampleTexts.nasty(random);
      String a = SampleTexts.nasty(random) + shared;
      String b = shared + SampleTexts.nasty(random);
      List<Segment> segments = WordDiff.of(a, b);
      String reason = "seed " + SampleTexts.SEED + ", pair " + i;
      assertThat(reason, joined(segments, Op.SAME, Op.ADDED), is(b));
      assertThat(
          reason,
          SlowText.canonical(SlowText.withoutSpace(joined(segments, Op.SAME, Op.REMOVED))),
          is(SlowText.canonical(SlowText.withoutSpace(a))));
    }
  }

  private static String joined(List<Segment> segments, Op one, Op other) {
    return segments.stream()
        .filter(s -> s.op() == one || s.op() == other)
        .map(Segment::text)
        .collect(Collectors.joining());
  }

  private static String marked(String a, String b) {
    return WordDiff.of(a, b).stream()
        .map(
            s ->
                switch (s.op()) {
                  case SAME -> s.text();
                  case REMOVED -> "[" + s.text() + "]";
                  default -> "{" + s.text() + "}";
                })
        .collect(Collectors.joining());
  }
}
