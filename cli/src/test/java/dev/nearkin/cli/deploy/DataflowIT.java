package dev.nearkin.cli.deploy;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearkin.cli.Shell;
import dev.nearkin.transforms.testing.Slow;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/** Dataflow's own translator builds the job graphs. No job is run, and no service is asked. */
@Category(Slow.class)
public final class DataflowIT {
  private static final List<String> STAGES =
      List.of(
          "UpdateWorkspace/ReadDocuments/Read",
          "NormalizeText",
          "BucketSignatures",
          "ScorePairs",
          "ClusterGraph",
          "AssignPivots",
          "WriteTables",
          "Commit");

  private static final String CLASSPATH =
      Packaged.CLOUD + File.pathSeparator + Packaged.ROOT.resolve("cli/target/test-classes");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void aFirstAndAnIncrementalRunTranslateToJobGraphs() throws Exception {
    Shell shell = new Shell(folder.getRoot().toPath());
    Deliveries deliveries = Deliveries.writtenBy(shell);

    JsonNode first = translate(shell, deliveries.first());
    assertThat(first.path("type").asText(), is("JOB_TYPE_BATCH"));
    STAGES.forEach(stage -> assertThat(steps(first), hasItem(containsString(stage))));
    assertThat(steps(first), not(hasItem(containsString("ReopenGroups"))));
    List<String> staged = first.at("/environment/workerPools/0/packages").findValuesAsText("name");
    assertThat(staged, hasItem(containsString("nearkin-transforms")));
    assertThat(staged, not(hasItem(containsString("flink-runtime"))));

    shell.run(deliveries.first());
    JsonNode second = translate(shell, deliveries.second(), "--filesToStage=" + Packaged.LOCAL);
    STAGES.forEach(stage -> assertThat(steps(second), hasItem(containsString(stage))));
    assertThat(steps(second), hasItem(containsString("ReopenGroups")));
    assertThat(shell.state().manifest().run(), is(1));
  }

  @Test
  public void whatBeamWouldLookUpHasToBeNamed() throws Exception {
    String message =
        new Packaged(folder.getRoot().toPath())
            .nearkin(
                Packaged.CLOUD,
                List.of("run", Shell.TESTDATA.toString(), "--runner", "dataflow"),
                "--templateLocation=job.json",
                "--project=example")
            .ends(2);
    assertThat(message, containsString("needs --region=REGION --tempLocation="));
  }

  @Test
  public void aWorkersRefusalReachesTheUser() throws Exception {
    try (MockGcs gcs = new MockGcs();
        FailingDataflow service =
            new FailingDataflow(
                "Error message from worker: dev.nearkin.pipelines.fault.UsageException: Add --replace.\n\tat a.B.c(B.java:1)",
                "Workflow failed.")) {
      gcs.put("a.txt", new byte[] {'a'});
      List<String> line =
          options(
              service.url(),
              folder.getRoot() + "/temporary",
              "gs://bucket/a.txt",
              "gs://bucket/ws");
      line.addAll(gcs.options());
      line.add("--filesToStage=" + Packaged.LOCAL);
      String output = new Packaged(folder.getRoot().toPath()).nearkin(CLASSPATH, line).ends(2);
      assertThat(output.strip(), endsWith("Add --replace."));
    }
  }

  private static List<String> options(
      String api, String temporary, String input, String workspace) {
    return new ArrayList<>(
        List.of(
            "run",
            input,
            "--workspace=" + workspace,
            "--runner=dataflow",
            "--project=example",
            "--region=us-central1",
            "--apiRootUrl=" + api,
            "--dataflowEndpoint=" + api,
            "--tempLocation=" + temporary,
            "--gcpTempLocation=" + temporary,
            "--stagingLocation=" + temporary,
            "--stagerClass=dev.nearkin.cli.deploy.IdleStager",
            "--pathValidatorClass=org.apache.beam.sdk.extensions.gcp.storage.NoopPathValidator"));
  }

  private static JsonNode translate(Shell shell, String input, String... more)
      throws IOException, InterruptedException {
    Path graph = shell.folder().resolve("job.json");
    String temporary = shell.folder().resolve("temporary").toString();
    try (MockGcs google = new MockGcs()) {
      List<String> line = options(google.url(), temporary, input, "ws");
      line.addAll(google.options());
      line.add("--templateLocation=" + graph);
      String output = new Packaged(shell.folder()).nearkin(CLASSPATH, line, more).ends(0);
      assertThat(output, containsString("Wrote the job graph"));
      assertThat(google.requests(), is(0));
    }
    return new ObjectMapper().readTree(graph.toFile());
  }

  private static List<String> steps(JsonNode job) {
    return job.path("steps").findValues("user_name").stream().map(JsonNode::toString).toList();
  }
}
