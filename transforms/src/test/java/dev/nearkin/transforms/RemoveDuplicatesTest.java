package dev.nearkin.transforms;

import static dev.nearkin.transforms.testing.TestRunner.collect;
import static dev.nearkin.transforms.testing.Texts.window;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.junit.Assert.assertThrows;

import dev.nearkin.transforms.model.Level;
import dev.nearkin.transforms.model.Profile;
import dev.nearkin.transforms.testing.PlainText;
import dev.nearkin.transforms.testing.TestRunner;
import dev.nearkin.transforms.testing.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.logicaltypes.NanosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.schemas.logicaltypes.VariableString;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.Row;
import org.junit.Test;

/** Rows of a user's own schema, against brute force. */
public class RemoveDuplicatesTest {
  private static final long SEED = Long.getLong("seed", 20_271);
  private static final Profile PROFILE =
      Profile.defaults().withThreshold(0.75).withConflictGuard(false);
  private static final Schema SCHEMA =
      Schema.builder()
          .addStringField("url")
          .addNullableStringField("body")
          .addInt32Field("tenant")
          .addDoubleField("rank")
          .addBooleanField("hold")
          .addLogicalTypeField("seen", new NanosInstant())
          .build();
  private static final RemoveDuplicates REMOVE =
      RemoveDuplicates.with(PROFILE)
          .idField("url")
          .textField("body")
          .domainField("tenant")
          .weightField("rank");

  private record Decided(List<Row> kept, List<Row> removed) {}

  @Test
  public void everyRemovedRowMatchesAKeptOneDirectlyAndNoKeptRowCouldGo() {
    System.out.println("Replay with -Dseed=" + SEED);
    Random random = new Random(SEED);
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      rows.add(
          row(
              "u" + i,
              Texts.relative(random),
              random.nextInt(40),
              random.nextInt(3),
              random.nextInt(20) == 0));
    }
    Map<String, Row> byUrl =
        rows.stream().collect(Collectors.toMap(row -> row.getString("url"), row -> row));
    Decided decided = decide(TestRunner.DIRECT, rows, REMOVE);

