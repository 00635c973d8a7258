package dev.nearkin.cli.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.nearkin.cli.Main;
import dev.nearkin.cli.Shell;
import dev.nearkin.transforms.testing.Slow;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/** The packaged program with and without lib/cloud. Code that is never loaded asks nobody. */
@Category(Slow.class)
public final class CloudModulesIT {
  private static final String LOOK_UPS =
      ".*] (software\\.amazon\\.|com\\.google\\.auth\\.oauth2\\.(DefaultCredentialsProvider|ComputeEngine)).*";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private Shell shell;
  private Packaged packaged;

  @Before
  public void open() {
    shell = new Shell(folder.getRoot().toPath());
    packaged = new Packaged(shell.folder());
  }

  @Test
  public void whatNeedsAnAbsentModuleSaysHowToLoadIt() throws Exception {
    for (List<String> line :
        List.of(
            List.of("status", "-w", "s3://bucket/ws"),
            List.of("status", "-w", "gs://bucket/ws"),
            List.of("run", Shell.TESTDATA.toString(), "-w", "hdfs://cluster/ws"))) {
      assertThat(packaged.nearkin(Packaged.LOCAL, line).ends(2), containsString("NEARKIN_CLOUD=1"));
    }
  }

  @Test
  public void aLocalRunLoadsNothingThatLooksUpCredentialsOrRegions() throws Exception {
    List<String> loaded = classesLoadedBy(List.of("run", Deliveries.writtenBy(shell).first()));
    assertThat(loaded, hasItem(containsString(".GcsFileSystem ")));
    assertThat(loaded.stream().filter(line -> line.matches(LOOK_UPS)).toList(), empty());
  }

  @Test
  public void inputsAndAWorkspaceOnGcsGiveTheLocalRows() throws Exception {
    Deliveries deliveries = Deliveries.writtenBy(shell);
    shell.run(deliveries.first(), deliveries.second());
    try (MockGcs gcs = new MockGcs()) {
      gcs.put("Q1 [final]/first.jsonl", Files.readAllBytes(Path.of(deliveries.first())));
      gcs.put("Q1 [final]/second.jsonl", Files.readAllBytes(Path.of(deliveries.second())));
      gcs.put("Q1 f/matches the name as a glob.txt", new byte[1]);
      onGcs(gcs, "run", MockGcs.BUCKET + "/Q1 [final]", "--runner=direct");
      String results = onGcs(gcs, "results", "--format=csv");
      assertThat(results.replace("Q1 [final]/", ""), is(shell.ok("results", "--format=csv")));
      assertThat(gcs.createdIfAbsent(), hasItem("ws [1]/manifests/0000000001.json"));
      assertThat(gcs.names(), not(hasItem(containsString("_read_"))));
    }
  }

  @Test
  public void withoutAKeyFileGcsIsAskedAnonymously() throws Exception {
    try (MockGcs gcs = new MockGcs()) {
      gcs.put("in/a.txt", new byte[] {'a'});
      List<String> loaded =
          classesLoadedBy(
              List.of("run", MockGcs.BUCKET + "/in", "--dry-run", gcs.options().get(0)));
      assertThat(gcs.requests(), not(0));
      assertThat(loaded.stream().filter(line -> line.matches(LOOK_UPS)).toList(), empty());
    }
  }

  @Test
  public void anObjectWithAContentEncodingIsUnreadableAndStopsNoRun() throws Exception {
    try (MockGcs gcs = new MockGcs()) {
      gcs.put("in/plain.txt", Shell.words(0, 50).getBytes(UTF_8));
      gcs.putEncoded("in/encoded.txt", Shell.words(50, 99).getBytes(UTF_8));
      gcs.putEncoded("in/encoded.jsonl", "{\"text\": \"words\"}".getBytes(UTF_8));
      List<String> line = List.of("run", MockGcs.BUCKET + "/in", "-w", "ws", gcs.options().get(0));
      packaged.nearkin(Packaged.CLOUD, line).ends(0);
    }
    assertThat(shell.results().get("in/plain.txt").get("status"), is("ok"));
    assertThat(shell.results().get("in/encoded.txt").get("status"), is("unreadable"));
    assertThat(shell.ok("rejects", "--format=csv"), containsString("Content-Encoding: gzip"));
  }

  @Test
  public void aRefusalByGcsNamesTheCredentials() throws Exception {
    try (MockGcs gcs = new MockGcs()) {
      gcs.put("in/a.txt", new byte[] {'a'});
      assertDenied(gcs, 401, ".*", 1);
      assertDenied(gcs, 403, ".*alt=media.*", 1);
      assertDenied(gcs, 401, "POST /upload.*", 2);
    }
  }

  private void assertDenied(MockGcs gcs, int status, String requests, int exit) throws Exception {
    gcs.deny(status, requests);
    List<String> line = List.of("run", MockGcs.BUCKET + "/in", "-w", MockGcs.BUCKET + "/ws");
    assertThat(
        packaged.nearkin(Packaged.CLOUD, line, gcs.options().get(0)).ends(exit),
        containsString("access is denied; check the credentials"));
  }

  private String onGcs(MockGcs gcs, String... command) throws Exception {
    List<String> line = new ArrayList<>(List.of(command));
    line.addAll(gcs.options());
    return packaged.nearkin(Packaged.CLOUD, line, "-w", MockGcs.BUCKET + "/ws [1]").ends(0);
  }

  private List<String> classesLoadedBy(List<String> arguments) throws Exception {
    List<String> line =
        new ArrayList<>(
            List.of("-Xlog:class+load:file=classes.log::filecount=0", "-cp", Packaged.CLOUD));
    line.add(Main.class.getName());
    line.addAll(arguments);
    packaged.java(line, Map.of()).ends(0);
    return Files.readAllLines(shell.folder().resolve("classes.log"));
  }
}
