package dev.nearkin.cli;

import static java.util.Objects.requireNonNull;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Labels, concept groups and search, as a user meets them. */
public final class ConceptCommandsTest {
  @ClassRule public static final TemporaryFolder SHARED = new TemporaryFolder();
  private static final String LEASE = "Terms of the harbour lease. " + Shell.words(0, 100);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @BeforeClass
  public static void build() throws IOException {
    Shell shell = new Shell(SHARED.getRoot().toPath());
    List<Map<String, String>> records =
        List.of(
            Map.of("id", "legal/lease.txt", "tenant", "a", "text", LEASE),
            Map.of(
                "id",
                "legal/lease-draft.txt",
                "tenant",
                "a",
                "text",
                LEASE + " " + Shell.words(200, 212)),
            Map.of(
                "id", "=memo", "tenant", "a", "text", "A memo on the lease of the harbour crane."),
            Map.of("id", "foreign", "tenant", "b", "text", LEASE));
    assertThat(
        shell.run(shell.jsonl("in.jsonl", records), "--domain-field", "tenant", "--concepts"),
        containsString("Too few examples"));
  }

  @Test
  public void aConceptGroupHasALabelAConfidenceAMethodAndLinks() throws IOException {
    Shell shell = copy();
    List<Map<String, String>> groups = shell.rows("groups", "list", "--level", "concept");

    assertThat(Shell.column(groups, "label"), contains("lease"));
    assertThat(Shell.column(groups, "confidence"), contains(Double.toString(105.0 / 117)));
    assertThat(Shell.column(groups, "method"), is(Shell.column(shell.rows("pairs"), "method")));
    String id = requireNonNull(groups.get(0).get("group"));
    assertThat(
        Shell.column(shell.rows("groups", "show", id), "pivot_similarity"),
        contains("1.0", Double.toString(103.0 / 115)));
    assertThat(
        Shell.column(shell.rows("groups", "show", id, "--links"), "group"),
        contains(Shell.column(shell.rows("results"), "concept_group").get(2)));
    assertThat(shell.ok("concepts", "build", "--evaluate"), containsString("are current"));
  }

  @Test
  public void aLaterLabelReplacesTheEarlierAndBothStayInTheLedger() throws IOException {
    Shell shell = copy();
    shell.ok(
        "labels", "add", "legal/lease.", "legal/lease-", "--label", "duplicate_or_same_concept");
    assertThat(Shell.column(shell.rows("pairs"), "review"), contains("same-concept"));
    shell.ok("labels", "add", "legal/lease-", "legal/lease.", "--label", "Unrelated");
    assertThat(
        Shell.column(shell.rows("labels", "list"), "state"), contains("replaced", "current"));

    String built = shell.ok("concepts", "build", "--evaluate");
    assertThat(built, containsString("0 created, 0 updated, 1 deleted"));
    assertThat(built, containsString("too few to evaluate"));
    assertThat(built, containsString("1 of the 20 needed"));
    assertThat(shell.rows("pairs"), empty());

    shell.ok("labels", "withdraw", "legal/lease.", "legal/lease-");
    assertThat(
        Shell.column(shell.rows("labels", "list"), "state"),
        contains("current", "withdrawn", "withdrawal"));
  }

  @Test
  public void labelsOfOneKindGiveAnAgreementAndNoPrecision() throws IOException {
    Shell shell = new Shell(folder.getRoot().toPath());
    List<Map<String, String>> records = new ArrayList<>();
    List<Map<String, String>> labels = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      records.add(Map.of("id", "a" + i, "text", Shell.words(100 * i, 100 * i + 50)));
      records.add(Map.of("id", "b" + i, "text", Shell.words(100 * i + 50, 100 * i + 100)));
      labels.add(Map.of("a", "a" + i, "b", "b" + i, "label", "unrelated"));
    }
    shell.run(shell.jsonl("in.jsonl", records));
    shell.ok("labels", "import", shell.jsonl("labels.jsonl", labels).toString());

