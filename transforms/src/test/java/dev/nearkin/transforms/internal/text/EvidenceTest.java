package dev.nearkin.transforms.internal.text;

import static dev.nearkin.transforms.internal.text.SampleTexts.utf8;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import dev.nearkin.transforms.model.Difference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.Test;

/** Where two texts are said to differ. */
public class EvidenceTest {
  @Test
  public void rangesAreWholeWordsCountedInCodePoints() {
    assertThat(
        Evidence.firstDifferences(utf8("😀 pay $500 now"), utf8("😀  pay €500 now"), 5),
        contains(new Difference(6, 10, 7, 11)));
    assertThat(quoted("the café is shut", "the cafè is shut"), contains("café|cafè"));
    assertThat(quoted("the cat sat", "the cats sat"), contains("cat|cats"));
    assertThat(quoted("今天天气很好啊", "今天天氣很好啊"), contains("气|氣"));
  }

  @Test
  public void anEmptyRangeMarksWhereTheOtherTextHasMore() {
    assertThat(quoted("we shall pay it", "we shall not pay it"), contains("|not"));
    assertThat(quoted("one two three", "one two"), contains("three|"));
    assertThat(quoted("", "new text"), contains("|new text"));
  }

  @Test
  public void whiteSpaceCountsOnlyBetweenDigits() {
    assertThat(
        quoted(" foot ball\r\nmatch 1 2\n", "foot\u00adball\u00a0match 1\n\n2"), is(empty()));
    assertThat(quoted("box a  2 of them", "box 1 2 of them"), contains("a|1"));
    assertThat(quoted("pay 1 20 now", "pay 12 0 now"), contains("1 20|12 0"));
  }

  @Test
  public void textsFallIntoStepAgainAfterALongInsertion() {
    String body = SampleTexts.distinctWords("w", 50);
    String inserted = SampleTexts.distinctWords("i", 1500);
    assertThat(
        quoted("start " + body + "old", "start " + inserted + body + "new"),
        contains("|" + inserted.trim(), "old|new"));
  }

  @Test
  public void theSearchStopsAtTheMaximumAndAtTheEndOfItsLookAhead() {
    String text = SampleTexts.distinctWords("w", 5000);
    assertThat(
        Evidence.firstDifferences(utf8(text), utf8(text.replace("0x", "0y")), 3), hasSize(3));
    assertThat(
        quoted(text, SampleTexts.distinctWords("v", 5000)),
        contains(
            SampleTexts.distinctWords("w", 2048).trim()
                + "|"
                + SampleTexts.distinctWords("v", 2048).trim()));
  }

  @Test
  public void outsideTheRangesTheTextsAgree() {
    Random random = new Random(SampleTexts.SEED);
    for (int i = 0; i < 10_000; i++) {
      byte[] a = SampleTexts.nastyBytes(random);
      byte[] b = edited(a, random);
      String reason = SampleTexts.describe(a) + " and " + SampleTexts.describe(b);
      String textA = new String(a, UTF_8);
      String textB = new String(b, UTF_8);
      List<Difference> found = new ArrayList<>(Evidence.firstDifferences(a, b, 1000));
      assertThat(reason, found.size(), lessThan(1000));
      assertThat(
          reason,
          found.isEmpty(),
          is(SlowText.withoutBlanks(textA).equals(SlowText.withoutBlanks(textB))));
      found.add(
          new Difference(
              textA.codePointCount(0, textA.length()),
              0,
              textB.codePointCount(0, textB.length()),
              0));
      Difference last = new Difference(0, 0, 0, 0);
      for (Difference next : found) {
        assertThat(
            reason,
            SlowText.withoutSpace(SampleTexts.codePoints(textA, last.endA(), next.startA())),
            is(SlowText.withoutSpace(SampleTexts.codePoints(textB, last.endB(), next.startB()))));
        last = next;
      }
    }
  }

  private static byte[] edited(byte[] text, Random random) {
    ByteBuffer edited = ByteBuffer.allocate(2 * text.length);
    for (byte b : text) {
      switch (random.nextInt(200)) {
        case 0 -> edited.put((byte) random.nextInt());
        case 1 -> edited.put((byte) ' ').put(b);
        case 2 -> {}
        default -> edited.put(b);
      }
    }
    return Arrays.copyOf(edited.array(), edited.position());
  }

  private static List<String> quoted(String a, String b) {
    return Evidence.firstDifferences(utf8(a), utf8(b), 10).stream()
        .map(
            d ->
                SampleTexts.codePoints(a, d.startA(), d.endA())
                    + "|"
                    + SampleTexts.codePoints(b, d.startB(), d.endB()))
        .toList();
  }
}
