package dev.nearkin.cli;

import static dev.nearkin.cli.Shell.column;
import static dev.nearkin.cli.Shell.words;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;

import dev.nearkin.pipelines.table.Table;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The commands of passages and overlap, and what dedup, export and run make of them. */
public class PassageCommandsTest {
  private static final String NOTE = "Do not pay the $500. " + sentence(0, 30);
  private static final String MEMO = sentence(100, 115) + " " + NOTE;
  private static final String REPORT = MEMO + " " + sentence(200, 260);
  private static final String FOOTER = "Été 😀 " + words(1_000, 1_200);

  @ClassRule public static final TemporaryFolder SHARED = new TemporaryFolder();
  private static Shell built;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private Shell shell;

  @BeforeClass
  public static void build() throws IOException {
    List<Map<String, ?>> records =
        new ArrayList<>(
            List.of(
                record("note", NOTE),
                record("=copy", NOTE),
                record("memo", MEMO),
                record("report", REPORT),
                record("altered", NOTE.replace("Do not", "Do")),
                record("cut", words(210, 240)),
                Map.of("id", "held", "text", sentence(200, 260), "hold", true),
                Map.of(
                    "id",
                    "secret",
                    "text",
                    sentence(300, 330) + " " + sentence(330, 360),
                    "readers",
                    List.of("board")),
                Map.of("id", "open", "text", sentence(300, 330), "readers", List.of("staff")),
                Map.of("id", "elsewhere", "text", NOTE, "tenant", "other")));

    for (int i = 0; i < 10; i++) {
      records.add(record("mail" + i, words(2_000 + 100 * i, 2_030 + 100 * i) + "\n" + FOOTER));
    }
    built = new Shell(SHARED.getRoot().toPath());
    built.run(built.jsonl("docs.jsonl", records), "--domain-field", "tenant", "--passages");
  }

  @Before
  public void copy() throws IOException {
    shell = built.copyTo(folder.getRoot().toPath());
  }

  @Test
  public void aRunWithTheSettingListsWhatIsContainedAndWhatIsRepeated() {
    Map<String, Map<String, String>> contained = byId(shell.rows("passages", "contained"));
    assertThat(
        contained.keySet(), contains("note", "'=copy", "memo", "altered", "cut", "held", "open"));
    int start = MEMO.indexOf(NOTE);
    assertThat(
        Stream.of("container", "coverage", "altered", "spans")
            .map(contained.get("note")::get)
            .toList(),
        contains(
            "memo",
            "1.0",
            "false",
            "0-%d=%d-%d".formatted(NOTE.length() - 1, start, MEMO.length() - 1)));
    assertThat(contained.get("altered").get("altered"), is("true"));

    List<Map<String, String>> repeated = shell.rows("passages", "repeated");
    assertThat(column(repeated, "text"), contains(FOOTER));
    assertThat(column(repeated, "documents"), contains("10"));
    assertThat(shell.ok("passages", "build"), containsString("are current"));
    assertThat(shell.call("passages", "repeated").err(), is(""));

    Map<String, String> explained = shell.rows("explain", "note", "memo").get(0);
    assertThat(explained.get("a_coverage"), is("1.0"));
    assertThat(explained.get("b_coverage"), is(String.valueOf(35.0 / 50)));
    assertThat(explained.get("a_spans"), is(contained.get("note").get("spans")));
  }

  @Test
  public void aStaleBuildIsNamedAndShowsNothingOfAReplacedText() throws IOException {
    String later =
        shell.jsonl("later.jsonl", List.of(record("mail0", "New."), record("note", MEMO)));
    shell.run(later, "--no-passages", "--replace");

    Shell.Output stale = shell.call("passages", "contained");
    assertThat(stale.err(), containsString("stale: it is older than the last run"));
    assertThat(byId(shell.rows("passages", "contained")).get("note"), nullValue());
    assertThat(shell.rows("passages", "repeated"), empty());

    shell.ok("passages", "build", "--passage-min-groups", "9");
    assertThat(
        byId(shell.rows("passages", "contained")).get("note").get("container"), is("report"));
    assertThat(column(shell.rows("passages", "repeated"), "first"), contains("mail1"));
  }

