package dev.nearkin.server;

import static dev.nearkin.server.Tenants.OURS;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.nearkin.cli.Shell;
import dev.nearkin.pipelines.ledger.Label;
import dev.nearkin.pipelines.ledger.Labels;
import dev.nearkin.pipelines.workspace.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.After;
import org.junit.AfterClass;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The review page in a real browser. What it did is read back through the commands. */
public final class BrowserTest {
  @ClassRule public static final TemporaryFolder DOWNLOADS = new TemporaryFolder();

  private static Browser browser;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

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

  @Before
  public void followTheLink() throws IOException {
    shell = Tenants.copyTo(folder.getRoot().toPath());
    served = new Served(shell);
    browser.load(served.server.url() + "/#token=" + served.server.ownSecret().orElseThrow());
    browser.awaitText("Dedup could save");
    assertThat(browser.url(), not(containsString("token")));
  }

  @After
  public void stop() {
    served.close();
  }

  @Test
  public void aPairIsLabelledByKeyUndoneAndLearnedFrom() {
    browser.goTo("Label", "Pair 1 of");
    browser.type("body", "u");
    browser.awaitText("Pair 2 of");
    assertThat(labels(), contains(Label.UNRELATED));
    browser.type("body", "z");
    browser.awaitText("Pair 1 of");
    assertThat(labels(), empty());
    browser.type("body", "d");
    browser.awaitText("Pair 2 of");
    assertThat(labels(), contains(Label.DUPLICATE));

    browser.click("#retrain");
    browser.awaitText("cross-validated on 1 label");
  }

  @Test
  public void aPlanIsAppliedAroundAHoldAndRolledBack() {
    String before = shell.ok("results", "--format", "csv");
    browser.goTo("Dedup", "No plan has been applied");
    browser.type("[name=id]", "policy-draft\n");
    browser.awaitText("Release");
    assertThat(browser.has("[name=lossless]:checked"), is(true));
    browser.click("[name=lossless]");
    browser.click("#plan");
    browser.awaitText("it is under hold");
    assertThat(removed(), empty());

    browser.click("#apply");
    browser.click("#confirm");
    browser.awaitText("near-r1");
    assertThat(removed(), allOf(hasItem("policy-copy"), not(hasItem("policy-draft"))));
    assertThat(removed(), hasSize(2));

    browser.click(".roll-back");
    browser.click("#confirm");
    browser.awaitText("0 of 2");
    assertThat(shell.ok("results", "--format", "csv"), is(before));
  }

  @Test
  public void theDownloadedOverlayIsTheCommands() throws IOException {
    browser.goTo("Settings", "Near duplicates");
    browser.click("#overlay");
    Path downloaded = DOWNLOADS.getRoot().toPath().resolve("overlay.dat");
    Served.await("the download", () -> downloaded.toFile().length() > 0);

    Path written = shell.folder().resolve("written.dat");
    shell.ok("overlay", "--to", written.toString(), "--domain", OURS);
    Served.await("all of it", () -> downloaded.toFile().length() >= written.toFile().length());
    assertThat(Files.readAllBytes(downloaded), is(Files.readAllBytes(written)));
  }

  @Test
  public void markupInAnIdOrATextShowsAsText() {
    browser.goTo("Groups", Tenants.MARKUP_TEXT);
    assertNoMarkupTookEffect();
    browser.type("[name=q]", "bold\n");
    browser.awaitText("Best member");
    assertNoMarkupTookEffect();
    browser.click("td a");
    browser.awaitText("History");
    browser.awaitText(Tenants.MARKUP_ID);
    assertNoMarkupTookEffect();
    browser.click("td.number a");
    browser.awaitText("<i>end</i>");
    browser.awaitText(Tenants.MARKUP_TEXT);
    assertNoMarkupTookEffect();
  }

  @Test
  public void aWrongIdIsNamedBesideItsField() {
    browser.goTo("Compare", "One document");
    browser.type("[name=a]", "march");
    browser.type("[name=b]", "aprilx\n");
    browser.awaitText("There is no document \"aprilx\"");
    assertThat(browser.has("[name=b][aria-invalid] + .error"), is(true));
    browser.type("[name=b]", Keys.END + "" + Keys.BACK_SPACE + "\n");
    browser.awaitText("Facts that differ");
  }

  @Test
  public void whatATokenDoesNotPermitIsDisabledAndARevokedOneIsSignedOut() {
    browser.click(By.xpath("//button[.='Sign out']"));
    browser.type("[name=token]", served.token("auditor", "view", OURS) + "\n");
    browser.awaitText("auditor");
    browser.goTo("Settings", "Near duplicates");
    assertThat(browser.has("main button:enabled, .setting :enabled"), is(false));
    browser.goTo("Dedup", "Make a plan");
    assertThat(browser.has("main button:enabled"), is(false));
    browser.goTo("Label", "Pair 1 of");
    assertThat(browser.has("[data-key=d]:disabled") && browser.has("#retrain:disabled"), is(true));

    shell.ok("tokens", "revoke", "auditor");
    browser.goTo("Groups", "unknown or revoked");
  }

  private void assertNoMarkupTookEffect() {
    assertThat(browser.has("main img, main script, main b, main i"), is(false));
  }

  private List<Label> labels() {
    Snapshot state = shell.state();
    return Labels.of(state).inForce(state).stream().map(Labels.InForce::label).toList();
  }

  private List<String> removed() {
    return shell.rows("results").stream()
        .filter(row -> row.get("removed").equals("true"))
        .map(row -> row.get("id"))
        .toList();
  }
}
