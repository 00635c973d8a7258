package dev.nearkin.transforms.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;

import dev.nearkin.transforms.model.Span;
import java.util.List;
import java.util.Locale;
import org.junit.Test;

/** Where a copied passage came from, and whether it was altered. */
public class CopiedSpansTest {
  private static final String CLAUSE =
      "Within 30 days of the delivery of the goods to its warehouse, the buyer shall not withhold"
          + " any part of the price that the parties have agreed on, which is $1,200";
  private static final String CONTRACT =
      "Été, clause 7 😀.\n" + CLAUSE + "\nIn 2019 there were no other terms between them.";

  @Test
  public void aQuotationIsOneSpanInCodePointsWhateverSurroundsIt() {
    String quoted = "She wrote 3 times: " + CLAUSE.toUpperCase(Locale.ROOT) + "\n4 days later.";
    assertThat(
        spans(quoted, CONTRACT),
        contains(new Span(19, 19 + CLAUSE.length(), 17, 17 + CLAUSE.length(), false)));
  }

  @Test
  public void aChangedFactAltersAPassageWhereverItIs() {
    for (String[] edit :
        new String[][] {
          {"shall not", "shall"},
          {"shall not", "may, after 14 days and a written notice, not"},
          {"withhold any", "withhold 5% of any"},
          {"30", "60"},
          {"Within 30", "60"},
          {"$", "€"},
          {"1,200", "1,300"},
          {"1,200", "900"}
        }) {
      List<Span> spans = spans(CLAUSE.replace(edit[0], edit[1]), CONTRACT);
      assertThat(edit[1], spans.stream().map(Span::altered).toList(), contains(true));
    }
  }

  @Test
  public void otherWordingAndACutAlterNothing() {
    for (String text :
        List.of(
            CLAUSE.replace("the buyer", "our customer"),
            CLAUSE.replace("Within", "In"),
            CLAUSE.substring(CLAUSE.indexOf("of the delivery"), CLAUSE.indexOf(", which")))) {
      assertThat(text, spans(text, CONTRACT).stream().map(Span::altered).toList(), contains(false));
    }
  }

  @Test
  public void aPassageIsTracedToTheVersionThatItCopies() {
    String both = CLAUSE.replace("shall not", "shall") + "\n\n" + CLAUSE;
    int start = both.length() - CLAUSE.length();
    assertThat(
        spans(CLAUSE, both), contains(new Span(0, CLAUSE.length(), start, both.length(), false)));
  }

  private static List<Span> spans(String text, String source) {
    return new CopiedSpans(read(text), read(source)).spans();
  }

  private static ComparedText read(String text) {
    return new ComparedText(text.getBytes(UTF_8), TextRules.DEFAULTS, 8);
  }
}
