package dev.nearkin.transforms.internal.text;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import dev.nearkin.transforms.internal.text.Segment.Op;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.Test;

/** What the two panes of a comparison hold. */
public class SideBySideTest {
  @Test
  public void eachSideIsItsOwnText() {
    Random random = new Random(SampleTexts.SEED);
    for (int i = 0; i < 1000; i++) {
      String shared = SampleTexts.nasty(random);
      String a = SampleTexts.nasty(random) + shared + " end";
      String b = shared.replace(" ", "\n") + SampleTexts.nasty(random) + " end";
      List<SideBySide.Pair> rows = SideBySide.of(a, b);
      String reason = "seed " + SampleTexts.SEED + ", pair " + i;
      assertThat(reason, text(rows, SideBySide.Pair::a, Op.values()), is(a));
      assertThat(reason, text(rows, SideBySide.Pair::b, Op.values()), is(b));
    }
  }

  @Test
  public void spacingIsMarkedOnlyWhereItCanChangeANumber() {
    List<SideBySide.Pair> rows = SideBySide.of("a foot ball for 1, 500", "a football for 1,500");

    assertThat(text(rows, SideBySide.Pair::a, Op.SAME), is("a foot ball for"));
    assertThat(text(rows, SideBySide.Pair::a, Op.REMOVED), is(" 1, 500"));
    assertThat(text(rows, SideBySide.Pair::b, Op.ADDED), is(" 1,500"));
  }

  @Test
  public void textWithoutLineBreaksIsCutIntoShortRowsThatStayLevel() {
    String start = SampleTexts.distinctWords("a", 2000);
    String end = SampleTexts.distinctWords("z", 2000);
    List<SideBySide.Pair> rows =
        SideBySide.of(start + end, start + SampleTexts.distinctWords("new", 500) + end);

    for (SideBySide.Pair row : rows) {
      assertThat(text(List.of(row), SideBySide.Pair::b, Op.values()).length(), lessThan(900));
      assertThat(
          text(List.of(row), SideBySide.Pair::a, Op.SAME),
          is(text(List.of(row), SideBySide.Pair::b, Op.SAME)));
    }
  }

  @Test
  public void anEditInsideAMovedSectionIsMarked() {
    String before = SampleTexts.distinctWords("b", 30);
    String after = SampleTexts.distinctWords("c", 30);
    String rest = SampleTexts.distinctWords("r", 300);
    List<SideBySide.Pair> rows =
        SideBySide.of(before + "shall " + after + rest, rest + before + "shall not " + after);

    assertThat(text(rows, SideBySide.Pair::a, Op.REMOVED), is(""));
    assertThat(text(rows, SideBySide.Pair::b, Op.ADDED), is(" not"));
    assertThat(
        text(rows, SideBySide.Pair::a, Op.MOVED_OUT), is((before + "shall " + after).strip()));
  }

  private static String text(
      List<SideBySide.Pair> rows, Function<SideBySide.Pair, List<Segment>> side, Op... ops) {
    return rows.stream()
        .flatMap(row -> side.apply(row).stream())
        .filter(part -> List.of(ops).contains(part.op()))
        .map(Segment::text)
        .collect(Collectors.joining());
  }
}
