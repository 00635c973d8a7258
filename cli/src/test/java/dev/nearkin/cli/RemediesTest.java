package dev.nearkin.cli;

import static dev.nearkin.cli.Shell.words;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.nearkin.cli.Shell.Output;
import dev.nearkin.pipelines.workspace.TableFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Parameterized.Parameters;

/**
 * Each row brings about a message, and does what it says. The message must then be gone, and the
 * workspace sound. In the rows, {@code ~} is the test's folder.
 */
@RunWith(Parameterized.class)
public final class RemediesTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();
  private static final Step NOTHING = shell -> {};
  private static final String QUESTIONS = "{\"q\": \"Which city?\", \"a\": \"Paris\"}\n".repeat(3);
  private static Shell shell;
  private static Path saved;

  private final Case row;

  private interface Step {
    void take(Shell shell) throws IOException;
  }

  /**
   * A message and its remedy.
   *
   * @param advice the words that name the remedy
   * @param settles whether the command then succeeds without that advice
   */
  public record Case(
      String name, Step cause, String command, String advice, Step remedy, boolean settles) {
    @Override
    public String toString() {
      return name;
    }
  }

  public RemediesTest(Case row) {
    this.row = row;
  }

  @Parameters(name = "{0}")
  public static List<Case> cases() {
    return Stream.of(ofInputs(), ofDamage(), ofOtherCommands()).flatMap(rows -> rows).toList();
  }

  private static Stream<Case> ofInputs() {
    return Stream.of(
        new Case(
            "a file has gone",
            remove("one.jsonl"),
            "export --to ~/out",
            "drop its documents with: nearkin run ~/one.jsonl",
            type("run ~/one.jsonl --sync"),
            true),
        added(
            "a folder has gone",
            all(remove("more/d.txt"), remove("more")),
            "run ~/more --sync",
            "--allow-empty"),
        typed("a file has changed", write("in/c.txt", "New"), "export --to ~/out", "run ~/in"),
        added("a folder is empty", remove("more/d.txt"), "run ~/more --sync", "--allow-empty"),
        added("the profile differs", NOTHING, "run ~/in --threshold 0.5", "--fresh"),
        added("the ids differ", NOTHING, "run ~/one.jsonl --id-field key", "--sync"),
        added("the domain differs", NOTHING, "run ~/more --domain acme", "--sync"),
        new Case(
            "another text field replaces every text",
            all(write("qa.jsonl", QUESTIONS), type("run ~/qa.jsonl --text-field a")),
            "run ~/qa.jsonl --text-field q --text-field a",
            "other fields or options.\nLeave those as they were, or add --replace",
            type("run ~/qa.jsonl --text-field q --text-field a --replace"),
            true),
        new Case(
            "a folder has moved",
            shell ->
                Files.move(
                    shell.folder().resolve("more"),
                    Files.createDirectory(shell.folder().resolve("new")).resolve("more")),
            "run --reread",
            "If a folder has moved, name it: nearkin run --reread FOLDER",
            type("run --reread ~/new/more"),
            true));
  }

  private static Stream<Case> ofDamage() {
    Step compacted = all(type("delete in/c.txt"), type("compact"));
    return Stream.of(
        new Case(
            "every table that a run can make again is missing",
            all(
                type("concepts build"),
                type("overlay --to ~/o.csv"),
                lose(file -> !file.isOfLedger())),
            "run ~/in",
            "nearkin run INPUT... --fresh -w ~/ws",
            type("run ~/in --fresh"),
            true),
        new Case(
            "a text under hold is missing",
            lose(file -> file.table().equals("texts")),
            "run ~/in",
            "which must have every document under hold",
            type("run ~/in --fresh"),
            true),
        new Case(
            "the documents are missing, and the inputs lack a held one",
            lose(file -> file.table().equals("documents")),
            "run ~/more --fresh",
            "or restore ~/ws/documents from a backup",
            shell -> copy(saved.resolve("ws/documents"), shell.workspace().resolve("documents")),
            true),
        restored("a file of the ledger is missing", lose(file -> file.table().equals("weights"))),
        restored("the ledger and the rest are missing", lose(file -> true)),
        typed(
            "the last manifest is missing",
            remove("ws/manifests/0000000004.json"),
            "holds add in/c.txt --reason Audit",
            "compact --discard-lost-changes -w ~/ws"),
        new Case(
            "the last manifest is damaged",
            write("ws/manifests/0000000004.json", "{"),
            "run ~/in",
            "remove it and then: nearkin compact --discard-lost-changes -w ~/ws",
            all(remove("ws/manifests/0000000004.json"), type("compact --discard-lost-changes")),
            true),
        new Case(
            "a compaction's manifest is damaged",
            all(
                compacted,
                keep("ws/manifests/0000000006.json"),
                write("ws/manifests/0000000006.json", "{")),
            "status",
            "Restore it from a backup. Failing that, start another workspace",
            shell ->
                copy(
                    shell.folder().resolve("kept"),
                    shell.workspace().resolve("manifests/0000000006.json")),
            true),
        new Case(
            "an old manifest is damaged",
            all(write("ws/manifests/0000000001.json", "{"), write("in/e.txt", "New")),
            "run ~/in",
            "remove it: a later one has the present state",
            remove("ws/manifests/0000000001.json"),
            true));
  }

  private static Stream<Case> ofOtherCommands() {
    return Stream.of(
        new Case(
            "there is no such rule",
            NOTHING,
            "dedup show r9",
            "nearkin dedup list -w ~/ws",
            type("dedup list"),
            false),
        new Case(
            "going back to a generation past a compaction",
            type("run --new-generation --threshold 0.5"),
            "generations activate 2",
            "To go back: nearkin generations activate 1 -w ~/ws",
            all(type("delete in/b.txt"), type("compact"), type("generations activate 1")),
            false),
        new Case(
            "undoing a rule past a compaction",
            type("dedup rollback r1"),
            "dedup apply --confirm",
            "To undo: nearkin dedup rollback r2 -w ~/ws",
            all(type("compact"), type("dedup rollback r2")),
            false),
        new Case(
            "the automatic overlay cannot be written",
            write("two.jsonl", "{\"id\": \"a\\nb\", \"text\": \"New\"}\n"),
            "run ~/two.jsonl --near-auto-overlay",
            "Write the overlay as .csv",
            type("run ~/two.jsonl --overlay-file ~/o.csv"),
            true),
        new Case(
            "the automatic overlay's folder is in the way",
            all(
                type("run ~/in --near-auto-overlay --overlay-file ~/sub/o.csv"),
                remove("sub/o.csv"),
                remove("sub"),
                write("sub", ""),
                type("delete more/d.txt")),
            "delete in/c.txt",
            "Once that is mended: nearkin overlay --to ~/sub/o.csv -w ~/ws",
            all(remove("sub"), type("overlay --to ~/sub/o.csv")),
            false),
        new Case(
            "a record holds itself",
            all(
                write("two.jsonl", "{\"id\": \"h\", \"text\": \"A\", \"hold\": true}\n"),
                type("run ~/two.jsonl")),
            "delete h",
            "run that again without it",
            all(write("two.jsonl", "{\"id\": \"h\", \"text\": \"A\"}\n"), type("run ~/two.jsonl")),
            true),
        new Case(
            "a plan asks for less than the workspace's threshold",
            NOTHING,
            "dedup scan --threshold 0.5",
            "nearkin run --threshold 0.5 --new-generation -w ~/ws",
            all(type("run --threshold 0.5 --new-generation"), type("generations activate 2")),
            true),
        new Case(
            "a document is held",
            NOTHING,
            "delete in/a.txt",
            "Release the hold first",
            type("holds release in/a.txt"),
            true),
        typed("there are no concepts", NOTHING, "labels suggest", "concepts build"));
  }

  @BeforeClass
  public static void makeAWorkspaceWithALedger() throws IOException {
    shell = new Shell(FOLDER.newFolder().toPath());
    Files.createDirectory(shell.folder().resolve("in"));
    Files.createDirectory(shell.folder().resolve("more"));
    shell.file("in/a.txt", words(0, 100));
    shell.file("in/b.txt", words(0, 100));
    shell.file("in/c.txt", words(20, 120));
    shell.file("more/d.txt", words(200, 300));
    shell.jsonl("one.jsonl", List.of(Map.of("id", "r", "key", "k", "text", words(300, 400))));
    all(
            type("run ~/in ~/more ~/one.jsonl"),
            type("holds add in/a.txt --reason Audit"),
            type("dedup apply --confirm"),
            type("weights set 2 in/c.txt"))
        .take(shell);
    saved = FOLDER.getRoot().toPath().resolve("saved");
    copy(shell.folder(), saved);
  }

  @Test
  public void theRemedyWorks() throws IOException {
    // The workspace knows its sources by their paths, so every row works in the same folder.
    Files.move(shell.folder(), FOLDER.newFolder().toPath().resolve("used"));
    copy(saved, shell.folder());
    String advice = row.advice.replace("~", shell.folder().toString());
    row.cause.take(shell);
    Output before = shell.call(arguments(row.command));
    assertThat(before.out() + before.err(), containsString(advice));
    row.remedy.take(shell);
    if (row.settles) {
      Output after = shell.call(arguments(row.command));
      assertThat(after.err(), after.status(), is(0));
      assertThat(after.out() + after.err(), not(containsString(advice)));
    }
    shell.ok("verify");
  }

  /** The message gives a whole command. */
  private static Case typed(String name, Step cause, String command, String remedy) {
    return new Case(
        name, cause, command, "nearkin " + remedy, type(remedy.replace(" -w ~/ws", "")), true);
  }

  /** The message gives a flag to add. */
  private static Case added(String name, Step cause, String command, String flag) {
    Step remedy = type(command + " " + flag);
    // The flag that confirms an empty folder is needed for as long as that is named.
    return new Case(name, cause, command, flag, remedy, !flag.equals("--allow-empty"));
  }

  /** Only a backup helps, so a fresh start is neither advised nor made. */
  private static Case restored(String name, Step cause) {
    Step remedy =
        shell -> {
          assertThat(shell.call(arguments("run ~/in")).err(), not(containsString("--fresh")));
          copy(saved.resolve("ws"), shell.workspace());
        };
    return new Case(
        name, cause, "run ~/in --fresh", "Restore it from a backup. It has", remedy, true);
  }

  private static Step all(Step... steps) {
    return shell -> {
      for (Step step : steps) {
        step.take(shell);
      }
    };
  }

  private static Step type(String command) {
    return shell -> shell.ok(arguments(command));
  }

  private static Step write(String name, String content) {
    return shell -> shell.file(name, content);
  }

  private static Step keep(String name) {
    return shell -> copy(shell.folder().resolve(name), shell.folder().resolve("kept"));
  }

  private static Step remove(String name) {
    return shell -> Files.delete(shell.folder().resolve(name));
  }

  private static Step lose(Predicate<TableFile> chosen) {
    return shell -> {
      for (TableFile file : shell.state().manifest().files().stream().filter(chosen).toList()) {
        Files.delete(shell.workspace().resolve(file.path()));
      }
    };
  }

  private static String[] arguments(String command) {
    return Stream.of(command.split(" "))
        .map(word -> word.replace("~", shell.folder().toString()))
        .toArray(String[]::new);
  }

  /** With the times of change, to the nanosecond. */
  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> paths = Files.walk(from)) {
      for (Path path : paths.toList()) {
        Path target = to.resolve(from.relativize(path));
        if (!Files.isDirectory(target)) {
          Files.copy(path, target, StandardCopyOption.REPLACE_EXISTING);
          Files.setLastModifiedTime(target, Files.getLastModifiedTime(path));
        }
      }
    }
  }
}
