package dev.nearkin.server;

import static dev.nearkin.server.Tenants.OURS;
import static dev.nearkin.server.Tenants.THEIRS;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nearkin.cli.Shell;
import dev.nearkin.transforms.model.Level;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** A token for one domain gets the answers that it would get if there were no other. */
public final class IsolationTest {
  private static final String EVERYTHING = "review,manage,overlay,resolve";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void everyAnswerIsAsInAWorkspaceOfItsOwn() throws IOException {
    List<Map<String, Object>> ours =
        Tenants.records().stream().filter(each -> each.get("tenant").equals(OURS)).toList();
    Shell alone = new Shell(folder.newFolder().toPath());
    prepare(alone, alone.jsonl("ours.jsonl", ours));

    // Theirs come first, in a file of their own and in one that is shared.
    Shell shared = new Shell(folder.newFolder().toPath());
    List<Map<String, Object>> both = new ArrayList<>(theirs("early"));
    both.addAll(ours);
    prepare(
        shared,
        shared.file("a.csv", "ID,tenant,text\nfirst," + THEIRS + ",some words\n"),
        shared.jsonl("both.jsonl", both));

    try (Served own = new Served(alone);
        Served served = new Served(shared)) {
      keepBusy(served);
      List<String> expected = answers(own);
      List<String> actual = answers(served);
      for (int i = 0; i < expected.size(); i++) {
        assertThat(actual.get(i), is(expected.get(i)));
      }
    }
  }

  private static void prepare(Shell shell, String... inputs) {
    shell.run(
        Stream.concat(Stream.of(inputs), Stream.of("--domain-field", "tenant"))
            .toArray(String[]::new));
    shell.ok("concepts", "build", "--runner", "direct");
    shell.ok("passages", "build", "--runner", "direct", "--passage-min-groups", "2");
    shell.ok("dedup", "apply", "--confirm", "--runner", "direct");
    shell.ok("holds", "add", "policy-copy", "--domain", OURS);
  }

  /** Copies of our texts, so that they would match, and would sway a search or a model. */
  private static List<Map<String, Object>> theirs(String name) {
    return Tenants.records().stream()
        .map(each -> Tenants.record(THEIRS, name + each.get("id"), each.get("text") + " draft"))
        .toList();
  }

  private static void keepBusy(Served served) throws IOException {
    String token = served.token("theirs", EVERYTHING, THEIRS);
    served.shell.run(served.shell.jsonl("later.jsonl", theirs("late")));
    served.post(token, "/labels", "a", "earlymarch", "b", "earlyapril", "label", "unrelated");
    served.post(token, "/holds", "id", "early", "prefix", true);
    served.post(
        token, "/resolve", "principals", List.of(), "hits", List.of("earlymarch", "latemarch"));
    served.send(token, "POST", "/overlay");
    served.shell.ok("concepts", "build", "--runner", "direct");
  }

  private static List<String> answers(Served served) {
    String token = served.token("ours", EVERYTHING, OURS);
    List<Object> answers = new ArrayList<>();
    for (String path :
        List.of(
            "/session",
            "/report",
            "/model",
            "/suggestions",
            "/rules",
            "/rules/r1",
            "/holds",
            "/settings",
            "/passages/contained",
            "/passages/repeated",
            "/tasks")) {
      answers.add(served.get(token, path));
    }
    for (Level level : Level.values()) {
      JsonNode groups = served.get(token, "/groups", "level", level.key());
      answers.add(groups);
      for (String group : groups.findValuesAsText("group")) {
        answers.add(served.get(token, "/groups/" + group, "level", level.key()));
      }
    }
    answers.add(served.get(token, "/search", "q", "draft"));
    answers.add(served.get(token, "/compare", "a", "note-0", "b", "rewrite-0"));
    answers.add(served.send(token, "GET", "/compare", "a", "early", "b", "p").body());
    answers.add(served.send(token, "POST", "/overlay", "changed", true).body());
    answers.add(served.get(token, "/document", "id", "policy"));
    answers.add(served.get(token, "/passages/copied", "a", "note-0", "b", "rewrite-0"));
    answers.add(served.send(token, "GET", "/rules/r1/csv").body());
    answers.add(served.post(token, "/match/all", "text", Shell.words(0, 300)));
    answers.add(served.post(token, "/holds", "id", "", "prefix", true, "dry_run", true));
    JsonNode plan = served.finish(token, served.post(token, "/plans"));
    answers.add(plan.get("result"));
    answers.add(plan.get("notes"));
    answers.add(served.get(token, "/plans/" + plan.get("task").asText()));
    answers.add(
        served.post(
            token, "/resolve", "principals", List.of(), "hits", List.of("policy", "earlypolicy")));
    answers.add(served.post(token, "/match", "principals", List.of(), "text", Shell.words(0, 300)));
    return answers.stream()
        .map(answer -> answer.toString().replaceAll("\"created\":\"[^\"]+\"", ""))
        .toList();
  }
}
