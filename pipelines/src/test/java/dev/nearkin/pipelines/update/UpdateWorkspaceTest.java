package dev.nearkin.pipelines.update;

import static dev.nearkin.pipelines.jobs.TestWorkspace.record;
import static dev.nearkin.transforms.testing.Texts.window;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.hasKey;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.Assert.assertThrows;

import dev.nearkin.pipelines.fault.UsageException;
import dev.nearkin.pipelines.jobs.Invariants;
import dev.nearkin.pipelines.jobs.TestWorkspace;
import dev.nearkin.pipelines.ledger.HoldChanges;
import dev.nearkin.pipelines.ledger.Scope;
import dev.nearkin.pipelines.query.Rejects;
import dev.nearkin.pipelines.read.Counters;
import dev.nearkin.pipelines.read.Field;
import dev.nearkin.pipelines.read.ReadDocuments;
import dev.nearkin.pipelines.settings.PendingSettings;
import dev.nearkin.pipelines.settings.Settings;
import dev.nearkin.pipelines.table.DocumentRow;
import dev.nearkin.pipelines.table.ResultRow;
import dev.nearkin.pipelines.table.Table;
import dev.nearkin.pipelines.table.TextRow;
import dev.nearkin.pipelines.workspace.Change;
import dev.nearkin.pipelines.workspace.Counts;
import dev.nearkin.transforms.model.Document;
import dev.nearkin.transforms.model.DocumentId;
import dev.nearkin.transforms.model.OnBridge;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.testing.Slow;
import dev.nearkin.transforms.testing.TestRunner;
import dev.nearkin.transforms.testing.Texts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;

/** A user's pipeline updates a workspace as the command line's run does. */
public class UpdateWorkspaceTest {
  private static final long SEED = Long.getLong("seed", 20_270);
  private static final int DOMAINS = 60;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private final Random random = new Random(SEED);
  private TestWorkspace workspace;

  @Before
  public void begin() throws IOException {
    System.out.println("Replay with -Dseed=" + SEED);
    workspace = newWorkspace();
  }

  /** Each domain is a random case, with new ids, replacements, repeats and clashes on each day. */
  @Test
  public void collectionsGiveTheRowsThatRunsOfTheSameRecordsGive() throws IOException {
    TestWorkspace oracle = newWorkspace();
    UpdateWorkspace update = at(workspace).withProfile(Profile.defaults().withThreshold(0.75));
    for (int day = 0; day < 3; day++) {
      List<Document> documents = delivery(day);
      oracle.write("day" + day, documents.stream().map(UpdateWorkspaceTest::asRecord).toList());
      Counts expected =
          oracle.run(Map.of("near.threshold", "0.75", "fields.domain", "tenant")).counts();
      assertThat(expected.get(day == 0 ? Counts.REJECTED : Counts.REPLACED), greaterThan(0L));

      Collections.shuffle(documents, random);
      TestRunner runner = day == 1 ? TestRunner.FLINK : TestRunner.DIRECT;
      Map<String, Long> counters =
          run(runner.pipeline(2, 1 + 2 * day), documents, day == 1 ? at(workspace) : update);

      assertThat(byIdentity(workspace), is(byIdentity(oracle)));
      assertThat(workspace.edges().size(), is(oracle.edges().size()));
      assertThat(workspace.events(), is(oracle.events()));
      for (String name : List.of("records", "added", "replaced", "repeated", "rejected")) {
        assertThat(name, counters.getOrDefault(name, 0L), is(expected.get(name)));
      }
      Invariants.assertHold(workspace.state());
    }
  }

  /** The texts fill several ranges, and some ordinals are shared, as is one identity. */
  @Test
  @Category(Slow.class)
  public void noRowDependsOnTheRunnerOrTheShardsAndASecondApplicationChangesNone()
      throws IOException {
    List<Document> documents = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      Document document = Document.of("d" + i, window(i / 2 * 3_000 + i % 2, 2_000));
      documents.add(i % 3 == 0 ? document.withOrdinal(i % 2 * Long.MAX_VALUE) : document);
    }
    documents.add(Document.of("d1", "another text under the same id and ordinal"));
    TestWorkspace other = newWorkspace();
    run(TestRunner.DIRECT.pipeline(2, 1), documents, at(workspace));
    Collections.shuffle(documents, random);
    run(TestRunner.FLINK.pipeline(2, 7), documents, at(other));

    assertThat(other.state().manifest().filesOf(Table.TEXTS, 0).size(), greaterThan(1));
    assertThat(other.results(), is(workspace.results()));
    assertThat(documents(other), is(documents(workspace)));
    Invariants.assertHold(other.state());

