package dev.nearkin.pipelines.concepts.embed;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.Assert.assertThrows;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.Test;

/** The model in a process that outlives its jobs. */
public final class LoadedModelTest {
  /** What each job does. */
  public static final class Job implements Supplier<float[]> {
    @Override
    public float[] get() {
      return new OnnxEmbedder(ModelFiles.at("", Pooling.AUTO), 1)
          .embed(List.of("A dog barks."))
          .get(0);
    }
  }

  @Test
  public void jobsWithClassLoadersOfTheirOwnEachLoadTheModel() throws Exception {
    float[] expected = new Job().get();
    List<URL> classpath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      classpath.add(new File(entry).toURI().toURL());
    }
    for (int job = 0; job < 2; job++) {
      try (URLClassLoader own =
          new URLClassLoader(classpath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
        Object copy = own.loadClass(Job.class.getName()).getConstructor().newInstance();
        assertThat(((Supplier<?>) copy).get(), is(expected));
      }
    }
  }

  @Test(timeout = 600_000)
  public void anIdleModelIsClosedAndComesBackWhenNeeded() throws InterruptedException {
    LoadedModel loaded = new LoadedModel(ModelFiles.at("", Pooling.AUTO), Duration.ZERO);
    OnnxModel first = loaded.use(model -> model);
    while (loaded.isOpen()) {
      Thread.sleep(5);
    }
    assertThrows(IllegalStateException.class, () -> vector(first));

    float[] outer = loaded.use(model -> loaded.use(inner -> inner == model) ? vector(model) : null);
    assertThat(outer.length, is(384));
  }

  private static float[] vector(OnnxModel model) {
    return model.run(List.of(new long[] {101, 102}), 8)[0];
  }
}
