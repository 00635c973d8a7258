package dev.nearkin.transforms.internal.text;

import static dev.nearkin.transforms.internal.text.SampleTexts.utf8;
import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import com.ibm.icu.text.RuleBasedNumberFormat;
import com.ibm.icu.util.ULocale;
import dev.nearkin.transforms.model.ShingleUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.Test;

/** What counts as a fact, and what leaves the facts as they are. */
public class FactsTest {
  @Test
  public void numbersKeepSignSeparatorsCurrencyPercentAndComparison() {
    assertThat(
        values("-5, +3 and −7; 1,500.25 or 1.500,25 or 1’000 at 12:30, .5"),
        contains("-5", "+3", "-7", "1,500.25", "1.500,25", "1'000", "12:30", ".5"));
    assertThat(
        values("$500, 500 €, USD 5, 5chf, US$7, 7 C$, -$5, $-5, 300円, 8 dollars"),
        contains("$500", "500€", "usd5", "5chf", "us$7", "7c$", "-$5", "$-5", "300円", "8dollars"));
    assertThat(
        values("< 5 %, >=3, ≤ -£2, != 0, 4 percent"),
        contains("<5%", ">=3", "≤-£2", "!=0", "4percent"));
    assertThat(
        values("In 1987 $5 million for five A4 sheets"),
        contains("1987", "$5", "million", "five", "4"));
  }

  @Test
  public void datesCheckMarksNegationsAndModalVerbsAreFacts() {
    assertThat(
        values("Friday, 3 March 2024, or 2024-03-04"),
        contains("friday", "3", "march", "2024", "2024", "03", "04"));
    assertThat(
        values("☐ a ☑ b ☒✓✔✗✘ [X] c [ ] [y]"),
        contains("☐", "☑", "☒", "✓", "✔", "✗", "✘", "[x]", "[]"));
    assertThat(
        values("It shall not, can't, WON’T and cannot; we'll never go without"),
        contains("shall", "not", "can't", "won't", "cannot", "'ll", "never", "without"));
  }

  @Test
  public void partsOfOtherWordsAreNoFacts() {
    assertThat(
        values("A notable mayor knows the t-shirt in the musty cannery; $ and % too"), is(empty()));
    assertThat(values("5 europeans, plus$3"), contains("5", "$3"));
  }

  @Test
  public void caseWrappingAndSpacingLeaveTheFactsAlone() {
    assertSameFacts("You SHALL NOT pay $500.", "you shall\r\n   not pay $\u00a0500");
    assertSameFacts("It is 500€. Then 5%.", "It is 500\n€ Then 5 %");
    assertSameFacts("USD500 and USD-5", "usd 500 and USD -5");
    assertSameFacts("pages 10-20 of B-52", "pages 10-\n20 of B-\n52");
    assertSameFacts("Pay 5. 6 more", "Pay 5\n6 more");
    assertSameFacts("don't [ ] ５００", "don’t [   ] 5\u200b00");
  }

  @Test
  public void contradictionsChangeTheFacts() {
    List<String> texts =
        List.of(
            "", "$500", "€500", "500", "-500", "(500)", "5.00", "5,00", "5 00", "50 0", "500%",
            "<500", ">500", "1 2", "2 1", "can", "can't", "won't", "[x]", "[ ]", "1 May", "1 June");
    assertThat(
        texts.stream().map(text -> hash(utf8(text), false)).distinct().toList(),
        hasSize(texts.size()));
  }

  @Test
  public void ignoringNumbersKeepsTheOtherFacts() {
    assertThat(
        Facts.of(utf8("Not $500 or two by 3 May [x]"), rules(true)).stream()
            .map(Fact::value)
            .toList(),
        contains("not", "may", "[x]"));
  }

  @Test
  public void factsPointAtTheCodePointsTheyCameFrom() {
    assertThat(
        Facts.of(utf8("😀ß < € 5 isn’t"), rules(false)),
        contains(new Fact("😀", 0, 1), new Fact("<€5", 3, 8), new Fact("isn't", 9, 14)));
  }

