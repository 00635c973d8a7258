package dev.nearkin.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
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

/** A workspace that lacks a part is refused, and loses none of the rest. */
public final class PartialRestoreTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private Shell shell;
  private String input;

  @Before
  public void holdAndWeighTheSample() throws IOException {
    shell = Sample.SHELL.copyTo(folder.getRoot().toPath());
    shell.ok("holds", "add", Sample.MARCH, "--reason", "Audit");
    shell.ok("weights", "set", "2", Sample.APRIL);
    input = shell.file("more.txt", "More words");
  }

  @Test
  public void withoutAnyManifestEveryCommandSaysWhatToRestore() throws IOException {
    Path aside = setAside("manifests");
    assertNoChangeIsMade(1);
    assertThat(shell.call("status").err(), containsString("Restore " + manifest(1)));
    Files.move(aside, shell.workspace().resolve("manifests"));
    shell.ok("verify");
  }

  @Test
  public void withoutTheNewestManifestsTheOlderStateIsReadButNotChanged() throws IOException {
    for (int number = 3; number > 1; number--) {
      Files.delete(manifest(number));
      assertNoChangeIsMade(number);
      Output status = shell.call("status");
      assertThat(status.status(), is(0));
      assertThat(status.err(), containsString("Restore " + manifest(number)));
    }
  }

  @Test
  public void anEarlierFailureDoesNotExplainTheFilesOfALaterChange() throws IOException {
    Files.delete(manifest(3));
    Files.delete(manifest(2));
    Files.createFile(shell.workspace().resolve("staging/2-killed.begun"));
    assertNoChangeIsMade(2);
  }

  @Test
  public void aRestoredMarkerOfAFailedAttemptDoesNotExplainTheFilesOfTheCommit()
      throws IOException {
    shell.run(input);
    Files.delete(manifest(4));
    Files.createFile(shell.workspace().resolve("staging/4-killed.begun"));
    assertNoChangeIsMade(4);
    shell.ok("compact", "--discard-lost-changes");
    shell.ok("verify");
  }

  @Test
  public void olderManifestsAreNotNeeded() throws IOException {
    Files.delete(manifest(1));
    Files.delete(manifest(2));
    shell.ok("compact");
    shell.ok("verify");
    assertThat(shell.ok("holds", "list"), containsString("Audit"));
  }

  @Test
  public void theFilesOfALostCompactionAreNotGivenUp() throws IOException {
    shell.ok("compact");
    Files.delete(manifest(4));
    assertNoChangeIsMade(4);
    for (String command : List.of("status", "results", "verify")) {
      Output output = shell.call(command);
      assertThat(command, output.err(), containsString("Restore " + manifest(4)));
      assertThat(command, output.out() + output.err(), not(containsString("--fresh")));
    }
    List<Path> before = files();
    Output discard = shell.call("compact", "--discard-lost-changes");
    assertThat(discard.status(), is(1));
    assertThat(discard.err(), not(containsString("--discard")));
    assertThat(files(), is(before));
  }

  @Test
  public void withoutAnyOneFolderOfTablesNothingIsRunOrErased() throws IOException {
    List<String> tables =
        shell.state().manifest().files().stream().map(file -> file.table()).distinct().toList();
    assertThat(tables, hasSize(greaterThan(9)));
    for (String table : tables) {
      Path aside = setAside(table);
      assertRefused(table + "/", List.of(List.of("run", input), List.of("compact")));
      Files.move(aside, shell.workspace().resolve(table));
    }
  }

  @Test
  public void withoutTheDocumentsAFreshRunNeedsEachHeldOneInItsInputs() throws IOException {
    String first = shell.jsonl("first.jsonl", List.of(Map.of("id", "box-1", "text", "One")));
    String second = shell.jsonl("second.jsonl", List.of(Map.of("id", "box-2", "text", "Two")));
    shell.run(first, second);
    shell.ok("holds", "release", Sample.MARCH);
    shell.ok("holds", "add", "--prefix", "box-", "--reason", "Inquiry");
    setAside("documents");
    assertFreshRunIsRefused(first, "\"box-2\", which is under hold for Inquiry");
    setAside("results");
    assertFreshRunIsRefused(input, "the prefix \"box-\", which is under hold for Inquiry");
    shell.run(first, second, "--fresh");
    assertThat(Shell.column(shell.rows("holds", "list"), "id"), is(List.of("box-1", "box-2")));
    shell.ok("verify");
  }

  private void assertFreshRunIsRefused(String from, String message) {
    int before = shell.state().manifest().number();
    Output output = shell.call("run", from, "--fresh");
    assertThat(output.err(), containsString(message));
    assertThat(output.status(), is(1));
    assertThat(shell.state().manifest().number(), is(before));
  }

  private void assertNoChangeIsMade(int missing) throws IOException {
    assertRefused(
        "Restore " + manifest(missing),
        List.of(
            List.of("run", input),
            List.of("run", input, "--fresh"),
            List.of("compact"),
            List.of("verify")));
    // These look their documents up first, which the older state may not be able to do.
    assertRefused(
        "Restore ",
        List.of(
            List.of("delete", Sample.COPY),
            List.of("holds", "add", Sample.COPY, "--reason", "Another"),
            List.of("weights", "set", "3", Sample.COPY),
            List.of("labels", "add", Sample.COPY, Sample.APRIL, "--label", "unrelated"),
            List.of("dedup", "apply", "--confirm"),
            List.of("concepts", "build"),
            List.of("overlay", "--to", folder.getRoot() + "/overlay.csv")));
  }

  private void assertRefused(String message, List<List<String>> commands) throws IOException {
    List<Path> before = files();
    for (List<String> command : commands) {
      Output output = shell.call(command.toArray(String[]::new));
      assertThat(command.toString(), output.err(), containsString(message));
      assertThat(command.toString(), output.status(), is(1));
      assertThat(command.toString(), files(), is(before));
    }
  }

  private Path setAside(String name) throws IOException {
    return Files.move(shell.workspace().resolve(name), shell.folder().resolve(name));
  }

  private Path manifest(int number) {
    return shell.workspace().resolve("manifests/000000000" + number + ".json");
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(shell.workspace())) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
