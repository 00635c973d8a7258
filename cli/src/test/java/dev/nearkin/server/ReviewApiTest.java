package dev.nearkin.server;

import static dev.nearkin.server.Tenants.OURS;
import static dev.nearkin.server.Tenants.THEIRS;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nearkin.cli.Shell;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.After;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** What a reviewer is told is all that there is, and a change does what was shown. */
public final class ReviewApiTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Served served;
  private Shell shell;
  private String token;

  @After
  public void stop() {
    served.close();
  }

  @Test
  public void aPlanThatHasChangedIsNotApplied() throws IOException {
    serve(Tenants.copyTo(folder.getRoot().toPath()), OURS);
    String seen = served.finish(token, served.post(token, "/plans")).at("/result/plan").asText();
    // As many removals as before, but one is another.
    shell.ok("holds", "add", "policy-copy");
    shell.run(
        shell.jsonl("more.jsonl", List.of(Tenants.record(OURS, "unseen", Shell.words(0, 300)))));

    String task = "/tasks/" + served.post(token, "/rules", "plan", seen).get("task").asText();
    Served.await(task, () -> !served.get(token, task).get("state").asText().equals("running"));
    assertThat(served.get(token, task).get("error").asText(), containsString("now number 3"));
    assertThat(shell.refused(apply(seen)), containsString("no longer the one that was shown"));
    assertThat(shell.rows("dedup", "list"), empty());

    String scan = shell.ok("dedup", "scan", "--runner", "direct", "--domain", OURS);
    shell.ok("holds", "add", "note-0");
    shell.ok(apply(scan.replaceAll("(?s).*--plan (\\w+).*", "$1")));
    assertThat(ids(served.get(token, "/rules/r1", "q", "UNSEEN")), contains("unseen"));
    assertThat(served.get(token, "/rules", "q", "unseen").get("total").asInt(), is(1));
    assertThat(served.get(token, "/rules", "q", "policy-copy").get("total").asInt(), is(0));
    assertThat(
        Shell.column(csv("/rules/r1/csv"), "id"),
        containsInAnyOrder("policy-draft", "plain", "unseen"));
    assertThat(served.post(token, "/holds", "id", "unseen").get("restored").asInt(), is(1));
    assertThat(
        served
            .post(token, "/labels", "a", "policy", "b", "policy-draft", "label", "unrelated")
            .get("restored")
            .asInt(),
        is(1));
  }

  @Test
  public void everyFactThatDiffersIsCountedAndCanBeListed() throws IOException {
    serve(HardPairs.copyTo(folder.getRoot().toPath()));
    JsonNode pair = served.get(token, "/compare", "a", "ledger-a", "b", "ledger-b");
    JsonNode last =
        served.get(
            token,
            "/compare/facts",
            "a",
            "ledger-a",
            "b",
            "ledger-b",
            "offset",
            HardPairs.CHANGED_AMOUNTS);

    assertThat(pair.get("facts").size(), is(50));
    assertThat(pair.get("total_facts").asInt(), is(HardPairs.CHANGED_AMOUNTS + 1));
    assertThat(last.findValuesAsText("text"), contains("1,000,000", "9,000,000"));
    assertThat(shell.ok("explain", "ledger-a", "ledger-b"), containsString("and 66 more"));
    assertThat(
        shell.ok("explain", "ledger-a", "ledger-b", "--full"),
        containsString("1,000,000 -> 9,000,000"));
  }

  @Test
  public void theRowsHaveBothWholeTextsAndAMoveHidesNoEdit() throws IOException {
    serve(HardPairs.copyTo(folder.getRoot().toPath()));
    JsonNode flat = served.get(token, "/compare", "a", "flat-a", "b", "flat-b", "rows", true);
    JsonNode moved = served.get(token, "/compare", "a", "moved-a", "b", "moved-b", "rows", true);

    assertThat(flat.at("/a/bytes").asInt(), greaterThan(1_000_000));
    assertThat(parts(flat.get("rows"), "op", "added"), contains(" sad"));
    assertThat(flat.at("/only_in_a/words").asText(), is("happy"));
    assertThat(parts(moved.get("rows"), "op", "removed"), contains(" 5", " 1, 500"));
    assertThat(moved.get("moved_facts").asInt(), is(1));
    assertThat(
        shell.ok("explain", "moved-a", "moved-b"),
        allOf(
            containsString("[-5-]"),
            containsString("{+7+}"),
            containsString("[-1, 500-]"),
            containsString("1 fact in moved text")));
  }

  @Test
  public void aReviewerTakesBackOnlyTheirOwnLabelAndClearingLeavesNone() throws IOException {
    serve(Tenants.copyTo(folder.getRoot().toPath()), OURS);
    String other = served.token("other", "review", OURS);
    label(token, "duplicate");
    label(other, "unrelated");

    assertThat(withdraw(token, "own").at("/holding/user").asText(), is("other"));
    assertThat(withdraw(token, "own").get("withdrawn").asBoolean(), is(false));
    assertThat(
        Shell.column(shell.rows("labels", "list"), "state"),
        contains("withdrawn", "current", "withdrawal"));
    assertThat(
        shell.ok("labels", "withdraw", "march", "april", "--which", "own"),
        containsString("no label of yours"));

    label(token, "duplicate");
    label(token, "same-concept");
    assertThat(
        shell.ok("labels", "withdraw", "march", "april"),
        containsString("Now this holds: duplicate, by counsel"));
    withdraw(token, "all");
    assertThat(
        served.get(token, "/compare", "a", "march", "b", "april").get("label").isNull(), is(true));
  }

  @Test
  public void aSearchKeepsToGroupsWithConflicts() throws IOException {
    serve(Tenants.copyTo(folder.getRoot().toPath()), OURS);

    assertThat(
        served.get(token, "/search", "q", "draft", "with_conflicts", true).get("total").asInt(),
        is(0));
    assertThat(
        ids(served.get(token, "/search", "q", "total", "with_conflicts", true)), contains("march"));
  }

  @Test
  public void aHoldSaysWhenItTakesMoreThanWasTyped() throws IOException {
    serve(HardPairs.copyTo(folder.getRoot().toPath()));
    for (boolean prefix : List.of(false, true)) {
      JsonNode trial =
          served.post(token, "/holds", "id", "wiki/park", "prefix", prefix, "dry_run", true);
      assertThat(trial.at("/warnings/0").asText(), containsString("\"wiki/parking\""));
      assertThat(trial.get("documents").asInt(), is(1));
    }
    assertThat(served.get(token, "/holds").get("total").asInt(), is(0));

    assertThat(
        served.post(token, "/holds", "id", "wiki/", "prefix", true).get("warnings").size(), is(0));
    assertThat(
        shell.call("holds", "add", "wiki/park").err(),
        containsString("stands for \"wiki/parking\""));
    assertThat(
        shell.call("holds", "release", "wiki/park").err(),
        containsString("stands for \"wiki/parking\""));
    assertThat(
        shell.call("weights", "set", "2", "--prefix", "wiki/park").err(),
        containsString("also covers \"wiki/parking\""));
  }

  @Test
  public void passagesAreListedMarkedAndIgnored() throws IOException {
    serve(HardPairs.copyTo(folder.getRoot().toPath()));
    JsonNode copied = served.get(token, "/passages/copied", "a", "quote", "b", "letter");

    assertThat(
        served.get(token, "/passages/contained", "q", "quote").at("/items/0/container/id").asText(),
        is("letter"));
    assertThat(
        parts(copied.get("b_parts"), "mark", "copied"),
        contains(Shell.words(15_000, 15_030), " " + Shell.words(15_031, 15_060)));
    assertThat(parts(copied.get("b_parts"), "mark", "edited"), contains(" instead"));
    assertThat(
        String.join("", copied.get("b_parts").findValuesAsText("text")),
        is(served.get(token, "/document", "id", "letter").get("text").asText()));
    assertThat(
        served.get(token, "/passages/repeated").findValuesAsText("text"),
        contains(HardPairs.FOOTER));
    assertThat(
        served.post(token, "/match/all", "text", HardPairs.QUOTE).findValuesAsText("id"),
        contains("quote"));

    assertThat(
        served
            .post(token, "/passages/ignored", "add", List.of(HardPairs.FOOTER))
            .at("/next/0")
            .asText(),
        is(HardPairs.FOOTER));
    assertThat(served.get(token, "/settings").get("new_generation").asBoolean(), is(true));
    served.post(token, "/passages/ignored", "remove", List.of(HardPairs.FOOTER));
    assertThat(served.get(token, "/settings").get("new_generation").asBoolean(), is(false));
  }

  @Test
  public void aPlanNamesLostWordsAndDownloadsWithoutFormulas() throws IOException {
    serve(HardPairs.copyTo(folder.getRoot().toPath()));
    String plan =
        "/plans/"
            + served
                .finish(token, served.post(token, "/plans", "contained", true))
                .get("task")
                .asText();

    assertThat(served.get(token, plan, "lossy", true).findValuesAsText("lost"), contains("sad"));
    assertThat(
        served.get(token, plan, "q", "quote").at("/items/0/caption").asText(),
        startsWith(Shell.words(15_000, 15_010)));
    assertThat(
        Shell.column(csv(plan + "/csv", "q", "wiki"), "id"),
        contains("'=wiki/lot", "wiki/parking"));
  }

  @Test
  public void aContainedDocumentIsNamedAsSuchAndHasNoFalseScore() throws IOException {
    serve(HardPairs.copyTo(folder.getRoot().toPath()));
    JsonNode planned = served.finish(token, served.post(token, "/plans", "contained", true));
    String plan = "/plans/" + planned.get("task").asText();
    JsonNode kept = served.get(token, plan, "q", "quote").at("/items/0");

    assertThat(kept.get("reason").asText(), is("not_covered"));
    assertThat(kept.get("score").isNull(), is(true));
    assertThat(
        csv(plan + "/csv", "q", "quote").get(0),
        allOf(hasEntry("method", "contained"), hasEntry("score", "")));
    assertThat(csv(plan + "/csv", "q", "clause").get(0), hasEntry("method", "contained"));

    served.finish(token, served.post(token, "/rules", "contained", true));
    assertThat(
        served.get(token, "/rules/r1", "q", "clause").findValuesAsText("method"),
        contains("contained"));
    assertThat(csv("/rules/r1/csv", "q", "clause").get(0), hasEntry("method", "contained"));
  }

  @Test
  public void whatOnlyOneHasBeyondItsTextIsNamedInAComparisonAndInThePlan() throws IOException {
    Shell own = new Shell(folder.getRoot().toPath());
    String page = "<html><body><p>" + Shell.words(0, 100) + " <a href=%s>pay</a></body></html>";
    own.run(
        own.file("a.html", page.formatted("https://example.com/a")),
        own.file("b.html", page.formatted("https://example.com/b")));
    serve(own);
    JsonNode pair = served.get(token, "/compare", "a", "a.html", "b", "b.html");
    String task = served.finish(token, served.post(token, "/plans")).get("task").asText();
    JsonNode kept = served.get(token, "/plans/" + task).at("/items/1");

    assertThat(pair.at("/only_in_b/words").asText(), is(""));
    assertThat(pair.at("/only_in_b/extras/0").asText(), containsString("link"));
    assertThat(kept.get("remove").asBoolean(true), is(false));
    assertThat(kept.get("explanation").asText(), containsString("link"));
  }

  @Test
  public void aThreadIsATreeOfOneDomainThatSaysWhenItIsOutOfDate() throws IOException {
    serve(Correspondence.in(folder.getRoot().toPath()), OURS);
    assertThat(served.get(token, "/threads").get("built").asBoolean(), is(false));
    shell.ok("threads", "build", "--runner", "direct");
    JsonNode threads = served.get(token, "/threads");
    String path = "/threads/" + threads.at("/items/0/thread").asText();
    JsonNode tree = served.get(token, path);

    assertThat(threads.findValuesAsText("emails"), contains("5", "5"));
    assertThat(threads.findValuesAsText("to_read"), contains("3", "3"));
    assertThat(served.get(token, "/threads", "q", "crates").get("total").asInt(), is(0));
    assertThat(ids(tree), contains("question", "answer", "answer-copy", "misquote", "refusal"));
    assertThat(tree.findValuesAsText("depth"), contains("0", "1", "1", "2", "1"));
    assertThat(tree.at("/items/1/altered_words").asText(), containsString("[-500-]{+300+}"));
    assertThat(tree.at("/items/3/excerpt").asText(), is("Agreed."));
    assertThat(
        "a reply's marks are no edit",
        parts(
            served.get(token, "/passages/copied", "a", "answer", "b", "misquote").get("b_parts"),
            "mark",
            "edited"),
        not(hasItem(containsString(">"))));
    assertThat(
        ids(served.get(token, path, "to_read", true)), contains("answer", "misquote", "refusal"));

    String theirs = shell.rows("threads", "list", "--domain", THEIRS).get(0).get("thread");
    assertThat(served.send(token, "GET", "/threads/" + theirs).statusCode(), is(404));
    for (String domain : List.of(THEIRS, OURS)) {
      String late = Correspondence.email("di", 5, "Late.");
      shell.run(shell.jsonl(domain + ".jsonl", List.of(Tenants.record(domain, "late", late))));
      assertThat(served.get(token, path).get("notice").isNull(), is(domain.equals(THEIRS)));
    }
  }

  @Test
  public void aRefusalNamesTheArgumentAtFault() throws IOException {
    serve(Tenants.copyTo(folder.getRoot().toPath()));

    assertThat(fault("GET", "/compare", "domain", OURS, "a", "march", "b", "may"), is("b"));
    assertThat(fault("POST", "/holds", "domain", OURS, "id", "may"), is("id"));
    assertThat(fault("POST", "/plans", "domain", OURS, "level", "far"), is("level"));
    assertThat(
        fault("POST", "/plans", "domain", OURS, "level", "text", "threshold", 0.9),
        is("threshold"));
    assertThat(
        fault("POST", "/settings", "values", Map.of("near.shingle", "many")), is("near.shingle"));
  }

  private void serve(Shell copy, String... domains) {
    shell = copy;
    served = new Served(shell);
    token = served.token("counsel", "review,manage", domains);
  }

  private static String[] apply(String plan) {
    return new String[] {
      "dedup", "apply", "--confirm", "--runner", "direct", "--domain", OURS, "--plan", plan
    };
  }

  private void label(String by, String label) {
    served.post(by, "/labels", "a", "march", "b", "april", "label", label);
  }

  private JsonNode withdraw(String by, String which) {
    return served.post(by, "/labels/withdraw", "a", "april", "b", "march", "which", which);
  }

  private String fault(String method, String path, Object... arguments) throws IOException {
    return Served.JSON
        .readTree(served.send(token, method, path, arguments).body())
        .path("argument")
        .asText();
  }

  private List<Map<String, String>> csv(String path, Object... arguments) {
    return Shell.parseCsv(served.send(token, "GET", path, arguments).body().substring(1));
  }

  private static List<String> ids(JsonNode page) {
    return page.findValues("document").stream().map(name -> name.get("id").asText()).toList();
  }

  private static List<String> parts(JsonNode within, String key, String value) {
    return within.findParents(key).stream()
        .filter(part -> part.get(key).asText().equals(value))
        .map(part -> part.get("text").asText())
        .toList();
  }
}
