package dev.nearkin.pipelines.jobs;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.stringContainsInOrder;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.dedup.Dedup;
import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.jobs.export.Export;
import dev.nearkin.pipelines.jobs.export.ExportRequest;
import dev.nearkin.pipelines.jobs.export.Exported;
import dev.nearkin.pipelines.ledger.Rules;
import dev.nearkin.pipelines.query.DocumentResult;
import dev.nearkin.pipelines.query.Results;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.testing.TestRunner;
import dev.nearkin.transforms.testing.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Exports of whole workspaces. */
public class ExportTest {
  private static final String TEXT = Texts.window(0, 300);
  private static final String MAIL =
      "From sender@example.com Mon Jan  5 10:00:00 2026\nFrom: sender@example.com\nTo: desk@example.com\nSubject: %s\n\n%s\n\n";
  private static final Exported.FileCounts COPIES = new Exported.FileCounts(0, 0, 0);
  private static final ExportRequest LINKS = new ExportRequest(null, null, 0, true, false);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Path root;
  private TestWorkspace workspace;
  private int exports;

  @Before
  public void begin() {
    root = folder.getRoot().toPath();
    workspace = new TestWorkspace(root);
  }

  @Test
  public void anExportHasWhatIsKeptAsItCameAndARollbackBringsTheRestBack() throws IOException {
    String first = "{ \"id\": \"a\", \"text\": \"" + TEXT + "\", \"extra\": [1.50, {}] }\r\n";
    String copy = "{\"id\":\"b\",\"text\":\"" + Texts.window(1, 300) + "\"}\r\n";
    String reject = "{\"id\":\"c\",\"text\":\"secret\",\"readers\":{\"a\":1}}\r\n";
    write("in/a.jsonl", first + reject + copy + first);
    write("in/copy.txt", TEXT);
    write("in/deep/own.txt", "A text of its own");
    String twice = MAIL.formatted("Minutes", Texts.window(900, 50));
    write("in/mail.mbox", twice + twice);
    write("other/a.jsonl", "{\"id\":\"x\",\"body\":\"one\"}\n");
    write("third/A.jsonl", "{\"id\":\"y\",\"body\":\"two\"}\n");
    workspace.run();
    for (String namesake : List.of("/other/a.jsonl", "/third/A.jsonl")) {
      workspace.jobs().run(RunRequest.of(List.of(root + namesake), Map.of("fields.text", "body")));
    }
    Map<String, String> whole = export(null);
    assertThat(whole.get("in/a.jsonl"), is(first + copy));
    List<DocumentResult> results = results();

    int state = workspace.state().manifest().number();
    Exported planned = exportTo("planned", DedupRequest.at(Level.NEAR));
    assertThat(workspace.state().manifest().number(), is(state));
    assertThat(
        planned,
        is(
            new Exported(
                5,
                3,
                5,
                0,
                1,
                List.of("in/mail.mbox"),
                1,
                List.of(),
                COPIES,
                new Exported.Planned(1, 0))));
    assertThat(
        files("planned"),
        is(
            Map.of(
                "in/a.jsonl", first,
                "in/deep/own.txt", "A text of its own",
                "in/mail.mbox", twice + twice,
                "a.jsonl", "{\"id\":\"x\",\"body\":\"one\"}\n",
                "source-5/A.jsonl", "{\"id\":\"y\",\"body\":\"two\"}\n")));

    new Dedup(workspace.workspace(), workspace)
        .apply(DedupRequest.at(Level.NEAR), "tidy", "reviewer");
    workspace.on(TestRunner.FLINK);
    assertThat(export(null), is(files("planned")));
    workspace.on(TestRunner.DIRECT);
    assertThat(Rules.rollBack(workspace.state(), "reviewer", "tidy").undone(), is(3L));
    assertThat(Rules.rollBack(workspace.state(), "reviewer", "tidy").undone(), is(0L));
    assertThat(results(), is(results));
    assertThat(export(null), is(whole));
  }

  @Test
  public void aChangedSourceIsRefusedAndADocumentThatLeftItsSourceIsNotLost() throws IOException {
    workspace.write(
        "a", List.of(TestWorkspace.record("left", "old words"), TestWorkspace.record("b", "more")));
    write("in/z.txt", "whole file");
    workspace.run();
    Path file = workspace.write("a", List.of(TestWorkspace.record("b", "more")));
    assertThat(
        assertThrows(UsageException.class, () -> export(null)).getMessage(),
        containsString("a.jsonl has changed"));
    workspace.run();
    assertThat(
        export(null).get(Exported.WITHOUT_SOURCE_FILE), containsString("\"text\":\"old words\""));
    write("taken/in/z.txt", "whole file");
    assertThat(
        assertThrows(UsageException.class, () -> exportTo("taken", null)).getMessage(),
        containsString("is not empty"));
    assertThat(
        assertThrows(UsageException.class, () -> exportTo("in/out", null)).getMessage(),
        containsString("an input"));

    for (Path tampered : List.of(file, root.resolve("in/z.txt"))) {
      FileTime time = Files.getLastModifiedTime(tampered);
      String content = Files.readString(tampered);
      Files.setLastModifiedTime(
          Files.writeString(tampered, content.replace("ore", "ist").replace("ole", "ite")), time);
      assertThat(
          assertThrows(UsageException.class, () -> exportTo("failed", null)).getMessage(),
          containsString("The content of " + tampered));
      assertThat(files("failed"), is(Map.of()));
      Files.setLastModifiedTime(Files.writeString(tampered, content), time);
    }
  }

