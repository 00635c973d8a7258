package dev.nearkin.cli;

import static dev.nearkin.cli.Shell.column;
import static dev.nearkin.cli.Shell.parseCsv;
import static dev.nearkin.cli.Shell.words;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nearkin.cli.Shell.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Inputs that are easy to get wrong, each kind in a domain of its own, in one run. */
public final class CasesTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static final List<String> ODD_IDS =
      List.of(
          "007", "7", "a/b c", "-12", "Alþingi, \"þetta\"", "=1+1", "@cmd", "bell\u0007\u001B[2J");

  private static Shell shell;
  private static String input;
  private static Output run;

  @BeforeClass
  public static void runAll() throws IOException {
    List<Map<String, Object>> all = new ArrayList<>();
    add(all, "short", "Approved", "Rejected", "See attached", "Approved");
    add(all, "blank", "", "   ", "?!", "");
    String chinese =
        IntStream.range(0, 400)
            .mapToObj(i -> Character.toString(0x4E00 + 7 * i))
            .collect(Collectors.joining());
    add(all, "chinese", chinese, chinese.substring(0, 200) + "猫" + chinese.substring(201));
    add(
        all,
        "scripts",
        "Поезд пришёл на станцию поздно вечером, и перрон уже опустел.",
        "В саду созрели яблоки, поэтому ветки пришлось подпереть.",
        "Το πλοίο έφυγε νωρίς το πρωί για τα νησιά.",
        "Η βιβλιοθήκη μένει κλειστή κάθε Κυριακή του χειμώνα.");
    add(
        all,
        "chain",
        IntStream.range(0, 30).mapToObj(i -> words(8 * i, 8 * i + 200)).toArray(String[]::new));
    add(all, "money", words(0, 300) + " total $500", words(0, 300) + " total €500");
    for (String id : ODD_IDS) {
      all.add(Map.of("d", "ids", "id", id.equals("7") ? 7 : id, "text", "Text of " + id));
    }
    all.add(Map.of("d", "versions", "id", "spec", "v", "1", "text", "First wording"));
    all.add(Map.of("d", "versions", "id", "spec", "v", "2", "text", "Second wording"));
    all.add(Map.of("d", "versions", "id", "spec@1", "text", "A literal id"));
    all.add(Map.of("d", "versions", "id", "short0", "text", "Approved"));
    shell = new Shell(FOLDER.getRoot().toPath());
    input = shell.jsonl("cases.jsonl", all);
    shell.file("cases.jsonl", Files.readString(Path.of(input)) + "{\"id\": \"cut\", \"text\": \n");
    run =
        shell.call(
            "run", input, "--runner=direct", "--domain-field=d", "--version-field=v", "--strict");
  }

  @Test
  public void aBadRecordIsARejectThatFailsOnlyAStrictRun() {
    assertThat(run.err(), run.status(), is(1));
    assertThat(run.out(), containsString("59 records = 58 added + 1 rejected"));
    assertThat(column(shell.rows("rejects"), "line"), contains("59"));
    assertThat(shell.call("run", input, "--strict").status(), is(1));
    Output lenient = shell.call("run", input);
    assertThat(lenient.status(), is(0));
    assertThat(lenient.err(), containsString("nearkin rejects"));
    shell.ok("verify");
  }

  @Test
  public void onlyEqualShortTextsShareAGroup() {
    assertThat(pivots("short"), contains("short0", "short1", "short2", "short0"));
  }

  @Test
  public void textsWithoutWordsAreAloneWithTheirReason() {
    assertThat(pivots("blank"), contains("blank0", "blank1", "blank2", "blank3"));
    assertThat(
        column(shell.rows("results", "--domain", "blank"), "status"),
        contains("no_text", "no_text", "no_tokens", "no_text"));
  }

  @Test
  public void everyScriptIsCompared() {
    assertThat(pivots("chinese"), contains("chinese0", "chinese0"));
    assertThat(pivots("scripts"), contains("scripts0", "scripts1", "scripts2", "scripts3"));
  }

  @Test
  public void aChainIsOneGroupWhoseEndsDoNotMatch() {
    assertThat(column(shell.rows("groups", "list", "--domain", "chain"), "size"), contains("30"));
    assertThat(
        shell.ok("explain", "chain0", "chain29"),
        allOf(containsString("Match:      none"), containsString("through other members")));
  }

  @Test
  public void anotherCurrencyIsAConflictWithinOneGroup() {
    assertThat(pivots("money"), contains("money0", "money0"));
    assertThat(column(shell.rows("pairs", "--domain", "money"), "conflict"), contains("true"));
    assertThat(shell.ok("explain", "money0", "money1"), containsString("$500 -> €500"));
  }

  @Test
  public void idsComeBackAsGivenAndNeverAsFormulasOrControlCodes() throws IOException {
    List<String> ids = new ArrayList<>();
    for (String line :
        shell.ok("results", "--domain", "ids", "--format", "jsonl").lines().toList()) {
      ids.add(new ObjectMapper().readTree(line).get("id").textValue());
    }
    assertThat(ids, is(ODD_IDS));
    List<String> inCsv = column(shell.rows("results", "--domain", "ids"), "id");
    assertThat(inCsv.subList(0, 5), is(ODD_IDS.subList(0, 5)));
    assertThat(inCsv.subList(5, 7), contains("'=1+1", "'@cmd"));
    for (String format : List.of("table", "csv", "jsonl")) {
      assertThat(shell.ok("results", "--format", format), not(containsString("\u001B")));
      assertThat(
          shell.ok("explain", "bell", "@cmd", "--format", format), not(containsString("\u001B")));
    }
  }

  @Test
  public void anOverlayKeepsEveryIdExactInBothForms() throws IOException {
    Path csv = shell.folder().resolve("ids.csv");
    Path dat = shell.folder().resolve("ids.dat");
    shell.ok("overlay", "--to", csv.toString(), "--domain", "ids");
    shell.ok("overlay", "--to", dat.toString(), "--domain", "ids");
    assertThat(column(parseCsv(Files.readString(csv).substring(1)), "id"), is(ODD_IDS));
    CSVFormat concordance =
        CSVFormat.RFC4180.builder().setDelimiter('\u0014').setQuote('þ').setHeader().get();
    try (CSVParser parser = CSVParser.parse(Files.readString(dat).substring(1), concordance)) {
      assertThat(parser.stream().map(row -> row.get("id")).toList(), is(ODD_IDS));
    }
    assertThat(
        shell.ok(
            "run",
            dat.toString(),
            "--dry-run",
            "--text-field",
            "id",
            "--domain-field=",
            "--version-field="),
        containsString(ODD_IDS.size() + " rows"));
  }

  @Test
  public void anOverlayHasOneRowForEachId() throws IOException {
    Path file = shell.folder().resolve("versions.csv");
    assertThat(shell.refused("overlay", "--to", file.toString()), containsString("--domain"));
    shell.ok("overlay", "--to", file.toString(), "--domain", "versions");
    List<Map<String, String>> rows = parseCsv(Files.readString(file).substring(1));
    assertThat(column(rows, "id"), contains("spec", "spec@1", "short0"));
    assertThat(
        rows.get(0).get("Near Duplicate Group"),
        is(shell.rows("results", "--domain", "versions").get(1).get("near_group")));
  }

  @Test
  public void aNameIsALiteralIdThenAVersionThenAPrefix() {
    assertThat(named("spec@1"), is("spec@1 "));
    assertThat(named("spec@2"), is("spec 2"));
    assertThat(named("spe@1"), is("spec 1"));
    assertThat(named("chain1"), is("chain1 "));
    assertThat(named("00"), is("007 "));
  }

  @Test
  public void anAmbiguousNameListsWhatItFits() {
    assertThat(shell.refused("explain", "spec", "7"), containsString("2 versions: spec@1, spec@2"));
    assertThat(
        shell.refused("explain", "mone", "7"), containsString("2 documents: money0, money1"));
    assertThat(shell.refused("explain", "short0", "7"), containsString("--domain"));
    assertThat(shell.refused("explain", "", "7"), containsString("no document"));
    assertThat(
        shell.ok("explain", "short0", "short3", "--domain", "short"), containsString("exact"));
    assertThat(shell.ok("explain", "short3", "7"), containsString("different domains"));
  }

  private static String named(String name) {
    Map<String, String> row = shell.rows("explain", name, name).get(0);
    return row.get("a") + " " + row.get("a_version");
  }

  private static List<String> pivots(String domain) {
    return column(shell.rows("results", "--domain", domain), "near_pivot");
  }

  private static void add(List<Map<String, Object>> all, String domain, String... texts) {
    for (int i = 0; i < texts.length; i++) {
      all.add(Map.of("d", domain, "id", domain + i, "text", texts[i]));
    }
  }
}
