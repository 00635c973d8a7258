package dev.nearkin.transforms.internal.mail;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import org.junit.Test;

/** What people change in a quotation is reported, and what programs change is not. */
public class AlterationsTest {
  private static final String SENT =
      """
      We will not pay $1,500.00 for the crane. The terms are at
      https://example.com/terms and bind both of us.

      Write to ann@example.com before the end of May.
      """;

  @Test
  public void changedWordsAreShownInTheirPlace() {
    assertThat(after("not ", ""), is("We will [-not-] pay $1,500.00 for"));
    assertThat(
        after("$1,500.00", "$150,000"),
        is("will not pay [-$1,500.00-]{+$150,000+} for the crane."));
    assertThat(after("$", "€"), is("will not pay [-$1,500.00-]{+€1,500.00+} for the crane."));
    assertThat(after("May", "June"), is("the end of [-May.-]{+June.+}"));
    assertThat(after("We", "They"), is("[-We-]{+They+} will not pay"));
    assertThat(
        after(" before the end of May", ""),
        is("Write to ann@example.com [-before the end of May.-]"));
    assertThat(
        after("ann@", "eve@"),
        is("us. Write to [-ann@example.com-]{+eve@example.com+} before the end"));
  }

  @Test
  public void trimmingAndAnsweringAreNoAlterations() {
    assertThat(after("We will not pay $1,500.00 for the crane. ", ""), is(""));
    assertThat(after("Write to ann@example.com before the end of May.", "[snip]"), is(""));
    assertThat(after("crane. ", "crane.\nBut you must!\n"), is(""));
  }

  @Test
  public void whatProgramsRewriteIsNoAlteration() {
    assertThat(after(" ", "\n"), is(""));
    assertThat(after(". ", ". ?"), is(""));
    assertThat(after("crane", "*crane*"), is(""));
    assertThat(after("ann@example.com", "ann@example.com<mailto:ann@example.com>"), is(""));
    assertThat(after("https://", "https://filter.example.net/?url="), is(""));
  }

  private static String after(String sent, String quoted) {
    return new Alterations(SENT)
        .in("Fine.\n\n" + SENT.replace(sent, quoted).replaceAll("(?m)^", "> "), 1);
  }
}
