package dev.nearkin.pipelines.concepts.embed;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The bundled model, and a user's own. */
public final class OnnxEmbedderTest {
  private static final OnnxEmbedder BUNDLED = new OnnxEmbedder(ModelFiles.at("", Pooling.AUTO), 64);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void aVectorDoesNotDependOnItsBatch() {
    List<String> texts = List.of("A dog barks.", "Rates rose in May.", "", "Tea, please.");
    List<float[]> together = BUNDLED.embed(texts);

    for (int i = 0; i < texts.size(); i++) {
      assertThat(BUNDLED.embed(texts.subList(i, i + 1)).get(0), is(together.get(i)));
    }
    assertThat(cosine(together.get(0), together.get(0)), closeTo(1, 1e-5));
  }

  /** The Sentence Transformers documentation gives these cosines for this model. */
  @Test
  public void theBundledModelGivesItsPublishedCosines() {
    List<float[]> vectors =
        BUNDLED.embed(
            List.of(
                "The new movie is awesome",
                "The new movie is so great",
                "The cat sits outside",
                "The dog plays in the garden"));

    assertThat(cosine(vectors.get(0), vectors.get(1)), closeTo(0.8939, 0.001));
    assertThat(cosine(vectors.get(2), vectors.get(3)), closeTo(0.2838, 0.001));
  }

  @Test
  public void aLongTextIsMoreThanItsOpening() {
    String opening =
        "This letter is confidential and is meant for its addressee alone. ".repeat(25);
    String ending = "The telescope found a distant galaxy behind the nebula. ";
    List<float[]> vectors = BUNDLED.embed(List.of(opening + ending.repeat(200), opening, ending));

    assertThat(
        cosine(vectors.get(0), vectors.get(2)),
        greaterThan(cosine(vectors.get(0), vectors.get(1))));
  }

  @Test
  public void aUsersOwnModelIsReadFromItsFolderAndADamagedOneIsRefused() throws IOException {
    Path own = folder.getRoot().toPath();
    Files.write(own.resolve("model.onnx"), BUNDLED.files().model());
    UsageException lacking =
        assertThrows(UsageException.class, () -> ModelFiles.at(own.toString(), Pooling.AUTO));
    assertThat(lacking.getMessage(), containsString("tokenizer.json"));

    Files.write(own.resolve("tokenizer.json"), BUNDLED.files().tokenizer());
    List<String> text = List.of("A dog barks.");
    assertThat(
        new OnnxEmbedder(ModelFiles.at(own.toString(), Pooling.AUTO), 1).embed(text).get(0),
        is(BUNDLED.embed(text).get(0)));

    Files.writeString(own.resolve("model.onnx"), "no model");
    OnnxEmbedder damaged = new OnnxEmbedder(ModelFiles.at(own.toString(), Pooling.AUTO), 1);
    assertThat(
        assertThrows(UsageException.class, damaged::check).getMessage(),
        containsString("model.onnx"));
  }

  @Test
  public void aUsersOwnModelGivesItsSentenceOutputOrWhatTheSettingSays() throws IOException {
    Path own = folder.getRoot().toPath();
    Files.write(own.resolve("model.onnx"), TinyModel.bytes());
    Files.write(own.resolve("tokenizer.json"), BUNDLED.files().tokenizer());
    // In BERT's vocabulary [CLS] is 101, "a" is 1037, and [SEP] is 102.
    Map<Pooling, Double> expected =
        Map.of(Pooling.AUTO, 1037.0, Pooling.MEAN, (101 + 1037 + 102) / 3.0, Pooling.CLS, 101.0);
    Set<String> names = new HashSet<>();
    expected.forEach(
        (pooling, id) -> {
          ModelFiles files = ModelFiles.at(own.toString(), pooling);
          float[] vector = new OnnxEmbedder(files, 1).embed(List.of("a")).get(0);

          assertThat(pooling.name(), (double) vector[0] / vector[1], closeTo(id, 0.01));
          assertThat("stored vectors are not mixed", names.add(files.name()), is(true));
        });
  }

  private static double cosine(float[] a, float[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }
}
