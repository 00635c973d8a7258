package dev.nearkin.cli;

import static dev.nearkin.cli.Shell.words;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.nearkin.cli.Shell.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** No document reaches other readers or another domain unnoticed. */
public final class DomainsAndReadersTest {
  private static final String TEXT = words(0, 50);
  private static final String STRAYS =
      "this workspace has domains, and 1 document went to the empty";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private Shell shell;

  @Before
  public void open() {
    shell = new Shell(folder.getRoot().toPath());
  }

  @Test
  public void aRecordThatComesAgainWithoutItsReadersIsNamed() throws IOException {
    String first =
        shell.jsonl(
            "1.jsonl",
            Stream.of("same", "changed", "closed")
                .map(id -> Map.of("id", id, "text", TEXT, "readers", List.of("ann")))
                .toList());
    assertThat(notesOfRun(first), not(containsString("Warning")));
    String second =
        shell.jsonl(
            "2.jsonl",
            List.of(
                Map.of("id", "same", "text", TEXT),
                Map.of("id", "changed", "text", words(0, 51)),
                Map.of("id", "closed", "text", TEXT, "readers", List.of()),
                Map.of("id", "new", "text", TEXT)));
    assertThat(
        notesOfRun(second),
        allOf(
            containsString("everyone may now read 2 documents"),
            containsString("same came without readers"),
            containsString("changed came without readers"),
            not(containsString("closed came")),
            not(containsString("new came"))));
  }

  @Test
  public void aFileWithoutADomainIsWarnedOfAndCanBeMovedIntoOne() throws IOException {
    shell.run(
        shell.jsonl("1.jsonl", List.of(Map.of("id", "r", "tenant", "acme", "text", TEXT))),
        "--domain-field",
        "tenant");
    String file = shell.file("a.txt", TEXT);
    assertThat(
        notesOfRun(file), allOf(containsString(STRAYS), containsString("--domain NAME --sync")));
    String bare = shell.jsonl("2.jsonl", List.of(Map.of("id", "s", "text", TEXT)));
    String table = shell.file("3.csv", "id,text\nt," + TEXT + "\n");
    String own =
        shell.jsonl("4.jsonl", List.of(Map.of("id", "u", "tenant", "globex", "text", TEXT)));
    assertThat(
        notesOfRun(file, bare, table, own, "--domain", "acme", "--sync"),
        not(containsString("Warning")));
    assertThat(documents(), contains("acme r", "acme s", "acme t", "globex u", "acme a.txt"));
    assertThat(shell.results().get("a.txt").get("near_size"), is("4"));
  }

  @Test
  public void aDomainStaysWithItsInputAndWithNoOther() throws IOException {
    String acme = file("tenants/acme/share/a.txt").getParent().toString();
    String globex = file("tenants/globex/share/a.txt").getParent().toString();
    shell.run(acme, "--domain", "acme");
    shell.run(globex, "--domain", "globex", "--replace");
    file("tenants/acme/share/b.txt");
    file("tenants/stray.txt");
    assertThat(notesOfRun(shell.folder() + "/tenants", "--sync"), containsString(STRAYS));
    List<String> expected =
        List.of(
            "acme share/a.txt",
            "globex globex/share/a.txt",
            "acme tenants/acme/share/b.txt",
            " tenants/stray.txt");
    assertThat(documents(), is(expected));
    assertThat(shell.rows("pairs", "--domain", "globex"), is(empty()));
    assertThat(shell.refused("resolve", "--as", "ann", "share/a.txt"), containsString("--domain"));
    shell.run("--reread");
    assertThat(documents(), is(expected));
    shell.ok("export", "--to", shell.folder() + "/out", "--domain", "globex");
    assertThat(Files.readString(shell.folder().resolve("out/globex/share/a.txt")), is(TEXT));
    shell.run(acme, globex, "--fresh");
    assertThat(
        Shell.column(shell.rows("results"), "domain"),
        containsInAnyOrder("acme", "acme", "globex"));
    shell.ok("verify");
  }

  private Path file(String name) throws IOException {
    Path path = shell.folder().resolve(name);
    Files.createDirectories(path.getParent());
    return Files.writeString(path, TEXT);
  }

  private String notesOfRun(String... arguments) {
    Output output =
        shell.call(Stream.concat(Stream.of("run"), Stream.of(arguments)).toArray(String[]::new));
    assertThat(output.err(), output.status(), is(0));
    return output.err();
  }

  private List<String> documents() {
    return shell.rows("results").stream()
        .map(row -> row.get("domain") + " " + row.get("id"))
        .toList();
  }
}
