package dev.nearkin.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZOutputFile;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Deleting all that {@code dedup files} lists loses nothing. */
public class DedupFilesTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Shell shell;
  private Path in;

  @Before
  public void begin() {
    shell = new Shell(folder.getRoot().toPath());
    in = shell.folder().resolve("in");
  }

  @Test
  public void onlyFilesThatLoseNothingAreListedAndASyncUndoesNoOtherRemoval() throws IOException {
    Path kept = write("a.txt", text(0));
    Path copy = write("copy \"1\"\n\u00e9.txt", text(0));
    write("lossy.txt", text(0).replace(Shell.words(50, 51), "other"));
    write("m1.mbox", mail(1) + mail(2));
    write("m2 copy.mbox", mail(2) + mail(1));
    write("m3 partly.mbox", mail(1) + mail(3));
    write("n deleted member.mbox", mail(1) + mail(4));
    write("r1.jsonl", record("a", 5, ""));
    write("r2 copy.jsonl", record("b", 5, ""));
    write("r3 same id.jsonl", record("b", 5, ""));
    write("r4 reject.jsonl", record("c", 5, "") + "{\"id\":\n");
    write("r5 unread.jsonl", record("d", 5, ",\"amount\":7"));
    zip("z1 copies.zip", Map.of("x.txt", text(0)));
    zip("z2 partly.zip", Map.of("x.txt", text(0), "y.txt", text(6)));
    zip("z3 history.zip", Map.of("x.txt", text(0), ".git/log", text(7)));
    zip("z4 held.zip", Map.of("held.txt", text(0)));
    zip("z5 unreadable.zip", Map.of("x.txt", text(0), "bad.docx", "PK\3\4 cut off"));
    sevenZip("z6 copies.7z", Map.of("x.txt", text(0)));
    sevenZip("z7 history.7z", Map.of("x.txt", text(0), ".git/log", text(7)));
    shell.run(in.toString());
    Shell.Output early = shell.call("dedup", "files", "-0");
    assertThat(early.out(), is(""));
    assertThat(early.err(), containsString("dedup apply --confirm --lossless"));

    shell.ok("holds", "add", "in/z4 held.zip");
    shell.ok("delete", "in/n deleted member.mbox/2.eml");
    shell.ok("dedup", "apply", "--confirm");

    List<String> safe =
        List.of(
            copy.getFileName().toString(),
            "m2 copy.mbox",
            "r2 copy.jsonl",
            "r3 same id.jsonl",
            "z1 copies.zip",
            "z6 copies.7z");
    assertThat(listed(), is(safe));
    assertThat(
        listed("--lossy").stream().filter(name -> !safe.contains(name)).toList(),
        contains("lossy.txt", "r5 unread.jsonl"));
    assertThat(listed("--domain", "other"), empty());
    assertThat(
        shell.rows("dedup", "files").get(0),
        is(
            Map.of(
                "path", copy.toString(),
                "bytes", String.valueOf(Files.size(copy)),
                "stand_in_path", kept.toString())));
    String summary = shell.call("dedup", "files").err();
    assertThat(summary, containsString("6 files ("));
    assertThat(summary, containsString("Left out 2 files with words, extras or fields"));
    assertThat(summary, containsString("z3 history.zip: it holds something"));
    assertThat(summary, containsString("n deleted member.mbox: it holds something"));

    for (String name : safe) {
      Files.delete(in.resolve(name));
    }
    shell.run(in.toString(), "--sync");
    assertThat(listed(), empty());
    assertThat(listed("--lossy"), contains("lossy.txt", "r5 unread.jsonl"));
    shell.ok("verify");
  }

  @Test
  public void aFileIsLeftOutIfItOrItsStandInIsNoLongerWhatWasRead() throws IOException {
    for (int i = 0; i < 6; i++) {
      write("a" + i + ".txt", text(i));
      write("b" + i + ".txt", text(i));
    }
    write("a6.jsonl", record("a", 6, ""));
    write("b6.jsonl", record("b", 6, ""));
    write("a7.mbox", mail(7));
    write("b7.mbox", mail(7));
    zip("a8.zip", Map.of("x.txt", text(8)));
    Files.copy(in.resolve("a8.zip"), in.resolve("b8.zip"));
    shell.run(in.toString());
    shell.ok("dedup", "apply", "--confirm", "--lossless");
    assertThat(listed().size(), is(9));

    for (String name : List.of("a0.txt", "b1.txt", "a6.jsonl", "b7.mbox")) {
      changeUnnoticeably(in.resolve(name));
    }
    Files.delete(in.resolve("a2.txt"));
    Files.delete(in.resolve("a8.zip"));
    Files.delete(in.resolve("a3.txt"));
    Files.createSymbolicLink(in.resolve("a3.txt"), in.resolve("b3.txt"));
    Files.delete(in.resolve("b4.txt"));
    Files.setLastModifiedTime(in.resolve("b5.txt"), FileTime.fromMillis(0));

    assertThat(listed(), contains("b5.txt"));
    String warnings = shell.call("dedup", "files").err();
    assertThat(warnings, containsString("b0.txt: its stand-in in " + in.resolve("a0.txt")));
    assertThat(warnings, containsString("b1.txt: it has changed"));
    assertThat(warnings, containsString("b3.txt: it is the same file as " + in.resolve("a3.txt")));
    assertThat(warnings, containsString("b4.txt: it has gone"));
    assertThat(warnings, containsString("Left out 8 files that failed a check"));
  }

  @Test
  public void aFileThatAnotherPathOrALoadFileNeedsIsNotListed() throws IOException {
    Path linked = write("b.txt", text(0));
    Path named = write("c.txt", text(1));
    Path loadFile = write("rows.csv", "id,file\nrow,c.txt\n");
    write("d.txt", text(2));
    write("e.txt", text(2));
    Path other = Files.createDirectory(shell.folder().resolve("other"));
    Files.createSymbolicLink(other.resolve("link.txt"), linked);
    shell.run(loadFile.toString(), "--text-path-field", "file");
    shell.run(other.toString());
    shell.run(linked.toString(), named.toString(), in + "/d.txt", in + "/e.txt");
    shell.ok("dedup", "apply", "--confirm");

    assertThat(
        shell.results().values().stream()
            .filter(row -> row.get("removed").equals("true"))
            .map(row -> row.get("id"))
            .toList(),
        containsInAnyOrder("b.txt", "c.txt", "e.txt"));
    assertThat(listed("--lossy"), contains("e.txt"));
    assertThat(shell.call("dedup", "files").err(), containsString("c.txt: a load file names it"));
  }

  @Test
  public void aNameThatIsNotUtf8IsPrintedAndExportedByteForByte() throws Exception {
    write("a.txt", text(0));
    Path copy = Files.writeString(Path.of(URI.create(in.toUri() + "b%E9.txt")), text(0));
    Files.writeString(Path.of(URI.create(in.toUri() + "b%E8.txt")), text(1));
    Files.createDirectory(Path.of(URI.create(in.toUri() + "c%E8")));
    Files.writeString(Path.of(URI.create(in.toUri() + "c%E8/d.txt")), text(2));
    shell.run(in.toString());
    shell.ok("dedup", "apply", "--confirm");

    Process listing = shell.process("dedup", "files", "-0").redirectError(Redirect.DISCARD).start();
    assertThat(
        new String(listing.getInputStream().readAllBytes(), ISO_8859_1), is(in + "/b\u00e9.txt\0"));
    assertThat(listing.waitFor(), is(0));

    Path out = shell.folder().resolve("out");
    shell.ok("export", "--to", out.toString());
    assertThat(Files.exists(out.resolve("in").resolve(copy.getFileName())), is(false));
    assertThat(Files.readString(Path.of(URI.create(out.toUri() + "in/c%E8/d.txt"))), is(text(2)));
  }

  private List<String> listed(String... options) {
    String out =
        shell.ok(
            Stream.concat(Stream.of("dedup", "files", "--null"), Stream.of(options))
                .toArray(String[]::new));
    assertThat(out.isEmpty() || out.endsWith("\0"), is(true));
    return Stream.of(out.split("\0"))
        .filter(path -> !path.isEmpty())
        .map(path -> in.relativize(Path.of(path)).toString())
        .toList();
  }

  /** With the size and time that it had. */
  private static void changeUnnoticeably(Path file) throws IOException {
    FileTime time = Files.getLastModifiedTime(file);
    String content = Files.readString(file);
    String changed = content.replace("The end", "Not yet");
    assertThat(changed, is(not(content)));
    Files.setLastModifiedTime(Files.writeString(file, changed), time);
  }

  private static String text(int number) {
    return Shell.words(200 * number, 200 * number + 200) + ". The end.";
  }

  private static String record(String id, int text, String more) {
    return "{\"id\":\"%s\",\"text\":\"%s\"%s}\n".formatted(id, text(text), more);
  }

  private static String mail(int text) {
    return "From a@example.com Mon Jan  5 10:00:00 2026\nFrom: a@example.com\nTo: b@example.com\n"
        + "Subject: Notes\n\n%s\n\n".formatted(text(text));
  }

  private Path write(String name, String content) throws IOException {
    return Files.writeString(Files.createDirectories(in).resolve(name), content);
  }

  private void sevenZip(String name, Map<String, String> members) throws IOException {
    try (SevenZOutputFile archive = new SevenZOutputFile(in.resolve(name).toFile())) {
      for (Map.Entry<String, String> member : members.entrySet()) {
        SevenZArchiveEntry entry = new SevenZArchiveEntry();
        entry.setName(member.getKey());
        archive.putArchiveEntry(entry);
        archive.write(member.getValue().getBytes(UTF_8));
        archive.closeArchiveEntry();
      }
    }
  }

  private void zip(String name, Map<String, String> members) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(in.resolve(name)))) {
      for (Map.Entry<String, String> member : members.entrySet()) {
        zip.putNextEntry(new ZipEntry(member.getKey()));
        zip.write(member.getValue().getBytes(UTF_8));
      }
    }
  }
}
