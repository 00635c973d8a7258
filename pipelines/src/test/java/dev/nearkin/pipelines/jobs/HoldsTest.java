package dev.nearkin.pipelines.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.is;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.dedup.Dedup;
import dev.nearkin.pipelines.jobs.dedup.DedupRequest;
import dev.nearkin.pipelines.ledger.HoldChanges;
import dev.nearkin.pipelines.ledger.Rules;
import dev.nearkin.pipelines.ledger.Scope;
import dev.nearkin.pipelines.query.Scopes;
import dev.nearkin.pipelines.query.Slice;
import dev.nearkin.pipelines.query.verify.Verification;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Snapshot;
import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.testing.Texts;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** What holds and new generations do to jobs and to removals. */
public class HoldsTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void aHoldOnAPrefixCoversLaterDocumentsAndWinsOverDeleteSyncAndCompact() {
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    workspace.write(
        "all",
        List.of(
            TestWorkspace.record("case/1", "first draft"),
            TestWorkspace.record("other", "gone soon")));
    workspace.run();
    List<Scope> matter =
        List.of(Scopes.ofPrefix(Slice.of(workspace.state()), "case/", warning -> {}));
    new HoldChanges(workspace.state(), "counsel").add(matter, "audit");
    new HoldChanges(workspace.state(), "counsel").add(matter, "lawsuit");
    workspace.write(
        "all",
        List.of(
            TestWorkspace.record("case/1", "second draft"),
            TestWorkspace.record("case/2", "late")));
    workspace.run();
    UsageException refusal =
        assertThrows(UsageException.class, () -> workspace.delete("other", "case/2"));
    assertThat(refusal.getMessage(), containsString("case/2 is under hold"));

    workspace.write("all", List.of(TestWorkspace.record("new", "stays")));
    workspace.sync();
    new HoldChanges(workspace.state(), "counsel").release(matter, "audit");
    new HoldChanges(workspace.state(), "counsel").release(List.of(Scope.ofId("", "case/1")), null);
    workspace.jobs().compact();
    assertThat(texts(workspace), contains("first draft", "second draft", "late", "stays"));

    new HoldChanges(workspace.state(), "counsel").release(matter, null);
    workspace.jobs().compact();
    assertThat(texts(workspace), contains("second draft", "late", "stays"));
  }

  @Test
  public void aStricterGenerationUndoesTheRemovalsThatNoLongerMatch() {
    TestWorkspace workspace = new TestWorkspace(folder.getRoot().toPath());
    String text = Texts.window(0, 300);
    workspace.write(
        "all",
        List.of(
            TestWorkspace.record("a", text),
            TestWorkspace.record("copy", text),
            TestWorkspace.record("near", Texts.window(5, 300))));
    workspace.run();
    new Dedup(workspace.workspace(), workspace)
        .apply(DedupRequest.at(Level.NEAR), "tidy", "reviewer");
    workspace
        .jobs()
        .run(
            new RunRequest(List.of(), Map.of("near.threshold", "0.99"), false, false, true, false));
    Snapshot before = workspace.state();
    assertThat(Rules.list(before).get(0).active(), is(2L));

    Snapshot unguarded =
        new Snapshot(
            before.workspace(), before.manifest().next(Change.begin("test")).withActive(2).build());
    List<String> faults =
        Verification.of(unguarded).stream().flatMap(each -> each.examples().stream()).toList();
    assertThat(
        faults,
        contains(containsString("\"near\" is removed in favour of \"a\", but it does not match")));

    workspace.jobs().activate(2);
    assertThat(workspace.events(), hasItem("restored near"));
    assertThat(Rules.list(workspace.state()).get(0).active(), is(1L));
    Invariants.assertHold(workspace.state());
  }

  @Test
  public void theSchemasOfTheLedgerNameItsColumns() {
    for (Table<?> table :
        List.of(
            Table.HOLDS, Table.WEIGHTS, Table.RULES, Table.REMOVALS, Table.DIFFS, Table.PLANS)) {
      assertThat(
          new Schema.Parser()
              .parse(table.avroSchema()).getFields().stream().map(field -> field.name()).toList(),
          is(table.rowType().schema().getFields().stream().map(field -> field.getName()).toList()));
    }
  }

  private static List<String> texts(TestWorkspace workspace) {
    return workspace.state().scan(Table.TEXTS).toList(any -> true).stream()
        .map(row -> new String(row.text(), UTF_8))
        .toList();
  }
}