  @Test
  public void aLoadFileTakesAlongTheFilesOfItsKeptRows() throws IOException {
    String header = "þControl Numberþ\u0014þTEXTPATHþ\u0014þNATIVEPATHþ\r\n";
    String row = "þD%1$dþ\u0014þ..\\text\\D%1$d.txtþ\u0014þNATIVES\\D%1$d.binþ\r\n";
    write("VOL1/DATA/load.dat", header + row.formatted(1) + row.formatted(2));
    for (int i = 1; i <= 2; i++) {
      write("VOL1/TEXT/D" + i + ".txt", TEXT);
      write("VOL1/NATIVES/D" + i + ".bin", "native");
    }
    workspace.jobs().run(RunRequest.of(List.of(root + "/VOL1/DATA/load.dat"), Map.of()));
    assertThat(
        export(DedupRequest.at(Level.TEXT)),
        is(
            Map.of(
                "VOL1/DATA/load.dat",
                header + row.formatted(1),
                "VOL1/TEXT/D1.txt",
                TEXT,
                "VOL1/NATIVES/D1.bin",
                "native")));
  }

  @Test
  public void noRecordIsExportedWithLessProtectionThanItsDocumentHas() throws IOException {
    String open = "{\"id\":\"%1$s\",\"text\":\"about %1$s\"}\n";
    String with = "{\"id\":\"%1$s\",\"text\":\"about %1$s\",%2$s}\n";
    String legal = "\"readers\":[\"legal\"]";
    String heldLater = with.formatted("repeat", "\"hold\":true");
    String signedElsewhere = with.formatted("twin", "\"signed\":true");
    write(
        "in/a.jsonl",
        Stream.of("plain", "secret", "signed", "held", "repeat", "twin")
                .map(open::formatted)
                .collect(Collectors.joining())
            + with.formatted("narrowed", "\"readers\":[\"legal\",\"sales\"]")
            + heldLater);
    write("in/b.jsonl", signedElsewhere);
    write("in/file.txt", "about in/file.txt");
    workspace.run();
    String later =
        open.formatted("plain")
            + with.formatted("secret", legal)
            + with.formatted("signed", "\"signed\":true")
            + with.formatted("held", "\"hold\":true")
            + with.formatted("narrowed", legal)
            + with.formatted("in/file.txt", legal);
    write("late/c.jsonl", later);
    workspace.jobs().run(RunRequest.of(List.of(root + "/late"), Map.of()));
    assertThat(
        export(null),
        is(Map.of("in/a.jsonl", heldLater, "in/b.jsonl", signedElsewhere, "late/c.jsonl", later)));

    write("late/c.jsonl", open.formatted("plain"));
    workspace
        .jobs()
        .run(new RunRequest(List.of(root + "/late"), Map.of(), true, false, false, true));
    Map<String, String> files = export(null);
    assertThat(
        files.keySet(),
        contains("in/a.jsonl", "in/b.jsonl", "late/c.jsonl", Exported.WITHOUT_SOURCE_FILE));
    assertThat(files.get("in/a.jsonl"), is(heldLater));
    assertThat(
        files.get(Exported.WITHOUT_SOURCE_FILE).lines().toList(),
        contains(
            stringContainsInOrder("secret", legal),
            stringContainsInOrder("signed", "\"signed\":true"),
            stringContainsInOrder("held", "\"hold\":true"),
            stringContainsInOrder("narrowed", legal),
            stringContainsInOrder("in/file.txt", legal)));
  }

  @Test
  public void aLaterVolumeRestrictsADocumentEvenWhenItIsReadTogetherWithTheEarlier()
      throws IOException {
    writeVolume(1, "");
    String later = writeVolume(2, "legal;sales");
    workspace.run();
    assertThat(export(null), is(Map.of("in/V2/load.dat", later, "in/V2/TEXT/D1.txt", TEXT)));

    String latest = writeVolume(3, "legal");
    workspace.run();
    assertThat(export(null), is(Map.of("in/V3/load.dat", latest, "in/V3/TEXT/D1.txt", TEXT)));
  }

