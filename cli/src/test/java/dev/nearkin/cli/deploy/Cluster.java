package dev.nearkin.cli.deploy;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearkin.cli.Shell;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** A Flink cluster by the address of its REST API, and the checks of what its jobs did. */
record Cluster(String master) {
  int failuresOfNewestJob() throws IOException {
    return rest("/jobs/" + newestJob().path("jid").asText() + "/exceptions")
        .at("/exceptionHistory/entries")
        .size();
  }

  JsonNode newestJob() throws IOException {
    JsonNode newest = null;
    for (JsonNode job : rest("/jobs/overview").path("jobs")) {
      if (newest == null || job.path("start-time").asLong() > newest.path("start-time").asLong()) {
        newest = job;
      }
    }
    return newest;
  }

  JsonNode rest(String path) throws IOException {
    return new ObjectMapper().readTree(URI.create("http://" + master + path).toURL());
  }

  static void await(Callable<Boolean> condition) throws Exception {
    long start = System.nanoTime();
    while (!condition.call()) {
      assertThat(System.nanoTime() - start, lessThan(MINUTES.toNanos(Packaged.PATIENCE_MINUTES)));
      Thread.sleep(50);
    }
  }

  /** Verifies the workspace that these options name, and compares its listings. */
  static void assertSameRows(Shell direct, List<String> workspace) {
    command(workspace, "verify");
    for (String listing : List.of("results", "pairs", "events")) {
      String text = command(workspace, listing, "--format=csv");
      List<Map<String, String>> rows = Shell.parseCsv(text);
      assertThat(listing, withoutTimes(rows), is(withoutTimes(direct.rows(listing))));
    }
  }

  private static List<Map<String, String>> withoutTimes(List<Map<String, String>> rows) {
    rows.forEach(row -> row.keySet().removeAll(List.of("created", "time")));
    return rows;
  }

  private static String command(List<String> workspace, String... words) {
    List<String> line = new ArrayList<>(List.of(words));
    line.addAll(workspace);
    Shell.Output output = Shell.main(line.toArray(String[]::new));
    assertThat(output.out() + output.err(), output.status(), is(0));
    return output.out();
  }
}