  @Test
  public void dedupRemovesOnlyWhatAKeptContainerCoversAndUndoesThatWhenItGoes() {
    Map<String, String> reasons = new HashMap<>();
    shell
        .rows("dedup", "scan", "--contained")
        .forEach(row -> reasons.put(row.get("id"), row.get("reason")));
    assertThat(
        Stream.of("note", "memo", "report", "cut", "held", "open").map(reasons::get).toList(),
        contains("duplicate", "duplicate", "anchor", "not_covered", "held", "readers"));

    shell.ok("dedup", "apply", "--confirm", "--contained");
    assertThat(standIns(), is(Map.of("note", "report", "'=copy", "report", "memo", "report")));
    assertThat(
        "a part is not scored as a copy",
        byId(shell.rows("dedup", "provenance", "report")).get("memo").get("score"),
        is(""));
    shell.ok("verify");

    shell.ok("run", "--new-generation", "--threshold", "0.99", "--no-passages");
    shell.ok("generations", "activate", "2");
    assertThat(standIns().keySet(), hasSize(3));
    assertThat(shell.refused("dedup", "scan", "--contained"), containsString("passages build"));

    shell.ok("delete", "report");
    assertThat(standIns(), is(Map.of()));
  }

  @Test
  public void aPlanNamesWhatStaysAlsoWhenItsCopiesGoAndSaysWhatIsOnlyContained() {
    shell.ok("holds", "add", "note");
    Map<String, Map<String, String>> plan = byId(shell.rows("dedup", "scan", "--contained"));
    assertThat(plan.keySet(), hasItem("note"));
    assertThat(plan.get("note").get("reason"), is("held"));
    assertThat(plan.get("'=copy").get("method"), is("contained"));
    assertThat(plan.get("'=copy").get("score"), is("1.0"));
    assertThat("what is not covered has no score", plan.get("cut").get("score"), is(""));
    assertThat(
        shell.ok("dedup", "apply", "--confirm", "--contained"),
        containsString("Protected by a hold: held, note"));
  }

  @Test
  public void aContainerHasOneRowWhetherItsCopyIsKeptOrRemoved() throws IOException {
    shell.run(shell.jsonl("later.jsonl", List.of(record("again", REPORT))));
    for (int pass = 0; pass < 2; pass++) {
      List<String> ids = column(shell.rows("dedup", "scan", "--contained"), "id");
      assertThat(Collections.frequency(ids, "report"), is(1));
      shell.ok("dedup", "apply", "--confirm");
    }
  }

  @Test
  public void importingTheListedLabelsMakesNoCopyOfWhatWasOnlyContained() throws IOException {
    shell.ok("dedup", "apply", "--confirm", "--contained");
    shell.ok("labels", "add", "cut", "open", "--label", "duplicate");
    shell.ok("labels", "add", "cut", "open", "--label", "unrelated");
    String listing = shell.file("labels.csv", shell.ok("labels", "list", "--format", "csv"));

    assertThat(shell.call("labels", "import", listing).err(), containsString("Passed over 4 rows"));
    assertThat(
        shell.rows("labels", "list").stream()
            .filter(row -> row.get("state").equals("current"))
            .map(row -> row.get("label"))
            .toList(),
        contains("unrelated"));
  }

  @Test
  public void explainSaysWhyEqualShortTextsHaveNoCoverage() throws IOException {
    shell.run(
        shell.jsonl("later.jsonl", List.of(record("p", "Pay now."), record("q", "Pay now."))),
        "--no-passages");
    assertThat(shell.ok("explain", "p", "q"), containsString("shorter than the run"));
    assertThat(shell.ok("explain", "note", "memo"), containsString("1.0000 of A by B"));
  }

