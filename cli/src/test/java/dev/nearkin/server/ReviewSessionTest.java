package dev.nearkin.server;

import static dev.nearkin.server.Tenants.OURS;
import static dev.nearkin.server.Tenants.THEIRS;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.anyOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.not;

import dev.nearkin.cli.Shell;
import dev.nearkin.cli.runner.Runners;
import dev.nearkin.pipelines.jobs.Engine;
import dev.nearkin.pipelines.jobs.Job;
import dev.nearkin.transforms.testing.Slow;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.After;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Longer stretches of work in a real browser, in which the page must not mislead or forget. */
@Category(Slow.class)
public final class ReviewSessionTest {
  @ClassRule public static final TemporaryFolder DOWNLOADS = new TemporaryFolder();

  private static Browser browser;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  /** While it is set, no job starts. */
  private final AtomicBoolean stalled = new AtomicBoolean();

  private Served served;
  private Shell shell;

  @BeforeClass
  public static void openTheBrowser() throws IOException {
    browser = Browser.open(DOWNLOADS.getRoot().toPath());
  }

  @AfterClass
  public static void closeTheBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @After
  public void stop() {
    stalled.set(false);
    served.close();
    browser.resize(1280, 1600);
  }

  @Test
  public void applyRemovesWhatWasShownOrNothing() throws IOException {
    signIn(Tenants.copyTo(folder.getRoot().toPath()));
    browser.goTo("Dedup", "No plan has been applied");
    browser.click("[name=lossless]:checked");
    browser.click("#plan");
    browser.awaitText("Removes 3 of");
    browser.click(By.linkText("Show the removals"));
    browser.await("#rows tbody tr:nth-child(3):last-child");
    browser.goTo("Dedup", "it is the anchor\nweight");
    shell.run(
        shell.jsonl("more.jsonl", List.of(Tenants.record(OURS, "unseen", Shell.words(0, 300)))));
    browser.click("#apply");
    browser.click("#confirm");
    browser.awaitError("no longer the one that was shown");
    assertThat(shell.rows("dedup", "list"), empty());

    browser.click("#again");
    browser.awaitText("Removes 4 of");
    browser.type("#rows [name=q]", "unseen\n");
    browser.await("#rows tbody tr:only-child");
    browser.click(".hold");
    browser.awaitText("changes since this plan");
    browser.click("#again");
    browser.awaitText("Removes 3 of");
    browser.click("#rows .download");
    Path file = DOWNLOADS.getRoot().toPath().resolve("plan.csv");
    Served.await("the download", () -> file.toFile().length() > 0);
    assertThat(Shell.column(Shell.parseCsv(Files.readString(file)), "reason"), contains("held"));
    browser.click("#apply");
    browser.click("#confirm");
    browser.awaitText("Applied rule r1: 3 removals");
  }

  @Test
  public void everyDifferenceOfALongPairIsReachedByKey() throws IOException {
    signIn(HardPairs.copyTo(folder.getRoot().toPath()));
    open("compare?a=flat-a&b=flat-b", "characters that both have");
    assertThat(browser.text().length(), lessThan(10_000));
    browser.press("j");
    assertThat(browser.run("return document.querySelector('.current ins').textContent"), is("sad"));

    open("compare?a=ledger-a&b=ledger-b", "71 more are not shown");
    browser.click("#more-facts");
    browser.await(".facts tr:nth-child(76)");
    browser.press("k");
    browser.awaitText("Difference 76 of 76");
    assertThat(
        browser.run("return document.querySelector('.current').textContent"),
        containsString("9,000,000"));

    open("compare?a=moved-a&b=moved-b", "only moved");
    assertThat(
        browser.run(
            "return [...document.querySelectorAll('.pair > :first-child del')].map((each) => each.textContent)"),
        is("[5, 1, 500]"));
  }

  @Test
  public void undoWaitsForTheSaveAndLeavesAnothersLabel() throws IOException {
    signIn(Tenants.copyTo(folder.getRoot().toPath()));
    browser.goTo("Label", "Pair 1 of");
    browser.run(
        "for (const key of 'uz') document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }))");
    Served.await("the withdrawal", () -> shell.rows("labels", "list").size() == 2);
    Map<String, String> pair = shell.rows("labels", "list").get(0);
    assertThat(pair.get("state"), is("withdrawn"));

    // The view is drawn again only when the undo has ended.
    browser.goTo("Help", "Keys");
    browser.goTo("Label", "Pair 1 of");
    browser.press("d");
    browser.awaitText("Pair 2 of");
    shell.ok("labels", "add", pair.get("a"), pair.get("b"), "--label", "unrelated");
    browser.press("z");
    browser.awaitText("has labelled this pair unrelated");

    open("compare?a=" + pair.get("a") + "&b=" + pair.get("b"), "Labelled by");
    browser.press("s");
    browser.await("[data-key=s][aria-pressed=true]");
    browser.press("s");
    browser.click("#confirm");
    browser.await("main:not(:has([aria-pressed=true]))");
    assertThat(Shell.column(shell.rows("labels", "list"), "state"), not(hasItem("current")));
  }

