package dev.nearkin.server;

import static dev.nearkin.server.Tenants.OURS;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nearkin.cli.Promised;
import dev.nearkin.cli.Shell;
import dev.nearkin.pipelines.fault.NearkinException;
import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.pipelines.jobs.Job;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.server.api.Route;
import dev.nearkin.transforms.model.Level;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The routes answer as the commands do, and as the description says. */
public final class ApiTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Served served;
  private Shell shell;
  private String token;

  @Before
  public void start() throws IOException {
    shell = Tenants.copyTo(folder.getRoot().toPath());
    served = new Served(shell);
    token = served.token("counsel", "review,manage,overlay,resolve", OURS);
  }

  @After
  public void stop() {
    served.close();
  }

  @Test
  public void theDescriptionAndTheDocsHaveExactlyTheRoutes() throws IOException {
    String docs = Files.readString(Path.of(System.getProperty("project.root"), "docs/api.md"));
    Set<String> routes = new TreeSet<>(Set.of("GET /health  false []"));
    for (Route route : served.server.routes()) {
      Set<String> arguments = new TreeSet<>(route.arguments());
      arguments.add("domain");
      String permission = route.permission() == null ? "any" : route.permission().key();
      String name = route.method() + " " + route.path();
      routes.add(name + " " + permission + " " + route.everyDomain() + " " + arguments);
      assertThat("docs/api.md lacks " + name, docs.contains("`" + name + "`"));
    }

    Set<String> described = new TreeSet<>();
    JsonNode paths = Description.DOCUMENT.get("paths");
    for (String path : Description.names(paths)) {
      for (String method : Description.names(paths.get(path))) {
        JsonNode operation = paths.get(path).get(method);
        Set<String> arguments =
            Description.names(
                operation.at("/requestBody/content/application~1json/schema/properties"));
        for (JsonNode parameter : operation.path("parameters")) {
          if (Description.follow(parameter).get("in").asText().equals("query")) {
            arguments.add(Description.follow(parameter).get("name").asText());
          }
        }
        described.add(
            "%s %s %s %s %s"
                .formatted(
                    method.toUpperCase(Locale.ROOT),
                    path,
                    operation.path("x-permission").asText(),
                    operation.path("x-every-domain").asBoolean(),
                    arguments));
      }
    }
    assertThat(described, is(routes));
  }

  @Test
  public void theRoutesAndTheirArgumentsAreThosePromised() throws IOException {
    Set<String> lines = new TreeSet<>(Set.of("GET /health"));
    for (Route route : served.server.routes()) {
      String name = route.method() + " " + route.path();
      lines.add(name);
      route.arguments().forEach(argument -> lines.add(name + " " + argument));
    }
    Promised.check("routes.txt", lines);
  }

  @Test
  public void pagesOfGroupsAddUpToTheCommandsListing() {
    for (Level level : Level.values()) {
      List<String> listed =
          Shell.column(
              shell.rows("groups", "list", "--domain", OURS, "--level", level.key()), "group");
      List<String> paged = new ArrayList<>();
      for (int offset = 0; offset <= listed.size(); offset += 2) {
        served
            .get(token, "/groups", "level", level.key(), "offset", offset, "limit", 2)
            .get("items")
            .forEach(group -> paged.add(group.get("group").asText()));
      }
      assertThat(paged, is(listed));
      assertThat(
          served.get(token, "/groups/" + listed.get(0)).at("/members/total").asInt(),
          is(shell.rows("groups", "show", listed.get(0)).size()));
    }
    JsonNode conflicting = served.get(token, "/groups", "with_conflicts", true);
    assertThat(conflicting.at("/items/0/pivot/id").asText(), is("march"));
    assertThat(conflicting.get("total").asInt(), is(1));
    assertThat(
        served.get(token, "/search", "q", "draft").at("/items/0/document/id").asText(),
        is("policy-draft"));
  }

  @Test
  public void aGroupShowsTheEdgesAndBridgesOfItsOwnLevel() throws IOException {
    shell.run(
        shell.jsonl("late.jsonl", List.of(Tenants.record(OURS, "both", Shell.words(1000, 1107)))));
    Map<String, String> both = shell.results("--domain", OURS).get("both");

    JsonNode near = served.get(token, "/groups/" + both.get("near_group"));
    assertThat(near.get("edges").findValuesAsText("id"), contains("note-0", "both"));
    assertThat(near.get("bridges").findValuesAsText("id"), contains("rewrite-0", "both"));
    assertThat(near.get("history").findValuesAsText("event"), hasItem("joined"));

    JsonNode text = served.get(token, "/groups/" + both.get("text_group"), "level", "text");
    assertThat(text.get("bridges").size(), is(0));
    JsonNode concept =
        served.get(token, "/groups/" + both.get("concept_group"), "level", "concept");
    assertThat(concept.get("edges").findValuesAsText("method"), hasItems("jaccard", "recent"));
  }

  @Test
  public void conceptGroupsSayWhenTheirOwnDomainHasMovedOn() {
    assertThat(served.get(token, "/groups", "level", "concept").get("notice").isNull(), is(true));
    String theirs = Tenants.THEIRS;
    shell.ok("labels", "add", theirs + "-one", theirs + "-two", "--label=duplicate");
    assertThat(served.get(token, "/groups", "level", "concept").get("notice").isNull(), is(true));

    shell.ok("labels", "add", "march", "april", "--label=unrelated");
    assertThat(
        served.get(token, "/groups", "level", "concept").get("notice").asText(),
        containsString("since the concept build"));
    assertThat(served.get(token, "/groups").get("notice").isNull(), is(true));
  }

  @Test
  public void aComparisonPicksOutTheFactsThatDiffer() {
    JsonNode pair = served.get(token, "/compare", "a", "mar", "b", "april", "b_version", "");
    assertThat(pair.get("level").asText(), is("near"));
    assertThat(pair.at("/facts/0/a/text").asText(), is("$500"));
    assertThat(pair.at("/facts/0/b/text").asText(), is("$700"));
  }

  @Test
  public void resolveFoldsDuplicatesAndTheReportCountsThem() throws IOException {
    List<String> hits = List.of("policy", "march", "policy-copy", "april", "unknown");
    JsonNode shown = served.post(token, "/resolve", "principals", List.of("staff"), "hits", hits);
    assertThat(shown.findValuesAsText("id"), contains("policy", "policy-copy", "march", "april"));
    assertThat(shown.get("representatives").size(), is(3));

    served.close();
    JsonNode report = Served.JSON.readTree(shell.ok("report", "--format", "json"));
    assertThat(
        report.get("retrieval").toString(), is("{\"hits\":4,\"folded\":1,\"repetition\":0.25}"));
    assertThat(
        shell.ok("report", "--format", "json", "--domain", Tenants.THEIRS),
        containsString("\"hits\":0"));
  }

  @Test
  public void matchListsTheTokensOwnDocumentsInPages() {
    String text = Shell.words(0, 300);
    JsonNode all = served.post(token, "/match", "principals", List.of(), "text", text);
    assertThat(all.findValuesAsText("id"), contains("policy", "policy-copy", "policy-draft"));
    assertThat(all.findValuesAsText("level"), contains("exact", "exact", "near"));
    assertThat(all.at("/items/2/score").asDouble(), is(298.0 / 299));

    JsonNode first =
        served.post(token, "/match", "principals", List.of(), "text", text, "limit", 1);
    assertThat(first.findValuesAsText("id"), contains("policy"));
    assertThat(first.get("total").asInt(), is(3));
    assertWrong(served.send(token, "POST", "/match", "text", text), "principals");

    shell.run("--new-generation", "--near-max-size", "1KB", "--text-max-size", "1KB");
    shell.ok("generations", "activate", "2");
    assertThat(
        served.send(token, "POST", "/match", "principals", List.of(), "text", text).statusCode(),
        is(413));
  }

  @Test
  public void everyChangeRecordsItsToken() {
    String admin = served.token("administrator", "manage");
    served.post(token, "/labels", "a", "march", "b", "april", "label", "unrelated");
    assertLastChange("label", "counsel");
    served.post(token, "/labels/withdraw", "a", "march", "b", "april");
    assertThat(served.get(token, "/model").get("labels").asInt(), is(0));
    served.post(token, "/holds", "id", "policy", "prefix", true, "reason", "audit");
    assertThat(served.get(token, "/holds").at("/items/0/user").asText(), is("counsel"));
    served.post(token, "/holds/release", "id", "policy", "prefix", true);
    assertLastChange("release", "counsel");
    served.send(token, "POST", "/overlay");
    assertLastChange("overlay", "counsel");

    served.post(
        admin, "/settings", "values", Map.of("near.threshold", 0.8, "near.auto_overlay", true));
    assertLastChange("settings", "administrator");
    JsonNode run = served.finish(admin, served.post(admin, "/runs"));
    assertLastChange("generation", "administrator");
    assertThat(run.at("/result/active").asBoolean(), is(false));
    assertThat(
        served.send(token, "GET", "/tasks/" + run.get("task").asText()).statusCode(), is(404));
    assertThat(served.get(admin, "/generations/2").at("/settings/0/value").asText(), is("0.8"));
    assertThat(served.get(admin, "/rejects").get("total").asInt(), is(0));
    assertThat(served.get(admin, "/tasks").findValuesAsText("kind"), contains("run"));
    served.finish(admin, served.post(admin, "/generations/2/activate"));
    assertThat(served.get(token, "/report").get("threshold").asDouble(), is(0.8));
    assertThat(Files.exists(shell.workspace().resolve("overlay.dat")), is(true));
    assertThat(
        served.post(admin, "/settings/reset", "level", "near").get("new_generation").asBoolean(),
        is(true));
    assertLastChange("config reset", "administrator");
  }

  @Test
  public void aRunReadsWhatIsNewInTheRecordedInputsAndNamesThoseLeftOut() throws IOException {
    Shell own = new Shell(folder.newFolder().toPath());
    Map<String, String> first = Map.of("id", "first", "text", "one", "body", "two");
    Path mixed = Files.createDirectory(own.folder().resolve("mixed"));
    Path inbox = Files.createDirectory(own.folder().resolve("inbox"));
    own.jsonl("mixed/a.jsonl", List.of(first));
    String again = own.jsonl("mixed/b.jsonl", List.of(Map.of("id", "b", "text", "3", "body", "4")));
    own.jsonl("inbox/a.jsonl", List.of(Map.of("id", "c", "body", "5")));
    String gone = own.jsonl("gone.jsonl", List.of(Map.of("id", "d", "body", "6")));
    own.run(mixed.toString());
    own.run(again, inbox.toString(), gone, "--text-field", "body", "--replace");
    Files.delete(Path.of(gone));
    own.jsonl("inbox/b.jsonl", List.of(Map.of("id", "new", "body", "seven")));

    try (Served server = new Served(own)) {
      String admin = server.token("administrator", "manage");
      JsonNode run = server.finish(admin, server.post(admin, "/runs"));
      assertThat(run.at("/result/added").asInt(), is(1));
      assertThat(run.at("/result/replaced").asInt(), is(0));
      assertThat(
          run.get("notes").toString(),
          allOf(containsString("mixed, which was read with other"), containsString(gone)));
      assertThat(server.reached, hasItem(inbox.toString()));
      assertThat(own.state().manifest().change().user(), is("administrator"));
    }
  }

  @Test
  public void aPlanGivesItsReasonsAndChangesNothing() {
    int state = shell.state().manifest().number();
    JsonNode task = served.finish(token, served.post(token, "/plans"));
    JsonNode kept = served.get(token, "/plans/" + task.get("task").asText(), "reason", "conflict");
    assertThat(task.at("/result/removals").asInt(), is(3));
    assertThat(kept.at("/items/0/document/id").asText(), is("april"));
    assertThat(shell.state().manifest().number(), is(state));
  }

  @Test
  public void whileAJobRunsChangesAreRefusedAndReadingGoesOn() {
    AtomicBoolean released = new AtomicBoolean();
    Engine stalled =
        new Engine() {
          @Override
          public boolean execute(Job job) {
            Served.await("the release", released::get);
            throw new NearkinException("A fault about " + Tenants.THEIRS);
          }

          @Override
          public void note(String message) {}

          @Override
          public int parallelism() {
            return 1;
          }
        };
    try (Served busy = new Served(shell, stalled)) {
      String task = "/tasks/" + busy.post(token, "/rules").get("task").asText();
      assertThat(busy.send(token, "POST", "/holds", "id", "march").statusCode(), is(409));
      assertThat(busy.send(token, "POST", "/plans").statusCode(), is(409));
      assertThat(busy.get(token, "/groups").get("total").asInt(), is(3));

      released.set(true);
      Served.await(task, () -> busy.get(token, task).get("state").asText().equals("failed"));
      assertThat(busy.get(token, task).toString(), not(containsString(Tenants.THEIRS)));
      assertThat(busy.post(token, "/holds", "id", "march").get("added").asInt(), is(1));
    }
  }

  @Test
  public void aWrongArgumentIsNamed() throws IOException {
    String admin = served.token("administrator", "manage,resolve");
    assertWrong(served.send(token, "GET", "/groups", "domian", OURS), "domian");
    assertWrong(served.send(token, "GET", "/groups", "limit", 100_000), "from 1 to 200");
    assertWrong(served.send(token, "GET", "/groups", "level", "far"), "exact, text, near");
    assertWrong(served.send(token, "POST", "/resolve", "hits", List.of("a")), "principals");
    assertWrong(
        served.send(admin, "POST", "/resolve", "hits", List.of(), "principals", List.of()),
        "domain");
    assertWrong(served.send(admin, "GET", "/groups"), "domain");
    assertWrong(served.send(admin, "POST", "/rules"), "domain");
    assertWrong(served.send(admin, "POST", "/settings/reset"), "level");
    assertWrong(
        served.send(token, "GET", "/compare", "a", "march", "b", "may"), "\\\"acme\\\".\"}");
    assertWrong(served.send(admin, "POST", "/runs", "inputs", List.of("elsewhere")), "inputs");
    assertWrong(
        served.send(admin, "POST", "/settings", "values", Map.of("overlay_file", "x.dat")),
        "overlay_file");
    assertWrong(
        served.send(admin, "POST", "/settings", "values", Map.of("near.threshold", 7)), "0.1 to 1");
    assertThat(
        served.raw(
            "POST /api/v1/resolve HTTP/1.1\nHost: localhost\nContent-Length: 3\nAuthorization: Bearer "
                + token
                + "\n\n{\"a"),
        allOf(startsWith("HTTP/1.1 400"), containsString("not valid JSON")));
  }

  private void assertLastChange(String kind, String user) {
    Change change = shell.state().manifest().change();
    assertThat(change.kind() + " by " + change.user(), is(kind + " by " + user));
  }

  private static void assertWrong(HttpResponse<String> response, String words) {
    assertThat(response.body(), response.statusCode(), is(400));
    assertThat(response.body(), containsString(words));
  }
}
