package dev.nearkin.cli;

import static dev.nearkin.cli.Shell.column;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.hasKey;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The custodian field, and all custodians and paths in the listing and the overlay. */
public class CustodiansTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Shell shell;

  private record Family(String id, String custodian, List<Integer> texts) {}

  @Before
  public void begin() {
    shell = new Shell(folder.getRoot().toPath());
  }

  @Test
  public void foldersNameCustodiansAndOnlyWholeFamiliesShareThem() throws IOException {
    write("in/ann/inbox/offer.eml", mail("Offer", "terms"));
    write("in/bob/other.eml", mail("Other", "terms"));
    write("in/bob/terms.txt", "terms");
    write("in/bob/unlike.eml", mail("Offer", "other terms"));
    write("in/loose.txt", "terms");
    Files.createDirectories(shell.folder().resolve("in/cy"));
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(shell.folder().resolve("in/cy/mail.zip")))) {
      zip.putNextEntry(new ZipEntry("saved.eml"));
      zip.write(mail("Offer", "terms").getBytes(UTF_8));
    }
    String in = shell.folder() + "/in";
    shell.run(in);
    assertThat(changedRows().get(0), not(hasKey("All Custodians")));
    List<Map<String, String>> groups = shell.rows("results");

    assertThat(shell.run(in, "--custodian-folder", "1"), containsString("10 updated"));

    assertThat(shell.rows("results"), is(groups));
    String both = "in/ann/inbox/offer.eml; in/cy/mail.zip/saved.eml";
    assertThat(
        cells(changedRows(), "id", "Custodian", "All Custodians", "All Paths/Locations"),
        contains(
            "in/ann/inbox/offer.eml|ann|ann; cy|" + both,
            "in/ann/inbox/offer.eml/a.txt|ann|ann; cy|" + both,
            "in/bob/other.eml|bob|bob|in/bob/other.eml",
            "in/bob/other.eml/a.txt|bob|bob|in/bob/other.eml",
            "in/bob/terms.txt|bob|bob|in/bob/terms.txt; in/loose.txt",
            "in/bob/unlike.eml|bob|bob|in/bob/unlike.eml",
            "in/bob/unlike.eml/a.txt|bob|bob|in/bob/unlike.eml",
            "in/cy/mail.zip|cy|cy|in/cy/mail.zip",
            "in/cy/mail.zip/saved.eml|cy|ann; cy|" + both,
            "in/cy/mail.zip/saved.eml/a.txt|cy|ann; cy|" + both,
            "in/loose.txt||bob|in/bob/terms.txt; in/loose.txt"));

    // The depth is remembered, and holds although this file's name gains a folder.
    write("later/in/bob/unlike.eml", mail("Offer", "terms"));
    shell.run(shell.folder() + "/later/in");
    assertThat(
        cells(changedRows(), "id", "All Custodians"),
        contains(
            "in/ann/inbox/offer.eml|ann; bob; cy",
            "in/ann/inbox/offer.eml/a.txt|ann; bob; cy",
            "in/cy/mail.zip/saved.eml|ann; bob; cy",
            "in/cy/mail.zip/saved.eml/a.txt|ann; bob; cy",
            "later/in/bob/unlike.eml|ann; bob; cy",
            "later/in/bob/unlike.eml/a.txt|ann; bob; cy"));
    assertThat(shell.refused("run", in, "--custodian-folder", "-1"), containsString("a depth"));
  }

  @Test
  public void aMailboxOrAnArchiveCountsAsAFolder() throws IOException {
    write("in/ann.lee.mbox", "From ann@example.com Mon Mar  4 09:00:00 2024\n" + mail("A", "b"));
    write("in/loose.eml", mail("Other", "terms"));
    try (ZipOutputStream zip =
        new ZipOutputStream(Files.newOutputStream(shell.folder().resolve("in/site.zip")))) {
      zip.putNextEntry(new ZipEntry("cy/notes.txt"));
    }
    String in = shell.folder() + "/in";
    shell.run(in, "--custodian-folder", "1");
    assertThat(
        cells(shell.rows("custodians"), "id", "custodian"),
        contains(
            "in/ann.lee.mbox/1.eml|ann.lee",
            "in/ann.lee.mbox/1.eml/a.txt|ann.lee",
            "in/loose.eml|",
            "in/loose.eml/a.txt|",
            "in/site.zip|",
            "in/site.zip/cy/notes.txt|site"));
    shell.run(in, "--custodian-folder", "2");
    assertThat(column(shell.rows("custodians"), "custodian"), contains("", "", "", "", "", "cy"));
  }

  @Test
  public void aNameIsListedOnceHoweverItsAccentsAreStored() throws IOException {
    shell.run(
        shell.file("a.csv", "id,owner,text\na,Zo\u00EB,the offer\nb,Zoe\u0308,the offer\n"),
        "--custodian-field=owner");
    assertThat(column(shell.rows("custodians"), "all_custodians"), contains("Zoë", "Zoë"));
  }

  @Test
  public void aLoadFileGivesItsCustodiansAndFoldersUnasked() throws IOException {
    shell.run(
        shell.file(
            "a.dat",
            """
            Control Number|Parent Document ID|Custodian|Folder Path|MD5 Hash|Extracted Text
            A1||Lee, Ann|Inbox||the offer
            A2|A1||||the terms
            B1||Roe, Bob®Doe, Cy|Sent®Old||the offer
            B2|B1|Poe, Di|||the terms
            C1||Kay, Ed||0123456789abcdef0123456789abcdef|the offer
            C2|C1||||the terms
            D2|D1|Fox, Flo|||the terms
            """));
    String all = "Doe, Cy; Lee, Ann; Poe, Di; Roe, Bob|Inbox; Sent Old";
    assertThat(
        cells(changedRows(), "Custodian", "All Custodians", "All Paths/Locations"),
        contains(
            "Lee, Ann|" + all,
            "Lee, Ann|" + all,
            "Roe, Bob; Doe, Cy|" + all,
            "Poe, Di|" + all,
            "Kay, Ed|Kay, Ed|a.dat:6",
            "Kay, Ed|Kay, Ed|a.dat:6",
            "Fox, Flo|Fox, Flo|a.dat:8"));
    shell.ok("overlay", "--to", shell.folder() + "/overlay.dat");
  }

  @Test
  public void randomFamiliesHaveTheCustodiansOfTheirEqualsInTheirDomain() throws IOException {
    long seed = Long.getLong("seed", 19);
    Random random = new Random(seed);
    List<Map<String, Object>> records = new ArrayList<>();
    Map<String, String> expected = new HashMap<>();
    for (String domain : List.of("x", "y")) {
      List<Family> families = new ArrayList<>();
      for (int i = 0; i < 150; i++) {
        List<Integer> texts = new ArrayList<>(List.of(random.nextInt(6)));
        random.ints(random.nextInt(4), 0, 4).sorted().forEach(texts::add);
        families.add(new Family("f" + i, domain + random.nextInt(40), texts));
      }
      for (Family family : families) {
        TreeSet<String> names = new TreeSet<>();
        families.stream()
            .filter(other -> other.texts.equals(family.texts))
            .forEach(other -> names.add(other.custodian));
        for (int i = 0; i < family.texts.size(); i++) {
          String id = i == 0 ? family.id : family.id + "-" + i;
          records.add(
              Map.of(
                  "id",
                  id,
                  "tenant",
                  domain,
                  "parent",
                  i == 0 ? "" : family.id,
                  "owner",
                  i == 0 ? List.of(family.custodian) : List.of(),
                  "text",
                  Shell.words(30 * family.texts.get(i), 30 * family.texts.get(i) + 30)));
          expected.put(domain + "|" + id, family.custodian + "|" + String.join("; ", names));
        }
      }
    }
    Collections.shuffle(records, random);
    IntStream.range(0, 103)
        .forEach(i -> records.add(Map.of("id", "c" + i, "tenant", "z", "text", "one text")));
    shell.run(
        shell.jsonl("in.jsonl", records),
        "--domain-field=tenant",
        "--parent-field=parent",
        "--custodian-field=owner");

    Map<String, String> found = new HashMap<>();
    shell.rows("custodians").stream()
        .filter(row -> !"z".equals(row.get("domain")))
        .forEach(
            row -> found.put(join(row, "domain", "id"), join(row, "custodian", "all_custodians")));
    assertThat("seed " + seed, found, is(expected));
    List<Map<String, String>> many = shell.rows("custodians", "--domain", "z");
    assertThat(
        join(many.get(102), "all_paths", "copies", "first_copy"),
        endsWith(column(many, "path").get(99) + "; and 3 more|103|c0"));
    // Another domain's custodians do not show, even as empty columns.
    assertThat(changedRows("--domain", "z").get(0), not(hasKey("All Custodians")));
  }

  private List<Map<String, String>> changedRows(String... options) throws IOException {
    Path file = shell.folder().resolve("overlay.csv");
    List<String> line = new ArrayList<>(List.of("overlay", "--changed", "--to", file.toString()));
    line.addAll(List.of(options));
    shell.ok(line.toArray(String[]::new));
    return Shell.parseCsv(Files.readString(file).substring(1));
  }

  private static List<String> cells(List<Map<String, String>> rows, String... names) {
    return rows.stream().map(row -> join(row, names)).toList();
  }

  private static String join(Map<String, String> row, String... names) {
    return List.of(names).stream().map(row::get).collect(joining("|"));
  }

  private void write(String name, String content) throws IOException {
    Files.createDirectories(shell.folder().resolve(name).getParent());
    shell.file(name, content);
  }

  private static String mail(String subject, String attachment) {
    return """
        From: ann@example.com
        To: bob@example.com
        Date: Mon, 4 Mar 2024 09:00:00 +0000
        Subject: %s
        MIME-Version: 1.0
        Content-Type: multipart/mixed; boundary=b

        --b
        Content-Type: text/plain

        Please read the terms before we meet.
        --b
        Content-Type: text/plain
        Content-Disposition: attachment; filename=a.txt

        %s
        --b--
        """
        .formatted(subject, attachment);
  }
}
