package dev.nearkin.transforms.passage;

import static dev.nearkin.transforms.testing.TestRunner.collect;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;

import dev.nearkin.transforms.FindDuplicates;
import dev.nearkin.transforms.model.Coverage;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Passage;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Result;
import dev.nearkin.transforms.testing.TestRunner;
import dev.nearkin.transforms.testing.Texts;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.PCollection;
import org.junit.Test;

/** A passage that every document has. */
public class FooterTest {
  private static final Profile PROFILE = Profile.defaults();

  @Test
  public void aFooterCountsNearGroupsAndContainsOnlyWhatIsLittleMore() {
    String footer = Texts.window(0, 200);
    List<Document> documents = new ArrayList<>();
    for (int i = 0; i < 1_000; i++) {
      String own = Texts.window(1_000 * (i % 500 + 1), i == 0 ? 5 : 150);
      documents.add(Document.of("d" + i, own + "\n" + footer).withOrdinal(i));
    }
    for (int i = 0; i < 12; i++) {
      documents.add(Document.of("copy" + i, Texts.window(500, 40)).withOrdinal(1_000 + i));
    }
    Pipeline pipeline = TestRunner.DIRECT.uncheckedPipeline();
    PCollection<Document> all = pipeline.apply(Create.of(documents));
    PCollection<Result> results = all.apply(FindDuplicates.with(PROFILE)).results();
    List<Passage> repeated =
        collect(all.apply(FindRepeatedPassages.with(PROFILE).groupedAs(results)));
    List<Coverage> contained = collect(all.apply(FindContained.with(PROFILE)));
    pipeline.run().waitUntilFinish();

    assertThat(
        repeated.stream()
            .map(each -> List.of(each.text(), each.documents(), each.groups()))
            .toList(),
        contains(List.of(footer, 1_000L, 501L)));
    assertThat(contained.stream().map(each -> each.id().id()).toList(), contains("d0"));
  }
}
