package dev.nearkin.transforms;

import static dev.nearkin.transforms.testing.TestRunner.collect;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.model.Result;
import dev.nearkin.transforms.testing.PlainText;
import dev.nearkin.transforms.testing.Slow;
import dev.nearkin.transforms.testing.TestRunner;
import dev.nearkin.transforms.testing.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/** Groups so large that their members travel as differences, and are decoded one at a time. */
@Category(Slow.class)
public class LargeGroupsTest {
  private static final int MEMBERS = 2_500;

  @Test
  public void copiesAndVariationsOfATemplateAreEachOneGroupWithTrueSimilarities() {
    Random random = new Random(1);
    List<Document> documents = new ArrayList<>();
    for (int i = 0; i < MEMBERS; i++) {
      String[] words = Texts.window(0, 300).split(" ");
      words[random.nextInt(words.length)] = "edit" + i;
      documents.add(Document.of("variation" + i, String.join(" ", words)).withOrdinal(2 * i));
      documents.add(Document.of("copy" + i, "The page was not found.").withOrdinal(2 * i + 1));
    }
    PlainText pivot = PlainText.of(documents.get(0).text());

    for (TestRunner runner : TestRunner.values()) {
      Pipeline pipeline = runner.uncheckedPipeline();
      List<Result> results =
          collect(
              pipeline
                  .apply(Create.of(documents))
                  .apply(FindDuplicates.with(Profile.defaults()))
                  .results());
      pipeline.run().waitUntilFinish();

      assertThat(results, hasSize(documents.size()));
      for (Result result : results) {
        int ordinal = (int) result.document().ordinal();
        boolean copy = ordinal % 2 == 1;
        assertThat(result.exact().size(), is(copy ? MEMBERS : 1));
        assertThat(result.near().size(), is(MEMBERS));
        assertThat(result.near().pivotOrdinal(), is(copy ? 1L : 0L));
        double similarity = copy ? 1 : PlainText.of(documents.get(ordinal).text()).jaccard(pivot);
        assertThat(result.near().similarity(), is(similarity));
      }
    }
  }
}
