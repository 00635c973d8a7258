package dev.nearkin.transforms.normalize;

import static dev.nearkin.transforms.testing.Texts.window;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.nullValue;
import static org.junit.Assert.assertThrows;

import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Kind;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.SizeLimits;
import dev.nearkin.transforms.model.Status;
import dev.nearkin.transforms.score.Comparison;
import java.util.stream.IntStream;
import org.junit.Test;

/** What each setting of a profile does to a document and to a pair. */
public class ProfileRulesTest {
  private static final Profile PROFILE = Profile.defaults();
  private static final Document A = Document.of("a", window(0, 300));
  private static final Document B = Document.of("b", window(1, 300));

  @Test
  public void theThresholdFollowsTheSmallerDocument() {
    assertThat(
        IntStream.of(1, 50, 100, 200, 5_000, 15_811, 50_000, 900_000)
            .map(PROFILE::thresholdFor)
            .boxed()
            .toList(),
        contains(9_500, 9_500, 9_250, 9_000, 9_000, 8_750, 8_500, 8_500));
    assertThat(PROFILE.withThreshold(0.99).thresholdFor(10), is(10_000));
    assertThat(PROFILE.withFixedThreshold(true).thresholdFor(10), is(9_000));
  }

  @Test
  public void nineteenOfTwentyReachesNinetyFivePercent() {
    Comparison pair =
        Comparison.of(PROFILE, Document.of("a", window(0, 21)), Document.of("b", window(0, 22)));
    assertThat(pair.threshold(), is(0.95));
    assertThat(pair.level(), is(Level.NEAR));
  }

  @Test
  public void aThresholdOutOfRangeIsRefusedWhereItIsSet() {
    for (double wrong : new double[] {0, 1.5, Double.NaN}) {
      assertThrows(IllegalArgumentException.class, () -> PROFILE.withThreshold(wrong));
    }
  }

  @Test
  public void aDocumentThatIsLeftOutOfNearSaysWhyAndMatchesNothingThere() {
    assertLeftOut(
        PROFILE.withNearEmails(false), A.withKind(Kind.EMAIL, null), Status.EMAIL_EXCLUDED);
    assertLeftOut(
        PROFILE.withNearAttachments(false),
        A.withKind(Kind.ATTACHMENT, "mail"),
        Status.ATTACHMENT_EXCLUDED);
    assertLeftOut(PROFILE.withNearLimits(new SizeLimits(0, 100)), A, Status.TOO_LARGE);
    assertLeftOut(PROFILE.withNearLimits(new SizeLimits(9_000, 10_000)), A, Status.TOO_SMALL);
    assertLeftOut(PROFILE.withLevel(Level.NEAR, false), A, Status.OK);
  }

  @Test
  public void theTextLevelHasItsOwnLimits() {
    Profile profile = PROFILE.withTextLimits(new SizeLimits(0, 100));
    assertThat(new Fingerprinter(profile).apply(A).status(), is(Status.TOO_LARGE_FOR_TEXT));
    assertThat(
        Comparison.of(profile, A, Document.of("c", A.text() + "\n")).level(), is(Level.NEAR));
  }

  @Test
  public void chunksOfOneParentAreComparedOnlyOnRequest() {
    Document first = A.withKind(Kind.CHUNK, "book");
    Document second = B.withKind(Kind.CHUNK, "book");
    assertThat(Comparison.of(PROFILE, first, second).level(), nullValue());
    assertThat(
        Comparison.of(PROFILE, first, B.withKind(Kind.CHUNK, "other")).level(), is(Level.NEAR));
    assertThat(
        Comparison.of(PROFILE.withSkipWithinDocumentChunks(false), first, second).level(),
        is(Level.NEAR));
  }

  @Test
  public void ignoringNumbersOrTheGuardEndsAConflict() {
    Document one = Document.of("a", "Pay 500 " + A.text());
    Document other = Document.of("b", "Pay 750 " + A.text());
    assertThat(Comparison.of(PROFILE, one, other).conflict(), is(true));
    assertThat(Comparison.of(PROFILE.withConflictGuard(false), one, other).conflict(), is(false));
    Comparison without = Comparison.of(PROFILE.withIgnoreNumbers(true), one, other);
    assertThat(without.conflict(), is(false));
    assertThat(without.jaccard(), is(1.0));
  }

  @Test
  public void theOcrPresetMatchesThroughBrokenWords() {
    Document clean =
        Document.of("a", "The committee approved the budget for the coming financial year.");
    Document scanned =
        Document.of("b", "The cornmittee appr oved the budget for the corning financial year.");
    assertThat(Comparison.of(PROFILE, clean, scanned).level(), nullValue());
    assertThat(Comparison.of(Profile.ocr(), clean, scanned).level(), is(Level.NEAR));
  }

  @Test
  public void filesWithoutTextMatchTheirIdenticalCopies() {
    Document scan = Document.of("a", "").withSourceDigest(new byte[32]);
    assertThat(new Fingerprinter(PROFILE).apply(scan).status(), is(Status.NO_TEXT));
    assertThat(Comparison.of(PROFILE, scan, scan.withOrdinal(1)).level(), is(Level.EXACT));
  }

  private static void assertLeftOut(Profile profile, Document document, Status status) {
    assertThat(new Fingerprinter(profile).apply(document).status(), is(status));
    assertThat(Comparison.of(profile, document, B).level(), nullValue());
  }
}
