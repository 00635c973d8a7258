package dev.nearkin.transforms.passage;

import static dev.nearkin.transforms.testing.TestRunner.collect;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.nearkin.transforms.FindDuplicates;
import dev.nearkin.transforms.model.Coverage;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Passage;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Result;
import dev.nearkin.transforms.testing.Slow;
import dev.nearkin.transforms.testing.TestRunner;
import dev.nearkin.transforms.testing.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.PCollection;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/** A passage that every document has. */
@Category(Slow.class)
public class FooterTest {
  private static final Profile PROFILE = Profile.defaults();

  /** More than a text follows one run to. */
  private static final int DOCUMENTS = 3_000;

  @Test
  public void aFooterCountsNearGroupsAndNeitherMakesNorHidesAPair() {
    String footer = Texts.window(0, 200);
    List<Document> documents = new ArrayList<>();
    for (int i = 0; i < DOCUMENTS; i++) {
      String own = Texts.window(1_000 * (i % 500 + 1), i == 0 ? 5 : 150);
      documents.add(Document.of("d" + i, own + "\n" + footer).withOrdinal(i));
    }
    for (int i = 0; i < 12; i++) {
      documents.add(Document.of("copy" + i, Texts.window(500, 40)).withOrdinal(DOCUMENTS + i));
    }
    Pipeline pipeline = TestRunner.DIRECT.uncheckedPipeline();
    PCollection<Document> all = pipeline.apply(Create.of(documents));
    PCollection<Result> results = all.apply(FindDuplicates.with(PROFILE)).results();
    List<Passage> repeated =
        collect(all.apply(FindRepeatedPassages.with(PROFILE).groupedAs(results)));
    List<Coverage> contained = collect(all.apply(FindContained.with(PROFILE)));
    List<Document> items =
        List.of(
            Document.of("footer", Texts.window(10, 30)),
            Document.of(
                "both",
                Texts.window(0, 40) + " " + Texts.window(2_000, 20) + " " + Texts.window(700, 60)));
    List<Coverage> overlaps =
        collect(all.apply(FindOverlaps.with(PROFILE, pipeline.apply("Items", Create.of(items)))));
    pipeline.run().waitUntilFinish();

    assertThat(
        repeated.stream()
            .map(each -> List.of(each.text(), each.documents(), each.groups()))
            .toList(),
        contains(List.of(footer, (long) DOCUMENTS, 501L)));
    assertThat(contained.stream().map(each -> each.id().id()).toList(), contains("d0"));
    assertThat(
        overlaps.stream()
            .collect(Collectors.groupingBy(each -> each.id().id(), Collectors.counting())),
        is(Map.of("footer", (long) DOCUMENTS, "both", DOCUMENTS / 500L)));
  }
}
