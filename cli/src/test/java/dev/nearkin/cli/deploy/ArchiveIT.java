package dev.nearkin.cli.deploy;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.Assume.assumeTrue;

import dev.nearkin.cli.Shell;
import dev.nearkin.cli.guides.Guide;
import dev.nearkin.transforms.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/** The release archive, unpacked under a name with a space and started through a link. */
@Category(Slow.class)
public final class ArchiveIT {
  private static final String VERSION = System.getProperty("project.version");

  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static Packaged packaged;
  private static Path home;
  private static Path link;

  @BeforeClass
  public static void unpack() throws Exception {
    assumeTrue("-Dquick builds no archive", System.getProperty("quick") == null);
    packaged = new Packaged(FOLDER.newFolder("elsewhere").toPath());
    Path programs = FOLDER.newFolder("my programs").toPath();
    Path archive = Packaged.ROOT.resolve("cli/target/nearkin-" + VERSION + ".tar.gz");
    run("tar", "-xzf", archive.toString(), "-C", programs.toString());
    home = programs.resolve("nearkin-" + VERSION);
    link = FOLDER.newFolder("bin").toPath().resolve("nearkin");
    Files.createSymbolicLink(link, home.resolve("bin/nearkin"));
  }

  @Test
  public void itTellsItsVersionAtOnce() throws Exception {
    assertThat(nearkin("--version"), is("nearkin " + VERSION + "\n"));
  }

  @Test
  public void itGivesTheCheckoutsResultsAndPreparesItsQuickStartOnce() throws Exception {
    String sample = home.resolve("testdata").toString();
    assertThat(nearkin("run", sample), startsWith("Preparing a quick start"));
    assertThat(nearkin("run", sample), not(containsString("Preparing")));

    Shell checkout = new Shell(FOLDER.newFolder("checkout").toPath());
    checkout.run(Shell.TESTDATA.toString());
    assertThat(nearkin("results", "--format=csv"), is(checkout.ok("results", "--format=csv")));
    assertThat(nearkin("job-jar"), startsWith("Wrote"));
  }

  @Test
  public void itStartsAFlinkClusterThatRunsItsJobs() throws Exception {
    Path script = link.resolveSibling("flink-cluster");
    Files.createSymbolicLink(script, home.resolve("bin/flink-cluster"));
    String port = Guide.freePort();
    try {
      assertThat(
          run(script.toString(), "start", "--port", port, "--taskmanagers", "1"),
          containsString("Its logs are in " + FOLDER.getRoot() + "/cache/nearkin/flink-cluster"));
      String shards = home.resolve("testdata/crawl/batch1").toString();
      String master = "--flinkMaster=127.0.0.1:" + port;
      assertThat(
          run("env", "NEARKIN_CDS=off", link.toString(), "run", shards, "-w", "corpus", master),
          containsString("8 records = 8 added"));
    } finally {
      run(script.toString(), "stop");
    }
  }

  @Test
  public void itStartsTheExpansionService() throws Exception {
    EndpointsIT.assertOffersBothTransforms(start(link.toString(), "expansion-service", "--port=0"));
  }

  @Test
  public void theShellCompletesCommandsOptionsAndChoices() throws Exception {
    assertThat(completions("ded"), is("dedup"));
    assertThat(completions("dedup roll"), is("rollback"));
    assertThat(completions("run --thresh"), is("--threshold"));
    assertThat(completions("groups list --level con"), is("concept"));
  }

  @Test
  public void everyLibraryIsListedWithALicence() throws IOException {
    List<String> lines = Files.readAllLines(home.resolve("THIRD-PARTY.txt"));
    List<String> jars;
    try (Stream<Path> files = Files.walk(home.resolve("libexec/lib"))) {
      jars =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".jar") && !name.contains("nearkin"))
              .toList();
    }
    assertThat(jars, hasSize(greaterThan(100)));
    List<String> unlisted = new ArrayList<>(jars);
    for (int i = 0; i + 1 < lines.size(); i++) {
      String[] library = lines.get(i).split(":", -1);
      if (library.length == 3 && lines.get(i + 1).matches(" {4}(?!http|Unknown).+")) {
        unlisted.removeIf(
            jar ->
                jar.startsWith(library[1] + "-" + library[2])
                    || jar.matches(library[0] + "." + library[1] + "(-.+)?\\.jar"));
      }
    }
    assertThat(unlisted, is(List.of()));
  }

  private static String completions(String typed) throws Exception {
    String script =
        """
        . "$1"
        COMP_LINE="nearkin $2" COMP_POINT=${#COMP_LINE} COMP_WORDS=($COMP_LINE)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_nearkin 2>/dev/null
        echo "${COMPREPLY[@]}"
        """;
    Path file = home.resolve("share/bash-completion/completions/nearkin");
    return run("bash", "-c", script, "bash", file.toString(), typed).strip();
  }

  private static String nearkin(String... arguments) throws Exception {
    return run(
        Stream.concat(Stream.of(link.toString()), Stream.of(arguments)).toArray(String[]::new));
  }

  private static String run(String... line) throws Exception {
    return start(line).ends(0);
  }

  private static Packaged.Started start(String... line) throws IOException {
    Map<String, String> variables =
        Map.of(
            "JAVA_HOME",
            System.getProperty("java.home"),
            "JAVA_OPTS",
            "-XX:TieredStopAtLevel=1 -XX:InitialRAMPercentage=1",
            "NEARKIN_CDS",
            "on",
            "PATH",
            FOLDER.getRoot() + "/bin:" + System.getenv("PATH"),
            "XDG_CACHE_HOME",
            FOLDER.getRoot() + "/cache");
    return packaged.start(List.of(line), variables);
  }
}
