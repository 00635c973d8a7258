package dev.nearkin.pipelines.read;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.not;
import static org.junit.Assume.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What some tests need beyond a JDK. Without it they are skipped. */
final class Installed {
  private Installed() {}

  /** Fails in place of skipping if NEARKIN_TEST_PROGRAMS is "required". */
  static void assumeProgram(String name) {
    if (Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .noneMatch(folder -> Files.isExecutable(Path.of(folder, name)))) {
      String message = "This test needs " + name + " on the PATH.";
      assertThat(message, System.getenv("NEARKIN_TEST_PROGRAMS"), not("required"));
      assumeTrue(message, false);
    }
  }

  /** A folder of public data, which lies beside the checkout or in {@code -Dshared.data}. */
  static Path assumeData(String name) {
    String beside = System.getProperty("project.root") + "/../shared/data";
    Path folder = Path.of(System.getProperty("shared.data", beside), name).normalize();
    assumeTrue("This test needs " + folder + ".", Files.isDirectory(folder));
    return folder;
  }
}