    assertThat(
        shell.ok("concepts", "build", "--evaluate"),
        containsString("agreement 1.0000. Precision and recall need labels on matching pairs"));
  }

  @Test
  public void aLabelOutlivesAFreshRunAndLapsesWithTheContent() throws IOException {
    Shell shell = copy();
    shell.ok("labels", "add", "legal/lease.txt", "=memo", "--label", "duplicate");
    Map<String, String> memo =
        Map.of("id", "=memo", "tenant", "a", "text", "A memo on the lease of the harbour crane.");
    Map<String, String> lease = Map.of("id", "legal/lease.txt", "tenant", "a", "text", LEASE);
    shell.run(shell.jsonl("again.jsonl", List.of(memo, lease)), "--fresh");
    assertThat(shell.ok("explain", "=memo", "legal"), containsString("Label:      duplicate"));
    assertThat(shell.rows("groups", "search", "crane"), hasSize(1));

    shell.run(
        shell.jsonl("new.jsonl", List.of(Map.of("id", "=memo", "tenant", "a", "text", "Void."))));
    assertThat(Shell.column(shell.rows("labels", "list"), "state"), contains("lapsed"));
    assertThat(shell.rows("groups", "search", "crane"), empty());
    assertThat(shell.rows("groups", "search", "void"), hasSize(1));
  }

  @Test
  public void searchAndExplainIgnoreAccentsWhereTheProfileDoes() throws IOException {
    Shell shell = new Shell(folder.getRoot().toPath());
    List<Map<String, String>> records =
        List.of(
            Map.of("id", "marked", "text", "Le café de Łódź coûte ٢٥ euros."),
            Map.of("id", "plain", "text", "Le cafe de Lodz coute 25 euros."));
    shell.run(shell.jsonl("in.jsonl", records), "--ignore-accents");
    assertThat(Shell.column(shell.rows("groups", "search", "lódz"), "hits"), contains("2"));
    assertThat(shell.ok("groups", "search", "cafe"), containsString("Le [café] de"));
    assertThat(Shell.column(shell.rows("explain", "marked", "plain"), "level"), contains("near"));
    assertThat(
        Shell.column(shell.rows("explain", "marked", "plain"), "conflict"), contains("false"));
  }

  @Test
  public void aLabelThatNamesNoPairIsRefused() throws IOException {
    Shell shell = copy();
    Map<List<String>, String> messages =
        Map.of(
            List.of("legal", "=memo", "duplicate"), "legal/lease.txt, legal/lease-draft.txt",
            List.of("foreign", "=memo", "duplicate"), "cannot link two domains",
            List.of("=m", "=memo", "duplicate"), "two different documents",
            List.of("legal/lease.txt", "=memo", "same"), "is not a label");
    messages.forEach(
        (words, message) ->
            assertThat(
                shell.refused("labels", "add", words.get(0), words.get(1), "--label", words.get(2)),
                containsString(message)));
    String file =
        shell.file("l.csv", "a,b,label\n=memo,legal/lease.txt,unrelated\n=memo,gone,unrelated\n");
    assertThat(shell.refused("labels", "import", file), containsString("l.csv, line 3"));
    assertThat(shell.rows("labels", "list"), empty());
  }

  @Test
  public void suggestionsComeBackFromASpreadsheetAsLabels() throws IOException {
    Shell shell = copy();
    List<String> lines = shell.ok("labels", "suggest", "--format", "csv").lines().toList();
    assertThat(lines, hasSize(4));
    String saved =
        String.join(
                "\r\n",
                lines.get(0) + ",Label",
                lines.get(1) + ",unrelated ",
                lines.get(2) + ",Same concept",
                lines.get(3) + ",")
            .replace(',', ';');
    Path file =
        Files.writeString(shell.folder().resolve("saved.csv"), saved, StandardCharsets.UTF_16);

    assertThat(shell.ok("labels", "import", file.toString()), containsString("Added 2 labels"));
    assertThat(
        Shell.column(shell.rows("labels", "list"), "label"), contains("unrelated", "same-concept"));
    assertThat(shell.rows("labels", "suggest"), hasSize(1));
  }

  @Test
  public void searchFindsGroupsAtAnyLevelWithinADomainAndMendsItsIndex() throws IOException {
    Shell shell = copy();
    assertThat(shell.rows("groups", "search", "HARBOUR", "lease"), hasSize(4));
    assertThat(
        Shell.column(
            shell.rows(
                "groups", "search", "\"harbour lease\"", "--level", "concept", "--domain", "a"),
            "hits"),
        contains("2"));
    try (Stream<Path> files = Files.walk(shell.workspace().resolve("cache"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.writeString(file, "damaged");
      }
    }
    assertThat(shell.ok("groups", "search", "crane"), containsString("the harbour [crane]."));
    assertThat(shell.refused("groups", "search", "?!"), containsString("words or numbers"));
  }

  @Test
  public void searchSeesTheTokensThatMatchingDoes() throws IOException {
    Shell shell = new Shell(folder.getRoot().toPath());
    String text =
        "😀 Enron's ﬁnal ＲＥＰＯＲＴ on Straße 東京都, co\u00adoperation ½ " + "z".repeat(40_000) + " end";
    shell.run(shell.jsonl("in.jsonl", List.of(Map.of("id", "mail/q3_notes.txt", "text", text))));

    assertThat(
        shell.ok("groups", "search", "enron", "final", "report"),
        containsString("😀 [Enron]'s [ﬁnal] [ＲＥＰＯＲＴ] on"));
    for (String words :
        List.of("Enron’s", "STRASSE", "東京", "cooperation", "1/2", "notes", "z".repeat(40_000))) {
      assertThat(words, shell.rows("groups", "search", words), hasSize(1));
    }
    for (String words : List.of("京東", "\"end mail\"", "\"report final\"")) {
      assertThat(words, shell.rows("groups", "search", words), empty());
    }
    // Without a build, each listing says that it shows near groups.
    for (List<String> command :
        List.of(List.of("list"), List.of("show", "mail"), List.of("search", "end"))) {
      assertThat(
          atConcept(shell, "groups", command),
          matchesPattern("(?s).*near groups. To build: nearkin concepts build -w.*"));
    }
  }

  @Test
  public void aStaleBuildIsPointedOutAndGenerationsAndDeletesAreFollowedByABuild()
      throws IOException {
    Shell shell = copy();
    assertThat(atConcept(shell, "groups", List.of("list")), not(containsString("Warning")));
    shell.ok("labels", "add", "legal/lease.txt", "=memo", "--label", "same-concept");
    assertThat(
        atConcept(shell, "groups", List.of("list")), containsString("older than the last label"));
    assertThat(
        atConcept(shell, "dedup", List.of("scan")), containsString("older than the last label"));

    shell.run("--new-generation", "--threshold", "0.95");
    assertThat(
        Shell.column(
            shell.rows("groups", "list", "--level", "concept", "--generation", "2"), "size"),
        contains("3"));
    shell.ok("delete", "legal/lease.txt");
    assertThat(atConcept(shell, "groups", List.of("list")), not(containsString("Warning")));
    assertThat(
        atConcept(shell, "groups", List.of("list", "--generation", "2")),
        containsString("older than the last run. To build: nearkin generations activate 2"));
    shell.ok("generations", "activate", "2");
    assertThat(atConcept(shell, "groups", List.of("list")), not(containsString("Warning")));
    assertThat(shell.rows("groups", "list", "--level", "concept"), empty());
  }

  /** The standard error of a command that must succeed. */
  private static String atConcept(Shell shell, String command, List<String> arguments) {
    Shell.Output output =
        shell.call(
            Stream.of(List.of(command), arguments, List.of("--level", "concept"))
                .flatMap(List::stream)
                .toArray(String[]::new));
    assertThat(output.err(), output.status(), is(0));
    return output.err();
  }

  private Shell copy() throws IOException {
    return new Shell(SHARED.getRoot().toPath()).copyTo(folder.getRoot().toPath());
  }
}