  @Test
  public void aSkippedPairDoesNotComeBack() throws IOException {
    signIn(Tenants.copyTo(folder.getRoot().toPath()));
    browser.goTo("Label", "Pair 1 of");
    Set<String> seen = new HashSet<>();
    skip(1, seen);
    browser.run("document.body.replaceChildren(); location.reload()");
    for (int pair = 1; pair <= 20; pair++) {
      skip(pair, seen);
    }
    browser.awaitText("Ask about the 21 skipped pairs again");
    browser.click("#more");
    skip(21, seen);
  }

  private static void skip(int pair, Set<String> seen) {
    String position = "Pair " + pair + " of";
    browser.awaitText(position);
    String titles = browser.run("return document.querySelector('.titles').textContent");
    assertThat(titles + " came back", seen.add(titles));
    browser.press("n");
    Served.await("the next pair", () -> !browser.text().contains(position));
  }

  @Test
  public void settingsKeepTheirEditsAndTheirJobAndSayWhatCameBack() throws IOException {
    Shell own = new Shell(folder.getRoot().toPath());
    Files.createDirectory(own.folder().resolve("in"));
    own.jsonl(
        "in/a.jsonl",
        List.of(
            Map.of("id", "one", "text", Shell.words(0, 300)),
            Map.of("id", "two", "text", Shell.words(0, 305))));
    own.run(own.folder().resolve("in").toString());
    own.ok("dedup", "apply", "--confirm", "--runner", "direct");
    own.file("in/b.jsonl", "{\"id\": \"three\", \"text\": \"fine\"}\n{broken\n");
    signIn(own);
    browser.goTo("Settings", "Near duplicates");
    browser.replace("[name='near.threshold']", "7");
    browser.click("[name='near.auto_overlay']");
    browser.click("[name='text.auto_overlay']");
    browser.click("#save-text");
    browser.awaitText("pending; now false");
    browser.click("#save-near");
    browser.await("[name='near.threshold'][aria-invalid] + .error");
    browser.replace("[name='near.threshold']", "0.99");

    stalled.set(true);
    browser.click("#run");
    browser.click("#confirm");
    browser.awaitText("The run is under way");
    browser.goTo("Groups", "near group");
    browser.run("document.body.replaceChildren(); location.reload()");
    browser.awaitText("The run is under way");
    stalled.set(false);
    browser.click(By.linkText("See the result"));
    browser.click(By.linkText("1 rejected"));
    browser.awaitText("not valid JSON");

    browser.goTo("Settings", "Built generation 2");
    browser.click(By.linkText("Compare and activate"));
    browser.awaitText("Split at near");
    assertThat(
        browser.text(), allOf(containsString("near.threshold"), containsString("come back")));
    browser.click("#activate");
    browser.click("#confirm");
    browser.awaitText("That brought back 1 removed document");

    browser.click("[name=changed]");
    browser.click("#overlay");
    browser.awaitText("There is no row to download");
    assertThat(browser.text(), containsString("automatic overlay"));
    assertThat(DOWNLOADS.getRoot().toPath().resolve("overlay.dat").toFile().exists(), is(false));
  }

  @Test
  public void theFilterThePlaceTheDomainAndTheTokenAreKept() throws IOException {
    signIn(Tenants.copyTo(folder.getRoot().toPath()));
    browser.goTo("Groups", "3 near groups");
    browser.click("[name=with_conflicts]");
    browser.awaitText("1 near group");
    browser.type("[name=q]", "draft\n");
    browser.awaitText("0 near groups with these words and");

    browser.resize(500, 400);
    open("groups?level=concept", "concept groups");
    browser.press("jjjjjk");
    String place = "return [scrollY, document.activeElement.href]";
    String before = browser.run(place);
    assertThat(before, not(containsString("[0,")));
    assertThat(
        browser.run("return document.documentElement.scrollWidth > innerWidth"), is("false"));
    browser.press(Keys.ENTER);
    browser.awaitText("Each is measured");
    browser.run("history.back()");
    browser.awaitText("concept groups");
    assertThat(browser.run(place), is(before));

    browser.resize(1280, 1600);
    open("groups", "3 near groups");
    browser.press("j" + Keys.ENTER);
    browser.awaitText("Each is measured");
    browser.press("jj" + Keys.ENTER);
    browser.awaitText("Member 2 of 3");
    browser.press("n");
    browser.awaitText("Member 3 of 3");
    browser.inNewTab(browser.url(), () -> browser.awaitText("Member 3 of 3"));

    open("groups?domain=" + THEIRS, THEIRS + "-one");
    browser.click(".brand");
    browser.awaitText("Dedup could save");
    assertThat(browser.url(), containsString("domain=" + THEIRS));
  }

