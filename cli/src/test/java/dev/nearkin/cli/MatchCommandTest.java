package dev.nearkin.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** {@code match}, on a workspace with two domains and with field names of its own. */
public final class MatchCommandTest {
  private static final String POLICY = Shell.words(0, 300) + " pay $500";

  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static Shell shell;

  @BeforeClass
  public static void run() throws IOException {
    shell = new Shell(FOLDER.getRoot().toPath());
    String records =
        shell.jsonl(
            "stored.jsonl",
            List.of(
                Map.of("tenant", "acme", "id", "open", "body", POLICY, "acl", List.of("staff")),
                Map.of("tenant", "acme", "id", "sealed", "body", POLICY + "\n", "acl", List.of()),
                Map.of(
                    "tenant", "globex", "id", "theirs", "body", POLICY, "acl", List.of("staff"))));
    shell.run(
        records, "--domain-field", "tenant", "--text-field", "body", "--readers-field", "acl");
  }

  @Test
  public void aTextMatchesInOneDomainAndOnlyWhatTheRequesterMayRead() {
    assertThat(
        matches("--text", POLICY, "--domain", "acme"),
        contains("text acme open exact false", "text acme sealed text false"));
    assertThat(
        matches("--text", POLICY.replace("$", "€"), "--domain", "acme", "--as", "ann,staff"),
        contains("text acme open near true"));
    assertThat(matches("--text", POLICY, "--domain", "acme", "--as", ""), empty());
    assertThat(matches("--text", POLICY, "--domain", "nobody"), empty());
    assertThat(shell.refused("match", "--text", POLICY), containsString("--domain"));
    assertThat(shell.state().manifest().number(), is(1));
  }

  @Test
  public void filesAreReadAsByARunAndRecordsStayInTheirOwnDomains() throws IOException {
    String page = shell.file("page.html", "<html><body><p>" + POLICY + "</p></body></html>");
    assertThat(matches(page, "--domain", "globex"), contains("page.html globex theirs text false"));
    assertThat(shell.refused("match", page), containsString("--domain"));

    String records =
        shell.jsonl(
            "new.jsonl",
            List.of(
                Map.of("tenant", "globex", "id", "a", "body", POLICY, "draft", "nothing like it"),
                Map.of("tenant", "acme", "id", "b", "body", "nothing like it", "draft", POLICY)));
    assertThat(matches(records), contains("a globex theirs exact false"));
    assertThat(
        matches(records, "--text-field", "draft", "--as", "staff"),
        contains("b acme open exact false"));
    Shell.Output confined = shell.call("match", records, "--domain", "acme");
    assertThat(confined.status(), is(2));
    assertThat(confined.err(), containsString("globex"));
    assertThat(confined.out(), not(containsString("theirs")));
  }

  @Test
  public void whatIsNotComparedIsNamedAndTheRestIsAnswered() throws IOException {
    String large = shell.file("a-large.txt", "word ".repeat((16 << 20) / 5 + 1));
    String copy = shell.file("copy.txt", POLICY);
    Shell.Output mixed = shell.call("match", large, copy, "--domain", "globex");
    assertThat(mixed.status(), is(2));
    assertThat(mixed.err(), containsString("a-large.txt: The text has 16777220 bytes"));
    assertThat(mixed.out(), containsString("theirs"));

    // A reader would take this for an unreadable file, and compare its bytes.
    try (RandomAccessFile file = new RandomAccessFile(large, "rw")) {
      file.setLength(300 << 20);
    }
    assertThat(
        shell.refused("match", large, "--domain", "acme"), containsString("has 314572800 bytes"));

    String broken = shell.jsonl("broken.jsonl", List.of(Map.of("tenant", "acme", "body", " ")));
    Files.writeString(Path.of(broken), "{\"body\": \n", StandardOpenOption.APPEND);
    Shell.Output warned = shell.call("match", broken);
    assertThat(warned.status(), is(0));
    assertThat(warned.err(), containsString("broken.jsonl, line 2"));
    assertThat(warned.err(), containsString("no_text"));

    String other = shell.jsonl("other.jsonl", List.of(Map.of("tenant", "acme", "words", POLICY)));
    assertThat(shell.refused("match", other), containsString("--text-field words"));
    assertThat(shell.refused("match"), containsString("--text"));
    assertThat(shell.refused("match", copy, "--text", POLICY), containsString("--text"));
  }

  private static List<String> matches(String... args) {
    return shell
        .rows(Stream.concat(Stream.of("match"), Stream.of(args)).toArray(String[]::new))
        .stream()
        .map(
            row ->
                Stream.of("query", "domain", "id", "level", "conflict")
                    .map(row::get)
                    .collect(Collectors.joining(" ")))
        .toList();
  }
}
