package dev.nearkin.server;

import static dev.nearkin.server.Tenants.OURS;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nearkin.cli.Shell;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Each figure of the report moves when its cause does. {@link ApiTest} covers the retrieval. */
public final class ReportTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Shell shell;

  @Before
  public void copyTheWorkspace() throws IOException {
    shell = Tenants.copyTo(folder.getRoot().toPath());
  }

  @Test
  public void prevalenceAndSizesAgreeWithTheResults() throws IOException {
    List<Map<String, String>> results = shell.rows("results", "--domain", OURS);
    JsonNode report = report();
    assertThat(report.get("documents").asInt(), is(results.size()));
    assertThat(report.get("levels").size(), is(4));
    for (JsonNode level : report.get("levels")) {
      List<String> groups = Shell.column(results, level.get("level").asText() + "_group");
      Set<String> distinct = Set.copyOf(groups);
      double redundant = groups.size() - distinct.size();
      assertThat(
          level.get("prevalence").asDouble(),
          allOf(greaterThan(0.0), is(redundant / groups.size())));
      assertThat(
          level.at("/sizes/0/groups").asLong(),
          is(distinct.stream().filter(group -> Collections.frequency(groups, group) == 2).count()));
    }
  }

  @Test
  public void labelsGivePrecisionAndRecall() throws IOException {
    assertThat(report().at("/reviewed/2/precision").isNull(), is(true));
    label("policy", "policy-draft", "duplicate");
    label("march", "april", "same-concept");
    label("note-0", "note-1", "duplicate");
    label("note-2", "note-3", "duplicate");
    label("note-4", "note-5", "unrelated");

    JsonNode near = report().at("/reviewed/2");
    assertThat(near.get("labels").asInt(), is(5));
    assertThat(near.get("precision").asDouble(), is(1 / 2.0));
    assertThat(near.get("recall").asDouble(), is(1 / 3.0));
    assertThat(
        "a bar of precision ends at 100%",
        shell.ok("report", "--format", "html"),
        containsString("width: 50.0%\"></div></div><b>50.0%"));
  }

  @Test
  public void laterChangesShowAsChurnBacklogAndOrphanedEdges() throws IOException {
    JsonNode before = report();
    assertThat(
        before.get("backlog").toString(), is("{\"concept_build\":0,\"newest_generation\":0}"));
    assertThat(before.get("orphaned_edges").asInt(), is(0));
    assertThat(before.findValuesAsText("pivot_changes"), contains("0"));

    shell.ok("dedup", "apply", "--confirm", "--runner", "direct");
    shell.run("--new-generation", "--threshold", "0.95");
    shell.run(
        shell.jsonl("more.jsonl", List.of(Tenants.record(OURS, "may", Shell.words(300, 600)))));
    shell.ok("delete", "policy", "--runner", "direct");

    JsonNode after = report();
    assertThat(
        after.get("backlog").toString(), is("{\"concept_build\":1,\"newest_generation\":1}"));
    assertThat(after.get("orphaned_edges").asInt(), greaterThan(0));
    assertThat(after.get("removed").asInt(), is(1));
    assertThat(after.findValuesAsText("joined"), contains("0", "1", "0"));
    assertThat(after.findValuesAsText("pivot_changes"), contains("0", "0", "1"));
    assertThat(after.findValuesAsText("representative_changes"), contains("0", "0", "2"));
  }

  @Test
  public void thePageHasChartsLoadsNothingAndKeepsADomainsNameAsText() {
    assertThat(
        shell.ok("report", "--format", "html"),
        allOf(
            // Of all 25 documents, 2 are exact copies.
            containsString("width: 8.0%\"></div></div><b>8.0%"),
            not(containsString("src=")),
            not(containsString("href="))));
    assertThat(
        shell.ok("report", "--format", "html", "--domain", "<script>"),
        allOf(containsString("&lt;script&gt;"), not(containsString("<script"))));
    assertThat(shell.ok("report"), containsString("orphaned edges"));
    assertThat(Shell.column(shell.rows("report"), "figure"), hasItems("prevalence", "repetition"));
  }

  private void label(String a, String b, String label) {
    shell.ok("labels", "add", a, b, "--label", label);
  }

  private JsonNode report() throws IOException {
    return Served.JSON.readTree(shell.ok("report", "--format", "json", "--domain", OURS));
  }
}