    List<List<Object>> given = new ArrayList<>();
    Stream.concat(decided.kept.stream(), decided.removed.stream())
        .forEach(row -> given.add(row.getValues().subList(0, SCHEMA.getFieldCount())));
    assertThat(
        new HashSet<>(given), is(rows.stream().map(Row::getValues).collect(Collectors.toSet())));
    assertThat(given, hasSize(rows.size()));
    assertThat(decided.removed.size(), greaterThan(100));
    Map<String, Long> standsFor = new HashMap<>();
    decided.kept.forEach(row -> standsFor.put(row.getString("url"), 1L));
    for (Row row : decided.removed) {
      Row standIn = byUrl.get(row.getString("stand_in"));
      assertThat(row.toString(), match(row, standIn) && !row.getBoolean("hold"), is(true));
      assertThat(standIn.getDouble("rank") >= row.getDouble("rank"), is(true));
      standsFor.put(standIn.getString("url"), standsFor.get(standIn.getString("url")) + 1);
    }
    for (Row row : decided.kept) {
      assertThat(row.getInt64("stands_for"), is(standsFor.get(row.getString("url"))));
      for (Row other : decided.kept) {
        boolean couldGo =
            !row.getBoolean("hold")
                && !other.getBoolean("hold")
                && !row.equals(other)
                && match(row, other);
        assertThat(row.getString("url") + " for " + other.getString("url"), couldGo, is(false));
      }
    }
    Decided onFlink = decide(TestRunner.FLINK, rows, REMOVE);
    assertThat(new HashSet<>(onFlink.removed), is(new HashSet<>(decided.removed)));
    assertThat(new HashSet<>(onFlink.kept), is(new HashSet<>(decided.kept)));
  }

  @Test
  public void theFarEndsOfAChainBothStay() {
    List<Row> chain =
        IntStream.range(0, 12)
            .mapToObj(i -> row("u" + i, window(30 * i, 300), 0, -i, false))
            .toList();

    assertThat(
        decide(TestRunner.DIRECT, chain, REMOVE).kept.stream()
            .map(row -> row.getString("url"))
            .toList(),
        containsInAnyOrder("u0", "u2", "u4", "u6", "u8", "u10"));
  }

  @Test
  public void aRowThatIsRepeatedIsKeptOnceAndRowsWithoutTextAllStay() {
    Row repeated = row("same", window(0, 50), 0, 0, false);
    List<Row> rows =
        List.of(
            repeated, repeated, repeated, row("a", null, 0, 0, false), row("b", "", 0, 0, false));

    assertThat(
        decide(TestRunner.FLINK, rows, REMOVE).kept.stream()
            .map(row -> row.getString("url") + row.getInt64("stands_for"))
            .toList(),
        containsInAnyOrder("same3", "a1", "b1"));
  }

  @Test
  public void aConflictOrALostSentenceKeepsARowUnlessThatIsAllowed() {
    String shared = window(0, 200) + ". ";
    List<Row> rows =
        List.of(
            row("a", shared + "Pay 500 now.", 0, 1, false),
            row("b", shared + "Pay 900 now.", 0, 0, false));
    RemoveDuplicates guarded =
        RemoveDuplicates.with(Profile.defaults()).idField("url").textField("body");

    assertThat(decide(TestRunner.DIRECT, rows, guarded).removed, hasSize(0));
    assertThat(decide(TestRunner.DIRECT, rows, guarded.allowingConflicts()).removed, hasSize(1));
    assertThat(
        decide(TestRunner.DIRECT, rows, guarded.allowingConflicts().lossless()).removed,
        hasSize(0));
    assertThat(
        decide(TestRunner.DIRECT, rows, guarded.allowingConflicts().atLevel(Level.TEXT)).removed,
        hasSize(0));
  }

  @Test
  public void aFieldThatIsMissingOrOfAnotherTypeIsNamed() {
    assertThat(
        refusal(RemoveDuplicates.with(PROFILE).idField("url")),
        containsString("no field \"text\". Their fields are: url, body"));
    assertThat(refusal(REMOVE.holdField("rank")), containsString("hold field must be a boolean"));
  }

  @Test
  public void aDatabasesTypesWillDoAndAFieldProtectsInAnyLetterCase() {
    Schema schema =
        Schema.builder()
            .addLogicalTypeField("id", SqlTypes.UUID)
            .addLogicalTypeField("text", VariableString.of(5_000))
            .addBooleanField("Hold")
            .addBooleanField("SIGNED")
            .addArrayField("Readers", Schema.FieldType.logicalType(VariableString.of(9)))
            .addInt32Field("place")
            .build();
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      rows.add(
          Row.withSchema(schema)
              .addValues(
                  new UUID(0, i), window(0, 50), i == 1, i == 2, List.of(i == 3 ? "b" : "a"), i)
              .build());
    }
    RemoveDuplicates remove = RemoveDuplicates.with(PROFILE).orderField("place");

    assertThat(
        decide(TestRunner.DIRECT, schema, rows, remove).removed.stream()
            .map(row -> row.getInt32("place") + " for " + row.getString("stand_in"))
            .toList(),
        containsInAnyOrder("4 for " + new UUID(0, 0)));
    Schema unclear = Schema.builder().addFields(schema.getFields()).addBooleanField("hold").build();
    assertThat(
        assertThrows(
                IllegalArgumentException.class,
                () -> decide(TestRunner.DIRECT, unclear, List.of(), remove))
            .getMessage(),
        containsString("both \"Hold\" and \"hold\""));
  }

  private static String refusal(RemoveDuplicates remove) {
    return assertThrows(
            IllegalArgumentException.class, () -> decide(TestRunner.DIRECT, List.of(), remove))
        .getMessage();
  }

  private static boolean match(Row a, Row b) {
    PlainText one = PlainText.of(a.getString("body"));
    PlainText other = PlainText.of(b.getString("body"));
    return a.getInt32("tenant").equals(b.getInt32("tenant"))
        && (one.equalAt(Level.EXACT, other) || one.matches(Level.NEAR, other, 7_500));
  }

  private static Row row(String url, String body, int tenant, double rank, boolean hold) {
    return Row.withSchema(SCHEMA)
        .addValues(url, body, tenant, rank, hold, Instant.ofEpochSecond(tenant, 7))
        .build();
  }

  private static Decided decide(TestRunner runner, List<Row> rows, RemoveDuplicates remove) {
    return decide(runner, SCHEMA, rows, remove);
  }

  private static Decided decide(
      TestRunner runner, Schema schema, List<Row> rows, RemoveDuplicates remove) {
    Pipeline pipeline = runner.pipeline();
    KeptAndRemoved out = pipeline.apply(Create.of(rows).withRowSchema(schema)).apply(remove);
    Decided decided = new Decided(collect(out.kept()), collect(out.removed()));
    pipeline.run().waitUntilFinish();
    return decided;
  }
}
