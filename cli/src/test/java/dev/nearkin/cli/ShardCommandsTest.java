package dev.nearkin.cli;

import static dev.nearkin.cli.Shell.words;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Shards as a training-data engineer brings them. */
public final class ShardCommandsTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private Shell shell;

  @Before
  public void begin() {
    shell = new Shell(folder.getRoot().toPath());
  }

  @Test
  public void joinedFieldsAreRememberedAndSwappedPartsOrOtherQuestionsAreNeverRemoved()
      throws IOException {
    String one = words(0, 300);
    String other = words(300, 600);
    shell.run(
        shell.jsonl(
            "a.jsonl",
            List.of(
                record("paris", "What is the capital of France?", "Paris"),
                record("troy", "Who took Helen to Troy?", "Paris"),
                record("sum", "What is the result of 2+2?", words(900, 1500)),
                record("product", "What is the result of 7*9?", words(900, 1500)),
                record("ab", "ab", "c"),
                record("bc", "a", "bc"),
                record("long", one, other),
                record("swapped", other, one),
                record("chat", chat("user", one, "assistant", other), ""),
                record("roles", chat("assistant", one, "user", other), ""),
                record("turns", chat("user", other, "assistant", one), ""))),
        "--preset=web",
        "--text-field=q",
        "--text-field=a");
    shell.run(
        shell.jsonl(
            "b.jsonl",
            List.of(
                record("copy", "a", "bc"),
                record("near", chat("user", one, "assistant", other + " indeed"), ""))));
    assertThat(removals(), is(List.of("copy for bc", "near for chat")));
    String shown = shell.ok("config", "show");
    assertThat(shown, containsString("text: [q, a]"));
    assertThat(
        shell.run(
            folder.getRoot() + "/a.jsonl", "--dry-run", "--config", shell.file("c.yaml", shown)),
        containsString("text = q + a"));
  }

  @Test
  public void anyOtherRepeatedFieldFlagWarns() throws IOException {
    String file = shell.jsonl("a.jsonl", List.of(Map.of("id", "1", "url", "u", "text", "x")));
    Shell.Output twice = shell.call("run", file, "--dry-run", "--id-field=id", "--id-field=url");
    assertThat(twice.err(), containsString("--id-field is given more than once"));
    assertThat(twice.out(), containsString("id = url"));
    assertThat(
        shell.call("run", file, "--dry-run", "--id-field=url").err(),
        not(containsString("Warning")));
  }

  @Test
  public void aRunThatRejectsEveryRecordFailsAndSoDoesItsRetry() throws IOException {
    folder.newFolder("s");
    String[] run = {"run", "--runner=direct", folder.getRoot() + "/s"};
    shell.file("s/a.jsonl", "{\"text\": null}\n");
    assertThat(shell.call(run).status(), is(1));
    assertThat(shell.call(run).err(), containsString("every record that was read was rejected"));
    shell.file("s/b.jsonl", "{\"text\": null}\n{\"text\": \"fine\"}\n");
    assertThat(shell.call(run).status(), is(0));
    assertThat(shell.call(run).status(), is(0));
    shell.file("s/c.jsonl", "{\"text\": null}\n");
    assertThat(shell.call(run).status(), is(1));
    assertThat(shell.rows("rejects").size(), is(3));
  }

  @Test
  public void indwsQualityMarginDecidesTheAnchor() throws IOException {
    shell.run(
        shell.jsonl(
            "a.jsonl",
            List.of(
                Map.of("id", "first", "text", "same", "quality", 0.7),
                Map.of("id", "best", "text", "same", "quality", 0.9))),
        "--quality-field=quality",
        "--config",
        shell.file("indw.yaml", "dedup:\n  fuzzy_quality_margin: 0.25\n"));
    assertThat(removals(), is(List.of("best for first")));
    assertThat(removals("--quality-margin=0.05"), is(List.of("first for best")));
    assertThat(shell.refused("weights", "set", "9".repeat(400), "best"), containsString("256"));
  }

  @Test
  public void followingAHintLeavesRecordsInPlaceOfTheWholeFile() throws IOException {
    String tables = folder.newFolder("tables").toString();
    String json = folder.newFolder("json").toString();
    shell.file("tables/a.csv", "id,content\n1,one\n2,two\n");
    shell.jsonl(
        "json/a.json",
        List.of(Map.of("id", "3", "content", "three"), Map.of("id", "4", "content", "four")));
    assertThat(shell.call("run", tables).err(), containsString("--read-as records --sync"));
    assertThat(shell.call("run", json).err(), containsString("--text-field content --sync"));
    shell.run(json, "--text-field", "content", "--sync");
    shell.run(tables, "--read-as", "records", "--sync");
    assertThat(shell.results().keySet(), containsInAnyOrder("1", "2", "3", "4"));
  }

  private List<String> removals(String... options) {
    return shell
        .rows(Stream.concat(Stream.of("dedup", "scan"), Stream.of(options)).toArray(String[]::new))
        .stream()
        .filter(row -> "remove".equals(row.get("action")))
        .map(row -> row.get("id") + " for " + row.get("anchor"))
        .toList();
  }

  private static Map<String, Object> record(String id, Object question, String answer) {
    return Map.of("id", id, "q", question, "a", answer);
  }

  private static List<Map<String, String>> chat(
      String role, String text, String nextRole, String nextText) {
    return List.of(
        Map.of("role", role, "content", text), Map.of("role", nextRole, "content", nextText));
  }
}