  private String writeVolume(int number, String readers) throws IOException {
    String rows =
        "þControl Numberþ\u0014þTEXTPATHþ\u0014þreadersþ\nþD1þ\u0014þTEXT/D1.txtþ\u0014þ%sþ\n"
            .formatted(readers);
    write("in/V" + number + "/load.dat", rows);
    write("in/V" + number + "/TEXT/D1.txt", TEXT);
    return rows;
  }

  @Test
  public void aDeletedMemberIsWarnedOfForAsLongAsItsContainerHoldsIt() throws IOException {
    String first = MAIL.formatted("Minutes", Texts.window(0, 50));
    String second = MAIL.formatted("Salaries", Texts.window(900, 50));
    write("in/holds.mbox", first + second);
    write("in/lost.mbox", first + second);
    workspace.run();
    write("in/lost.mbox", first);
    workspace.run();
    workspace.delete("in/holds.mbox/2.eml", "in/lost.mbox/2.eml");
    Exported expected =
        new Exported(
            2,
            0,
            2,
            0,
            1,
            List.of("in/holds.mbox"),
            0,
            List.of(),
            COPIES,
            new Exported.Planned(0, 0));
    assertThat(exportTo("before", null), is(expected));

    // Other settings have every file read again.
    workspace.run(Map.of("fields.text", "body"));
    assertThat(exportTo("after", null), is(expected));
  }

  @Test
  public void filesKeepTheirTimesAndModesAndLinksNeverHarmASource() throws IOException {
    write("in/a.txt", TEXT);
    write("in/part.jsonl", "{\"id\":\"a\",\"text\":\"one\"}\nnot a record\n");
    write("in/whole.jsonl", "{\"id\":\"b\",\"text\":\"two\"}\n");
    write("in/deep/Thumbs.db", "litter");
    write("outside.txt", "reached by a link");
    Files.createSymbolicLink(root.resolve("in/z.txt"), Path.of("../outside.txt"));
    List<String> names = List.of("in/a.txt", "in/part.jsonl", "in/whole.jsonl", "in/z.txt");
    FileTime time = FileTime.fromMillis(1_000_000_000_123L);
    Set<PosixFilePermission> mode = PosixFilePermissions.fromString("rwxr-----");
    for (String name : names) {
      Files.setLastModifiedTime(Files.setPosixFilePermissions(root.resolve(name), mode), time);
    }
    workspace.run();
    Map<String, String> sources = files("in");
    Export export = new Export(workspace.workspace(), workspace);

    assertThat(exportTo("copies", null).litter(), is(List.of(root + "/in/deep/Thumbs.db")));
    assertThat(export.to(root + "/links", LINKS).made(), is(new Exported.FileCounts(3, 0, 0)));
    assertThat(files("links"), is(files("copies")));
    for (String name : names) {
      for (String top : List.of("copies", "links")) {
        Path file = root.resolve(top).resolve(name);
        assertThat(Files.getLastModifiedTime(file), is(time));
        assertThat(Files.getPosixFilePermissions(file), is(mode));
        assertThat(
            Files.isSameFile(file, root.resolve(name)),
            is(top.equals("links") && !name.equals("in/part.jsonl")));
      }
    }

    Files.createSymbolicLink(
        Files.createDirectory(root.resolve("back")).resolve("in"), root.resolve("in"));
    assertThat(
        assertThrows(UsageException.class, () -> exportTo("back", null)).getMessage(),
        containsString("is not empty"));
    assertThat(files("in"), is(sources));

    write("outside.txt", "changed by a hand");
    Files.setLastModifiedTime(root.resolve("outside.txt"), time);
    sources = files("in");
    assertThrows(UsageException.class, () -> export.to(root + "/failed", LINKS));
    assertThat(files("failed"), is(Map.of()));
    assertThat(files("in"), is(sources));
  }

  private List<DocumentResult> results() {
    List<DocumentResult> all = new ArrayList<>();
    Results.forEach(Slice.of(workspace.state()), all::add);
    return all;
  }

  private Map<String, String> export(DedupRequest dedup) throws IOException {
    String name = "out-" + ++exports;
    exportTo(name, dedup);
    return files(name);
  }

  private Exported exportTo(String name, DedupRequest dedup) {
    return new Export(workspace.workspace(), workspace)
        .to(root.resolve(name).toString(), ExportRequest.of(dedup));
  }

  /** A folder's files, less the mark of a whole export. */
  private Map<String, String> files(String name) throws IOException {
    Map<String, String> files = filesIn(Files.createDirectories(root.resolve(name)));
    boolean marked = files.remove(Exported.MARKER, "");
    assertThat(name, marked, is(!files.isEmpty() && !name.equals("in")));
    return files;
  }

  static Map<String, String> filesIn(Path top) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(top)) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        files.put(top.relativize(path).toString(), Files.readString(path));
      }
    }
    return files;
  }

  private void write(String name, String content) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), content);
  }
}