  @Test
  public void overlapNamesEachDocumentThatHoldsAnItemAndEachItemThatItCannotSeek()
      throws IOException {
    String reference =
        shell.jsonl(
            "test.jsonl",
            List.of(
                Map.of("id", "q1", "question", NOTE.replace("500", "900")),
                Map.of("id", "q2", "question", words(345, 358) + " " + words(5_000, 5_020)),
                Map.of("id", "q3", "question", "Too short.")));
    int state = shell.state().manifest().number();

    Shell.Output half =
        shell.call("overlap", reference, "--text-field", "question", "--format", "csv");
    List<Map<String, String>> rows = Shell.parseCsv(half.out());
    assertThat(
        column(rows, "id"), contains("note", "'=copy", "memo", "report", "altered", "elsewhere"));
    assertThat(column(rows, "altered"), everyItem(is("true")));
    assertThat(half.err(), containsString("Not sought: q3: it is shorter than a run of 8"));
    assertThat(half.err(), containsString("Found 1 of 3 items in 6 documents."));

    rows =
        shell.rows(
            "overlap", reference, "--text-field=question", "--run=13", "--coverage=0", "--domain=");
    assertThat(
        column(rows, "id"), contains("note", "'=copy", "memo", "report", "altered", "secret"));
    assertThat(rows.get(5).get("longest_run"), is("13"));
    assertThat(shell.state().manifest().number(), is(state));

    assertThat(shell.refused("overlap", reference), containsString("--text-field"));
    assertThat(
        shell.refused("overlap", shell.file("none.jsonl", "")), containsString("none.jsonl"));
    assertThat(
        shell.refused("overlap", reference, "--text-field=question", "--domain=Other"),
        containsString("has no document"));
    Path huge = Path.of(shell.file("huge.txt", NOTE.repeat(1_000)));
    try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
      file.setLength(1L << 29);
    }
    assertThat(shell.refused("overlap", huge.toString()), containsString("near.max_size"));
  }

  @Test
  public void anExportLeavesOutTheListedDocumentsOfTheirDomainsAndNoOthers() throws IOException {
    String reference = shell.jsonl("test.jsonl", List.of(record("q", NOTE)));
    String hits =
        shell.file("hits.csv", shell.ok("overlap", reference, "--domain=", "--format=csv"));
    Path to = shell.folder().resolve("out");

    assertThat(
        shell.ok("export", "--without", hits, "--to", to.toString()),
        containsString("15 documents"));
    assertThat(
        Files.readAllLines(to.resolve("docs.jsonl")).stream()
            .filter(line -> line.contains("pay the"))
            .toList(),
        contains(containsString("elsewhere")));
    assertThat(
        shell.refused(
            "export", "--without", shell.file("other.csv", "a,b\n1,2\n"), "--to", to + "2"),
        containsString("other.csv:1"));
  }

  @Test
  public void aListingThatNamesNoDocumentIsRefusedWithItsLine() throws IOException {
    Path to = shell.folder().resolve("out");
    Map<String, String> places =
        Map.of(
            "ID;Note\r\nnote;\r\n;\r\n7;\r\n", "list.csv:4",
            "id,version\nnote,1\n", "list.csv:2",
            "id,Domain\nnote,other\n", "list.csv:2",
            "note\n", "list.csv:1",
            "", "list.csv");
    for (Map.Entry<String, String> each : places.entrySet()) {
      String listing = shell.file("list.csv", each.getKey());
      assertThat(
          shell.refused("export", "--without", listing, "--to", to.toString()),
          containsString(each.getValue()));
    }
    assertThat(Files.exists(to), is(false));
  }

  @Test
  public void aListedDocumentDoesNotGetOutInsideItsArchive() throws IOException {
    Path archive = shell.folder().resolve("all.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      for (String name : List.of("listed", "harmless")) {
        zip.putNextEntry(new ZipEntry(name + ".txt"));
        zip.write(("This is " + name + ".").getBytes(StandardCharsets.UTF_8));
      }
    }
    shell = new Shell(folder.newFolder().toPath());
    shell.run(archive.toString());
    Path to = shell.folder().resolve("out");

    String listing = shell.file("list.csv", "id\nall.zip/listed.txt\n");
    shell.ok("export", "--without", listing, "--to", to.toString());

    assertThat(Files.exists(to.resolve("all.zip")), is(false));
    String rest = Files.readString(to.resolve("without-source.jsonl"));
    assertThat(rest, containsString("This is harmless."));
    assertThat(rest, not(containsString("This is listed.")));
  }

  @Test
  public void compactErasesWhatABuildKnowsOfATextThatHasGone() throws IOException {
    shell.run(
        shell.jsonl("later.jsonl", List.of(record("mail0", "New."), record("memo", "Newer."))),
        "--no-passages",
        "--replace");
    List<String> listed = column(shell.rows("passages", "contained"), "id");

    shell.ok("compact");

    assertThat(listed, contains("cut", "held", "open"));
    assertThat(column(shell.rows("passages", "contained"), "id"), is(listed));
    assertThat(shell.state().scan(Table.COVERAGES).count(any -> true), is(3L));
    assertThat(shell.state().scan(Table.PASSAGES).count(any -> true), is(0L));
    shell.ok("verify");
  }

  @Test
  public void ignoredPassagesAreReadFromAnyListingAndSurviveASettingsFile() throws IOException {
    String passage = "It is “private” and ‘ours’,\u200b isn’t it";
    String one = shell.jsonl("one.jsonl", List.of(record("note", NOTE)));
    shell.run(one, "--fresh", "--no-passages", "--ignore-passages", shell.file("a.txt", passage));

    shell.run(one, "--config", shell.file("settings.yaml", shell.ok("config", "show")));
    shell.run(one, "--ignore-passages", shell.file("a.tsv", "n\tText\n1\t" + passage + "\n"));
    assertThat(
        shell.refused("run", one, "--ignore-passages", shell.file("a.doc", "\0\1\2\0\0" + NOTE)),
        containsString("not plain text"));
  }

  @Test
  public void anIgnoredFooterMakesNoMatchAndHidesNone() throws IOException {
    String listing = shell.file("footers.csv", shell.ok("passages", "repeated", "--format", "csv"));
    String mails =
        shell.jsonl(
            "mails.jsonl",
            List.of(
                record("yes", words(0, 4) + " " + FOOTER),
                record("no", words(10, 14) + " " + FOOTER),
                record("bare", FOOTER),
                record("shouted", FOOTER.toUpperCase(Locale.ROOT)),
                record("short", words(0, 4))));
    assertThat(
        shell.refused("run", mails, "--ignore-passages", listing), containsString("contradicts"));

    shell.run(mails, "--fresh", "--ignore-passages", listing);
    Files.delete(Path.of(listing));
    Map<String, Map<String, String>> results = shell.results();
    assertThat(
        Stream.of("yes", "no", "bare", "shouted", "short")
            .map(id -> results.get(id).get("near_size"))
            .toList(),
        contains("2", "1", "1", "1", "2"));
    assertThat(results.get("yes").get("tokens"), is("205"));

    String settings = shell.file("settings.yaml", shell.ok("config", "show"));
    shell.run(mails, "--config", settings);
    shell.run(mails, "--ignore-passages", shell.file("footers.txt", "\r\n" + FOOTER + "\r\n\r\n"));
    assertThat(
        shell.refused("run", mails, "--ignore-passages", shell.file("few.txt", "Kind regards")),
        containsString("4 words"));
  }

  private Map<String, String> standIns() {
    Map<String, String> standIns = new HashMap<>();
    shell.results().forEach((id, row) -> standIns.put(id, row.get("stand_in")));
    standIns.values().removeIf(String::isEmpty);
    return standIns;
  }

  private static Map<String, Map<String, String>> byId(List<Map<String, String>> rows) {
    Map<String, Map<String, String>> byId = new LinkedHashMap<>();
    rows.forEach(row -> byId.put(row.get("id"), row));
    return byId;
  }

  private static Map<String, String> record(String id, String text) {
    return Map.of("id", id, "text", text, "tenant", "");
  }

  private static String sentence(int from, int to) {
    return "W" + words(from, to).substring(1) + ".";
  }
}