  @Test
  public void aHoldAsksBeforeItTakesAnotherIdAndPassagesAreShown() throws IOException {
    signIn(HardPairs.copyTo(folder.getRoot().toPath()));
    browser.goTo("Dedup", "No hold has been added");
    browser.type("[name=id]", "wiki/park\n");
    browser.awaitText("stands for \"wiki/parking\"");
    browser.press(Keys.ESCAPE);
    assertThat(shell.rows("holds", "list"), empty());

    browser.goTo("Passages", HardPairs.FOOTER);
    browser.click(".ignore");
    browser.awaitText("Waiting for the next run");
    browser.click(By.linkText("letter"));
    browser.awaitText("Its container");
    assertThat(
        browser.run("return [...document.querySelectorAll('mark.edited')].at(-1).textContent"),
        is(" instead"));

    browser.goTo("Match", "Paste a text");
    browser.type("textarea", HardPairs.QUOTE);
    browser.click("#match");
    browser.click(By.linkText("quote"));
    browser.awaitText("It has no near duplicate");
  }

  @Test
  public void aRemovedPartIsNotShownAsACopyAndARollbackEndsTheReportOfItsRule() throws IOException {
    signIn(HardPairs.copyTo(folder.getRoot().toPath()));
    browser.goTo("Dedup", "No plan has been applied");
    browser.click("[name=contained]");
    browser.click("#plan");
    browser.click("#apply");
    browser.click("#confirm");
    browser.awaitText("Applied rule r1");
    open("dedup?rule=r1&actions_q=clause", "contract, which contains it");
    assertThat(
        browser.run("return document.querySelector('#actions').textContent"),
        not(containsString("%")));

    browser.click(".roll-back");
    browser.click("#confirm");
    browser.awaitText("0 of");
    assertThat(browser.text(), not(containsString("Applied rule r1")));
  }

  @Test
  public void aTabThatSignsOutDoesNotTakeTheTokenOfAnother() throws IOException {
    signIn(Tenants.copyTo(folder.getRoot().toPath()));
    browser.inNewTab(
        served.server.url() + "/#token=" + served.token("clerk", "review"),
        () -> {
          browser.awaitText("clerk");
          browser.click(By.xpath("//button[.='Sign out']"));
          browser.awaitText("Sign in");
          // A third tab asks, so the first offers its token to every tab.
          browser.inNewTab(served.server.url(), () -> browser.awaitText("counsel"));
          assertThat(browser.text(), not(containsString("counsel")));
        });
  }

  @Test
  public void compareClaimsNoSizeThresholdOrProtectionThatDoesNotHold() throws IOException {
    Shell own = HardPairs.copyTo(folder.getRoot().toPath());
    own.run(own.file("a.bin", "\0\1\2"), own.file("b.bin", "\0\1\3"));
    signIn(own);
    open("compare?a=a.bin&b=b.bin", "no text");
    assertThat(browser.text(), not(anyOf(containsString("0 bytes"), containsString("needs"))));
    open("compare?a=ledger-a&b=ledger-b", "Dedup keeps both, unless");
    assertThat(browser.text(), allOf(containsString("KB of text"), containsString("pair needs")));
  }

  @Test
  public void aThreadIsDrawnAsATreeWithTheEmailsToRead() throws IOException {
    signIn(Correspondence.in(folder.getRoot().toPath()));
    browser.goTo("Threads", "have not been threaded");
    browser.click("#build");
    browser.click(By.linkText("<b>Pallets</b>"));
    browser.awaitText("5 emails, 3 to read");
    String named = "return [...document.querySelectorAll('%s')].map((each) => each.textContent)";

    assertThat(
        browser.run(named.formatted(".to-read .row > a")), is("[answer, misquote, refusal]"));
    assertThat(
        browser.run(named.formatted(".tree ul ul :is(.row, li > div) > a")),
        is("[answer-copy, misquote]"));
    assertThat(browser.run(named.formatted(".tree :is(del, ins)")), is("[500, 300]"));
    browser.press("jj" + Keys.ENTER);
    browser.awaitText("The price is 500");
    browser.click(By.linkText("Its thread"));
    browser.click("[name=to_read]");
    browser.await(".tree > li:nth-child(3)");
    assertThat(browser.text(), not(containsString("answer-copy")));
  }

  private void signIn(Shell workspace) {
    Engine direct = Runners.engine("direct", List.of(), new PrintWriter(new StringWriter()));
    shell = workspace;
    served =
        new Served(
            shell,
            new Engine() {
              @Override
              public boolean execute(Job job) {
                Served.await("the release", () -> !stalled.get());
                return direct.execute(job);
              }

              @Override
              public void note(String message) {}

              @Override
              public int parallelism() {
                return direct.parallelism();
              }
            });
    browser.load(
        served.server.url() + "/#token=" + served.token("counsel", "review,manage,overlay"));
    browser.awaitText("Dedup could save");
  }

  private void open(String address, String text) {
    browser.run("location.hash = '#/" + address + "'");
    browser.awaitText(text);
  }
}
