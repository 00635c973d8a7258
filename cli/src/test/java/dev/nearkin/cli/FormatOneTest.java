package dev.nearkin.cli;

import static java.util.Objects.requireNonNull;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;

import dev.nearkin.pipelines.concepts.query.TopPairs;
import dev.nearkin.pipelines.query.ConceptBuild;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.table.ConceptPairRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * A workspace of format 1 that every version must open. It has two runs, a delete, a second
 * generation, a concept build with embeddings, every kind of ledger entry, an overlay and a token.
 * Never write it again: a new format gets a fixture of its own beside it.
 */
public final class FormatOneTest {
  private static final Path FIXTURE = Path.of("src/test/fixtures/format-1");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private Shell shell;

  @Before
  public void copy() throws IOException {
    shell = new Shell(FIXTURE).copyTo(folder.getRoot().toPath());
  }

  @Test
  public void everyListingKeepsItsRowsAndColumns() throws IOException {
    shell.ok("verify");
    StoredListings.assertUnchanged(FIXTURE, shell);
  }

  @Test
  public void aNewDocumentJoinsAStoredGroupByItsStoredSignature() throws IOException {
    Map<String, String> stored = shell.results().get("a");
    shell.run(shell.jsonl("new.jsonl", List.of(Map.of("id", "new", "text", Shell.words(3, 303)))));
    assertThat(shell.results().get("new").get("near_group"), is(stored.get("near_group")));
    assertThat(shell.results().get("new").get("near_pivot"), is(stored.get("near_pivot")));
    shell.ok("generations", "activate", "2");
    shell.ok("verify");
  }

  @Test
  public void itsModelIsUsedUntilTheNextBuildWhichSaysOnceThatItTrainedANewKind()
      throws IOException {
    ConceptPairRow stored =
        TopPairs.topPairs(ConceptBuild.of(Slice.of(shell.state())).orElseThrow(), 1).get(0);
    double before = explainedLogOdds(stored);
    assertThat(before, closeTo(requireNonNull(stored.logOdds()), 1e-4));
    assertThat(shell.ok("explain", stored.a(), stored.b()), containsString("phrases"));
    shell.run(shell.jsonl("new.jsonl", List.of(Map.of("id", "new", "text", Shell.words(3, 303)))));
    assertThat(explainedLogOdds(stored), is(before));

    assertThat(
        shell.call("concepts", "build", "--no-embeddings").err(), containsString("a new kind"));
    assertThat(shell.ok("explain", stored.a(), stored.b()), containsString("rarity"));
    assertThat(
        shell.call("concepts", "build", "--retrain").err(), not(containsString("a new kind")));
    shell.ok("verify");
  }

  @Test
  public void aNewTextMatchesByItsStoredSignatures() {
    assertThat(
        Shell.column(shell.rows("match", "--text", Shell.words(3, 303)), "id"), hasItem("a"));
  }

  @Test
  public void everyRowOfItsOverlayIsNewsOnceForTheColumnsThatItLacked() {
    String file = shell.folder().resolve("overlay.csv").toString();
    assertThat(shell.ok("overlay", "--changed", "--to", file), containsString(" 0 unchanged rows"));
    assertThat(shell.ok("overlay", "--changed", "--to", file), containsString("Wrote 0 rows"));
    shell.ok("verify");
  }

  @Test
  public void itsHoldsProtectAndItsRemovalsRollBack() {
    assertThat(shell.call("delete", "held").err(), containsString("hold"));
    assertThat(shell.results().get("held").get("status"), is("ok"));

    assertThat(shell.results().get("twin").get("stand_in"), is("kept"));
    shell.ok("dedup", "rollback", "first");
    assertThat(Shell.column(shell.rows("results"), "removed"), everyItem(is("false")));
    shell.ok("verify");
  }

  /** The sum of the terms that {@code explain} lists. */
  private double explainedLogOdds(ConceptPairRow pair) {
    String terms = Shell.column(shell.rows("explain", pair.a(), pair.b()), "contributions").get(0);
    return Pattern.compile("=([-.E\\d]+)")
        .matcher(terms)
        .results()
        .mapToDouble(term -> Double.parseDouble(term.group(1)))
        .sum();
  }
}
