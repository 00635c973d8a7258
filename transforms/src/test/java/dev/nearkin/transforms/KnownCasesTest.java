package dev.nearkin.transforms;

import static dev.nearkin.transforms.testing.TestRunner.collect;
import static dev.nearkin.transforms.testing.Texts.window;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.nullValue;

import dev.nearkin.transforms.model.Difference;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.Edge;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Result;
import dev.nearkin.transforms.model.Status;
import dev.nearkin.transforms.score.Comparison;
import dev.nearkin.transforms.testing.TestRunner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Inputs that have broken other tools. Each case is a domain of one shared run. */
@RunWith(Parameterized.class)
public class KnownCasesTest {
  private static final Profile PROFILE =
      Profile.defaults().withThreshold(0.8).withFixedThreshold(true);
  private static final List<Document> DOCUMENTS = new ArrayList<>();
  private static final Map<TestRunner, Found> FOUND = new EnumMap<>(TestRunner.class);

  private record Found(List<Result> results, List<Edge> edges) {}

  static {
    add("short", List.of("Approved", "Rejected", "See attached", "Approved"));
    add("empty", List.of("", "   ", "?!", ""));
    String han = new String(IntStream.range(0x4E00, 0x4E00 + 400).toArray(), 0, 400);
    add("han", List.of(han, han.replace('\u4E80', '\u9000')));
    add(
        "scripts",
        List.of(
            "Поезд отправляется с третьего пути ровно в полдень.",
            "Библиотека закрыта на ремонт до начала весны.",
            "Το πλοίο αναχωρεί από το λιμάνι κάθε πρωί.",
            "Η βιβλιοθήκη παραμένει κλειστή τον Αύγουστο."));
    add("chain", IntStream.range(0, 30).mapToObj(i -> window(8 * i, 200)).toList());
    // 78 shared shingles of 100.
    add(
        "below",
        IntStream.range(0, 400).mapToObj(i -> window(i / 2 * 200 + i % 2 * 11, 91)).toList());
    add("hot", Collections.nCopies(20_000, "One notice, sent to everybody."));
    String terms = window(0, 300);
    add("amounts", List.of("Invoice 17 for $500 " + terms, "Invoice 18 for $750 " + terms));
    add("currency", List.of("Pay $500 " + terms, "Pay €500 " + terms));
    add("spaces", List.of("foot ball", "football", "1 20", "12 0"));
    add("large", List.of(window(0, 150_000), window(10, 150_000)));
  }

  @Parameterized.Parameter public TestRunner runner;

  @Parameterized.Parameters(name = "{0}")
  public static Object[] runners() {
    return TestRunner.values();
  }

  @Test
  public void textsShorterThanAShingleMatchOnlyTheirEquals() {
    assertThat(pivots("short"), contains("0", "1", "2", "0"));
  }

  @Test
  public void textsWithoutTokensAreAloneAndSayWhy() {
    assertThat(pivots("empty"), contains("0", "1", "2", "3"));
    assertThat(
        results("empty").stream().map(each -> each.document().status()).toList(),
        contains(Status.NO_TEXT, Status.NO_TEXT, Status.NO_TOKENS, Status.NO_TEXT));
  }

  @Test
  public void oneChangedCharacterOfChineseLeavesANearMatch() {
    assertThat(pivots("han"), contains("0", "0"));
  }

  @Test
  public void unrelatedTextsInOtherScriptsStayApart() {
    assertThat(pivots("scripts"), contains("0", "1", "2", "3"));
  }

  @Test
  public void aChainIsOneGroupWhoseEndsDoNotMatch() {
    assertThat(pivots("chain"), everyItem(is("0")));
    assertThat(results("chain").get(29).near().similarity(), lessThan(0.01));
    Comparison ends =
        Comparison.of(
            PROFILE, Document.of("a", window(0, 200)), Document.of("b", window(232, 200)));
    assertThat(ends.level(), nullValue());
  }

  @Test
  public void candidatesJustBelowTheThresholdAreNoMatches() {
    assertThat(results("below"), hasSize(400));
    assertThat(edges("below"), hasSize(0));
  }

  @Test
  public void manyEqualDocumentsAreOneGroupWithOneEdgeEach() {
    assertThat(pivots("hot"), everyItem(is("0")));
    assertThat(edges("hot"), hasSize(19_999));
  }

  @Test
  public void invoicesThatDifferInTheirFactsShareAGroupAndConflict() {
    for (String domain : List.of("amounts", "currency")) {
      assertThat(pivots(domain), contains("0", "0"));
      assertThat(edges(domain).stream().map(Edge::conflict).toList(), contains(true));
      assertThat(results(domain).get(1).near().conflict(), is(true));
    }
    assertThat(edges("currency").get(0).evidence(), contains(new Difference(4, 8, 4, 8)));
  }

  @Test
  public void equalTextsAreNearEvenWithOtherShingles() {
    assertThat(
        results("spaces").stream().map(each -> each.near().size()).toList(), contains(2, 2, 1, 1));
  }

  @Test
  public void textsLargerThanAShuffleBlockArriveWhole() {
    assertThat(edges("large").get(0).score(), is(149_988.0 / 150_008));
  }

  private List<String> pivots(String domain) {
    return results(domain).stream().map(each -> each.near().pivot().id()).toList();
  }

  private List<Result> results(String domain) {
    return found().results().stream()
        .filter(each -> each.id().domain().equals(domain))
        .sorted(Comparator.comparingLong(each -> each.document().ordinal()))
        .toList();
  }

  private List<Edge> edges(String domain) {
    return found().edges().stream().filter(each -> each.a().domain().equals(domain)).toList();
  }

  private Found found() {
    return FOUND.computeIfAbsent(
        runner,
        unused -> {
          Pipeline pipeline = runner.uncheckedPipeline();
          Duplicates found =
              pipeline.apply(Create.of(DOCUMENTS)).apply(FindDuplicates.with(PROFILE));
          Found collected = new Found(collect(found.results()), collect(found.edges()));
          pipeline.run().waitUntilFinish();
          return collected;
        });
  }

  private static void add(String domain, List<String> texts) {
    for (int i = 0; i < texts.size(); i++) {
      DocumentId id = new DocumentId(domain, Integer.toString(i), "");
      DOCUMENTS.add(Document.of(id, texts.get(i)).withOrdinal(DOCUMENTS.size()));
    }
  }
}
