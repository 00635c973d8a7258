package dev.nearkin.cli.deploy;

import static dev.nearkin.cli.deploy.Cluster.assertSameRows;
import static dev.nearkin.cli.deploy.Cluster.await;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import dev.nearkin.cli.Shell;
import dev.nearkin.cli.guides.Guide;
import dev.nearkin.pipelines.workspace.Leftovers;
import dev.nearkin.transforms.testing.Slow;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/** A JobManager and two TaskManagers, which have only the jars of a stock Flink. */
@Category(Slow.class)
public final class ClusterIT {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static Packaged packaged;
  private static Shell direct;
  private static Deliveries deliveries;
  private static Path cluster;
  private static String master;
  private static Cluster flink;

  @BeforeClass
  public static void startTheClusterAndRunOnDirect() throws Exception {
    Services.flinkHome();
    packaged = new Packaged(FOLDER.getRoot().toPath());
    cluster = packaged.folder().resolve("cluster");
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      port = free.getLocalPort();
    }
    master = "127.0.0.1:" + port;
    flink = new Cluster(master);
    script("start", "--port", String.valueOf(port), "--slots", "1");
    direct = new Shell(FOLDER.newFolder("direct").toPath());
    deliveries = Deliveries.writtenBy(direct);
    direct.run(deliveries.first());
    direct.run(deliveries.second());
    assertThat(direct.rows("pairs").size(), greaterThan(300));
  }

  @AfterClass
  public static void stopTheCluster() throws Exception {
    if (cluster != null) {
      script("stop");
    }
  }

  @Test
  public void runsGiveDirectsRowsThoughATaskManagerIsKilledInEach() throws Exception {
    Shell shell = new Shell(FOLDER.newFolder("session").toPath());
    runAndKill(shell, deliveries.first(), 1);
    runAndKill(shell, deliveries.second(), 2);
    assertSameRows(direct, List.of("-w", shell.workspace().toString()));
  }

  @Test
  public void theJobJarRunsThroughFlinksClientAttachedAndDetached() throws Exception {
    packaged.nearkin(Packaged.CLOUD, List.of("job-jar")).ends(0);
    List<String> workspace =
        List.of("-w", Services.newBucket() + "/ws", "--endpoint=" + Services.s3Endpoint());
    try (MockGcs gcs = new MockGcs()) {
      gcs.put("first.jsonl", Files.readAllBytes(Path.of(deliveries.first())));
      List<String> first =
          new ArrayList<>(List.of("nearkin-job.jar", "run", "gs://bucket/first.jsonl"));
      first.addAll(gcs.options());
      assertThat(flinkRun(first, workspace).ends(0), containsString("redundant"));
    }
    List<String> second = List.of("-d", "nearkin-job.jar", "run", deliveries.second());
    assertThat(flinkRun(second, workspace).ends(0), containsString("commits when it ends"));
    await(() -> flink.newestJob().path("end-time").asLong() > 0);
    assertThat(flink.newestJob().path("state").asText(), is("FINISHED"));
    assertSameRows(direct, workspace);

    List<String> wrong = List.of("nearkin-job.jar", "run", "missing.jsonl");
    assertThat(flinkRun(wrong, List.of()).ends(1), containsString("missing.jsonl does not exist"));
  }

  @Test
  public void theTrainingDataGuideHoldsOnTheCluster() throws Exception {
    Guide.named("training-data")
        .replacing("127.0.0.1:8081", master + " --parallelism=2")
        .defining("flink-cluster() { :; }")
        .defining("nearkin() { (jvm -jar \"$ROOT/cli/target/nearkin.jar\" \"$@\"); }")
        .follow(FOLDER.newFolder("guide").toPath());
  }

  /** A worker leaves a mark for each batch that it has read, and many steps come after that. */
  private static void runAndKill(Shell shell, String input, int taskManager) throws Exception {
    Packaged.Started run =
        packaged.nearkin(
            Packaged.LOCAL,
            List.of("run", input, "-w", shell.workspace().toString(), "--runner", "flink"),
            "--flinkMaster=" + master,
            "--parallelism=2");
    long pid =
        Long.parseLong(
            Files.readString(cluster.resolve("taskmanager-" + taskManager + ".pid")).strip());
    try {
      await(() -> !run.process().isAlive() || hasRead(shell));
      ProcessHandle.of(pid).orElseThrow().destroyForcibly();
      script("add");
      run.ends(0);
    } finally {
      run.process().destroyForcibly();
    }
    assertThat(flink.failuresOfNewestJob(), greaterThan(0));
  }

  private static boolean hasRead(Shell shell) {
    String[] names = shell.workspace().resolve(Leftovers.STAGING).toFile().list();
    return names != null && String.join(" ", names).contains("_read_");
  }

  /** What the {@code flink} script of a distribution starts. */
  private static Packaged.Started flinkRun(List<String> arguments, List<String> more)
      throws IOException {
    List<String> line =
        new ArrayList<>(
            List.of(
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-cp",
                Services.flinkHome() + "/lib/*",
                "org.apache.flink.client.cli.CliFrontend",
                "run",
                "-p",
                "2"));
    line.addAll(arguments);
    line.addAll(more);
    return packaged.java(line, Map.of("FLINK_CONF_DIR", cluster.toString()));
  }

  private static void script(String... arguments) throws IOException, InterruptedException {
    List<String> line = new ArrayList<>(List.of(Packaged.ROOT.resolve("flink-cluster").toString()));
    line.addAll(List.of(arguments));
    line.addAll(List.of("--dir", cluster.toString()));
    Map<String, String> variables =
        Map.of(
            "FLINK_HOME", Services.flinkHome(),
            "JAVA_HOME", System.getProperty("java.home"),
            "JAVA_OPTS", String.join(" ", Packaged.QUICK_JVM));
    packaged.start(line, variables).ends(0);
  }
}
