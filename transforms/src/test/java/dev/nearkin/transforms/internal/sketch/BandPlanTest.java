package dev.nearkin.transforms.internal.sketch;

import static dev.nearkin.transforms.testing.Texts.window;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.is;

import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.ShingleUnit;
import dev.nearkin.transforms.normalize.Fingerprinter;
import java.util.List;
import org.junit.Test;

/** The bands, and the recall that they promise. */
public class BandPlanTest {
  @Test
  public void bandsAndRowsFollowTheLowestThreshold() {
    assertThat(shape(Profile.defaults().withFixedThreshold(true)), contains(14, 9));
    assertThat(shape(Profile.defaults()), contains(18, 7));
    assertThat(shape(Profile.web()), contains(21, 6));
    assertThat(shape(Profile.ocr()), contains(42, 3));
    assertThat(shape(Profile.web().withThreshold(1)), contains(1, 128));
  }

  @Test
  public void aPairRightAtItsThresholdIsProposedAlmostAlways() {
    for (int shared : new int[] {100, 160, 170, 180, 198}) {
      Profile profile =
          Profile.web().withShingles(1, ShingleUnit.WORDS).withThreshold(shared / 200.0);
      assertThat("at " + shared, proposed(profile, shared, 4_000), greaterThanOrEqualTo(3_980));
    }
  }

  @Test
  public void unrelatedTextsAreNotProposed() {
    assertThat(proposed(Profile.web().withShingles(1, ShingleUnit.WORDS), 20, 1_000), is(0));
  }

  /** Of pairs whose union has 200 words. */
  private static int proposed(Profile profile, int shared, int pairs) {
    Fingerprinter fingerprinter = new Fingerprinter(profile);
    BandPlan plan = BandPlan.of(profile);
    int own = (200 - shared) / 2;
    int proposed = 0;
    for (int start = 0; start < 200 * pairs; start += 200) {
      byte[] a = fingerprinter.apply(Document.of("", window(start, shared + own))).signature();
      byte[] b =
          fingerprinter.apply(Document.of("", window(start + own, shared + own))).signature();
      proposed += plan.proposes(a, b) ? 1 : 0;
    }
    return proposed;
  }

  private static List<Integer> shape(Profile profile) {
    return List.of(BandPlan.of(profile).bands(), BandPlan.of(profile).rows());
  }
}