  @Test
  public void ordinalsAndNumeralsOfOtherScriptsAreFacts() {
    assertThat(
        values("First, the twenty-third: Part I, part iv, Ⅷ, Henry VIII, MCMXC, Vol. X, 三千"),
        contains("first", "twenty", "third", "i", "iv", "viii", "viii", "mcmxc", "x", "三", "千"));
    assertThat(values("I MIX a CD, I'd say, in DC; mm, civil, vivid, iiii, o v e r"), is(empty()));
    assertThat(values("Henry I, Henry V, Pius\nX, 10 x 20"), contains("v", "x", "10", "20"));
    assertThat(values("Plate MIX, Annex C"), contains("mix", "c"));
  }

  @Test
  public void everyRomanNumeralIsAFactAfterALabel() {
    RuleBasedNumberFormat roman =
        new RuleBasedNumberFormat(ULocale.ROOT, RuleBasedNumberFormat.NUMBERING_SYSTEM);
    roman.setDefaultRuleSet("%roman-lower");
    for (int n = 1; n < 4000; n++) {
      assertThat(values("Chapter " + roman.format(n)), contains(roman.format(n)));
    }
  }

  @Test
  public void ignoringNumbersLeavesOutNumeralsAndTheSignsOfNumbers() {
    byte[] text = utf8("The first of Part II, 三千, on 3/4/2024: a + 5 < 6 × 7 == 8 👍");
    assertThat(
        Facts.of(text, rules(true)).stream().map(Fact::value).toList(), contains("×", "==", "👍"));
  }

  @Test
  public void aTextWithoutNumeralsOrSymbolsHasTheHashOfVersionOne() {
    assertThat(
        hash(utf8("We shall not pay US$ 1,500.25 or >= 5% by Friday, 3/4/2024 [x]"), false),
        is(3566400034769102991L));
    assertThat(
        hash(utf8("I won't mix 5 mm - see * and | too; x < 5, +3, ≤ 2 ✅"), false),
        is(-6486405589585337532L));
  }

  @Test
  public void hashesAreEqualJustWhenValuesAre() {
    Random random = new Random(SampleTexts.SEED);
    Map<List<String>, Long> hashOf = new HashMap<>();
    for (int i = 0; i < 5000; i++) {
      byte[] text = SampleTexts.nastyBytes(random);
      boolean ignoreNumbers = random.nextBoolean();
      List<String> values = Facts.of(text, rules(ignoreNumbers)).stream().map(Fact::value).toList();
      long hash = hash(text, ignoreNumbers);
      assertThat(
          SampleTexts.describe(text), hashOf.computeIfAbsent(values, unused -> hash), is(hash));
    }
    assertThat(new HashSet<>(hashOf.values()), hasSize(hashOf.size()));
  }

  @Test
  public void theAmountOfWhiteSpaceNeverChangesTheFacts() {
    Random random = new Random(SampleTexts.SEED);
    for (int i = 0; i < 3000; i++) {
      String text = SampleTexts.nasty(random);
      String spaced =
          Stream.of(text.split("(?<=[\r\n])", -1)).map(FactsTest::spaced).collect(joining());
      assertThat(SampleTexts.describe(utf8(text)), values("\n" + spaced + " "), is(values(text)));
    }
  }

  @Test
  public void aSpaceAtTheEndOfALineMakesNoListItem() {
    assertThat(values("+ a\n+ \nb"), contains("+", "+"));
    assertSameFacts("+ a\n+", "+ a\n+ ");
  }

  /** A list is known by its lines, so an item is not wrapped. */
  private static String spaced(String line) {
    return line.replace(" ", line.matches("(?s)[\\p{Cf}\\p{Mn}]*\\+.*") ? " \t " : "\r\n\t ");
  }

  private static void assertSameFacts(String a, String b) {
    assertThat(values(a), is(values(b)));
    assertThat(hash(utf8(a), false), is(hash(utf8(b), false)));
  }

  private static List<String> values(String text) {
    return Facts.of(utf8(text), rules(false)).stream().map(Fact::value).toList();
  }

  private static TextRules rules(boolean ignoreNumbers) {
    return new TextRules(ShingleUnit.WORDS, 3, ignoreNumbers, false);
  }

  private static long hash(byte[] text, boolean ignoreNumbers) {
    return new TextAnalyzer(rules(ignoreNumbers), 8).analyze(text).facts();
  }
}
