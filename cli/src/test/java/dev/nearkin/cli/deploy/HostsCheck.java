package dev.nearkin.cli.deploy;

import static dev.nearkin.cli.deploy.Cluster.assertSameRows;
import static dev.nearkin.cli.deploy.Cluster.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nearkin.cli.Shell;
import dev.nearkin.cli.runner.Runners;
import dev.nearkin.pipelines.storage.Storage;
import dev.nearkin.pipelines.workspace.Leftovers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Run by {@code .ci/hosts}, on a cluster of three TaskManagers with one slot each. They are named
 * for their hosts and for the links to them, and share only S3 with this process.
 */
public final class HostsCheck {
  private static final Cluster FLINK = new Cluster("127.0.0.1:8081");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Packaged packaged;
  private String bucket;
  private List<String> workspace;

  @Before
  public void openABucket() {
    packaged = new Packaged(folder.getRoot().toPath());
    bucket = Services.newBucket();
    workspace = List.of("-w", bucket + "/ws", endpoint());
  }

  @Test
  public void eachTaskManagerHasItsOwnNetworkAndNoneOfTheLaunchersFiles() throws IOException {
    Set<Path> networks =
        new HashSet<>(Set.of(Files.readSymbolicLink(Path.of("/proc/self/ns/net"))));
    for (String pid : System.getProperty("taskmanagers").split(" ", -1)) {
      Path process = Path.of("/proc", pid);
      assertThat(Files.readString(process.resolve("cmdline")), containsString("TaskManagerRunner"));
      networks.add(Files.readSymbolicLink(process.resolve("ns/net")));
      assertThat(Files.exists(Path.of(process + "/root" + Services.flinkHome())), is(true));
      for (String own : List.of(folder.getRoot().toString(), Packaged.LOCAL)) {
        assertThat(own, Files.exists(Path.of(process + "/root" + own)), is(false));
      }
    }
    assertThat(networks.size(), is(4));
  }

  @Test
  public void aRunALaterRunAndAnExportGiveDirectsRowsThoughAHostIsCutOff() throws Exception {
    Shell direct = new Shell(folder.newFolder().toPath());
    Deliveries deliveries = Deliveries.writtenBy(direct);
    Path inputs = Files.createDirectory(direct.folder().resolve("in"));
    // A file for each record makes a list that is too long for the job's graph.
    for (String record : Files.readAllLines(Path.of(deliveries.first()))) {
      deliver(inputs, UUID.nameUUIDFromBytes(record.getBytes(UTF_8)) + ".jsonl", record);
    }
    direct.run(inputs.toString());
    Packaged.Started first = submit("run", bucket + "/in");
    await(() -> !first.process().isAlive() || staged().contains("_read_"));
    assertThat(Files.readString(first.log()), staged(), containsString("-files0"));
    packaged.start(List.of("ip", "link", "set", busyHost(), "nomaster"), Map.of()).ends(0);
    first.ends(0);
    assertThat(FLINK.failuresOfNewestJob(), greaterThan(0));
    assertThat(FLINK.rest("/overview").path("taskmanagers").asInt(), is(2));
    assertSameRows(direct, workspace);

    deliver(inputs, "second.jsonl", Files.readString(Path.of(deliveries.second())));
    direct.run(inputs.toString());
    submit("run", bucket + "/in").ends(0);
    assertThat(direct.rows("pairs").size(), greaterThan(300));
    assertSameRows(direct, workspace);

    String kept = direct.folder().resolve("kept").toString();
    assertThat(
        direct.ok("export", "--to", kept, "--dedup=near", "--runner=direct"),
        not(containsString("left out 0 removed")));
    submit("export", "--to", bucket + "/kept", "--dedup=near").ends(0);
    Map<String, String> expected = contents(Storage.of(kept), kept + "/in");
    assertThat(expected.keySet(), hasItem("/second.jsonl"));
    assertThat(contents(store(), bucket + "/kept/in"), is(expected));
  }

  private static String endpoint() {
    return "--endpoint=" + Services.s3Endpoint();
  }

  /** Each command in this process sets the endpoint anew, so it is named at every use. */
  private Storage store() {
    Runners.openStorage(bucket, List.of(endpoint()));
    return Storage.of(bucket);
  }

  private void deliver(Path inputs, String name, String content) throws IOException {
    try (OutputStream out = store().create(bucket + "/in/" + name)) {
      Files.copy(Files.writeString(inputs.resolve(name), content), out);
    }
  }

  private Packaged.Started submit(String... command) throws IOException {
    List<String> line = new ArrayList<>(List.of(command));
    line.addAll(workspace);
    return packaged.nearkin(
        Packaged.CLOUD, line, "--flinkMaster=" + FLINK.master(), "--parallelism=2");
  }

  /** A worker leaves a mark there for each batch that it has read. */
  private String staged() throws IOException {
    return store().list(bucket + "/ws/" + Leftovers.STAGING).toString();
  }

  private static String busyHost() throws IOException {
    for (JsonNode taskManager : FLINK.rest("/taskmanagers").path("taskmanagers")) {
      if (taskManager.path("freeSlots").asInt() == 0) {
        return taskManager.path("id").asText();
      }
    }
    throw new AssertionError("no TaskManager is at work");
  }

  private static Map<String, String> contents(Storage storage, String folder) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    for (Storage.Entry file : storage.list(folder)) {
      contents.put(
          file.path().substring(folder.length()), new String(storage.read(file.path()), UTF_8));
    }
    return contents;
  }
}