    Collections.shuffle(documents, random);
    Map<String, Long> again = run(TestRunner.FLINK.pipeline(2, 2), documents, at(other));
    assertThat(again, allOf(hasEntry("unchanged", 400L), hasEntry("rejected", 1L)));
    assertThat(other.results(), is(workspace.results()));
    assertThat(other.events(), is(empty()));
    assertThat(Rejects.count(other.state()), is(1L));
    assertThat(documents(other).get(0).files(), contains(1));
    Invariants.assertHold(other.state());
  }

  @Test
  public void aDocumentNeverLiftsAStoredProtection() {
    workspace.write("all", List.of(guarded("same", "stays"), guarded("other", "first draft")));
    workspace.run();
    DocumentRow before = documents(workspace).get(0);
    run(at(workspace), Document.of("same", "stays"), Document.of("other", "second draft"));
    workspace.jobs().compact();

    for (DocumentRow row : documents(workspace)) {
      assertThat(row.readers(), contains("ann"));
      assertThat(List.of(row.signed(), row.hold()), contains(true, true));
    }
    assertThat(documents(workspace).get(0).source(), is(before.source()));
    assertThat(texts(), contains("stays", "first draft", "second draft"));
  }

  @Test
  public void aHoldInTheLedgerKeepsTheTextThatADocumentReplaces() {
    run(at(workspace), numbered(0, "held", "first draft"), numbered(1, "free", "gone soon"));
    new HoldChanges(workspace.state(), "counsel").add(List.of(Scope.ofId("", "held")), "audit");
    run(at(workspace), numbered(0, "held", "second draft"), numbered(1, "free", "new"));
    workspace.jobs().compact();
    assertThat(texts(), contains("first draft", "second draft", "new"));
  }

  @Test
  public void aProfileThatContradictsTheStoredOneIsRefusedByName() {
    run(at(workspace).withProfile(Profile.web()));
    assertThat(Settings.inForce(workspace.state().manifest()).profile(), is(Profile.web()));
    PendingSettings.set(workspace.state(), Map.of("near.threshold", "0.7"), Change.begin("config"));

    UpdateWorkspace other = at(workspace).withProfile(Profile.web().withThreshold(0.7));
    assertThat(
        assertThrows(UsageException.class, () -> run(other)).getMessage(),
        containsString("near.threshold is 0.8, not 0.7."));

    Profile attaching = Profile.web().withOnBridge(OnBridge.ATTACH);
    run(at(workspace).withProfile(attaching), Document.of("a", "text"));
    assertThat(Settings.inForce(workspace.state().manifest()).profile(), is(attaching));
    assertThat(workspace.state().manifest().pending(), hasEntry("near.threshold", "0.7"));
    Invariants.assertHold(workspace.state());
  }

  @Test
  public void aDocumentWhoseIdIsPastTheLimitIsAReject() {
    Map<String, Long> counters =
        run(at(workspace), Document.of("i".repeat(1 << 20), "a text"), Document.of("i", "a text"));
    assertThat(counters, hasEntry("rejected", 1L));
    assertThat(counters, hasEntry("added", 1L));
  }

  @Test
  public void rowNumbersAsIdsAreRefusedUnlessReplacingIsMeant() {
    run(at(workspace), rows(0));
    List<ResultRow> before = workspace.results();
    assertThat(
        assertThrows(RuntimeException.class, () -> run(at(workspace), rows(1_000))).getMessage(),
        containsString("withReplace(true)"));
    assertThat(workspace.results(), is(before));
    assertThat(run(at(workspace).withReplace(true), rows(1_000)), hasEntry("replaced", 4L));
  }

  @Test
  @Category(Slow.class)
  public void readingFilesIsTheCommandLinesRunAndSkipsWhatIsUnchanged() throws IOException {
    for (TestRunner runner : TestRunner.values()) {
      TestWorkspace oracle = newWorkspace();
      TestWorkspace own = newWorkspace();
      ReadDocuments files = ReadDocuments.from(oracle.inputs());
      oracle.write("first", delivery(0).stream().map(UpdateWorkspaceTest::asRecord).toList());
      oracle.run(Map.of("fields.domain", "tenant"));
      read(runner, at(own).reading(files.withField(Field.DOMAIN, "tenant")), 1);

      oracle.write("second", List.of(guarded("new", window(0, 30))));
      oracle.run();
      assertThat(
          read(runner, at(own).reading(files), 2),
          allOf(hasEntry("read_documents", 1L), hasEntry("unchanged_files", 1L)));
      assertThat(own.results(), is(oracle.results()));
      assertThat(documents(own), is(documents(oracle)));

      assertThat(read(runner, at(own).reading(files), 2), not(hasKey("read_documents")));
      Profile merging = Profile.defaults().withOnBridge(OnBridge.MERGE);
      read(runner, at(own).withProfile(merging).reading(files), 3);
      assertThat(Settings.inForce(own.state().manifest()).profile(), is(merging));
    }
  }

  @Test
  public void theCommandLinesRunAppliesThePublicTransforms() {
    workspace.write("all", List.of(record("a", "text")));
    workspace.run();
    Map<String, Class<?>> applied = workspace.composites();
    assertThat(applied, hasEntry("UpdateWorkspace", UpdateWorkspace.FromFiles.class));
    assertThat(applied, hasEntry("UpdateWorkspace/ReadDocuments", ReadDocuments.class));
    assertThat(applied, hasKey("UpdateWorkspace/FindDuplicates"));
    assertThat(applied.keySet().stream().filter(name -> !name.contains("/")).toList(), hasSize(1));
  }

  @Test
  public void itDisplaysTheWorkspaceTheProfileAndTheInputs() {
    UpdateWorkspace update = at(workspace).withProfile(Profile.web());
    DisplayData shown = DisplayData.from(update.reading(ReadDocuments.from(List.of("share"))));
    assertThat(
        shown.items().stream().map(item -> item.getKey() + "=" + item.getValue()).toList(),
        hasItems(
            "workspace=" + workspace.workspace().root(), "near.threshold=0.8", "inputs=share"));
  }

  /** In encounter order, with ordinals that ascend in random steps. */
  private List<Document> delivery(int day) {
    List<Document> documents = new ArrayList<>();
    long ordinal = 0;
    for (int i = 0; i < 5 * DOMAINS; i++) {
      String id = Integer.toString(random.nextInt(8 + 6 * day));
      ordinal += 1 + (random.nextLong() >>> 10 + random.nextInt(50));
      documents.add(
          Document.of(new DocumentId("t" + random.nextInt(DOMAINS), id, ""), Texts.relative(random))
              .withOrdinal(ordinal));
      if (random.nextInt(20) == 0) {
        documents.add(documents.get(documents.size() - 1).withOrdinal(++ordinal));
      }
    }
    return documents;
  }

  /** The results in encounter order. A file's positions have gaps, so the ordinals are left out. */
  private static List<ResultRow> byIdentity(TestWorkspace of) {
    return of.results().stream()
        .map(
            row ->
                row.withOrdinal(0)
                    .withExactPivotOrdinal(0)
                    .withTextPivotOrdinal(0)
                    .withNearPivotOrdinal(0))
        .toList();
  }

  private static Map<String, Object> asRecord(Document document) {
    DocumentId id = document.id();
    return Map.of("tenant", id.domain(), "id", id.id(), "text", document.text());
  }

  private static Map<String, Object> guarded(String id, String text) {
    return Map.of(
        "tenant",
        "",
        "id",
        id,
        "text",
        text,
        "readers",
        List.of("ann"),
        "signed",
        true,
        "hold",
        true);
  }

  private static Document numbered(long ordinal, String id, String text) {
    return Document.of(id, text).withOrdinal(ordinal);
  }

  private static Document[] rows(int firstWord) {
    return IntStream.range(0, 4)
        .mapToObj(row -> Document.of("row" + row, window(firstWord + 100 * row, 50)))
        .toArray(Document[]::new);
  }

  /** Without their digests, since records compare arrays by identity. */
  private static List<DocumentRow> documents(TestWorkspace of) {
    return of.state().scan(Table.DOCUMENTS).toList(row -> !row.deleted()).stream()
        .map(row -> row.withSourceDigest(null))
        .toList();
  }

  private List<String> texts() {
    return workspace.state().scan(Table.TEXTS).toList(any -> true).stream()
        .map(TextRow::text)
        .map(text -> new String(text, StandardCharsets.UTF_8))
        .toList();
  }

  private TestWorkspace newWorkspace() throws IOException {
    return new TestWorkspace(folder.newFolder().toPath());
  }

  private static UpdateWorkspace at(TestWorkspace target) {
    return UpdateWorkspace.at(target.workspace().root());
  }

  private static Map<String, Long> run(UpdateWorkspace update, Document... documents) {
    return run(TestRunner.DIRECT.uncheckedPipeline(), List.of(documents), update);
  }

  private static Map<String, Long> run(
      Pipeline pipeline, List<Document> documents, UpdateWorkspace update) {
    pipeline.apply(Create.of(documents).withCoder(Document.coder())).apply(update);
    return finish(pipeline);
  }

  private static Map<String, Long> read(
      TestRunner runner, UpdateWorkspace.FromFiles update, int manifest) {
    Pipeline pipeline = runner.uncheckedPipeline();
    PCollection<Integer> committed = pipeline.apply(update);
    List<Integer> numbers = TestRunner.collect(committed);
    Map<String, Long> counters = finish(pipeline);
    assertThat(numbers, contains(manifest));
    return counters;
  }

  private static Map<String, Long> finish(Pipeline pipeline) {
    PipelineResult result = pipeline.run();
    result.waitUntilFinish();
    return Counters.of(result);
  }
}
